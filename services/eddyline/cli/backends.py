"""A model as the commands use it, the same whether it runs in process or on a server."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

import eddyline
from eddyline.errors import InvalidInput, LimitExceeded
from eddyline.flows.flow import Flow
from eddyline.flows.geometry import Grid
from eddyline.flows.units import convert
from eddyline.reconstruction.inputs import match_variables

_MOST_GRID_POINTS = 100_000_000


@dataclass(frozen=True)
class Backend:
    estimate: Callable[..., Any]
    axes: Sequence[str]
    axis_units: Sequence[str]
    bounds: Sequence[tuple[float, float]]
    geographic: bool
    vectors: Mapping[str, Sequence[str]]

    def grid(self, size: str) -> Flow:
        """The points of a grid, such as "200x80", over the model's domain."""
        parts = size.lower().replace("×", "x").split("x")
        counts = [int(part) if part.strip().isdecimal() else 0 for part in parts]
        if len(counts) != len(self.axes) or min(counts) < 1:
            example = "x".join(("200", "80", "40")[: len(self.axes)])
            raise InvalidInput(
                f"--grid takes a count for each of {', '.join(self.axes)}, such as {example}; "
                f"got {size!r}"
            )
        if math.prod(counts) > _MOST_GRID_POINTS:
            raise LimitExceeded(f"--grid {size} is past the limit of {_MOST_GRID_POINTS:,} points")
        ticks = [
            np.unique(np.linspace(low, high, count) if count > 1 else (low + high) / 2)
            for (low, high), count in zip(self.bounds, counts, strict=True)
        ]
        grid = Grid.full(*ticks)
        return Flow.of_points(
            grid.points(),
            axes=self.axes,
            axis_units=self.axis_units,
            geographic=self.geographic,
            grid=grid,
        )

    def reconstruct(self, readings: Flow, where: Flow) -> Flow:
        """A field at the points of `where` for each snapshot of the readings."""
        estimates: list[Any] = []
        readings = readings.in_space(self.axes, self.axis_units)
        at = where.in_space(self.axes, self.axis_units).points
        described = {"names": readings.names, "units": readings.units}
        for index in range(len(readings)):
            sensors, values = readings.snapshot(index)
            if np.isnan(values).all() and not np.isnan(readings.values).all():
                estimates.append(None)  # One outage should not cost the rest of a series.
            else:
                estimates.append(self.estimate(sensors, values, at, **described))
        first = next(filter(None, estimates))
        blank = np.full_like(first.values, np.nan)
        return where.replace(
            values=np.stack([each.values if each else blank for each in estimates]),
            std=np.stack([each.std if each else blank for each in estimates]),
            names=first.names,
            units=first.units,
            vectors=self.vectors,
            times=readings.times,
            time_unit=readings.time_unit,
        )

    def as_understood(self, readings: Flow, field: Flow) -> Flow:
        """The readings in the field's own names and units, to draw beside it."""
        columns = match_variables(readings.names, field.names)
        names, units = ([each[column] for column in columns] for each in (field.names, field.units))
        values = convert(readings.values, readings.units, units, names)
        renamed = readings.replace(values=values, names=names, units=units, vectors={}, std=None)
        return renamed.in_space(field.axes, field.axis_units)


@contextmanager
def open_backend(model: str, server: str | None) -> Iterator[Backend]:
    if server is None:
        loaded = eddyline.load(model)
        axes = loaded.manifest.axes
        yield Backend(
            loaded.reconstruct,
            [axis.name for axis in axes],
            [axis.unit for axis in axes],
            [(axis.low, axis.high) for axis in axes],
            loaded.manifest.geographic,
            loaded.manifest.vectors,
        )
        return
    from eddyline_client import Client

    with Client(server) as client:
        info = client.describe_model(model)
        estimate = partial(client.reconstruct, model=f"{info.name}@{info.version}")
        yield Backend(
            estimate, info.axes, info.axis_units, info.bounds, info.geographic, info.vectors
        )
