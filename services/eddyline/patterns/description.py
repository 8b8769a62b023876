"""An indexed field and its segments, as users see them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from pydantic import BaseModel

from eddyline.flows.arrays import Floats


class FieldInfo(BaseModel, frozen=True):
    axes: tuple[str, ...]
    axis_units: tuple[str, ...]
    low: tuple[float, ...]
    high: tuple[float, ...]
    geographic: bool
    names: tuple[str, ...]
    """The variables that were measured along the segments."""
    units: tuple[str, ...]
    components: tuple[str, ...]
    """Of the vector that was traced."""
    speed_unit: str
    top_speed: float
    pathlines: bool
    segments: int
    families: dict[str, int]
    """How many segments each has."""

    @property
    def length_unit(self) -> str:
        return "km" if self.geographic else self.axis_units[0]


@dataclass(frozen=True, eq=False)
class Hit:
    id: int
    score: float
    """How well its shape matches, up to one."""
    points: Floats
    """(32, d), in the direction of the flow."""
    families: tuple[str, ...]
    """The most telling first."""
    measures: dict[str, float]
    scalars: dict[str, float]


class Hits(list[Hit]):
    def __init__(
        self,
        hits: Iterable[Hit] = (),
        understood: Iterable[str] = (),
        unused: Iterable[str] = (),
        message: str = "",
    ) -> None:
        super().__init__(hits)
        self.understood = tuple(understood)
        """What was searched for: the shape, then each condition."""
        self.unused = tuple(unused)
        """The parts of the query that played no part in the search."""
        self.message = message
        """Why there are no hits."""


def amount(value: float, unit: str = "") -> str:
    unit = re.sub(r" s\*?\*?-1$", "/s", unit)
    digits = np.format_float_positional(value, 3, unique=False, fractional=False, trim="-")
    return f"{digits if len(digits) < 9 else f'{value:.2e}'} {unit[:20]}".strip()
