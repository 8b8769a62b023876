"""The `eddyline` command. Each subcommand imports what it needs only when it runs."""

import sys

import typer

from eddyline.cli import models, reconstruct, serve, train
from eddyline.errors import EddylineError

app = typer.Typer(
    help="Reconstruct a whole flow field from a few sensors.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    serve.demo,
    train.train,
    reconstruct.reconstruct,
    serve.serve,
    models.models,
    models.upload,
):
    app.command()(command)


def main() -> None:
    try:
        app()
    except Exception as error:
        from eddyline_client import EddylineError as ServerError

        if not isinstance(error, EddylineError | ServerError | OSError | MemoryError):
            raise
        sys.exit(f"eddyline: {' '.join(str(error).splitlines()) or 'out of memory'}")
