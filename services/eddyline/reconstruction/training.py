"""From a flow's past snapshots to a model."""

import math
import time
from collections.abc import Callable, Sequence
from typing import get_args

import numpy as np
import torch
from numpy.typing import ArrayLike

from eddyline.errors import InvalidInput
from eddyline.flows.arrays import Floats, as_points
from eddyline.flows.flow import Flow
from eddyline.reconstruction.background import Snapshot
from eddyline.reconstruction.episodes import Episodes
from eddyline.reconstruction.inputs import Noise, check_noise, refuse_outside
from eddyline.reconstruction.manifest import Manifest, Preset, Schema, Training
from eddyline.reconstruction.model import Model
from eddyline.reconstruction.network import Network
from eddyline.reconstruction.optimising import Budget, Optimiser, Progress
from eddyline.reconstruction.progress import progress_bar
from eddyline.reconstruction.scaling import Scaling, describe

_VALIDATION_SHARE = 0.1
_FEWEST_SNAPSHOTS = 3


def train(
    flow: Flow,
    minutes: float = 5,
    *,
    preset: Preset = "default",
    sensors: ArrayLike | None = None,
    noise: Noise | None = None,
    steps: int | None = None,
    seed: int = 0,
    progress: bool | Callable[[Progress], None] = True,
) -> Model:
    """Learn to reconstruct `flow` from any sensors. Ctrl-C returns the best model so far.

    The last tenth of the snapshots is held back to choose the best checkpoint.

    Args:
        minutes: The time budget.
        preset: "paper" for the paper's network and recipe.
        sensors: Where the sensors will be, if known: positions (m, d), or indices of points.
        noise: Their standard deviation, if known: in each variable's units, or such as "5%".
        steps: Train for this many steps instead of `minutes`, for a run that repeats exactly.
        progress: Whether to show a progress bar, or a function to call after each step.
    """
    budget = Budget(time.monotonic(), 60 * minutes, steps)
    _check_options(flow, minutes, preset, steps)
    schema = describe(flow)
    scaling = Scaling(schema)
    snapshots = _scaled_snapshots(flow, scaling)
    layout = None if sensors is None else scaling.positions(_layout(sensors, flow, schema))
    levels = None if noise is None else check_noise(noise, schema) / scaling.scale
    split = len(snapshots) - math.ceil(len(snapshots) * _VALIDATION_SHARE)

    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = Network.untrained(preset, snapshots[:split])
    # The paper trains on its one layout.
    share = 1.0 if preset == "paper" and layout is not None else 0.6
    episodes = Episodes(snapshots[:split], layout, levels, seed, share)
    validation = Episodes(snapshots[split:], layout, levels, seed).for_validation()
    with progress_bar(progress) as report:
        outcome = Optimiser(network, preset, episodes, validation, scaling).run(budget, report)

    assert outcome.best is not None
    training = Training(
        snapshots=split,
        validation_snapshots=len(snapshots) - split,
        validation_sensors=sorted({len(episode.sensors.positions) for episode in validation}),
        steps=outcome.step,
        seconds=round(budget.elapsed(), 1),
        interrupted=outcome.interrupted,
        curve=outcome.curve,
    )
    manifest = Manifest(**dict(schema), preset=preset, validation=outcome.best, training=training)
    return Model(manifest, network)


def _check_options(flow: Flow, minutes: float, preset: str, steps: int | None) -> None:
    if not isinstance(flow, Flow):
        raise InvalidInput(f"expected a Flow, as eddyline.read returns; got {type(flow).__name__}")
    if preset not in get_args(Preset):
        raise InvalidInput(f"preset must be 'default' or 'paper'; got {preset!r}")
    if not 0 < minutes < math.inf:
        raise InvalidInput(f"minutes must be more than zero; got {minutes}")
    if steps is not None and steps < 1:
        raise InvalidInput(f"steps must be at least 1; got {steps}")


def _scaled_snapshots(flow: Flow, scaling: Scaling) -> Sequence[Snapshot]:
    shared = None if flow.moving else scaling.positions(flow.points)
    snapshots = []
    for points, values in map(flow.snapshot, range(len(flow))):
        if not np.isnan(values).all():
            positions = scaling.positions(points) if shared is None else shared
            snapshots.append(Snapshot(positions, scaling.standardise(values).astype(np.float32)))
    if len(snapshots) < _FEWEST_SNAPSHOTS:
        raise InvalidInput(
            f"training needs at least {_FEWEST_SNAPSHOTS} snapshots with values; "
            f"the flow has {len(snapshots)}"
        )
    return snapshots


def _layout(sensors: ArrayLike, flow: Flow, schema: Schema) -> Floats:
    indices = np.asarray(sensors)
    if indices.ndim == 1 and indices.dtype.kind in "iu":
        points = flow.snapshot(0)[0]
        if ((indices < 0) | (indices >= len(points))).any():
            raise InvalidInput(f"sensor indices must be from 0 to {len(points) - 1}")
        sensors = points[indices]
    layout = as_points(sensors, "sensors", [len(flow.axes)])
    if not len(layout):
        raise InvalidInput("sensors must hold at least one position")
    refuse_outside(layout, schema)
    return layout
