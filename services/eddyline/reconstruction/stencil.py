"""Interpolation between scattered points, by kriging on each query's nearest neighbours.

The kernel's length follows the size of the neighbourhood, so one setting suits graded meshes and
any number of sensors. A neighbour's weight fades to zero before it leaves the set, which keeps
the interpolated field continuous.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array
from scipy.spatial import cKDTree

from eddyline.flows.arrays import Floats, Integers

_LANES = 64  # Systems solved side by side, so that the innermost loops vectorise.
_WIDEST = 4.0  # The radius of a neighbourhood that has room for every point, in scaled positions.


class Kernel(NamedTuple):
    reach: float
    """The kernel's support, in neighbourhood radii. Longer is smoother."""
    damping: float
    """How much distant neighbours are distrusted. Large values give inverse-distance weights."""


SMOOTH = Kernel(reach=60.0, damping=5e-9)
MODERATE = Kernel(reach=4.0, damping=1e-2)
ROUGH = Kernel(reach=2.5, damping=3.0)


class Stencil(NamedTuple):
    neighbours: Integers  # (n, k)
    weights: Floats  # (n, k), each row sums to one
    distances: Floats  # (n, k), in radii: 1 where a neighbour leaves the set
    radius: Floats  # (n,)

    def apply(self, values: Floats) -> Floats:
        """Interpolate values (m, c) to the queries."""
        count, k = self.neighbours.shape
        rows = np.arange(0, count * k + 1, k)
        entries = self.weights.ravel().astype(values.dtype), self.neighbours.ravel(), rows
        return csr_array(entries, shape=(count, len(values))) @ values


class Scatter:
    """Points to interpolate from."""

    def __init__(self, positions: Floats) -> None:
        self.positions = np.ascontiguousarray(positions, dtype=np.float64)
        self._tree = cKDTree(self.positions, balanced_tree=False)

    def nearest(self, queries: Floats, k: int) -> tuple[Floats, Integers]:
        """Distances and indices (n, k). Where points run out, the distance is infinite."""
        distances, indices = self._tree.query(queries, k)
        indices = np.minimum(indices, len(self.positions) - 1)
        return distances.reshape(-1, k), indices.reshape(-1, k)

    def stencil(self, queries: Floats, k: int, kernel: Kernel, *, skip: int = 0) -> Stencil:
        """Weights of the k nearest points, after the `skip` very nearest."""
        distances, indices = self.nearest(queries, skip + k + 1)
        distances, neighbours = distances[:, skip:], np.ascontiguousarray(indices[:, skip:-1])
        radius = np.minimum(distances[:, -1], 2 * distances[:, 0] + _WIDEST) * (1 + 1e-6) + 1e-12
        relative = np.minimum(distances[:, :-1] / radius[:, None], 1.0)
        weights = _krige(self.positions, neighbours, relative, radius, *kernel)
        return Stencil(neighbours, weights, relative, radius)


def fill_gaps(positions: Floats, values: Floats) -> Floats:
    """Interpolate each column's NaNs from its valid rows. An empty column becomes zero."""
    filled = values.copy()
    for column in np.flatnonzero(np.isnan(values).any(axis=0)):
        gaps = np.isnan(values[:, column])
        if gaps.all():
            filled[:, column] = 0
        else:
            stencil = Scatter(positions[~gaps]).stencil(positions[gaps], 8, MODERATE)
            filled[gaps, column] = stencil.apply(values[~gaps, column])
    return filled


@njit(inline="always", fastmath=True)
def _wendland(r: float) -> float:
    """As smooth as Matérn 5/2, with no exponential to keep a loop from vectorising."""
    rest = max(1.0 - r, 0.0)
    cube = rest * rest * rest
    return cube * cube * (1.0 + r * (6.0 + r * (35.0 / 3.0)))


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _krige(
    positions: Floats,
    neighbours: Integers,
    distances: Floats,
    radius: Floats,
    reach: float,
    damping: float,
) -> Floats:
    """Ordinary kriging weights (n, k), from one Cholesky factorisation a query."""
    count, k = neighbours.shape
    weights = np.empty((count, k))
    places = np.empty((k, positions.shape[1], _LANES))
    # Rows k and k + 1 are the right-hand sides: covariance with the query, and ones.
    lower = np.empty((k + 2, k, _LANES))
    total = np.empty(_LANES)
    for start in range(0, count, _LANES):
        for lane in range(_LANES):
            query = min(start + lane, count - 1)
            shrink = 1.0 / (radius[query] * reach)
            for i in range(k):
                t = distances[query, i]
                for axis in range(positions.shape[1]):
                    places[i, axis, lane] = positions[neighbours[query, i], axis] * shrink
                lower[i, i, lane] = 1.0 + 1e-13 + damping * (t * t / (1.0 - t * t + 1e-9)) ** 2
                lower[k, i, lane] = _wendland(t / reach)
                lower[k + 1, i, lane] = 1.0
        for j in range(k):
            for i in range(j, k + 2):
                if j < i < k:
                    total[:] = 0.0
                    for axis in range(positions.shape[1]):
                        for lane in range(_LANES):
                            total[lane] += (places[i, axis, lane] - places[j, axis, lane]) ** 2
                    for lane in range(_LANES):
                        total[lane] = _wendland(np.sqrt(total[lane]))
                else:
                    for lane in range(_LANES):
                        total[lane] = lower[i, j, lane]
                for p in range(j):
                    for lane in range(_LANES):
                        total[lane] -= lower[i, p, lane] * lower[j, p, lane]
                if i == j:  # The diagonal is kept inverted.
                    for lane in range(_LANES):
                        total[lane] = 1.0 / np.sqrt(max(total[lane], 1e-13))
                else:
                    for lane in range(_LANES):
                        total[lane] *= lower[j, j, lane]
                for lane in range(_LANES):
                    lower[i, j, lane] = total[lane]
        for lane in range(_LANES):
            shortfall, norm = 1.0, 0.0
            for i in range(k):
                shortfall -= lower[k, i, lane] * lower[k + 1, i, lane]
                norm += lower[k + 1, i, lane] ** 2
            for i in range(k):
                lower[k, i, lane] += lower[k + 1, i, lane] * shortfall / norm
        for i in range(k - 1, -1, -1):
            for lane in range(_LANES):
                total[lane] = lower[k, i, lane]
            for p in range(i + 1, k):
                for lane in range(_LANES):
                    total[lane] -= lower[p, i, lane] * lower[k, p, lane]
            for lane in range(_LANES):
                lower[k, i, lane] = total[lane] * lower[i, i, lane]
        for lane in range(min(_LANES, count - start)):
            for i in range(k):
                weights[start + lane, i] = lower[k, i, lane]
    return weights
