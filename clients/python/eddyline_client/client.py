"""The blocking client."""

import time
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any, Self, Unpack

import grpc
from numpy.typing import ArrayLike

from eddyline_client import plans
from eddyline_client.connection import DEFAULT_ADDRESS, Attempts, Connection, channel_options
from eddyline_client.live import Ledger, Viewer
from eddyline_client.results import Estimate, ModelInfo, StreamInfo, Watched
from eddyline_client.stream import Stream


class Client:
    """A connection to an Eddyline server. It may be shared between threads.

    Args:
        token: The bearer token; by default $EDDYLINE_TOKEN.
        timeout: Seconds that a call may take, retries included. Each call can set its own.
        retries: How often to try again while the server is unavailable.
    """

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        token: str | None = None,
        *,
        timeout: float | None = 600,
        retries: int = 6,
    ) -> None:
        self._channel = grpc.insecure_channel(address, channel_options(address))
        self._connection = Connection(self._channel, address, token, timeout, retries)

    def reconstruct(
        self,
        sensors: ArrayLike,
        readings: ArrayLike,
        at: ArrayLike,
        *,
        model: str | None = None,
        timeout: float | None = None,
        **options: Unpack[plans.Options],
    ) -> Estimate:
        """The field at points (n, d), from readings (m, c) at sensors (m, d). NaN is missing.

        With no model, a kernel is fitted to the readings themselves.
        """
        return self._run(plans.reconstruct(sensors, readings, at, model, options), timeout)

    def stream(
        self,
        sensors: ArrayLike,
        at: ArrayLike,
        *,
        model: str,
        name: str | None = None,
        newest_only: bool = False,
        ids: Sequence[str] | None = None,
        **options: Unpack[plans.Options],
    ) -> Stream:
        """Open a live stream: the sensors and points once, then a field for each frame.

        Args:
            name: For others to watch it by.
            newest_only: Drop frames that a newer one overtakes, rather than hold the sender back.
        """
        return Stream(self._connection, Ledger(sensors, at, model, name, newest_only, ids, options))

    def list_streams(self, *, timeout: float | None = None) -> list[StreamInfo]:
        return self._run(plans.list_streams(), timeout)

    def watch(self, name: str) -> Generator[Watched, None, None]:
        """A named stream's newest frames, until it ends. Those that come too fast are skipped."""
        viewer, attempts = Viewer(name), None
        while True:
            call = self._connection.watch(viewer.rpc)
            try:
                for reply in call:
                    attempts = None
                    yield from viewer.accept(reply)
                return
            except grpc.RpcError as failure:
                attempts = attempts or Attempts(self._connection, None, patient=viewer.started)
                time.sleep(attempts.pause_after(failure, returning=viewer.started))
            finally:
                call.cancel()

    def list_models(self, *, timeout: float | None = None) -> list[ModelInfo]:
        return self._run(plans.list_models(), timeout)

    def describe_model(self, model: str, *, timeout: float | None = None) -> ModelInfo:
        return self._run(plans.describe_model(model), timeout)

    def upload_model(
        self, name: str, model: plans.ModelSource, *, timeout: float | None = None
    ) -> ModelInfo:
        """Publish a trained model, or the folder that it was saved to, as the next version."""
        return self._run(plans.upload_model(name, model), timeout)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, plan: plans.Plan[plans.Result], timeout: float | None) -> plans.Result:
        attempts, reply = Attempts(self._connection, timeout), None
        with closing(plan):
            try:
                while True:
                    reply = self._call(plan.send(reply), attempts)
            except StopIteration as finished:
                result: plans.Result = finished.value
                return result

    def _call(self, rpc: plans.Rpc, attempts: Attempts) -> Any:
        while True:
            try:
                call = attempts.start(rpc)
                if not rpc.streamed:
                    return call
                try:
                    return list(call)
                finally:
                    call.cancel()  # On Ctrl-C, so that the server stops too.
            except grpc.RpcError as failure:
                time.sleep(attempts.pause_after(failure))
