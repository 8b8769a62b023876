"""The whole stack on this machine."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

from eddyline.errors import Unavailable
from eddyline.serving.local_ray import local_ray
from eddyline.serving.settings import Settings


@contextmanager
def running(settings: Settings) -> Iterator[str]:
    """Serve for the length of the block. Yields the address."""
    settings = settings.model_copy(update={"port": _free_port(settings)})
    with local_ray():
        from ray import serve

        from eddyline.serving.deployments import application

        serve.run(application(settings), name="eddyline", route_prefix=None)
        try:
            yield settings.address
        finally:
            serve.delete("eddyline")  # Lets the gateway finish its calls.


def _free_port(settings: Settings) -> int:
    """gRPC shares ports, so a second server would silently take half of the first one's calls."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        with socket.create_server((settings.host, settings.port), family=family) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise Unavailable(f"cannot listen on {settings.address}: {cause}; see --port") from None
