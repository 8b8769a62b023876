"""What a server may read from a stranger: one file, which leads to no other."""

from pathlib import Path
from typing import Any

from eddyline.errors import InvalidInput

SELF_CONTAINED = (
    *(".vti", ".vtu", ".vtk", ".vts", ".vtr", ".vtp", ".nc", ".nc4", ".npz", ".mat", ".parquet"),
    *(
        ".grib",
        ".grib2",
        ".grb",
        ".grb2",
        ".csv",
        ".tsv",
        ".txt",
        ".dat",
        ".raw",
        ".tec",
        ".vec",
        ".xlsx",
    ),
)


def check_suffix(suffix: str) -> str:
    if suffix.lower() not in SELF_CONTAINED:
        raise InvalidInput(
            f"a server reads only {' '.join(SELF_CONTAINED)}; got {suffix[:20]!r}. "
            "`eddyline convert` makes one of these"
        )
    return suffix.lower()


def refuse_references(path: Path) -> None:
    """HDF5, and so NetCDF-4 and MATLAB's format, can name any file on the machine as its data."""
    import h5py

    if not h5py.is_hdf5(path):
        return

    def leads_out(name: str, link: Any) -> bool | None:
        item = file[name] if isinstance(link, h5py.HardLink) else None
        stored_outside = isinstance(item, h5py.Dataset) and (item.external or item.is_virtual)
        return bool(stored_outside or isinstance(link, h5py.ExternalLink)) or None

    try:
        with h5py.File(path) as file:
            found = file.visititems_links(leads_out)
    except (OSError, RuntimeError, KeyError, TypeError, ValueError):
        raise InvalidInput("the file is damaged HDF5") from None
    if found:
        raise InvalidInput("the file refers to data in other files")
