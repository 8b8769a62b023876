"""Cuts requests into chunks, and lets chunks of different requests share a forward pass.

It runs in the gateway, so a batch also shares the call to a replica, which costs more than a small
chunk's compute. Nothing waits on a timer: a batch is whatever has queued when a call slot frees.
"""

import asyncio
import heapq
import itertools
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from eddyline.flows.arrays import Floats
from eddyline.reconstruction.engine import Piece
from eddyline.reconstruction.estimate import Findings
from eddyline.reconstruction.inputs import Readings
from eddyline.reconstruction.manifest import Schema


class Stored(NamedTuple):
    folder: str
    digest: bytes
    """Of the model in that folder, under which a replica keeps it open."""


class Chunk(NamedTuple):
    model: Stored | Schema
    """A schema asks for the untrained method."""
    key: bytes
    """A digest of the model and the readings, under which a replica keeps them encoded."""
    readings: Readings
    points: Floats


class Answer(NamedTuple):
    piece: Piece
    findings: Findings


Outcome = Answer | Exception


@dataclass(order=True)
class _Waiting:
    turn: tuple[int, int]
    tokens: int = field(compare=False)
    chunk: Chunk = field(compare=False)
    result: "asyncio.Future[Answer]" = field(compare=False)


class Batcher:
    """Chunks go in fair-queueing order: each request advances by the same number of tokens."""

    def __init__(
        self,
        run: Callable[[list[Chunk]], Awaitable[list[Outcome]]],
        *,
        slots: int,
        tokens: int,
        batching: bool = True,
    ) -> None:
        self._run, self._slots, self._budget, self._batching = run, slots, tokens, batching
        self._queue: list[_Waiting] = []
        self._calls: set[asyncio.Task[None]] = set()
        self._clock, self._arrivals = 0, itertools.count()

    async def answer(self, request: Chunk) -> AsyncGenerator[Answer, None]:
        """The pieces of a request, in order. Closing or cancelling this drops the rest.

        Only a few chunks are ahead of the reader, so a slow one holds little memory.
        """
        ahead: deque[asyncio.Future[Answer]] = deque()
        turn = 0
        try:
            for start in range(0, max(len(request.points), 1), self._budget):
                chunk = request._replace(points=request.points[start : start + self._budget])
                tokens = len(chunk.points) + (0 if start else len(chunk.readings.sensors))
                turn = max(turn, self._clock) + tokens
                ahead.append(asyncio.get_running_loop().create_future())
                waiting = _Waiting((turn, next(self._arrivals)), tokens, chunk, ahead[-1])
                heapq.heappush(self._queue, waiting)
                self._dispatch()
                if len(ahead) > self._slots:
                    yield await ahead.popleft()
            while ahead:
                yield await ahead.popleft()
        finally:
            for result in ahead:
                if not result.cancel():
                    result.exception()  # Marks it as seen.

    def _dispatch(self) -> None:
        while len(self._calls) < self._slots and (batch := self._next_batch()):
            call = asyncio.create_task(self._call(batch))
            self._calls.add(call)
            call.add_done_callback(self._free_slot)

    def _free_slot(self, call: "asyncio.Task[None]") -> None:
        self._calls.remove(call)
        self._dispatch()

    def _next_batch(self) -> list[_Waiting]:
        batch: list[_Waiting] = []
        room = self._budget
        while self._queue:
            head = self._queue[0]
            if not head.result.cancelled():
                if batch and (head.tokens > room or not self._batching):
                    break
                batch.append(head)
                room -= head.tokens
                self._clock = max(self._clock, head.turn[0])
            heapq.heappop(self._queue)
        return batch

    async def _call(self, batch: list[_Waiting]) -> None:
        try:
            outcomes = await self._run([waiting.chunk for waiting in batch])
        except Exception as error:
            outcomes = [error] * len(batch)
        for waiting, outcome in zip(batch, outcomes, strict=True):
            if waiting.result.cancelled():
                continue
            if isinstance(outcome, Exception):
                waiting.result.set_exception(outcome)
            else:
                waiting.result.set_result(outcome)
