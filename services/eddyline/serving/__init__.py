"""The gRPC gateway and the Ray Serve deployments behind it.

A request enters at `grpc_server`, passes the `guard`, and is checked by `reconstruction_service`.
`batcher` cuts it into chunks, which share calls to a replica with other requests' chunks.
There `reconstructor` runs the model.
"""
