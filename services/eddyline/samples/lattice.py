"""The wake of a cylinder at Reynolds number 100, by the D2Q9 lattice Boltzmann method."""

import numpy as np
from numba import njit

from eddyline.flows.arrays import Flags, Floats
from eddyline.flows.flow import Flow
from eddyline.flows.geometry import Grid

_EX = np.array([0, 1, 0, -1, 0, 1, -1, -1, 1])
_EY = np.array([0, 0, 1, 0, -1, 1, 1, -1, -1])
_WEIGHTS = np.array([4 / 9] + [1 / 9] * 4 + [1 / 36] * 4)
_OPPOSITE = np.array([0, 3, 4, 1, 2, 7, 8, 5, 6])
_SPEED, _REYNOLDS = 0.1, 100


def vortex_street(cells: int = 16, snapshots: int = 70, periods: int = 3) -> Flow:
    """Whole shedding periods, so that the series can loop. The cylinder is `cells` wide.

    The result is scaled to a cylinder of 1 m in a stream of 1 m/s with density 1 kg/m³.
    """
    x = (np.arange(28 * cells) + 0.5) / cells - 7
    y = (np.arange(14 * cells) + 0.5) / cells - 7
    solid = np.hypot(x, y[:, None]) < 0.5
    # Near the edges the flow relaxes to the free stream, which absorbs sound waves.
    edge = np.maximum(np.maximum(-4.5 - x, (x - 15) / 2), np.abs(y[:, None]) - 5)
    sponge = 0.1 * np.clip(edge / 2.5, 0, 1) ** 2
    relaxation = 1 / (3 * _SPEED * cells / _REYNOLDS + 0.5)
    nudge = 0.5 * _SPEED * np.exp(-((x - 1.5) ** 2) - y[:, None] ** 2)  # Starts the shedding.
    state = np.stack([_equilibrium(k, 1.0, _SPEED, nudge) for k in range(9)])

    def advance(steps: int) -> Floats:
        _advance(state, solid, sponge, relaxation, steps)
        density = state.sum(axis=0)
        u, v = (np.tensordot(e, state, 1) / density / _SPEED for e in (_EX, _EY))
        return np.stack([u, v, (density - 1) / 3 / _SPEED**2], axis=-1)

    per_second = round(cells / _SPEED)
    advance(120 * per_second)
    probe = np.array([advance(4)[7 * cells, 10 * cells, 1] for _ in range(8 * per_second)])
    rising = np.flatnonzero((probe[:-1] < 0) & (probe[1:] >= 0))
    period = 4 * np.diff(rising).mean()
    steps = np.round(np.arange(snapshots + 1) * periods * period / snapshots).astype(int)

    columns, rows = np.flatnonzero((x > -2.5) & (x < 12.5))[::2], np.flatnonzero(abs(y) < 3)[::2]
    fluid = np.flatnonzero(~solid[np.ix_(rows, columns)])
    fields = [advance(n)[np.ix_(rows, columns)].reshape(-1, 3)[fluid] for n in np.diff(steps)]
    grid = Grid((x[columns], y[rows]), fluid)
    return Flow(
        grid.points(),
        (np.round(np.array(fields) * 2**13) / 2**13).astype(np.float32),  # Compresses well.
        ["u", "v", "p"],
        units=["m/s", "m/s", "Pa"],
        axis_units=["m", "m"],
        times=(steps[1:] - steps[1]) / per_second,
        time_unit="s",
        grid=grid,
    )


@njit(fastmath=True, inline="always")
def _equilibrium(k: int, density: float, u: float, v: float | Floats) -> float | Floats:
    along = 3 * (_EX[k] * u + _EY[k] * v)
    return _WEIGHTS[k] * density * (1 + along + 0.5 * along * along - 1.5 * (u * u + v * v))


@njit(fastmath=True, error_model="numpy")
def _advance(state: Floats, solid: Flags, sponge: Floats, relaxation: float, steps: int) -> None:
    """Stream and collide in place. The outermost cells keep the free stream."""
    _, height, width = state.shape
    now, then, arriving = state, state.copy(), np.empty(9)
    for _ in range(steps):
        for j in range(1, height - 1):
            for i in range(1, width - 1):
                if solid[j, i]:
                    continue
                density = u = v = 0.0
                for k in range(9):
                    row, column = j - _EY[k], i - _EX[k]
                    bounced = solid[row, column]
                    arriving[k] = now[_OPPOSITE[k], j, i] if bounced else now[k, row, column]
                    density += arriving[k]
                    u += _EX[k] * arriving[k]
                    v += _EY[k] * arriving[k]
                for k in range(9):
                    settled = _equilibrium(k, density, u / density, v / density)
                    collided = arriving[k] + relaxation * (settled - arriving[k])
                    free = _equilibrium(k, 1.0, _SPEED, 0.0)
                    then[k, j, i] = collided + sponge[j, i] * (free - collided)
        now, then = then, now
    if steps % 2:
        state[:] = now
