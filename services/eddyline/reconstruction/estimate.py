"""A reconstructed field."""

from dataclasses import dataclass

from eddyline.flows.arrays import Floats


@dataclass(frozen=True, eq=False)
class Estimate:
    points: Floats
    """(n, d), exactly as they were asked for."""
    values: Floats
    """(n, c). float32 if the readings were, and otherwise float64."""
    std: Floats
    """(n, c), the standard deviation of each value."""
    names: tuple[str, ...]
    units: tuple[str, ...]
