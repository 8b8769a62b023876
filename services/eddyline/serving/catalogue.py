"""The gateway's view of the store's models."""

from functools import lru_cache
from pathlib import Path

from eddyline.reconstruction.manifest import Manifest
from eddyline.store.shelf import Shelf, Version


class Catalogue:
    def __init__(self, home: Path) -> None:
        self.shelf = Shelf("model", home)

    def find(self, reference: str) -> tuple[Version, Manifest]:
        """Looks at the store every time, so that a new version is served at once."""
        version = self.shelf.find(reference)
        return version, _manifest(version, version.folder.stat().st_ctime_ns)


@lru_cache(maxsize=256)
def _manifest(version: Version, _created: int) -> Manifest:
    """A version never changes, but its folder can be deleted and its number used again."""
    return Manifest.read(version.folder)
