"""Indexing beside VTK's tracing, and searching a million segments beside encoding the text."""

import numpy as np

import eddyline
from eddyline.matching.vectors import Vectors
from eddyline.patterns.domain import Domain
from eddyline.patterns.segments import shapes_of
from fields import real_fields
from matching import WORDINGS
from timing import compare, medians
from tracing import vtk_lines


def beside_vtk() -> None:
    for name, flow in real_fields("tornado", "five_critical_points"):
        domain = Domain(flow)
        seeds, step = (
            domain.seeds(30_000, np.random.default_rng(0)),
            0.5 / domain.field.densities[0],
        )
        ways = {
            f"{name}: VTK traces 30,000 lines": lambda d=domain, s=seeds, h=step: vtk_lines(
                d, s, 200, h
            ),
            "we index 30,000 segments": lambda flow=flow: eddyline.build_index(flow),
        }
        compare(ways, 2)


def a_million() -> None:
    [(_, flow)] = real_fields("kitchen")
    index = eddyline.build_index(flow, segments=1_000_000)
    texts, reader = (
        [text for each in WORDINGS["plain"].values() for text in each],
        index.matcher.reader,
    )
    ways = {
        "encoding": lambda: [reader.sentences.embed([text]) for text in texts],
        "searching": lambda: [index.search(text) for text in texts],
    }
    seconds = {name: each / len(texts) for name, each in medians(ways, 3).items()}
    exact = Vectors.of(
        index.matcher.keys(shapes_of(index.table.segments.points(), False)), exact=True
    )
    everything, recalls = np.ones(len(index), bool), []
    for query in map(index.matcher.query, reader.read(texts)):
        found, best = (
            set(each.nearest(query, everything, 100)[0]) for each in (index.vectors, exact)
        )
        recalls.append(len(found & best) / 100)
    print(
        f"{len(index):,} segments: a search takes {seconds['searching'] * 1000:.1f} ms, "
        f"{seconds['searching'] / seconds['encoding']:.2f}× the text's encoding. "
        f"Recall at 100: {np.mean(recalls):.3f}"
    )


if __name__ == "__main__":
    beside_vtk()
    a_million()
