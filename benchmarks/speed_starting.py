"""Start-up."""

import time
from pathlib import Path

import numpy as np

import eddyline
from eddyline import samples
from eddyline_client import Client
from server import serving, stock_serve
from timing import cli, command, race, row


def start() -> None:
    race("`--help`", {"CLI": cli("--help")}, {"`import numpy`": command("-c", "import numpy")}, 9)
    eddyline.load(samples.VORTEX_STREET_MODEL).save("sample")
    flow, ours, empty = eddyline.read(samples.VORTEX_STREET), [], []
    for _ in range(3):
        started = time.perf_counter()
        with serving(Path.cwd()) as server, Client(server.address) as client:
            client.reconstruct(
                flow.points[::57], flow.values[-1, ::57], flow.points, model="sample"
            )
            ours.append(time.perf_counter() - started)
        started = time.perf_counter()
        with stock_serve():
            empty.append(time.perf_counter() - started)
    row(
        "`serve` to the first reconstruction",
        "CLI",
        np.median(ours),
        {"an empty Serve application": np.median(empty)},
    )
