"""Chunk batching through the SDK, on the bundled model: the throughput of 32 concurrent small
requests with it on and off, and a small request's wait beside a million-point one."""

import asyncio
import tempfile
import time
from pathlib import Path

import numpy as np

import eddyline
from eddyline import samples
from eddyline_client import AsyncClient
from server import serving

FLOW = eddyline.read(samples.VORTEX_STREET)
RANDOM = np.random.default_rng(0)


async def request(client: AsyncClient, points: int) -> float:
    """Seconds for a request from 20 sensors that no earlier request had."""
    sensors = RANDOM.choice(len(FLOW.points), 20, replace=False)
    at = RANDOM.uniform(FLOW.points.min(axis=0), FLOW.points.max(axis=0), (points, 2))
    started = time.perf_counter()
    await client.reconstruct(
        FLOW.points[sensors], FLOW.values[-1, sensors], at, model="wake", method="rformer"
    )
    return time.perf_counter() - started


async def throughput(client: AsyncClient, each: int) -> float:
    async def caller() -> None:
        for _ in range(each):
            await request(client, 64)

    started = time.perf_counter()
    await asyncio.gather(*(caller() for _ in range(32)))
    return 32 * each / (time.perf_counter() - started)


async def waiting(client: AsyncClient) -> str:
    alone = np.median([await request(client, 64) for _ in range(50)])
    large, waits = asyncio.create_task(request(client, 1_000_000)), []
    while not large.done():
        waits.append(await request(client, 64))
    chunk = large.result() / (1_000_000 / 4096)
    return (
        f"a small request: {alone * 1000:.1f} ms alone; beside a million points, "
        f"median {np.median(waits) * 1000:.0f} ms and at most {max(waits) * 1000:.0f} ms, "
        f"where a chunk takes {chunk * 1000:.0f} ms"
    )


async def measure(address: str, batching: bool) -> float:
    async with AsyncClient(address, token="") as client:
        await client.upload_model("wake", samples.VORTEX_STREET_MODEL)
        await throughput(client, 3)
        rate = float(np.median([await throughput(client, 15) for _ in range(3)]))
        print(f"batching {'on' if batching else 'off'}: {rate:.0f} requests a second")
        if batching:
            print(await waiting(client))
        return rate


if __name__ == "__main__":
    rates = []
    for batching in (False, True):
        with (
            tempfile.TemporaryDirectory() as home,
            serving(Path(home), batching=batching) as server,
        ):
            rates.append(asyncio.run(measure(server.address, batching)))
    print(f"on / off: {rates[1] / rates[0]:.1f}×")
