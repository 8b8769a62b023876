"""A gateway's Prometheus metrics."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100

REQUESTS = Counter("eddyline_requests", "Calls that have ended", ["method", "status"])
REQUEST_SECONDS = Histogram(
    "eddyline_request_seconds", "From a call's start to its end", ["method"], buckets=_SECONDS
)
QUEUE_SECONDS = Histogram(
    "eddyline_queue_seconds", "A chunk's or frame's wait for a batch", buckets=_SECONDS
)
COMPUTE_SECONDS = Histogram(
    "eddyline_compute_seconds", "A call to a replica", ["service"], buckets=_SECONDS
)
BATCH_SIZE = Histogram(
    "eddyline_batch_size", "Requests in a batch", ["service"], buckets=(1, 2, 4, 8, 16, 32, 64)
)
FIRST_TOKEN_SECONDS = Histogram(
    "eddyline_first_token_seconds", "From a question to its first text", buckets=_SECONDS
)
OPEN_CALLS = Gauge("eddyline_open_calls", "Calls that count towards max_calls")
OPEN_STREAMS = Gauge("eddyline_open_streams", "Streams and watchers")
DROPPED_FRAMES = Counter("eddyline_dropped_frames", "Frames that a newer one overtook")
READY = Gauge("eddyline_ready", "Whether a service answers", ["service"])
