"""Timing several ways of doing one job in the same run."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

import numpy as np
import psutil

Way = Callable[[], object]


def medians(ways: Mapping[str, Way], rounds: int = 5, repeats: int = 1) -> dict[str, float]:
    """Median seconds of each. They take turns, after one round to warm up."""
    seconds: dict[str, list[float]] = {name: [] for name in ways}
    for round_ in range(rounds + 1):
        for name, way in ways.items():
            time.sleep(0.15)  # Until the last way's idle threads stop spinning.
            for _ in range(repeats):
                started = time.perf_counter()
                way()
                seconds[name] += [time.perf_counter() - started] * bool(round_)
    return {name: float(np.median(times)) for name, times in seconds.items()}


def compare(ways: Mapping[str, Way], rounds: int = 5) -> None:
    """Print each way's time, and how many times faster it is than the first."""
    times = medians(ways, rounds)
    baseline = next(iter(times.values()))
    for name, seconds in times.items():
        print(f"{name:48} {seconds * 1000:10.2f} ms {baseline / seconds:8.1f}×", flush=True)


def added_megabytes(way: Way) -> float:
    """The most that this process and its children grow by while it runs."""

    def held() -> int:
        total = 0
        for process in (me, *me.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def watch() -> None:
        while not done.wait(0.01):
            sizes.append(held())

    me, done = psutil.Process(), threading.Event()
    sizes, watcher = [held()], threading.Thread(target=watch)
    watcher.start()
    try:
        way()
    finally:
        done.set()
        watcher.join()
    return (max(*sizes, held()) - sizes[0]) / 1e6


def race(
    work: str, ours: Mapping[str, Way], peers: Mapping[str, Way], rounds: int = 3, repeats: int = 1
) -> None:
    """A row of the table for each of our interfaces, beside every peer."""
    memory = {name: added_megabytes(way) for name, way in ours.items()}
    seconds = medians({**ours, **peers}, rounds, repeats)
    for name in ours:
        row(work, name, seconds[name], {peer: seconds[peer] for peer in peers}, memory[name])


def row(
    work: str,
    interface: str,
    seconds: float,
    peers: Mapping[str, float],
    megabytes: float | None = None,
) -> None:
    ratios = "; ".join(
        f"{float(f'{theirs / seconds:.3g}'):g}× {peer}" for peer, theirs in peers.items()
    )
    taken = f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
    print(
        f"| {work} | {interface} | {taken} | {'' if megabytes is None else round(megabytes)} | "
        f"{ratios} |",
        flush=True,
    )


def command(*arguments: object, given: str | None = None) -> Way:
    """A way that runs Python in a process of its own."""
    line = [sys.executable, *map(str, arguments)]
    return lambda: subprocess.run(line, input=given, text=True, check=True, capture_output=True)


def cli(line: str) -> Way:
    return command("-m", "eddyline", *line.split())
