"""One field from a series' sensors, beside the paper's literal loop."""

from pathlib import Path

import numpy as np
import typer

import eddyline
import paper_loop
from series import Series
from timing import compare


def main(file: Path) -> None:
    series = Series.read(file)
    paper, default = (
        eddyline.train(series.train, preset=preset, sensors=series.sensors, steps=1, progress=False)
        for preset in ("paper", "default")
    )
    points = series.test.points
    random = np.random.default_rng(0)

    def fresh() -> np.ndarray:
        return points + random.normal(0, 1e-3, points.shape) * points.std()

    moved = fresh()
    request = points[series.sensors], series.test.values[0, series.sensors]
    print(f"{len(series.sensors):,} sensors to {len(points):,} points")
    compare(
        {
            "the paper's loop": lambda: paper_loop.reconstruct(paper, *request, moved),
            "paper preset": lambda: paper.reconstruct(*request, moved, method="rformer"),
            "default preset, new points": lambda: default.reconstruct(
                *request, moved, method="rformer"
            ),
            "gaussian, new points": lambda: default.reconstruct(
                *request, fresh(), method="gaussian"
            ),
            "gaussian, same layout again": lambda: default.reconstruct(
                *request, points, method="gaussian"
            ),
            "untrained": lambda: eddyline.reconstruct(*request, moved, names=default.names),
        }
    )


if __name__ == "__main__":
    typer.run(main)
