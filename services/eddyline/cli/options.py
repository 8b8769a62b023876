"""Options that several commands share."""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated

from typer import Option

from eddyline.errors import InvalidInput

Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Server = Annotated[
    str | None, Option(metavar="HOST:PORT", help="Use this server instead of working in process.")
]
Snapshots = Annotated[
    str | None,
    Option(metavar="FROM:TO", help="Only these snapshots, counted from 0, such as :120 or -1."),
]
Variables = Annotated[str | None, Option(metavar="u,v", help="Only these variables.")]


def snapshot_slice(text: str | None, count: int) -> slice:
    try:
        parts = [int(part) if part else None for part in (text or ":").split(":")]
        chosen = (
            slice(parts[0], int(text) + 1 or None) if len(parts) == 1 and text else slice(*parts)
        )
        empty = not range(count)[chosen]
    except (TypeError, ValueError):
        raise InvalidInput(f"--snapshots takes a number or FROM:TO; got {text!r}") from None
    if empty:
        raise InvalidInput(f"--snapshots {text} picks none of the {count} snapshots")
    return chosen


def listed(text: str | None) -> list[str] | None:
    return None if text is None else [part.strip() for part in text.split(",")]


def noise_level(text: str | None) -> str | Sequence[float] | None:
    if text is None or text.endswith("%"):
        return text
    try:
        return [float(part) for part in text.split(",")]
    except ValueError:
        raise InvalidInput(f"--noise takes numbers, or a share such as 5%; got {text!r}") from None


def show(result: Mapping[str, object], text: str, as_json: bool) -> None:
    print(json.dumps(result) if as_json else text, flush=True)
