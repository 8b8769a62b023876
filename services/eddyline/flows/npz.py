"""NumPy's .npz: an array for each argument of Flow. Only `points` and `values` are required."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from eddyline.errors import InvalidInput
from eddyline.flows.flow import Flow
from eddyline.flows.geometry import Grid, Mesh

_PLAIN = (
    *("points", "values", "std", "names", "units", "axes", "axis_units"),
    *("times", "time_unit", "geographic", "ids"),
)
_MESH = ("connectivity", "offsets", "cell_types")


def read_npz(path: Path) -> Flow:
    with np.load(path, allow_pickle=False) as file:
        if not {"points", "values"} <= set(file):
            raise InvalidInput(f"expected arrays points and values; it has {', '.join(file)}")
        arguments: dict[str, Any] = {name: file[name][()] for name in _PLAIN if name in file}
        if "vectors" in file:
            arguments["vectors"] = json.loads(str(file["vectors"]))
        if "grid_nodes" in file:
            ticks = (file[f"grid_ticks_{axis}"] for axis in range(arguments["points"].shape[-1]))
            arguments["grid"] = Grid(tuple(ticks), file["grid_nodes"])
        if "mesh_offsets" in file:
            arguments["mesh"] = Mesh(*(file[f"mesh_{name}"] for name in _MESH))
    return Flow(**arguments)


def write_npz(flow: Flow, path: Path) -> None:
    arrays = {name: value for name in _PLAIN if (value := getattr(flow, name)) is not None}
    arrays["vectors"] = json.dumps(flow.vectors)
    if flow.grid:
        arrays["grid_nodes"] = flow.grid.nodes
        arrays |= {f"grid_ticks_{axis}": ticks for axis, ticks in enumerate(flow.grid.ticks)}
    if flow.mesh:
        arrays |= {f"mesh_{name}": getattr(flow.mesh, name) for name in _MESH}
    with path.open("wb") as file:
        np.savez_compressed(file, **arrays)
