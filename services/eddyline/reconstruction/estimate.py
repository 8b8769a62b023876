"""A reconstructed field."""

from dataclasses import dataclass, field

from eddyline.flows.arrays import Floats
from eddyline.flows.flow import Flow
from eddyline.flows.tidying import find_grid
from eddyline.reconstruction.manifest import Schema


@dataclass(frozen=True, eq=False)
class Estimate:
    points: Floats
    """(n, d), exactly as they were asked for."""
    values: Floats
    """(n, c). float32 if the readings were, and otherwise float64."""
    std: Floats
    """(n, c), the standard deviation of each value."""
    schema: Schema = field(repr=False)

    @property
    def names(self) -> tuple[str, ...]:
        return self.schema.names

    @property
    def units(self) -> tuple[str, ...]:
        return self.schema.units

    def to_flow(self) -> Flow:
        """For `eddyline.write`, or for its `to_xarray`, `to_pandas` and `to_pyvista`."""
        return Flow(
            self.points,
            self.values,
            self.names,
            std=self.std,
            units=self.units,
            axes=[axis.name for axis in self.schema.axes],
            axis_units=[axis.unit for axis in self.schema.axes],
            vectors=self.schema.vectors,
            geographic=self.schema.geographic,
            grid=find_grid(self.points),
        )
