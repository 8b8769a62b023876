"""The Eddyline SDK: NumPy in and out, over gRPC."""

from eddyline_client.aio import AsyncClient
from eddyline_client.client import Client
from eddyline_client.errors import (
    AlreadyExists,
    DeadlineExceeded,
    EddylineError,
    InvalidInput,
    LimitExceeded,
    NotFound,
    Unauthenticated,
    Unavailable,
)
from eddyline_client.results import Estimate, Frame, ModelInfo, StreamInfo, Watched
from eddyline_client.stream import AsyncStream, Stream

__all__ = [
    "AlreadyExists",
    "AsyncClient",
    "AsyncStream",
    "Client",
    "DeadlineExceeded",
    "EddylineError",
    "Estimate",
    "Frame",
    "InvalidInput",
    "LimitExceeded",
    "ModelInfo",
    "NotFound",
    "Stream",
    "StreamInfo",
    "Unauthenticated",
    "Unavailable",
    "Watched",
]
