"""What the calls return."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from eddyline_client.v1 import reconstruction_pb2


@dataclass(frozen=True, eq=False)
class Estimate:
    """A reconstructed field."""

    points: NDArray[Any]
    """(n, d), exactly as they were asked for."""
    values: NDArray[Any]
    """(n, c). float32 if the readings were, and otherwise float64."""
    std: NDArray[Any]
    """(n, c), the standard deviation of each value."""
    names: tuple[str, ...]
    units: tuple[str, ...]
    model: str
    version: int


@dataclass(frozen=True)
class ModelInfo:
    """A model in the server's store."""

    name: str
    version: int
    preset: str
    names: tuple[str, ...]
    units: tuple[str, ...]
    vectors: dict[str, tuple[str, ...]]
    axes: tuple[str, ...]
    axis_units: tuple[str, ...]
    bounds: tuple[tuple[float, float], ...]
    """The least and greatest of each coordinate in training."""
    geographic: bool
    validation_error: float

    @classmethod
    def from_message(cls, model: reconstruction_pb2.Model) -> "ModelInfo":
        return cls(
            name=model.name,
            version=model.version,
            preset=model.preset,
            names=tuple(variable.name for variable in model.variables),
            units=tuple(variable.unit for variable in model.variables),
            vectors={vector.name: tuple(vector.components) for vector in model.vectors},
            axes=tuple(axis.name for axis in model.axes),
            axis_units=tuple(axis.unit for axis in model.axes),
            bounds=tuple(zip(model.low, model.high, strict=True)),
            geographic=model.geographic,
            validation_error=model.validation_error,
        )
