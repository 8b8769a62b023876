"""What an index knows that bears on a question. Gathering it needs no language model."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from numpy.typing import ArrayLike

from eddyline.errors import InvalidInput, LimitExceeded
from eddyline.flows.arrays import Floats
from eddyline.patterns.description import FieldInfo, Hit, Hits

if TYPE_CHECKING:
    from eddyline.matching.index import Index

MOST_SEGMENTS = 4
_REQUEST = re.compile(
    r"(?:(?:please|can you|could you|now) )*"
    r"(?:show(?: me)?|find(?: me)?|highlight|locate|search for|look for"
    r"|where (?:is|are)|(?:is|are) there)"
    r" (?!(?:how|why|what|it|this|that|these|they)\b)(.{1,400}?)[.?! ]*",
    re.IGNORECASE,
)


class Evidence(NamedTuple):
    name: str = ""
    field: FieldInfo | None = None
    segments: Sequence[tuple[Hit, Floats]] = ()
    """Each with its shape, (32, 3). A curve of the user's has the id -1, and no speed."""
    found: Hits | None = None


def check_selection(count: int) -> None:
    if count > MOST_SEGMENTS:
        raise LimitExceeded(f"a question may have up to {MOST_SEGMENTS} segments; got {count:,}")


def gather(
    question: str,
    index: "Index | None",
    name: str = "",
    ids: Sequence[int] = (),
    curves: Sequence[ArrayLike] = (),
) -> Evidence:
    from eddyline.patterns import families
    from eddyline.patterns.segments import measured, resampled, shapes_of

    check_selection(len(ids) + len(curves))
    if ids and index is None:
        raise InvalidInput("segment ids need the field that they belong to")
    globe = index is not None and index.field.geographic
    hits = [] if index is None else index.segments(ids)
    for points in (resampled(curve, globe) for curve in curves):
        measures = measured(points[None], globe)
        held = families.families_of(families.strengths(measures)[0])
        hits.append(Hit(-1, 1, points, held, {k: float(v[0]) for k, v in measures.items()}, {}))
    segments = [(hit, shapes_of(hit.points[None], globe)[0]) for hit in hits]
    if index is None:
        return Evidence(segments=segments)
    request = _REQUEST.fullmatch(" ".join(question.split()))
    return Evidence(name, index.field, segments, index.search(request[1]) if request else None)
