"""What the training snapshots say about each place: its mean, its spread and the leading modes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh

from eddyline.flows.arrays import Floats
from eddyline.reconstruction.stencil import MODERATE, ROUGH, SMOOTH, Kernel, Scatter, fill_gaps

_MOST_SNAPSHOTS_FOR_MODES = 2000


class Snapshot(NamedTuple):
    """Scaled positions (n, d) and standardised values (n, c), NaN where missing."""

    positions: Floats
    values: Floats


class Background:
    """Layers (N, 2 + modes, c) at anchor points: the mean, the spread, then each mode.

    A mode is scaled by the standard deviation of its coefficient.
    """

    def __init__(self, anchors: Floats, layers: Floats, kernel: Kernel) -> None:
        self.scatter, self.layers, self.kernel = Scatter(anchors), layers, kernel

    @classmethod
    def fit(cls, snapshots: Sequence[Snapshot], modes: int) -> "Background":
        anchors, values = on_anchors(snapshots)
        layers = _layers(values, modes)
        return cls(anchors, layers, _best_kernel(anchors, layers))

    def at(self, positions: Floats) -> Floats:
        """The layers (n, 2 + modes, c) at any positions."""
        distances, nearest = self.scatter.nearest(positions, 1)
        layers = self.layers[nearest[:, 0]]
        between = np.flatnonzero(distances[:, 0] > 1e-12)
        if between.size:
            stencil = self.scatter.stencil(positions[between], _size(positions), self.kernel)
            flat = stencil.apply(self.layers.reshape(len(self.layers), -1))
            layers[between] = flat.reshape(-1, *layers.shape[1:])
        return layers


def _size(positions: Floats) -> int:
    return 12 if positions.shape[1] == 2 else 20


def on_anchors(snapshots: Sequence[Snapshot]) -> tuple[Floats, Floats]:
    """Anchors (N, d), and values (T, N, c) at them with no gaps.

    Averaging each point over just the snapshots that have it would leave a noisy mean field.
    """
    if any(snapshot.positions is not snapshots[0].positions for snapshot in snapshots):
        pooled = np.concatenate([snapshot.positions for snapshot in snapshots])
        count = max(len(snapshot.positions) for snapshot in snapshots)
        anchors = np.unique(np.random.default_rng(0).choice(pooled, count, replace=False), axis=0)
        values = np.empty((len(snapshots), len(anchors), snapshots[0].values.shape[1]), np.float32)
        for target, (positions, known) in zip(values, snapshots, strict=True):
            stencil = Scatter(positions).stencil(anchors, _size(anchors), MODERATE)
            target[:] = stencil.apply(fill_gaps(positions, known))
        return anchors, values
    values = np.stack([snapshot.values for snapshot in snapshots])
    gaps = np.isnan(values)
    if not gaps.any():
        return snapshots[0].positions, values
    seen = ~gaps.all(axis=(0, 2))
    anchors, values, gaps = snapshots[0].positions[seen], values[:, seen], gaps[:, seen]
    mean = fill_gaps(anchors, np.ma.array(values, mask=gaps).mean(axis=0).filled(np.nan))
    for index in np.flatnonzero(gaps.any(axis=(1, 2))):
        values[index] = mean + fill_gaps(anchors, values[index] - mean)
    return anchors, values


def _layers(values: Floats, modes: int) -> Floats:
    """Overwrites the values with their anomalies, as a large series has no room for a copy."""
    mean = values.mean(axis=0, dtype=np.float64).astype(np.float32)
    values -= mean
    spread = np.sqrt(np.einsum("tnc,tnc->nc", values, values) / len(values))
    anomalies = values.reshape(len(values), -1)[:: -(-len(values) // _MOST_SNAPSHOTS_FOR_MODES)]
    _, mixtures = eigh((anomalies @ anomalies.T).astype(np.float64))
    leading = mixtures[:, ::-1][:, :modes].T.astype(np.float32)
    shapes = (leading @ anomalies).reshape(-1, *mean.shape) / np.sqrt(len(anomalies))
    return np.stack([mean, spread, *shapes], axis=1, dtype=np.float32)


def _best_kernel(anchors: Floats, layers: Floats) -> Kernel:
    """The kernel that best predicts an anchor from the others."""
    if len(anchors) < 3:
        return ROUGH
    scatter, table = Scatter(anchors), layers.reshape(len(layers), -1)
    probes = slice(None, None, -(-len(anchors) // 4000))

    def error(kernel: Kernel) -> float:
        stencil = scatter.stencil(anchors[probes], _size(anchors), kernel, skip=1)
        return float(np.abs(stencil.apply(table) - table[probes]).mean())

    return min(SMOOTH, MODERATE, ROUGH, key=error)
