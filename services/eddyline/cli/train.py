"""`eddyline train`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import eddyline
from eddyline.cli import options


def train(
    file: Annotated[Path, Argument(help="Past snapshots of the flow.")],
    name: Annotated[str, Option(help="The model's name in the store.")],
    minutes: Annotated[float, Option(help="The time budget.")] = 5,
    preset: Annotated[Literal["default", "paper"], Option(help="Which RFormer.")] = "default",
    sensors: Annotated[Path | None, Option(help="The sensors' positions, if known.")] = None,
    noise: Annotated[
        str | None, Option(help="The sensors' noise, if known: 0.02, or 0.02,0.02,5, or 5%.")
    ] = None,
    snapshots: options.Snapshots = None,
    variables: options.Variables = None,
    as_json: options.Json = False,
) -> None:
    """Learn a flow from its snapshots. Ctrl-C keeps the best model so far."""
    from eddyline.flows.reading import read_points
    from eddyline.store.shelf import Shelf

    Shelf("model").check_writable(name)
    flow = eddyline.read(file)
    flow = flow[options.snapshot_slice(snapshots, len(flow))]
    flow = flow.select(options.listed(variables) or flow.names)
    model = eddyline.train(
        flow,
        minutes,
        preset=preset,
        sensors=read_points(sensors, sensors=True).points if sensors else None,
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
