"""The benchmark series and their protocol: train on the first 80% of the snapshots, then test on
the rest, at the points without a sensor."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

import eddyline
from eddyline.flows.arrays import Floats, Integers
from eddyline.reconstruction.scoring import relative_rmse

Reconstruct = Callable[[Floats, Floats, Floats], Floats]


class Series(NamedTuple):
    train: eddyline.Flow
    test: eddyline.Flow
    sensors: Integers

    @classmethod
    def read(cls, path: Path) -> "Series":
        with np.load(path) as file:
            flow = eddyline.Flow(file["points"], file["values"], file["names"], axes=file["axes"])
            split = round(0.8 * len(flow))
            return cls(flow[:split], flow[split:], file["sensors"])

    def errors(self, reconstruct: Reconstruct) -> Floats:
        """The relative RMSE of each test snapshot."""
        points = self.test.points
        rest = np.setdiff1d(np.arange(len(points)), self.sensors)
        return np.array(
            [
                relative_rmse(
                    reconstruct(points[self.sensors], values[self.sensors], points[rest]),
                    values[rest],
                )
                for values in self.test.values
            ]
        )
