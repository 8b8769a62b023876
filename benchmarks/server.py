"""`eddyline serve` in a process of its own, on a free loopback port."""

import os
import re
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple


class Server(NamedTuple):
    address: str
    process: "subprocess.Popen[str]"
    page: str


@contextmanager
def serving(
    home: Path, *arguments: str, log: IO[str] | None = None, **settings: object
) -> Iterator[Server]:
    """Runs `eddyline serve`, or the command in `arguments`, with EDDYLINE_* settings."""
    settings = {"home": home, "port": 0, "web_port": 0, "token": "", **settings}
    variables = {f"EDDYLINE_{name.upper()}": str(value) for name, value in settings.items()}
    with subprocess.Popen(
        [sys.executable, "-m", "eddyline", *(arguments or ["serve"])],
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=log,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            line = process.stdout.readline()
            if not (ready := re.search(r" on (\S+)\. The page is (\S+)\. ", line)):
                raise RuntimeError(f"the server did not start: {line}")
            yield Server(ready[1], process, ready[2])
        finally:
            process.send_signal(signal.SIGTERM)
            try:
                process.wait(60)
            finally:
                process.kill()


@contextmanager
def stock_serve(*arguments: object) -> Iterator[None]:
    line, pipe = (
        [sys.executable, Path(__file__).with_name("stock.py"), *map(str, arguments)],
        subprocess.PIPE,
    )
    with subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
        if b"ready\n" not in process.stdout:
            raise RuntimeError("Ray Serve did not start")
        yield
        process.communicate()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
