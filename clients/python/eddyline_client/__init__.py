"""The Eddyline SDK: NumPy in and out, over gRPC."""

from eddyline_client.aio import AsyncClient
from eddyline_client.client import Client
from eddyline_client.errors import (
    DeadlineExceeded,
    EddylineError,
    InvalidInput,
    LimitExceeded,
    NotFound,
    Unauthenticated,
    Unavailable,
)
from eddyline_client.results import Estimate, ModelInfo

__all__ = [
    "AsyncClient",
    "Client",
    "DeadlineExceeded",
    "EddylineError",
    "Estimate",
    "InvalidInput",
    "LimitExceeded",
    "ModelInfo",
    "NotFound",
    "Unauthenticated",
    "Unavailable",
]
