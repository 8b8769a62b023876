"""A replica's work: a batch of chunks through the models. It holds only caches keyed by content."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from eddyline.errors import Damaged
from eddyline.reconstruction.cache import SharedCache
from eddyline.reconstruction.model import Model
from eddyline.reconstruction.network import Encoded
from eddyline.serving.batcher import Chunk, Outcome, Piece

_KEPT_MODELS = 8
_ENCODED_BYTES = 512 * 2**20
_ENTRY_BYTES = 2**18  # Charged to each entry, so that many small requests do not pile up.


class Reconstructor:
    def __init__(self) -> None:
        self._models = SharedCache[Model](_KEPT_MODELS, lambda _: 1)
        self._encoded = SharedCache[Encoded](
            _ENCODED_BYTES, lambda each: each.cache.nbytes + _ENTRY_BYTES
        )

    def run(self, batch: list[Chunk]) -> list[Outcome]:
        by_model: dict[bytes, list[Chunk]] = defaultdict(list)
        for chunk in batch:
            by_model[chunk.model].append(chunk)
        outcomes = {model: iter(self._try(chunks)) for model, chunks in by_model.items()}
        return [next(outcomes[chunk.model]) for chunk in batch]

    def check(self, folder: Path) -> None:
        """Raises Damaged unless the model in `folder` opens and answers."""
        model = Model.read(folder)
        centre, mean = model.scaling.centre[None], model.scaling.mean[None]
        try:
            estimate = model.reconstruct(centre, mean, centre)
        except (LookupError, RuntimeError, TypeError, ValueError) as error:
            raise Damaged("the model's weights do not fit its manifest") from error
        if np.isinf(estimate.values).any() or np.isnan(estimate.std).all():
            raise Damaged("the model's weights give no finite answer")

    def _try(self, chunks: list[Chunk]) -> list[Outcome]:
        try:
            return [*self._forward(chunks)]
        except Exception as error:
            if len(chunks) == 1:
                return [error]
            return [outcome for chunk in chunks for outcome in self._try([chunk])]

    def _forward(self, chunks: list[Chunk]) -> list[Piece]:
        first = chunks[0]
        [model] = self._models.get([first.model], lambda _: [Model.read(Path(first.folder))])
        readings = {chunk.key: chunk.readings for chunk in chunks}
        encoded = self._encoded.get(
            [chunk.key for chunk in chunks], lambda keys: model.encode([readings[k] for k in keys])
        )
        points = [chunk.points for chunk in chunks]
        packed = model.decode(encoded, points)
        ends = np.cumsum([len(each) for each in points[:-1]], dtype=int)
        dtypes = [chunk.readings.values.dtype for chunk in chunks]
        parts = zip(*(np.split(array, ends) for array in packed), dtypes, strict=True)
        return [Piece(values.astype(dtype), std.astype(dtype)) for values, std, dtype in parts]
