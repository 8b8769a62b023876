"""The gateway and the Ray Serve deployments behind it.

A request enters at `grpc_server` or `web_server`, is admitted and counted in `calls`, and is
checked by a `*_service`. That calls `replicas`: `reconstructor`, `matching` or `chatting`.
"""
