"""The checks on a request, the same in process and in the gateway."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from eddyline.errors import InvalidInput
from eddyline.flows.arrays import Flags, Floats, as_floats, as_labels, as_points, refuse_infinite
from eddyline.flows.flow import refuse_impossible_latitudes
from eddyline.flows.units import conversion, convert
from eddyline.flows.vocabulary import UNNAMED
from eddyline.reconstruction.manifest import METHODS, Method, Schema
from eddyline.reconstruction.scaling import Scaling

Noise = float | str | Sequence[float] | Floats

# In domain widths or standard deviations. Beyond it, float32 arithmetic overflows.
_FARTHEST = 1e9


class Readings(NamedTuple):
    """Sensors (m, d) that each have a reading, and their values (m, c) in the model's order."""

    sensors: Floats
    values: Floats
    working: Flags
    """Which of the request's sensors those are."""
    noise: Floats | None
    method: Method


def match_variables(given: Sequence[str], known: Sequence[str]) -> list[int]:
    """Each given name's place among the known ones. Letter case counts only where it must."""
    if len(known) == 1 and tuple(given) == (UNNAMED,):
        return [0]
    places = []
    for name in given:
        alike = [each for each in known if each.lower() == name.lower()]
        if name not in known and len(alike) != 1:
            raise InvalidInput(f"unknown variable {name[:80]!r}; the model has {', '.join(known)}")
        places.append(known.index(name if name in known else alike[0]))
    as_labels([known[place] for place in places], len(places), "names", unique=True)
    return places


class Options(NamedTuple):
    columns: list[int]
    """The place of each column of the readings among the model's variables."""
    units: Sequence[str]
    noise: Floats | None
    method: Method


def check_options(
    schema: Schema,
    names: Sequence[str] | None = None,
    units: Sequence[str] | None = None,
    noise: Noise | None = None,
    method: str = "auto",
) -> Options:
    if method not in METHODS:
        raise InvalidInput(f"method must be one of {', '.join(METHODS)}; got {method!r:.80}")
    given = schema.names if names is None else as_labels(names, len(names), "names", unique=True)
    columns = match_variables(given, schema.names)
    units = as_labels(
        [""] * len(given) if units is None else units, len(given), "units", unique=False
    )
    for unit, column in zip(units, columns, strict=True):
        conversion(unit, schema.variables[column].unit, schema.names[column])
    levels = None if noise is None else check_noise(noise, schema, columns, units)
    return Options(columns, units, levels, method)


def check_readings(
    schema: Schema, sensors: ArrayLike, readings: ArrayLike, *options: Any, **named: Any
) -> Readings:
    """The further arguments are those of `check_options`."""
    columns, units, noise, method = check_options(schema, *options, **named)
    positions, given = check_points(schema, sensors, "sensors"), [schema.names[c] for c in columns]
    values = as_floats(readings, "readings")
    if values.ndim == 1 and len(given) == 1:
        values = values[:, None]
    if values.shape != (len(positions), len(given)):
        raise InvalidInput(
            f"readings must have shape ({len(positions)}, {len(given)}), a row a sensor and a "
            f"column for each of {', '.join(given)}; got {values.shape}"
        )
    refuse_infinite(values, "readings")
    ordered = np.full((len(positions), len(schema.names)), np.nan, values.dtype)
    values = convert(values, units, [schema.units[column] for column in columns], given)
    ordered[:, columns] = values
    working = np.asarray(~np.isnan(ordered).all(axis=1))
    if not working.any():
        raise InvalidInput(
            "no valid reading: at least one sensor must have a value that is not NaN"
        )
    if (absurd := np.abs(Scaling(schema).standardise(ordered)) > _FARTHEST).any():
        row, column = np.argwhere(absurd)[0]
        raise InvalidInput(
            f"reading {ordered[row, column]:g} of {schema.names[column]} in row {row} is far "
            "beyond anything in training; use NaN for a missing value"
        )
    refuse_outside(positions[working], schema)
    return Readings(positions[working], ordered[working], working, noise, method)


def check_points(schema: Schema, points: ArrayLike, what: str) -> Floats:
    checked = as_points(points, what, [len(schema.axes)])
    if schema.geographic:
        refuse_impossible_latitudes(checked, what)
    extent = max(max(abs(axis.low), abs(axis.high)) for axis in schema.axes) or 1.0
    if checked.size and max(checked.max(), -checked.min()) > _FARTHEST * extent:
        raise InvalidInput(f"{what} lie far outside the model's domain ({_domain(schema)})")
    return checked


def refuse_outside(sensors: Floats, schema: Schema) -> None:
    """Sensors that all miss the domain are in other units or another frame."""
    scaling = Scaling(schema)
    offsets = sensors - scaling.centre
    if schema.geographic:
        offsets[:, 0] = (offsets[:, 0] + 180) % 360 - 180
    margin = 0.1 * np.where(scaling.half_widths > 0, scaling.half_widths, scaling.half_widths.max())
    if (np.abs(offsets) > scaling.half_widths + margin).any(axis=1).all():
        raise InvalidInput(
            f"all the sensors lie outside the model's domain ({_domain(schema)}); "
            "check their units and the order of the axes"
        )


def check_noise(
    noise: Noise,
    schema: Schema,
    columns: Sequence[int] | None = None,
    units: Sequence[str] | None = None,
) -> Floats:
    """A standard deviation for each variable, from those of some columns in some units."""
    columns = list(range(len(schema.variables)) if columns is None else columns)
    variables = [schema.variables[column] for column in columns]
    relative = isinstance(noise, str) and noise.endswith("%")
    given = as_floats(str(noise)[:-1] if relative else noise, "noise")
    if given.shape not in ((), (1,), (len(columns),)) or not ((given >= 0) & (given < 1e100)).all():
        raise InvalidInput(
            "noise must be a standard deviation of zero or more, one for each of "
            f"{', '.join(v.name for v in variables)}, or a share such as '5%'; got {noise!r:.80}"
        )
    factors = [
        variable.scale / 100 if relative else abs(conversion(unit, variable.unit, variable.name)[0])
        for variable, unit in zip(variables, units or [""] * len(columns), strict=True)
    ]
    levels = np.zeros(len(schema.variables))
    levels[columns] = given * factors
    return np.minimum(levels, 1e6 * Scaling(schema).scale)


def _domain(schema: Schema) -> str:
    return ", ".join(f"{a.name} {a.low:g} to {a.high:g} {a.unit}".strip() for a in schema.axes)
