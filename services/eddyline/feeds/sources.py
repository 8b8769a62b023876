"""Where live readings come from. Each source yields None now and then while it has nothing."""

import queue
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from eddyline.errors import InvalidInput, NotFound, Unavailable

_PAUSE = 0.05
_BACKLOG = 10_000
_LINES_AT_ONCE = 5000
_LONGEST_MESSAGE = 2**20
_CONNECT_SECONDS = 10


class Message(NamedTuple):
    payload: bytes | bytearray
    sender: str | None = None
    """The sensor's id, if the payload does not say."""


def _waiting(inbox: "queue.Queue[Message | None]") -> Iterator[Message | None]:
    """Until a None is put in."""
    while True:
        try:
            if (message := inbox.get(timeout=_PAUSE)) is None:
                return
            yield message
        except queue.Empty:
            yield None


def standard_input() -> Iterator[Message | None]:
    inbox: queue.Queue[Message | None] = queue.Queue(_BACKLOG)
    # Not sys.stdin itself: Python cannot exit while a thread holds that one's lock.
    lines = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115

    def pump() -> None:
        while line := lines.readline(_LONGEST_MESSAGE):
            if line.strip():
                inbox.put(Message(line))
        inbox.put(None)

    threading.Thread(target=pump, daemon=True).start()
    return _waiting(inbox)


def mqtt(url: str) -> Iterator[Message | None]:
    """mqtt://[user:password@]host[:port]/topic, or mqtts://. It reconnects by itself."""
    from paho.mqtt.client import Client
    from paho.mqtt.enums import CallbackAPIVersion

    parts = urlsplit(url, allow_fragments=False)  # "#" is MQTT's wildcard.
    topic, secure = unquote(parts.path[1:]), parts.scheme == "mqtts"
    inbox: queue.Queue[Message | None] = queue.Queue(_BACKLOG)
    answers: queue.Queue[Any] = queue.Queue()
    client = Client(CallbackAPIVersion.VERSION2)

    def on_connect(_client: Any, _data: Any, _flags: Any, reason: Any, _properties: Any) -> None:
        if reason.is_failure:
            answers.put(reason)
            return
        try:
            client.subscribe(topic, qos=1)
        except ValueError:
            answers.put(f"{topic!r} is not a valid topic")

    client.on_connect = on_connect
    client.on_subscribe = lambda _c, _d, _m, reasons, _p: answers.put(
        reasons[0].is_failure and reasons[0]
    )
    client.on_message = lambda _c, _d, got: inbox.put(
        Message(got.payload, got.topic.split("/")[-1])
    )
    if parts.username:
        client.username_pw_set(unquote(parts.username), unquote(parts.password or ""))
    if secure:
        client.tls_set()
    try:
        client.connect(parts.hostname or "", parts.port or (8883 if secure else 1883))
        client.loop_start()
        if (refusal := answers.get(timeout=_CONNECT_SECONDS)) is not False:
            raise InvalidInput(f"the broker at {parts.hostname} refused: {refusal}")
        print(f"Listening to {topic}", file=sys.stderr, flush=True)
    except InvalidInput:
        client.disconnect()
        raise
    except ValueError as error:
        raise InvalidInput(f"expected mqtt://host:port/topic: {error}") from None
    except (OSError, queue.Empty) as error:
        raise Unavailable(
            f"no broker answers at {parts.hostname}: {error or 'timed out'}"
        ) from None
    try:
        yield from _waiting(inbox)
    finally:
        client.disconnect()


def growing_file(path: Path, encoding: str) -> Iterator[list[str] | None]:
    """Whole lines as they are added. An empty list means that the file has begun again."""
    if not path.is_file():
        raise NotFound(f"{path}: no such file")
    while True:
        with path.open(encoding=encoding) as file:
            identity, partial, longest = path.stat().st_ino, "", 0
            while True:
                if lines := file.readlines(100 * _LINES_AT_ONCE):
                    lines[0] = partial + lines[0]
                    partial = "" if lines[-1].endswith("\n") else lines.pop()
                    yield lines or None
                    continue
                if path.exists():  # A logger may replace it, or empty it.
                    status = path.stat()
                    if status.st_ino != identity or status.st_size < longest:
                        break
                    longest = status.st_size
                time.sleep(_PAUSE)
                yield None
        yield []
