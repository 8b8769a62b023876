"""From a Flow to a file."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from eddyline.errors import InvalidInput
from eddyline.flows.flow import Flow
from eddyline.store.atomic import replacing

_PICTURE_SUFFIXES = (".png", ".pdf", ".svg")
_WRITERS = {
    ".nc": "formats.xarray_export.write_netcdf",
    ".vti": "formats.vtk_files.write_vti",
    ".vtu": "formats.vtk_files.write_vtu",
    ".pvd": "formats.vtk_files.write_pvd",
    ".csv": "formats.table_files.write_csv",
    ".parquet": "formats.table_files.write_parquet",
    ".npz": "formats.npz.write_npz",
    ".png": "plotting.write_picture",
}


def check_target(target: str | os.PathLike[str], snapshots: int = 1) -> Path:
    """Refuse before long work what `write` would refuse after it."""
    path = Path(target).expanduser()
    if path.suffix.lower() not in _WRITERS:
        raise InvalidInput(f"{path}: expected a name that ends in one of {' '.join(_WRITERS)}")
    if path.is_dir():
        raise InvalidInput(f"{path} is a folder")
    if snapshots > 1 and path.suffix.lower() in (".vti", ".vtu"):
        raise InvalidInput(f"{path} holds one snapshot, not {snapshots}; write .pvd or .nc")
    return path


def check_picture_target(path: Path) -> None:
    if path.suffix.lower() not in _PICTURE_SUFFIXES:
        raise InvalidInput(f"{path}: a picture's name must end in {', '.join(_PICTURE_SUFFIXES)}")


def write(flow: Flow, target: str | os.PathLike[str]) -> None:
    """Write the format that the name ends in. A failure leaves what was there."""
    if not isinstance(flow, Flow):
        raise InvalidInput(
            f"expected a Flow, such as estimate.to_flow(); got {type(flow).__name__}"
        )
    path = check_target(target, len(flow))
    name, _, function = _WRITERS[path.suffix.lower()].rpartition(".")
    module = import_module(f"eddyline.flows.{name}")
    replaced = module.snapshots_of_pvd(path) if path.suffix.lower() == ".pvd" else []
    with replacing(path) as draft:
        getattr(module, function)(flow, draft)
    for file in replaced:
        file.unlink(missing_ok=True)
    if replaced:
        with suppress(OSError):  # The user may have put something else there.
            replaced[0].parent.rmdir()
