"""The Ray Serve application: gateways, three model deployments, and the stream registry."""

import asyncio
from pathlib import Path
from typing import Any

from ray import serve

from eddyline.serving.chatting import Chatting
from eddyline.serving.gateway import Gateway
from eddyline.serving.matching import Matching
from eddyline.serving.registry import Registry
from eddyline.serving.settings import Settings
from eddyline.serving.work import Outcome, Work

_SECRETS = {"token", "read_token"}


class Reconstruction:
    """Computes in threads, since this class's methods run on the replica's own event loop."""

    def __init__(self, threads: int) -> None:
        # Only replicas pay for importing torch.
        from eddyline.reconstruction.workers import torch_workers
        from eddyline.serving.reconstructor import Reconstructor

        self._reconstructor, self._workers = Reconstructor(), torch_workers(threads)

    async def ready(self) -> bool:
        return True

    async def run(self, batch: list[Work]) -> list[Outcome]:
        return await asyncio.wrap_future(self._workers.submit(self._reconstructor.run, batch))

    async def check(self, folder: Path) -> None:
        await asyncio.wrap_future(self._workers.submit(self._reconstructor.check, folder))


def build(arguments: dict[str, Any]) -> serve.Application:
    """For a Serve config's `import_path`. Its `args` are settings, and tokens stay out of them."""
    return application(Settings.from_flags(**arguments), arguments)


def application(
    settings: Settings, for_gateways: dict[str, Any] | None = None
) -> serve.Application:
    def deployment(
        body: type, resource: str | None, gpus: float | None = 0, cpus: float = 0, **options: Any
    ) -> Any:
        # By default nothing is reserved: the deployments are seldom busy together, and a busy one
        # uses every core. With no GPUs stated, a replica sees those of its machine.
        variables = {"RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO": "0"} if gpus is None else {}
        actor = {
            "num_cpus": cpus,
            "num_gpus": gpus or 0,
            "resources": {resource: 1 if body is Gateway else 0.001}
            if resource and not gpus
            else {},
            "runtime_env": {"env_vars": {"CUDA_VISIBLE_DEVICES": ""} if gpus == 0 else variables},
        }
        return serve.deployment(
            body,
            ray_actor_options=actor,
            logging_config={"log_level": "WARNING", "enable_access_log": False},
            graceful_shutdown_wait_loop_s=0.2,
            graceful_shutdown_timeout_s=settings.drain_seconds + 10,
            health_check_period_s=2,
            **options,
        )

    def model(body: type, fewest: int, most: int, gpus: float | None, busy: int, room: int) -> Any:
        scaling = {
            "min_replicas": fewest,
            "max_replicas": most,
            "target_ongoing_requests": busy,
            "upscale_delay_s": 5,
        }
        size = {"autoscaling_config": scaling} if most > fewest else {"num_replicas": fewest}
        return deployment(
            body,
            settings.model_resource,
            gpus,
            settings.replica_cpus,
            max_ongoing_requests=room,
            **size,
        )

    s, public = settings, settings.model_copy(update=dict.fromkeys(_SECRETS))
    # A replica has one place more than it computes in, for the readiness probe.
    reconstruction = model(
        Reconstruction, s.replicas, s.max_replicas, s.reconstruction_gpus, s.threads, s.threads + 1
    )
    matching = model(Matching, s.matching_replicas, s.matching_max_replicas, s.matching_gpus, 8, 64)
    chat = model(Chatting, s.chat_replicas, s.chat_max_replicas, s.chat_gpus, 6, 64)
    return deployment(Gateway, s.gateway_resource, num_replicas=s.gateways).bind(
        dict(settings) if for_gateways is None else for_gateways,
        reconstruction=reconstruction.bind(s.threads),
        matching=matching.bind(public),
        chat=chat.bind(public),
        # Each watcher keeps a call to the registry waiting.
        registry=deployment(Registry, s.model_resource, max_ongoing_requests=100_000).bind(),
    )
