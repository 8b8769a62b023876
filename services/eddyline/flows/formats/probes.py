"""OpenFOAM's probes: positions in comments, then a row a time with vectors in parentheses."""

import re
from pathlib import Path

import numpy as np

from eddyline.errors import InvalidInput
from eddyline.flows.assembly import Named, assemble
from eddyline.flows.flow import Flow
from eddyline.flows.options import ReadOptions
from eddyline.flows.vocabulary import component_names


def read_probes(path: Path, options: ReadOptions) -> Flow:
    options.refuse_beyond_memory(path.stat().st_size)
    text = path.read_text(options.encoding)
    probes = dict(re.findall(r"^# Probe (\d+) \(([^)]*)\)", text, re.MULTILINE))
    rows = [row for row in re.sub(r"[()]", " ", text).splitlines() if row.strip()[:1] not in "#"]
    if not rows or not probes:
        raise InvalidInput("it has no rows of numbers")
    if len(rows[-1].split()) != len(rows[0].split()) or (len(rows[0].split()) - 1) % len(probes):
        raise InvalidInput(f"a row does not hold all {len(probes)} probes; is the file cut short?")
    table = np.loadtxt(rows, ndmin=2)
    values = table[:, 1:].reshape(len(table), len(probes), -1)
    names = component_names(path.name, values.shape[2])  # The file is named for its field.
    return assemble(
        np.loadtxt(list(probes.values()), ndmin=2),
        {name: Named(values[..., column]) for column, name in enumerate(names)},
        options,
        snapshots=len(table),
        times=table[:, 0],
        time_unit="s",
        axis_units=["m"] * 3,
        ids=list(probes),
    )
