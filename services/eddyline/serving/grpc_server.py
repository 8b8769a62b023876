"""Binds the services to gRPC. They take and return messages, and know nothing of a transport."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import aclosing, asynccontextmanager, nullcontext
from typing import Any, Protocol

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

import eddyline_client
from eddyline import errors
from eddyline.serving.guard import Guard
from eddyline.serving.settings import Settings

_DRAIN_SECONDS = 10
_CODES = {
    errors.InvalidInput: grpc.StatusCode.INVALID_ARGUMENT,
    eddyline_client.InvalidInput: grpc.StatusCode.INVALID_ARGUMENT,  # From unpacking a tensor.
    DecodeError: grpc.StatusCode.INVALID_ARGUMENT,
    errors.NotFound: grpc.StatusCode.NOT_FOUND,
    errors.AlreadyExists: grpc.StatusCode.ALREADY_EXISTS,
    errors.LimitExceeded: grpc.StatusCode.RESOURCE_EXHAUSTED,
    errors.Damaged: grpc.StatusCode.DATA_LOSS,
    errors.Unauthenticated: grpc.StatusCode.UNAUTHENTICATED,
    errors.Unavailable: grpc.StatusCode.UNAVAILABLE,
}

Context = grpc.aio.ServicerContext[Any, Any]


class Service(Protocol):
    """Has a method for each RPC of its descriptor, named in snake case."""

    descriptor: ServiceDescriptor


class GrpcServer:
    def __init__(self, settings: Settings, guard: Guard, services: Sequence[Service]) -> None:
        self._server = grpc.aio.server(
            interceptors=[_Admission(guard)],
            options=[
                ("grpc.max_receive_message_length", settings.max_message_bytes),
                # Streams whose clients vanished are noticed, and clients may check on us too.
                ("grpc.keepalive_time_ms", 30_000),
                ("grpc.http2.max_pings_without_data", 0),
                ("grpc.http2.min_ping_interval_without_data_ms", 10_000),
            ],
        )
        self._endless = _Endless()
        self._names = [service.descriptor.full_name for service in services]
        for name, service in zip(self._names, services, strict=True):
            handlers = {
                rpc.name: _handler(service, rpc, self._endless)
                for rpc in service.descriptor.methods
            }
            generic = grpc.method_handlers_generic_handler(name, handlers)
            self._server.add_generic_rpc_handlers([generic])
        self._health = health.aio.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        described = [*self._names, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(described, self._server)
        self._server.add_insecure_port(settings.address)

    async def start(self) -> None:
        for name in self._names:
            await self._health.set(name, health_pb2.HealthCheckResponse.SERVING)
        await self._server.start()

    async def drain(self) -> None:
        await self._health.enter_graceful_shutdown()
        stopping = asyncio.create_task(self._server.stop(_DRAIN_SECONDS))
        await asyncio.sleep(0.1)  # Clients must find this server closed when they come back.
        self._endless.end()
        await stopping


class _Endless:
    """Calls that would outlast any drain. They are told to resume elsewhere."""

    def __init__(self) -> None:
        self._timeouts: set[asyncio.Timeout] = set()

    @asynccontextmanager
    async def call(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(None) as timeout:
                self._timeouts.add(timeout)
                try:
                    yield
                finally:
                    self._timeouts.discard(timeout)
        except TimeoutError:
            raise errors.Unavailable("the server is stopping") from None

    def end(self) -> None:
        for timeout in self._timeouts:
            timeout.reschedule(0)


class _Admission(grpc.aio.ServerInterceptor):
    def __init__(self, guard: Guard) -> None:
        self._guard = guard

    async def intercept_service(
        self, continuation: Callable[[Any], Awaitable[Any]], handler_call_details: Any
    ) -> Any:
        metadata = dict(handler_call_details.invocation_metadata or ())
        try:
            self._guard.admit(handler_call_details.method, metadata.get("authorization", ""))
        except errors.EddylineError as error:
            refusal = error

            async def refuse(_: object, context: Context) -> None:
                await context.abort(_CODES[type(refusal)], str(refusal))

            # As a stream, so that no message is read first.
            return grpc.stream_stream_rpc_method_handler(refuse)
        return await continuation(handler_call_details)


def _handler(
    service: Service, rpc: MethodDescriptor, endless: "_Endless"
) -> "grpc.RpcMethodHandler[Any, Any]":
    method = getattr(service, re.sub(r"(?<=.)(?=[A-Z])", "_", rpc.name).lower())
    parse = GetMessageClass(rpc.input_type).FromString

    async def unary(request: bytes, context: Context) -> Any:
        async with _as_status(context):
            return (await method(parse(request))).SerializeToString()

    async def streamed(received: Any, context: Context) -> None:
        lasting = rpc.client_streaming or rpc.name.startswith("Watch")
        async with _as_status(context), endless.call() if lasting else nullcontext():
            request = (
                (parse(each) async for each in received)
                if rpc.client_streaming
                else parse(received)
            )
            async with aclosing(method(request)) as replies:
                async for reply in replies:
                    await context.write(reply.SerializeToString())

    if rpc.client_streaming:
        return grpc.stream_stream_rpc_method_handler(streamed)
    if rpc.server_streaming:
        return grpc.unary_stream_rpc_method_handler(streamed)
    return grpc.unary_unary_rpc_method_handler(unary)


@asynccontextmanager
async def _as_status(context: Context) -> AsyncIterator[None]:
    try:
        yield
    except Exception as error:
        if context.done() or isinstance(error, grpc.aio.InternalError):  # The client has gone.
            return
        for kind, code in _CODES.items():
            if isinstance(error, kind):
                await context.abort(code, str(error)[:1000])
        logging.getLogger(__name__).exception("a call failed")
        await context.abort(grpc.StatusCode.INTERNAL, "the server failed; its log has the cause")
