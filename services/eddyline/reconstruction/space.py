"""What is needed to prepare readings for a model, and to describe the fields that it returns."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from eddyline.errors import InvalidInput, LimitExceeded
from eddyline.flows.flow import Flow
from eddyline.flows.geometry import Grid
from eddyline.flows.units import convert
from eddyline.reconstruction.inputs import match_variables
from eddyline.reconstruction.manifest import Schema

_MOST_GRID_POINTS = 100_000_000


@dataclass(frozen=True)
class Space:
    """The domain and the variables of a model, or of the readings where there is none."""

    axes: Sequence[str]
    axis_units: Sequence[str]
    bounds: Sequence[tuple[float, float]]
    geographic: bool
    names: Sequence[str]
    units: Sequence[str]
    vectors: Mapping[str, Sequence[str]]

    @classmethod
    def of(cls, schema: Schema) -> "Space":
        bounds = [(axis.low, axis.high) for axis in schema.axes]
        described = schema.geographic, schema.names, schema.units, schema.vectors
        return cls(schema.axis_names, schema.axis_units, bounds, *described)

    def grid(self, size: str) -> Flow:
        """The points of a grid, such as "200x80", over the domain."""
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
        for axis, (low, high), count in zip(self.axes, self.bounds, counts, strict=True):
            if low == high and count > 1:
                raise InvalidInput(f"--grid has no room, as {axis} is {low:g} throughout; use --at")
        ticks = [
            np.linspace(low, high, count) if count > 1 else np.array([(low + high) / 2])
            for (low, high), count in zip(self.bounds, counts, strict=True)
        ]
        grid = Grid.full(*ticks)
        described = {
            "axes": self.axes,
            "axis_units": self.axis_units,
            "geographic": self.geographic,
        }
        return Flow.of_points(grid.points(), grid=grid, **described)

    def locate(self, flow: Flow) -> Flow:
        return flow.in_space(self.axes, self.axis_units)

    def field(
        self, where: Flow, estimates: Sequence[Any], times: ArrayLike | None, time_unit: str
    ) -> Flow:
        """Estimates as a flow. None stands for a snapshot with no reading."""
        blank = np.full_like(next(filter(None, estimates)).values, np.nan)
        return where.replace(
            values=np.stack([each.values if each else blank for each in estimates]),
            std=np.stack([each.std if each else blank for each in estimates]),
            names=self.names,
            units=self.units,
            vectors=self.vectors,
            times=times,
            time_unit=time_unit,
        )

    def as_understood(self, readings: Flow, field: Flow) -> Flow:
        """The readings in the field's own names and units, to draw beside it."""
        columns = match_variables(readings.names, self.names)
        names, units = ([each[column] for column in columns] for each in (self.names, self.units))
        values = convert(readings.values, readings.units, units, names)
        renamed = readings.replace(values=values, names=names, units=units, vectors={}, std=None)
        return renamed.in_space(field.axes, field.axis_units)
