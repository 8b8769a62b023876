"""Mixed load on loopback, with the server's memory; then three times what it can serve.

soak.py [MINUTES]
"""

import asyncio
import itertools
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

import eddyline
from eddyline import samples
from eddyline.samples.fields import two_swirls
from eddyline_client import AsyncClient, EddylineError, LimitExceeded
from matching import WORDINGS
from server import Server, serving

FLOW, RANDOM = eddyline.read(samples.VORTEX_STREET), np.random.default_rng(0)
TEXTS = [
    text for kind in ("standard", "plain") for each in WORDINGS[kind].values() for text in each
]


def megabytes(server: Server) -> int:
    total = 0
    for process in psutil.Process(server.process.pid).children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return round(total / 1e6)


def reconstruct(client: AsyncClient, **options: object) -> Awaitable[object]:
    rows = RANDOM.choice(len(FLOW.points), 60, replace=False)
    return client.reconstruct(FLOW.points[rows], FLOW.values[-1, rows], FLOW.points, **options)


async def mixed(client: AsyncClient, server: Server, minutes: float) -> None:
    outcomes, sizes, end = Counter(), [], time.monotonic() + 60 * minutes

    async def every(seconds: float, name: str, work: Callable[[], Awaitable[object]]) -> None:
        while time.monotonic() < end:
            try:
                await work()
                outcomes[name] += 1
            except EddylineError as error:
                outcomes[f"ERROR in {name}: {error}"] += 1
            await asyncio.sleep(seconds)

    async def chat() -> list[object]:
        segment = int(RANDOM.integers(3000))
        return [
            each async for each in client.chat("What is this?", field="swirls", segments=[segment])
        ]

    async def index() -> None:
        await client.index("passing", FLOW[-1], segments=3000)
        await client.search("passing", "vortex")
        await client.delete_field("passing")

    async def weigh() -> None:
        sizes.append(megabytes(server))

    frames = itertools.count()
    async with client.stream(FLOW.points[::200], FLOW.points, model="wake", name="soak") as live:
        await asyncio.gather(
            every(
                0.1,
                "frames",
                lambda: live.send(FLOW.values[(n := next(frames)) % len(FLOW), ::200], n / 4),
            ),
            every(0.5, "auto", lambda: reconstruct(client, model="wake")),
            every(2, "rformer", lambda: reconstruct(client, model="wake", method="rformer")),
            every(3, "untrained", lambda: reconstruct(client)),
            every(1, "searches", lambda: client.search("swirls", RANDOM.choice(TEXTS))),
            every(15, "chats", chat),
            every(30, "indexes", index),
            every(60 * minutes / 10, "weighings", weigh),
        )
    print(dict(outcomes), f"\nMB at each tenth: {[*sizes, megabytes(server)]}", flush=True)


async def overload(client: AsyncClient, server: Server, seconds: float = 60) -> None:
    delays: dict[str, list[float]] = {"served": [], "refused": []}

    async def call() -> None:
        started, outcome = time.monotonic(), "served"
        try:
            await reconstruct(client, model="wake", method="rformer")
        except LimitExceeded:
            outcome = "refused"
        delays[outcome].append(time.monotonic() - started)

    for _ in range(2):
        started = time.monotonic()
        await asyncio.gather(*(call() for _ in range(100)))
    capacity, calls, sizes = 100 / (time.monotonic() - started), [], []
    delays["served"].clear()
    started = time.monotonic()
    for number in range(round(3 * capacity * seconds)):
        calls.append(asyncio.create_task(call()))
        sizes += [megabytes(server)] if number % 500 == 0 else []
        await asyncio.sleep(started + number / (3 * capacity) - time.monotonic())
    await asyncio.gather(*calls)
    print(f"Capacity {capacity:.0f} a second. At three times that, MB {sizes}")
    for outcome, each in delays.items():
        print(
            f"  {len(each):,} {outcome}: median {np.median(each):.3g} s, at most {max(each):.3g} s"
        )
    await call()
    print(f"  the next call: {delays['served'][-1]:.3g} s")


async def main(minutes: float) -> None:
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as server:
        async with AsyncClient(server.address) as client:
            await client.upload_model("wake", samples.VORTEX_STREET_MODEL)
            if minutes:
                await client.index("swirls", two_swirls())
                await mixed(client, server, minutes)
            await overload(client, server)


if __name__ == "__main__":
    asyncio.run(main(float(sys.argv[1]) if sys.argv[1:] else 20))
