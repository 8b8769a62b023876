"""Reading, training, reconstructing, placing and streaming."""

import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

import grpc
import numpy as np
import pandas as pd
import pyarrow.csv
import pyvista as pv

import eddyline
import paper_loop
from eddyline_client import Client
from eddyline_client.tensors import pack
from eddyline_client.v1.reconstruction_pb2 import ReconstructRequest
from eddyline_client.v1.reconstruction_pb2_grpc import ReconstructionServiceStub
from fields import FIELDS
from peers import PythonSensors, pykrige, scipy_rbf, tuned_python_sensors
from series import Series
from server import free_port, serving, stock_serve
from timing import added_megabytes, cli, command, race, row

LOOP = "the paper's loop"
SCIPY_SCRIPT = """
import pandas as pd
from scipy.interpolate import RBFInterpolator
readings, at = pd.read_csv("readings.csv"), pd.read_csv("at.csv")
at[list(readings)[2:]] = RBFInterpolator(readings[list(at)], readings.iloc[:, 2:])(at)
at.to_csv("theirs.csv")
"""


@cache
def trained(name: str) -> tuple[Series, eddyline.Model, eddyline.Model]:
    """The `default` model is in the store under the series' name. Time needs no long training."""
    series = Series.read(FIELDS.parent / f"series/{name}.npz")
    default, paper = (
        eddyline.train(
            series.train, preset=preset, sensors=series.sensors, steps=steps, progress=False
        )
        for preset, steps in (("default", 20), ("paper", 1))
    )
    default.save(name)
    return series, default, paper


def request_of(series: Series) -> tuple[np.ndarray, np.ndarray]:
    return series.test.points[series.sensors], series.test.values[0, series.sensors]


def size_of(series: Series) -> str:
    return f"{len(series.sensors):,} → {len(series.test.points):,}"


def read() -> None:
    random = np.random.default_rng(0)
    for snapshots in (1, 500):
        points, values = random.random((10_000, 2)), random.standard_normal((snapshots, 10_000, 3))
        eddyline.write(
            eddyline.Flow(
                points.round(6), values.round(6), ["u", "v", "p"], times=np.arange(snapshots)
            ),
            "series.csv",
        )
        work, peers = (
            f"Read a CSV of {snapshots * 10_000:,} rows",
            {"pandas": pd.read_csv, "Arrow alone": pyarrow.csv.read_csv},
        )
        race(
            work,
            {"Python": partial(eddyline.read, "series.csv")},
            {k: partial(v, "series.csv") for k, v in peers.items()},
        )
        script = command("-c", "import pandas; print(pandas.read_csv('series.csv').describe())")
        race(work, {"CLI": cli("inspect series.csv")}, {"a pandas script": script}, 2)
    mesh = FIELDS / "aneurysm.vtu"
    race(
        "Read a .vtu of 22,535 points",
        {"Python": partial(eddyline.read, mesh)},
        {"pyvista": partial(pv.read, mesh)},
    )


def train() -> None:
    series = Series.read(FIELDS.parent / "series/vortex_street.npz")
    learn, stamps = partial(eddyline.train, series.train, sensors=series.sensors), []
    learn(preset="paper", steps=16, progress=lambda _: stamps.append(time.perf_counter()))
    # Its recorded validation error ends at 2.1 times its test error, so this is 0.0080 in a test.
    curve = json.loads((Path(__file__).parent / "results/paper_curve.json").read_text())
    recorded = next(int(step) for step, error in curve.items() if error < 2.1 * 0.008)
    for steps in (25, 50, 100, 200, 400, 800):
        models, started = [], time.perf_counter()
        memory = added_megabytes(lambda: models.append(learn(steps=steps, progress=False)))  # noqa: B023
        seconds = time.perf_counter() - started
        if (error := series.error(partial(models[0].reconstruct, method="rformer"))) <= 0.008:
            break
    peer = {f"the `paper` preset's {recorded:,} steps": recorded * np.median(np.diff(stamps))}
    row(
        f"Train RFormer to {error:.2g} in {steps} steps, with the Gaussian estimator",
        "Python",
        seconds,
        peer,
        memory,
    )


def reconstruct() -> None:
    for name in ("vortex_street", "jet", "stations"):
        series, default, paper = trained(name)
        request, points, size = request_of(series), series.test.points, size_of(series)
        moved = points + np.random.default_rng(0).normal(0, 1e-3, points.shape) * points.std()
        networks = {
            f"Python, `{model.manifest.preset}`": partial(
                model.reconstruct, *request, moved, method="rformer"
            )
            for model in (default, paper)
        }
        race(
            f"RFormer, {size} new points",
            networks,
            {LOOP: partial(paper_loop.reconstruct, paper, *request, moved)},
        )
        theirs = tuned_python_sensors(series)
        theirs(*request, points)
        predict = partial(
            theirs.model.predict, (request[1] - theirs.mean[series.sensors]).reshape(1, -1)
        )
        peers = {
            "python-sensors' `predict`": predict,
            "its unregularised one": partial(predict, method="unregularized"),
        }
        race(
            f"`auto`, {size}, fixed layout",
            {"Python": partial(default.reconstruct, *request, points)},
            peers,
            3,
            15,
        )
        untrained = partial(eddyline.reconstruct, *request, moved, names=default.names)
        peers = {
            "SciPy's RBF": partial(scipy_rbf, *request, moved),
            "PyKrige": partial(pykrige, *request, moved),
        }
        race(f"No training, {size}, with std", {"Python": untrained}, peers)
        if name != "stations":
            pd.DataFrame(np.hstack(request), columns=["x", "y", *default.names]).to_csv(
                "readings.csv", index=False
            )
            pd.DataFrame(points, columns=["x", "y"]).to_csv("at.csv", index=False)
            line = "reconstruct readings.csv --at at.csv --out ours.csv"
            ours = {"CLI": cli(line), "CLI, with a model": cli(f"{line} --model {name}")}
            race(
                f"Files to a file, {size}", ours, {"a SciPy script": command("-c", SCIPY_SCRIPT)}, 2
            )


def place() -> None:
    for name in ("vortex_street", "stations"):
        series, default, _ = trained(name)
        ours = {
            "Python": partial(default.place, 20),
            "CLI": cli(f"place {name} --count 20"),
        }
        peer = {
            "python-sensors in process": lambda series=series: PythonSensors(
                series.train, 20
            ).placed(20)
        }
        race(f"Place 20 among {len(series.test.points):,}", ours, peer, 2)


def serve() -> None:
    series, default, paper = trained("vortex_street")
    (sensors, readings), points, port = request_of(series), series.test.points, free_port()
    frames, clock = itertools.cycle(series.test.values[:, series.sensors]), itertools.count()

    def each_of_eight(call, calls: int) -> float:
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: call(), range(2)))
            started = time.perf_counter()
            list(pool.map(lambda _: call(), range(calls)))
        return (time.perf_counter() - started) / calls

    with (
        stock_serve(paper.save("./paper"), port),
        grpc.insecure_channel(f"127.0.0.1:{port}") as channel,
    ):
        message = ReconstructRequest(
            readings={"points": pack(sensors), "values": pack(readings)}, at=pack(points)
        )
        stock = {
            f"{LOOP} behind Serve's proxy": each_of_eight(
                partial(ReconstructionServiceStub(channel).Reconstruct, message), 16
            )
        }
    with serving(Path.cwd()) as server, Client(server.address) as client:
        for method, calls in (("auto", 400), ("rformer", 40)):
            seconds = each_of_eight(
                lambda m=method: client.reconstruct(
                    sensors, next(frames), points, model="vortex_street", method=m
                ),
                calls,
            )
            row(f"Eight clients, `{method}`, {size_of(series)}, a call", "SDK", seconds, stock)
        with client.stream(sensors, points, model="vortex_street") as live:
            streams = {"Python": default.stream(sensors, points), "SDK": live}
            ours = {
                name: lambda each=each: [each.send(next(frames), next(clock)) for _ in range(100)]
                for name, each in streams.items()
            }
            loop = {
                f"one frame by {LOOP}": partial(
                    paper_loop.reconstruct, paper, sensors, readings, points
                )
            }
            race(f"Stream 100 frames, {size_of(series)}", ours, loop)
