"""How a flow's points are connected: a rectilinear grid, or a mesh of cells."""

from dataclasses import dataclass
from math import prod

import numpy as np

from eddyline.flows.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectilinear grid. The points keep their own order, and may leave nodes empty."""

    ticks: tuple[Floats, ...]
    """The ascending coordinates along each axis."""
    nodes: Integers
    """The node of each point, counted with the first axis running fastest."""

    @classmethod
    def full(cls, *ticks: Floats) -> "Grid":
        return cls(ticks, np.arange(prod(map(len, ticks))))

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.ticks))

    def points(self) -> Floats:
        indices = np.unravel_index(self.nodes, self.shape, order="F")
        return np.column_stack([t[i] for t, i in zip(self.ticks, indices, strict=True)])

    def raster(self, values: Floats) -> Floats:
        """Values (..., N) as an array (..., [z,] y, x), with NaN at empty nodes."""
        flat = np.full((*values.shape[:-1], prod(self.shape)), np.nan, values.dtype)
        flat[..., self.nodes] = values
        return flat.reshape(*values.shape[:-1], *self.shape[::-1])


@dataclass(frozen=True, eq=False)
class Mesh:
    """Cells in VTK's layout: cell i joins the points connectivity[offsets[i]:offsets[i + 1]]."""

    connectivity: Integers
    offsets: Integers
    cell_types: Integers
