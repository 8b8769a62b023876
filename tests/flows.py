"""Small flows with exact solutions."""

import numpy as np

import eddyline


def travelling_wave(points, time):
    """Divergence-free u and v, and a pressure in pascals: five orders of magnitude larger."""
    x, y = points[:, 0] - time, points[:, 1]
    u = 1 + 0.5 * np.sin(2 * x) * np.cos(2 * y)
    v = -0.5 * np.cos(2 * x) * np.sin(2 * y)
    return np.column_stack([u, v, 101_325 + 300 * np.cos(4 * x) * (1 + y)])


def scattered(count, seed=0):
    return np.random.default_rng(seed).random((count, 2)) * [3.0, 1.5]


def wave_flow(snapshots=40, count=500):
    points, times = scattered(count), 0.23 * np.arange(snapshots)
    return eddyline.Flow(
        points,
        np.stack([travelling_wave(points, time) for time in times]),
        ["u", "v", "p"],
        units=["m/s", "m/s", "Pa"],
        axis_units=["m", "m"],
        times=times,
        time_unit="s",
    )


def problem(sensors=30, points=200, time=20.0, seed=1):
    """Sensors, readings, query points and the truth there, none of them seen in training."""
    where, at = scattered(sensors, seed), scattered(points, seed + 100)
    return where, travelling_wave(where, time), at, travelling_wave(at, time)


def error(values, truth):
    """RMSE over the truth's standard deviation, for each variable."""
    return np.sqrt(np.mean((values - truth) ** 2, axis=0)) / truth.std(axis=0)
