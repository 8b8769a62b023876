"""What the blocking and asynchronous clients share: the token, the deadline and the retries."""

import os
import random
import time
from typing import Any
from urllib.parse import urlsplit

import grpc

from eddyline_client.errors import InvalidInput, Unavailable, from_rpc_error
from eddyline_client.plans import Rpc
from eddyline_client.v1.reconstruction_pb2_grpc import ReconstructionServiceStub
from eddyline_client.v1.upload_pb2_grpc import UploadServiceStub

DEFAULT_ADDRESS = "localhost:50051"


def channel_options(address: str) -> list[tuple[str, int]]:
    local = urlsplit(f"//{address}").hostname in ("localhost", "127.0.0.1", "::1")
    return [
        ("grpc.max_receive_message_length", -1),
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 1000),
        # gRPC would send even a call to this machine, with its token, through $http_proxy.
        ("grpc.enable_http_proxy", int(not local)),
    ]


class Connection:
    def __init__(
        self, channel: Any, address: str, token: str | None, timeout: float | None, retries: int
    ) -> None:
        token = (os.environ.get("EDDYLINE_TOKEN", "") if token is None else token).strip()
        if not (token.isascii() and token.isprintable()):
            raise InvalidInput("the token must be printable ASCII")
        self.address, self.timeout, self.retries = address, timeout, retries
        self.metadata = (("authorization", f"Bearer {token}"),) if token else ()
        stubs: tuple[Any, ...] = ReconstructionServiceStub, UploadServiceStub
        self.methods = {name: call for stub in stubs for name, call in vars(stub(channel)).items()}


class Attempts:
    """The RPCs of one SDK call, which share its deadline."""

    def __init__(self, connection: Connection, timeout: float | None) -> None:
        self.connection, self.failures = connection, 0
        timeout = connection.timeout if timeout is None else timeout
        self.deadline = None if timeout is None else time.monotonic() + timeout

    def start(self, rpc: Rpc) -> Any:
        left = None if self.deadline is None else self.deadline - time.monotonic()
        method = self.connection.methods[rpc.method]
        return method(rpc.request, timeout=left, metadata=self.connection.metadata)

    def pause_after(self, failure: grpc.RpcError) -> float:
        """How long to wait before trying again. Raises the SDK's error if that cannot help."""
        error = from_rpc_error(failure, self.connection.address)
        pause = min(0.1 * 2.0**self.failures, 2.0) * random.uniform(0.75, 1.25)
        self.failures += 1
        too_late = self.deadline is not None and time.monotonic() + pause > self.deadline
        if too_late or self.failures > self.connection.retries or type(error) is not Unavailable:
            raise error from None
        return pause
