"""From a file to a Flow."""

import os
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from eddyline.errors import InvalidInput, NotFound
from eddyline.flows.flow import Flow
from eddyline.flows.npz import read_npz


def read(source: str | os.PathLike[str]) -> Flow:
    """Read an .npz series, or a CSV with a row a sensor and columns x, y, [z,] and variables."""
    path = Path(source)
    if not path.is_file():
        raise NotFound(f"{path}: no such file")
    try:
        return read_npz(path) if path.suffix == ".npz" else _read_csv(path)
    except (ValueError, BadZipFile, EOFError) as error:
        raise InvalidInput(f"{path}: {error}") from None


def _read_csv(path: Path) -> Flow:
    import pandas as pd

    table = pd.read_csv(path)
    axes = [name for name in ("x", "y", "lon", "lat", "z") if name in table]
    names = [name for name in table if name not in (*axes, "id")]
    values = table[names].to_numpy(np.float64)
    return Flow(table[axes].to_numpy(), values, names, axes=axes, ids=table.get("id"))


def read_points(source: str | os.PathLike[str], *, sensors: bool = False) -> Flow:
    """Only a file's points. With `sensors`, those that an .npz lists under that name."""
    flow = read(source)
    if sensors and Path(source).suffix == ".npz":
        with np.load(source) as file:
            if "sensors" in file:
                return Flow.of_points(flow.points[file["sensors"]], axes=flow.axes)
    return flow
