"""How the commands reconstruct: with or without a model, in process or on a server."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

import eddyline
from eddyline.flows.flow import Flow
from eddyline.reconstruction.scaling import describe
from eddyline.reconstruction.space import Space


@dataclass(frozen=True)
class Backend:
    estimate: Callable[..., Any]
    space: Space | None
    """None with no model."""
    stream: Callable[..., Any] | None = None

    def space_for(self, readings: Flow) -> Space:
        return self.space or Space.of(describe(readings, complete=False))

    def series(self, readings: Flow, where: Flow, **options: Any) -> list[Any]:
        """An estimate at the points of `where` for each snapshot, or None if it has no reading."""
        space = self.space_for(readings)
        readings, at = space.locate(readings), space.locate(where).points
        options |= {"names": readings.names, "units": readings.units}
        if self.space is None:
            options |= {
                "axes": space.axes,
                "geographic": space.geographic,
                "vectors": space.vectors,
            }
        # One outage should not cost the rest of a series.
        silent = np.asarray(np.isnan(readings.values).all(axis=(1, 2)))
        return [
            None
            if silent[index] and not silent.all()
            else self.estimate(*readings.snapshot(index), at, **options)
            for index in range(len(readings))
        ]


@contextmanager
def open_backend(model: str | None, server: str | None) -> Iterator[Backend]:
    if server is None and model is None:
        yield Backend(eddyline.reconstruct, None)
    elif server is None:
        loaded = eddyline.load(model or "")
        yield Backend(loaded.reconstruct, Space.of(loaded.manifest), loaded.stream)
    else:
        from eddyline_client import Client

        with Client(server) as client:
            if model is None:
                yield Backend(client.reconstruct, None)
                return
            info = client.describe_model(model)
            space = Space(**{name: getattr(info, name) for name in Space.__dataclass_fields__})
            pinned = f"{info.name}@{info.version}"
            yield Backend(
                partial(client.reconstruct, model=pinned),
                space,
                partial(client.stream, model=pinned),
            )
