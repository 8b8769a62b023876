"""What `eddyline demo` does once the stack is up."""

import time
from pathlib import Path

import numpy as np

import eddyline
from eddyline import samples
from eddyline.reconstruction.layouts import spread_evenly
from eddyline.reconstruction.scoring import relative_rmse
from eddyline_client import Client

MODEL = "demo-vortex-street"
_SENSORS = 100


def tour(address: str, plot: Path | None) -> None:
    flow = eddyline.read(samples.VORTEX_STREET)[samples.TRAINED_SNAPSHOTS :]
    sensors = spread_evenly(flow.points, _SENSORS)
    rest = np.setdiff1d(np.arange(len(flow.points)), sensors)
    print(
        f"{MODEL}: {_SENSORS} sensors to {len(flow.points):,} points, "
        f"on {len(flow)} snapshots that the model has not seen"
    )
    with Client(address) as client:
        client.upload_model(MODEL, samples.VORTEX_STREET_MODEL)
        for method in ("rformer", "auto"):
            errors, seconds = [], []
            for truth in flow.values:
                started = time.perf_counter()
                estimate = client.reconstruct(
                    flow.points[sensors], truth[sensors], flow.points, model=MODEL, method=method
                )
                seconds.append(time.perf_counter() - started)
                errors.append(relative_rmse(estimate.values[rest], truth[rest]))
            milliseconds = np.median(seconds) * 1000
            print(
                f"  {method:8} relative RMSE {np.mean(errors):.2g}, {milliseconds:.0f} ms a field",
                flush=True,
            )
    if plot:
        from eddyline.flows import plotting

        last = flow[-1]
        read = last.replace(points=flow.points[sensors], values=truth[sensors], grid=None)
        field = last.replace(values=estimate.values, std=estimate.std)
        plotting.save_picture(plotting.draw({"True": last, "Reconstructed": field}, read), plot)
