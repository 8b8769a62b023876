"""The blocking client."""

import time
from contextlib import closing
from typing import Any, Self

import grpc
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from eddyline_client import plans
from eddyline_client.connection import DEFAULT_ADDRESS, Attempts, Connection, channel_options
from eddyline_client.results import Estimate, ModelInfo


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
