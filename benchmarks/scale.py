"""The size of the paper's blood flow: 10,000 sensors and 300,000 points in 3-D, and ten times
the points. Each part runs in a new process, so that its peak memory is its own."""

import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import eddyline
from eddyline.flows.arrays import Floats

SENSORS, POINTS = 10_000, 300_000


def field(points: Floats, time: float) -> Floats:
    x, y, z = points.T * 6 + time
    return np.column_stack([np.sin(z) + np.cos(y), np.sin(x) + np.cos(z), np.sin(y) + np.cos(x)])


def peak() -> str:
    return f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:,.0f} MB"


def train(folder: Path) -> str:
    points = np.random.default_rng(0).random((POINTS, 3))
    values = np.stack([field(points, 0.3 * step).astype(np.float32) for step in range(20)])
    flow = eddyline.Flow(points, values, ["u", "v", "w"])
    eddyline.train(flow, sensors=np.arange(SENSORS), steps=10, progress=False).save(folder)
    return f"training on 20 snapshots: {peak()}"


def reconstruct(folder: Path, count: int, method: str) -> str:
    model, random = eddyline.load(folder), np.random.default_rng(1)
    sensors, points = random.random((SENSORS, 3)), random.random((count, 3))
    readings = field(sensors, 10)
    model.reconstruct(sensors[:99], readings[:99], points[:99], method=method)
    started = time.perf_counter()
    estimate = model.reconstruct(sensors, readings, points, method=method)
    seconds = time.perf_counter() - started
    arrays = (points.nbytes + estimate.values.nbytes + estimate.std.nbytes) / 1e6
    return f"{method}, {count:,} points: {seconds:.2f} s, {peak()} ({arrays:.0f} MB in and out)"


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        print(pool.submit(train, Path(scratch)).result())
        for count, method in ((POINTS, "rformer"), (10 * POINTS, "rformer"), (POINTS, "gaussian")):
            print(pool.submit(reconstruct, Path(scratch), count, method).result())
