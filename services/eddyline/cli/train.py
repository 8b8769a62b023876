"""`eddyline train`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

import eddyline
from eddyline.cli import files, options


@files.reads_files
def train(
    file: files.Files,
    name: Annotated[str, Option(help="The model's name in the store.")],
    reading: files.Reading,
    minutes: Annotated[float, Option(help="The time budget.")] = 5,
    preset: Annotated[Literal["default", "paper"], Option(help="Which RFormer.")] = "default",
    sensors: Annotated[Path | None, Option(help="The sensors' positions, if known.")] = None,
    noise: Annotated[
        str | None, Option(help="The sensors' noise, if known: 0.02, or 0.02,0.02,5, or 5%.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Learn a flow from its snapshots. Ctrl-C keeps the best model so far."""
    from eddyline.store.shelf import Shelf

    Shelf("model").check_writable(name)
    flow, layout = reading.read(file), None
    if sensors:
        layout = reading.points(sensors, sensors=True, dimensions=len(flow.axes))
        layout = layout.in_space(flow.axes, flow.axis_units)
    model = eddyline.train(
        flow,
        minutes,
        preset=preset,
        sensors=None if layout is None else layout.points,
        noise=options.noise_level(noise),
    )
    saved, score, training = model.save(name), model.manifest.validation, model.manifest.training
    by_variable = dict(zip(model.names, score.relative_rmse_by_variable, strict=True))
    options.show(
        {
            "model": saved,
            "validation_error": score.relative_rmse,
            "validation_error_by_variable": by_variable,
            "steps": training.steps,
            "interrupted": training.interrupted,
        },
        f"Saved {saved}. Relative RMSE on {training.validation_snapshots} held-back snapshots, "
        f"from {', '.join(map(str, training.validation_sensors))} sensors: "
        f"{score.relative_rmse:.3g} ({', '.join(f'{k} {v:.3g}' for k, v in by_variable.items())})",
        as_json,
    )
