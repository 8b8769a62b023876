"""What the names of columns and variables mean."""

from collections.abc import Sequence


def names_the_globe(axes: Sequence[str]) -> bool:
    return axes[0].lower() in ("lon", "longitude") and axes[1].lower() in ("lat", "latitude")


def find_vectors(names: Sequence[str]) -> dict[str, tuple[str, ...]]:
    if "u" in names and "v" in names:
        return {"velocity": tuple(name for name in "uvw" if name in names)}
    return {}
