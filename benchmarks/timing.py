"""Timing several ways of doing one job in the same run."""

import time
from collections.abc import Callable, Mapping

import numpy as np


def medians(ways: Mapping[str, Callable[[], object]], rounds: int = 5) -> dict[str, float]:
    """Median seconds of each. They take turns, after one round to warm up."""
    seconds: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(rounds + 1):
        for name, way in ways.items():
            started = time.perf_counter()
            way()
            seconds[name].append(time.perf_counter() - started)
    return {name: float(np.median(times[1:])) for name, times in seconds.items()}


def compare(ways: Mapping[str, Callable[[], object]], rounds: int = 5) -> None:
    """Print each way's time, and how many times faster it is than the first."""
    times = medians(ways, rounds)
    baseline = next(iter(times.values()))
    for name, seconds in times.items():
        print(f"{name:48} {seconds * 1000:10.2f} ms {baseline / seconds:8.1f}×", flush=True)
