"""A trained model: reconstructing with it, saving it and loading it."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
from numpy.typing import ArrayLike
from safetensors import SafetensorError

from eddyline.errors import Damaged, InvalidInput
from eddyline.flows.arrays import Floats
from eddyline.reconstruction.background import Snapshot
from eddyline.reconstruction.estimate import Estimate
from eddyline.reconstruction.inputs import Readings, check_points, check_readings
from eddyline.reconstruction.manifest import MANIFEST_FILE, WEIGHTS_FILE, Manifest
from eddyline.reconstruction.network import Encoded, Network
from eddyline.reconstruction.scaling import Scaling
from eddyline.reconstruction.workers import shared_workers
from eddyline.store.atomic import replacing
from eddyline.store.shelf import Shelf, is_reference

_CHUNK = {"cpu": 2048, "cuda": 131_072}


class Model:
    """Reconstructs one kind of flow from any sensors. Made by `train` or `load`."""

    def __init__(self, manifest: Manifest, network: Network) -> None:
        self.manifest, self.network = manifest, network
        self.scaling = Scaling(manifest)

    @property
    def names(self) -> tuple[str, ...]:
        return self.manifest.names

    @property
    def units(self) -> tuple[str, ...]:
        return self.manifest.units

    def reconstruct(
        self,
        sensors: ArrayLike,
        readings: ArrayLike,
        at: ArrayLike,
        *,
        names: Sequence[str] | None = None,
        units: Sequence[str] | None = None,
    ) -> Estimate:
        """The field at points (n, d), from readings (m, c) at sensors (m, d).

        A NaN reading is a missing one. `names` says which variables the columns hold, if not all
        of the model's in its order. Readings in other `units` are converted to the model's.
        """
        checked = check_readings(self.manifest, sensors, readings, names, units)
        points = check_points(self.manifest, at, "query points")
        encoded = self.encode([checked])
        values, std = np.empty((2, len(points), len(self.names)), checked.values.dtype)
        size = _CHUNK[self.network.device.type]

        def fill(start: int) -> None:
            rows = slice(start, start + size)
            values[rows], std[rows] = self.decode(encoded, [points[rows]])

        list(shared_workers().map(fill, range(0, len(points), size)))
        return Estimate(points, values, std, self.manifest)

    @torch.inference_mode()
    def encode(self, requests: Sequence[Readings]) -> list[Encoded]:
        """The first half of `reconstruct`, for several checked requests in one pass."""
        snapshots = []
        for sensors, values in requests:
            scaled = Snapshot(self.scaling.positions(sensors), self.scaling.standardise(values))
            if self.manifest.preset == "default":  # So that no tie depends on the rows' order.
                order = np.lexsort(np.hstack(scaled).T[::-1])
                scaled = Snapshot(scaled.positions[order], scaled.values[order])
            snapshots.append(scaled)
        return self.network.encode(snapshots)

    @torch.inference_mode()
    def decode(self, encoded: Sequence[Encoded], chunks: Sequence[Floats]) -> tuple[Floats, Floats]:
        """The second half: packed values and standard deviations for a chunk of each request."""
        values, std = self.network.decode(encoded, [self.scaling.positions(c) for c in chunks])
        restored = self.scaling.restore(values.cpu().numpy())
        if std is None:
            return restored, np.tile(self.manifest.validation.rmse_by_variable, (len(restored), 1))
        return restored, std.cpu().numpy() * self.scaling.scale

    def save(self, target: str | os.PathLike[str]) -> str:
        """Publish a new version under a name in the store, or write a folder such as "./wake".

        Returns what `load` takes to open exactly this model.
        """
        if is_reference(target):
            shelf = Shelf("model")
            with shelf.draft() as folder:
                self._write(folder)
                return str(shelf.publish(target, folder))
        folder = Path(target).absolute()
        if (folder / WEIGHTS_FILE).exists() or (folder / MANIFEST_FILE).exists():
            raise InvalidInput(
                f"{target} already holds a model; remove it or choose another folder"
            )
        with replacing(folder / MANIFEST_FILE) as draft:
            self._write(draft.parent)
        return str(folder)

    def _write(self, folder: Path) -> None:
        weights = safetensors.torch.save(self.network.tensors())
        digest = hashlib.sha256(weights).hexdigest()
        manifest = self.manifest.model_copy(update={"weights_sha256": digest})
        (folder / WEIGHTS_FILE).write_bytes(weights)
        (folder / MANIFEST_FILE).write_bytes(manifest.model_dump_json(indent=1).encode() + b"\n")

    @classmethod
    def read(cls, folder: Path) -> "Model":
        manifest = Manifest.read(folder)
        try:
            weights = (folder / WEIGHTS_FILE).read_bytes()
        except OSError as error:
            raise Damaged(f"cannot read the model's {WEIGHTS_FILE}: {error.strerror}") from None
        if hashlib.sha256(weights).hexdigest() != manifest.weights_sha256:
            raise Damaged(f"{WEIGHTS_FILE} does not match the checksum in the model's manifest")
        try:
            shape = Scaling(manifest).dimensions, len(manifest.variables)
            network = Network.from_tensors(safetensors.torch.load(weights), manifest.preset, *shape)
        except (SafetensorError, LookupError, RuntimeError, TypeError, ValueError):
            raise Damaged(
                f"{WEIGHTS_FILE} does not hold the model that its manifest says"
            ) from None
        return cls(manifest, network)

    def __repr__(self) -> str:
        return (
            f"<Model of {', '.join(self.names)}: {self.manifest.preset} preset, "
            f"validation error {self.manifest.validation.relative_rmse:.3g}>"
        )


def load(source: str | os.PathLike[str]) -> Model:
    """Open "wake" or "wake@2" from the store, or a folder such as "./wake"."""
    return Model.read(Shelf("model").locate(source))
