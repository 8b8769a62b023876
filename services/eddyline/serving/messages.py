"""Between protobuf messages and the types of the science packages."""

from collections.abc import Iterator, Sequence
from typing import Any

from eddyline.flows.arrays import Floats, as_points
from eddyline.flows.flow import Flow
from eddyline.reconstruction.manifest import Axis, Manifest, Schema, Variable
from eddyline.serving.batcher import Piece
from eddyline.store.shelf import Version
from eddyline_client.tensors import pack, unpack
from eddyline_client.v1 import flow_pb2
from eddyline_client.v1 import reconstruction_pb2 as pb


def readings(request: pb.ReconstructRequest) -> tuple[Floats, Floats, dict[str, Any]]:
    """The sensors, their values, and the keyword arguments that describe them."""
    flow = request.readings
    values = unpack(flow.values, "readings")
    if values.ndim == 3 and len(values) == 1:
        values = values[0]
    names, units = ([getattr(each, key) for each in flow.variables] for key in ("name", "unit"))
    options = {"names": names if any(names) else None, "units": units or None}
    return unpack(flow.points, "sensors"), values, options


def along_model_axes(flow: flow_pb2.Flow, schema: Schema, *arrays: Floats) -> Iterator[Floats]:
    """Points that are given along the flow's axes, in the order and units of the model's."""
    given: dict[str, Any] = {
        "axes": [axis.name for axis in flow.axes],
        "axis_units": [axis.unit for axis in flow.axes],
    }
    wanted = [axis.name for axis in schema.axes], [axis.unit for axis in schema.axes]
    for points in arrays:
        checked = as_points(points, "points")
        yield Flow.of_points(checked, **given).in_space(*wanted).points if len(checked) else checked


def field(version: Version, manifest: Manifest, piece: Piece) -> pb.ReconstructResponse:
    return pb.ReconstructResponse(
        model=version.name,
        version=version.number,
        variables=_quantities(manifest.variables),
        values=pack(piece.values),
        std=pack(piece.std),
    )


def model(version: Version, manifest: Manifest) -> pb.Model:
    return pb.Model(
        name=version.name,
        version=version.number,
        preset=manifest.preset,
        axes=_quantities(manifest.axes),
        low=[axis.low for axis in manifest.axes],
        high=[axis.high for axis in manifest.axes],
        geographic=manifest.geographic,
        variables=_quantities(manifest.variables),
        vectors=[flow_pb2.Vector(name=k, components=v) for k, v in manifest.vectors.items()],
        validation_error=manifest.validation.relative_rmse,
    )


def _quantities(described: Sequence[Axis | Variable]) -> list[flow_pb2.Quantity]:
    return [flow_pb2.Quantity(name=each.name, unit=each.unit) for each in described]
