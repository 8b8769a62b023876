"""Train on a series and print the test error, with the validation error by step, as JSON."""

import json
from pathlib import Path

import typer

import eddyline
from eddyline.reconstruction.manifest import Preset
from series import Series


def main(
    file: Path,
    preset: Preset = "default",
    minutes: float = 10,
    steps: int | None = None,
    save: Path | None = None,
) -> None:
    series = Series.read(file)
    model = eddyline.train(
        series.train, minutes, preset=preset, sensors=series.sensors, steps=steps
    )
    if save:
        model.save(save)
    errors = series.errors(lambda *request: model.reconstruct(*request).values)
    training = model.manifest.training
    result = {
        "series": file.stem,
        "preset": preset,
        "sensors": len(series.sensors),
        "steps": training.steps,
        "test_error": errors.mean(),
        "test_error_sd": errors.std(),
        "validation_error_by_step": {each.step: each.relative_rmse for each in training.curve},
    }
    print(json.dumps(result, indent=1))


if __name__ == "__main__":
    typer.run(main)
