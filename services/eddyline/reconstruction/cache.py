"""A bounded cache that threads share, in which each value is worked out once."""

import threading
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class SharedCache(Generic[Value]):
    def __init__(self, room: int, size: Callable[[Value], int]) -> None:
        self._values: LRUCache[bytes, Value] = LRUCache(room, lambda v: min(size(v), room))
        self._being_made: set[bytes] = set()
        self._changed = threading.Condition()

    def get(
        self, keys: Sequence[bytes], make: Callable[[list[bytes]], Sequence[Value]]
    ) -> list[Value]:
        """The value of each key. `make` is called once, with all those that are missing."""
        with self._changed:
            self._changed.wait_for(lambda: self._being_made.isdisjoint(keys))
            found = {key: self._values[key] for key in keys if key in self._values}
            missing = [key for key in dict.fromkeys(keys) if key not in found]
            self._being_made.update(missing)
        made: dict[bytes, Value] = {}
        try:
            made = dict(zip(missing, make(missing) if missing else (), strict=True))
        finally:
            with self._changed:
                self._values.update(made)
                self._being_made.difference_update(missing)
                self._changed.notify_all()
        return [made[key] if key in made else found[key] for key in keys]
