"""From a Flow to a file."""

import os
from pathlib import Path

import numpy as np

from eddyline.errors import InvalidInput
from eddyline.flows.flow import Flow
from eddyline.flows.npz import write_npz
from eddyline.store.atomic import replacing


def check_target(target: str | os.PathLike[str]) -> Path:
    path = Path(target)
    if path.suffix not in (".npz", ".csv"):
        raise InvalidInput(f"{path}: expected a name that ends in .npz or .csv")
    return path


def write(flow: Flow, target: str | os.PathLike[str]) -> None:
    """Write the format that the name ends in. A failure leaves what was there."""
    path = check_target(target)
    with replacing(path) as draft:
        (write_npz if path.suffix == ".npz" else _write_csv)(flow, draft)


def _write_csv(flow: Flow, path: Path) -> None:
    rows = [np.insert(np.hstack(flow.snapshot(t)), 0, t, axis=1) for t in range(len(flow))]
    header = ",".join(("snapshot", *flow.axes, *flow.names))
    np.savetxt(path, np.vstack(rows), "%.17g", ",", header=header, comments="")
