"""`eddyline reconstruct`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import eddyline
from eddyline.cli import files, options
from eddyline.errors import InvalidInput


@files.reads_files
def reconstruct(
    readings: files.Files,
    out: files.Out,
    model: Annotated[str, Option(help="A name in the store, or a folder such as ./wake.")],
    reading: files.Reading,
    at: Annotated[Path | None, Option(help="Reconstruct at this file's points.")] = None,
    grid: Annotated[
        str | None, Option(metavar="200x80", help="Reconstruct on a grid over the domain.")
    ] = None,
    plot: Annotated[Path | None, Option(help="Draw the sensors and the last field.")] = None,
    derivatives: files.Derivatives = False,
    vector: files.Vector = None,
    server: options.Server = None,
    as_json: options.Json = False,
) -> None:
    """Turn sensor readings into a whole field, or a series of them."""
    from eddyline.cli.backends import open_backend
    from eddyline.flows.writing import check_target

    if (at is None) == (grid is None):
        raise InvalidInput("say where the field is wanted, with either --at FILE or --grid 200x80")
    files.check_outputs([*readings, at, reading.positions], fields=[out], pictures=[plot])
    with open_backend(model, server) as backend:
        dimensions = len(backend.axes)
        measured = reading.read(readings, dimensions=dimensions)
        check_target(out, len(measured))
        where = reading.points(at, dimensions=dimensions) if at else backend.grid(grid or "")
        field = backend.reconstruct(measured, where)
    if derivatives:
        field = eddyline.with_derivatives(field, vector)
    eddyline.write(field, out)
    if plot:
        from eddyline.flows import plotting

        sensors = backend.as_understood(measured[-1], field)
        plotting.save_picture(plotting.draw({"Reconstructed": field}, sensors), plot)
    count, points, _ = field.values.shape
    options.show(
        {"out": str(out), "snapshots": count, "points": points, "variables": field.names},
        f"Wrote {out}: {', '.join(field.names)} at {points:,} points"
        + (f", {count:,} snapshots" if count > 1 else ""),
        as_json,
    )
