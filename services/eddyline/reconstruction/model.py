"""A trained model: reconstructing with it, saving it and loading it."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import safetensors.numpy
from numpy.typing import ArrayLike, NDArray
from safetensors import SafetensorError

from eddyline.errors import Damaged, InvalidInput
from eddyline.flows.arrays import Floats
from eddyline.reconstruction.background import Background
from eddyline.reconstruction.blend import Blend
from eddyline.reconstruction.engine import run
from eddyline.reconstruction.estimate import Estimate
from eddyline.reconstruction.gaussian.history import Series
from eddyline.reconstruction.gaussian.prior import Learned
from eddyline.reconstruction.inputs import Noise, check_points, check_readings
from eddyline.reconstruction.live import Stream
from eddyline.reconstruction.manifest import MANIFEST_FILE, WEIGHTS_FILE, Manifest, Method
from eddyline.reconstruction.placement import Placer
from eddyline.reconstruction.scaling import Scaling
from eddyline.reconstruction.walls import Walls
from eddyline.store.atomic import replacing
from eddyline.store.shelf import Shelf, is_reference

if TYPE_CHECKING:
    from eddyline.reconstruction.network import Network

_MISMATCH = f"{WEIGHTS_FILE} does not hold the model that its manifest says"


class Model:
    """Reconstructs one kind of flow from any sensors. Made by `train` or `load`."""

    def __init__(self, manifest: Manifest, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.manifest, self.arrays, self.scaling = manifest, arrays, Scaling(manifest)
        shape = self.scaling.dimensions, len(manifest.variables)
        background = Background.from_arrays(arrays, "gaussian")
        if (background.scatter.positions.shape[1], background.layers.shape[1]) != shape or (
            ("background.layers" in arrays) != (manifest.preset == "default")
        ):
            raise Damaged(_MISMATCH)
        self.prior, self.walls = Learned(background, manifest.digest), Walls.from_arrays(arrays)
        series = Series(arrays["history.times"], arrays["history.coefficients"])
        self.engine = Blend(manifest, self.prior, self.walls, series, lambda: self.network)

    @cached_property
    def network(self) -> "Network":
        from eddyline.reconstruction.network import Network

        try:
            return Network.from_arrays(self.arrays, self.scaling.dimensions, len(self.names))
        except (LookupError, RuntimeError, TypeError, ValueError):
            raise Damaged(_MISMATCH) from None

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
        method: Method = "auto",
        noise: Noise | None = None,
        names: Sequence[str] | None = None,
        units: Sequence[str] | None = None,
    ) -> Estimate:
        """The field at points (n, d), from readings (m, c) at sensors (m, d). NaN is missing.

        Args:
            method: "auto" blends "rformer" and "gaussian" as suits the number of sensors.
            noise: The readings' standard deviation, in their units or such as "5%".
                By default it is estimated from them.
            names: Which variables the columns hold, if not all of the model's in its order.
            units: The columns' units, if they are to be converted to the model's.
        """
        checked = check_readings(self.manifest, sensors, readings, names, units, noise, method)
        points = check_points(self.manifest, at, "query points")
        return run(self.engine, self.manifest, checked, points)

    def stream(
        self,
        sensors: ArrayLike,
        at: ArrayLike,
        *,
        method: Method = "auto",
        noise: Noise | None = None,
        names: Sequence[str] | None = None,
        units: Sequence[str] | None = None,
    ) -> Stream:
        """For frame after frame: `send(readings, time)` uses the recent ones where that helps."""
        return Stream(self, sensors, at, method, noise, names, units)

    def place(
        self,
        count: int,
        *,
        existing: ArrayLike | None = None,
        candidates: ArrayLike | None = None,
        noise: Noise | None = None,
    ) -> Floats:
        """Positions (count, d) for more sensors, among `candidates` or the training points."""
        return Placer(self, existing, candidates, noise).place(count).positions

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
        # safetensors writes an array's memory as it lies, whatever its strides.
        weights = safetensors.numpy.save(
            {k: np.ascontiguousarray(v) for k, v in self.arrays.items()}
        )
        manifest = self.manifest.changed(weights_sha256=hashlib.sha256(weights).hexdigest())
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
            return cls(manifest, safetensors.numpy.load(weights))
        except (SafetensorError, LookupError, TypeError, ValueError):
            raise Damaged(_MISMATCH) from None

    def __repr__(self) -> str:
        return (
            f"<Model of {', '.join(self.names)}: {self.manifest.preset} preset, "
            f"validation error {self.manifest.validation.relative_rmse:.3g}>"
        )


def load(source: str | os.PathLike[str]) -> Model:
    """Open "wake" or "wake@2" from the store, or a folder such as "./wake"."""
    return Model.read(Shelf("model").locate(source))
