"""The Ray Serve application: gateways, reconstruction replicas and the stream registry."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Any

from ray import serve
from ray.exceptions import RayError, RayTaskError
from ray.serve.exceptions import RayServeException
from ray.serve.handle import DeploymentHandle

from eddyline.errors import EddylineError, Unavailable
from eddyline.serving.batcher import Batcher
from eddyline.serving.catalogue import Catalogue
from eddyline.serving.grpc_server import GrpcServer, Service
from eddyline.serving.guard import Guard
from eddyline.serving.reconstruction_service import ReconstructionService
from eddyline.serving.registry import Registry
from eddyline.serving.settings import Settings
from eddyline.serving.stream_service import StreamService
from eddyline.serving.upload_service import UploadService
from eddyline.serving.work import Outcome, Work
from eddyline.store.uploads import Uploads


class Reconstruction:
    """Computes in threads, since this class's methods run on the replica's own event loop."""

    def __init__(self, threads: int) -> None:
        # Only replicas pay for importing torch.
        from eddyline.reconstruction.workers import torch_workers
        from eddyline.serving.reconstructor import Reconstructor

        self._reconstructor, self._workers = Reconstructor(), torch_workers(threads)

    async def run(self, batch: list[Work]) -> list[Outcome]:
        return await asyncio.wrap_future(self._workers.submit(self._reconstructor.run, batch))

    async def check(self, folder: Path) -> None:
        await asyncio.wrap_future(self._workers.submit(self._reconstructor.check, folder))


class Replicas:
    """A deployment's replicas, with Ray's failures turned into ours."""

    def __init__(self, handle: DeploymentHandle[Any]) -> None:
        self._handle = handle

    async def call(self, method: str, argument: object) -> Any:
        response = getattr(self._handle, method).remote(argument)
        try:
            return await response
        except asyncio.CancelledError:
            response.cancel()
            raise
        except RayTaskError as error:
            raise error.cause if isinstance(error.cause, EddylineError) else error from None
        except (RayError, RayServeException) as error:
            raise Unavailable(f"no replica answered ({type(error).__name__}); try again") from error


class Gateway:
    """Runs its own gRPC server: Serve's proxy is slower, and has no TLS or interceptors."""

    async def __init__(  # type: ignore[misc]  # Serve awaits it.
        self,
        settings: Settings,
        reconstruction: DeploymentHandle[Any],
        registry: DeploymentHandle[Any],
    ) -> None:
        guard, replica = Guard(settings), Replicas(reconstruction).call
        catalogue, uploads = Catalogue(settings.home), Uploads(settings.home)
        batcher = Batcher(
            partial(replica, "run"),
            slots=settings.threads * settings.replicas,
            tokens=settings.batch_tokens,
            batching=settings.batching,
        )
        services: list[Service] = [
            ReconstructionService(catalogue, uploads, guard, batcher, replica),
            StreamService(catalogue, guard, batcher, Replicas(registry).call),
            UploadService(uploads, guard),
        ]
        self._server = GrpcServer(settings, guard, services)
        await self._server.start()

    async def __del__(self) -> None:
        await self._server.drain()


def application(settings: Settings) -> serve.Application:
    # No CPU is reserved: the deployments are seldom busy together, and a busy one uses every core.
    shared: dict[str, Any] = {
        "ray_actor_options": {"num_cpus": 0},
        "logging_config": {"log_level": "WARNING", "enable_access_log": False},
        "graceful_shutdown_wait_loop_s": 0.2,
    }
    reconstruction = serve.deployment(
        Reconstruction,
        num_replicas=settings.replicas,
        max_ongoing_requests=settings.threads,
        **shared,
    )
    # Each watcher keeps a call to the registry waiting.
    registry = serve.deployment(Registry, max_ongoing_requests=100_000, **shared)
    gateway = serve.deployment(Gateway, num_replicas=settings.gateways, **shared)
    return gateway.bind(settings, reconstruction.bind(settings.threads), registry.bind())
