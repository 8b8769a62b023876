"""A CSV series of five million rows, beside the table library alone."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.csv

import eddyline
from timing import compare

if __name__ == "__main__":
    random = np.random.default_rng(0)
    points, values = random.random((10_000, 2)), random.standard_normal((500, 10_000, 3))
    flow = eddyline.Flow(points.round(6), values.round(6), ["u", "v", "p"], times=np.arange(500))
    with tempfile.TemporaryDirectory() as folder:
        eddyline.write(flow, path := Path(folder, "series.csv"))
        compare(
            {
                "pyarrow.csv": lambda: pyarrow.csv.read_csv(path),
                "eddyline.read": lambda: eddyline.read(path),
                "pandas.read_csv": lambda: pd.read_csv(path),
            },
            rounds=3,
        )
