"""`eddyline reconstruct`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import eddyline
from eddyline.cli import options
from eddyline.errors import InvalidInput


def reconstruct(
    readings: Annotated[Path, Argument(help="Sensor readings: one snapshot or a series.")],
    out: Annotated[Path, Option(help="The file to write.")],
    model: Annotated[str, Option(help="A name in the store, or a folder such as ./wake.")],
    at: Annotated[Path | None, Option(help="Reconstruct at this file's points.")] = None,
    grid: Annotated[
        str | None, Option(metavar="200x80", help="Reconstruct on a grid over the domain.")
    ] = None,
    plot: Annotated[Path | None, Option(help="Draw the sensors and the last field.")] = None,
    snapshots: options.Snapshots = None,
    variables: options.Variables = None,
    server: options.Server = None,
    as_json: options.Json = False,
) -> None:
    """Turn sensor readings into a whole field, or a series of them."""
    from eddyline.cli.backends import open_backend
    from eddyline.flows.reading import read_points
    from eddyline.flows.writing import check_target

    if (at is None) == (grid is None):
        raise InvalidInput("say where the field is wanted, with either --at FILE or --grid 200x80")
    for target in filter(None, (out, plot)):
        if any(target.exists() and target.samefile(each) for each in (readings, at) if each):
            raise InvalidInput(f"{target} is an input; writing there would replace it")
    check_target(out)
    if plot:
        from eddyline.flows import plotting

        plotting.check_picture_target(plot)
    measured = eddyline.read(readings)
    measured = measured[options.snapshot_slice(snapshots, len(measured))]
    measured = measured.select(options.listed(variables) or measured.names)
    with open_backend(model, server) as backend:
        where = read_points(at) if at else backend.grid(grid or "")
        field = backend.reconstruct(measured, where)
    eddyline.write(field, out)
    if plot:
        plotting.save_picture(plotting.draw({"Reconstructed": field}, sensors=measured), plot)
    count, points, _ = field.values.shape
    options.show(
        {"out": str(out), "snapshots": count, "points": points, "variables": field.names},
        f"Wrote {out}: {', '.join(field.names)} at {points:,} points"
        + (f", {count:,} snapshots" if count > 1 else ""),
        as_json,
    )
