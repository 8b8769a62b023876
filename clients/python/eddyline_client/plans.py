"""Each SDK method as a plan: a generator that yields RPCs and is sent their replies.

`Client` and `AsyncClient` run the same plans, and differ only in how they wait.
"""

import os
import tempfile
from collections.abc import Generator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypedDict, TypeVar

import numpy as np
from google.protobuf.message import Message
from numpy.typing import ArrayLike

from eddyline_client.errors import InvalidInput, NotFound
from eddyline_client.results import Estimate, ModelInfo
from eddyline_client.tensors import as_floats, pack, unpack
from eddyline_client.v1 import flow_pb2, upload_pb2
from eddyline_client.v1 import reconstruction_pb2 as pb

# These keep every message under the lowest limit that a server can be given.
_POINTS_PER_CALL = 131_072
_POINTS_PER_REPLY = 4096
_UPLOAD_CHUNK_BYTES = 2**21


class Rpc(NamedTuple):
    method: str
    request: Message
    streamed: bool = False
    """The reply is then a list of messages."""


Result = TypeVar("Result")
Plan = Generator[Rpc, Any, Result]


class Saveable(Protocol):
    def save(self, target: Path, /) -> object: ...


ModelSource = Saveable | str | os.PathLike[str]


class Options(TypedDict, total=False):
    """What `reconstruct` may be told about the readings, as in `Model.reconstruct`."""

    names: Sequence[str] | None
    units: Sequence[str] | None


def reconstruct(
    sensors: ArrayLike,
    readings: ArrayLike,
    at: ArrayLike,
    model: str,
    names: Sequence[str] | None = None,
    units: Sequence[str] | None = None,
) -> Plan[Estimate]:
    measured = flow_pb2.Flow(
        points=pack(as_floats(sensors, "sensors")),
        values=pack(as_floats(readings, "readings")),
        variables=_quantities(names, units),
    )
    points = as_floats(at, "query points").astype(np.float64, copy=False)
    if points.ndim != 2:
        raise InvalidInput(f"query points must have shape (n, d); got {points.shape}")
    done = 0
    for start in range(0, max(len(points), 1), _POINTS_PER_CALL):
        part = points[start : start + _POINTS_PER_CALL]
        request = pb.ReconstructRequest(model=model, readings=measured, at=pack(part))
        if len(part) <= _POINTS_PER_REPLY:
            pieces = [(yield Rpc("Reconstruct", request))]
        else:
            whole = pb.ReconstructInPiecesRequest(request=request)
            pieces = [reply.piece for reply in (yield Rpc("ReconstructInPieces", whole, True))]
        if not start:
            first = pieces[0]
            model = f"{first.model}@{first.version}"  # One version answers for every part.
            shape = 2, len(points), len(first.variables)
            values, std = np.empty(shape, unpack(first.values, "values").dtype)
        for piece in pieces:
            rows = slice(done, done + piece.values.shape[0])
            values[rows], std[rows] = unpack(piece.values, "values"), unpack(piece.std, "std")
            done = rows.stop
    return Estimate(
        points,
        values,
        std,
        names=tuple(variable.name for variable in first.variables),
        units=tuple(variable.unit for variable in first.variables),
        model=first.model,
        version=first.version,
    )


def _quantities(
    names: Sequence[str] | None, units: Sequence[str] | None
) -> list[flow_pb2.Quantity]:
    if names is not None and units is not None and len(names) != len(units):
        raise InvalidInput(f"expected {len(names)} units; got {len(units)}")
    pairs = zip_longest(() if names is None else names, () if units is None else units)
    return [flow_pb2.Quantity(name=name, unit=unit) for name, unit in pairs]


def list_models() -> Plan[list[ModelInfo]]:
    reply = yield Rpc("ListModels", pb.ListModelsRequest())
    return [ModelInfo.from_message(model) for model in reply.models]


def describe_model(model: str) -> Plan[ModelInfo]:
    reply = yield Rpc("DescribeModel", pb.DescribeModelRequest(model=model))
    return ModelInfo.from_message(reply.model)


def upload_model(name: str, model: ModelSource) -> Plan[ModelInfo]:
    with tempfile.TemporaryDirectory() as scratch:
        if isinstance(model, str | os.PathLike):
            folder = Path(model)
        else:
            model.save(folder := Path(scratch))
        manifest, weights = folder / "manifest.json", folder / "weights.safetensors"
        if not (manifest.is_file() and weights.is_file()):
            raise NotFound(f"{folder} is not a folder with {manifest.name} and {weights.name}")
        upload_id = yield from _upload(weights)
        text = manifest.read_text("utf-8", errors="replace")
    request = pb.PublishModelRequest(name=name, manifest=text, upload_id=upload_id)
    return ModelInfo.from_message((yield Rpc("PublishModel", request)).model)


def _upload(path: Path) -> Plan[str]:
    started = yield Rpc(
        "StartUpload", upload_pb2.StartUploadRequest(total_bytes=path.stat().st_size)
    )
    upload_id: str = started.upload_id
    with path.open("rb") as file:
        while data := file.read(_UPLOAD_CHUNK_BYTES):
            offset = file.tell() - len(data)
            chunk = upload_pb2.UploadChunkRequest(upload_id=upload_id, offset=offset, data=data)
            yield Rpc("UploadChunk", chunk)
    return upload_id
