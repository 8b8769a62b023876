"""`eddyline serve` and `eddyline demo`."""

import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

if TYPE_CHECKING:
    from eddyline.serving.settings import Settings

Port = Annotated[int | None, Option(help="The gRPC port: 50051 by default, 0 for any free one.")]
Host = Annotated[str | None, Option(help="127.0.0.1 by default. Others need $EDDYLINE_TOKEN.")]
Replicas = Annotated[int | None, Option(help="How many processes reconstruct: 1 by default.")]


def serve(port: Port = None, host: Host = None, replicas: Replicas = None) -> None:
    """Serve the store's models over gRPC, until Ctrl-C."""
    from eddyline.serving.settings import Settings

    _serve(Settings.from_flags(port=port, host=host, replicas=replicas), lambda _: None)


def demo(
    port: Port = None,
    host: Host = None,
    replicas: Replicas = None,
    plot: Annotated[Path | None, Option(help="Draw the truth, sensors and estimate.")] = None,
) -> None:
    """Serve the bundled vortex street, reconstruct it, and stream simulated sensors."""
    from eddyline.cli.tour import tour
    from eddyline.serving.settings import Settings

    settings = Settings.from_flags(port=port, host=host, replicas=replicas)
    _serve(settings, lambda address: tour(address, plot))


def _serve(settings: "Settings", once_ready: Callable[[str], None]) -> None:
    from eddyline.serving.stack import running

    print("Starting...", file=sys.stderr)
    with suppress(KeyboardInterrupt), running(settings) as address:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, _stop)
        print(f"Serving {settings.home} on {address}. Ctrl-C stops.", flush=True)
        once_ready(address)
        threading.Event().wait()


def _stop(*_: object) -> None:
    # A second signal must not cut the clean-up short.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
