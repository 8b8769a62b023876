"""The real fields, none of which any shipped weights were trained on."""

from collections.abc import Iterator
from pathlib import Path

import eddyline
from eddyline import Flow

FIELDS = Path(__file__).parents[2] / "shared/data/fields"


def real_fields(*names: str) -> Iterator[tuple[str, Flow]]:
    for path in sorted(FIELDS.iterdir()):
        if not names or path.stem in names:
            select = {"level": 850} if path.suffix == ".nc" else {}
            yield path.stem, eddyline.read(path, select=select)
