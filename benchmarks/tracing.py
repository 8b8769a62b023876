"""Tracing on regular grids beside VTK: the same seeds, fourth order, and the same step."""

import numpy as np
import pyvista as pv
from vtkmodules.vtkFiltersFlowPaths import vtkStreamTracer

from eddyline.patterns.domain import Domain
from eddyline.patterns.tracing import trace
from fields import real_fields
from timing import medians


def vtk_lines(domain: Domain, seeds: np.ndarray, steps: int, step: float) -> pv.PolyData:
    """Both ways from each seed. An image is the data set that VTK traces fastest."""
    grid = domain.flow.grid
    image = pv.ImageData(dimensions=grid.shape, spacing=[tick[1] - tick[0] for tick in grid.ticks])
    image["velocity"] = domain.field.values[0]
    image.set_active_vectors("velocity")
    tracer = vtkStreamTracer()
    tracer.SetInputData(image)
    tracer.SetSourceData(pv.PolyData(seeds[:, :3]))
    tracer.SetIntegratorTypeToRungeKutta4()
    tracer.SetIntegrationDirectionToBoth()
    tracer.SetIntegrationStepUnit(tracer.LENGTH_UNIT)
    tracer.SetInitialIntegrationStep(step)
    tracer.SetMaximumNumberOfSteps(steps)
    tracer.SetMaximumPropagation(steps * step)
    tracer.SetTerminalSpeed(domain.course.still)
    tracer.SetComputeVorticity(False)
    tracer.Update()
    return pv.wrap(tracer.GetOutput())


def race(domain: Domain, lines: int = 4000, steps: int = 200) -> tuple[float, float]:
    """Points a second: VTK's, and ours."""
    seeds, step = domain.seeds(lines, np.random.default_rng(0)), 0.5 / domain.field.densities[0]
    course = domain.course._replace(step=step)
    ways = {
        "VTK": lambda: vtk_lines(domain, seeds, steps, step),
        "ours": lambda: trace(domain.field, course, seeds, steps),
    }
    seconds, ours = medians(ways, 3), ways["ours"]()
    return ways["VTK"]().n_points / seconds["VTK"], (ours.stops - ours.starts).sum() / seconds[
        "ours"
    ]


def errors(domain: Domain, steps: int = 60) -> tuple[float, float]:
    """The median distance in cells from a line with 16 times finer steps: VTK's, and ours."""
    seeds, step = domain.seeds(300, np.random.default_rng(1)), 0.5 / domain.field.densities[0]
    fine = trace(domain.field, domain.course._replace(step=step / 16), seeds, 16 * steps)
    whole = fine.stops == 32 * steps + 1
    seeds, truth = seeds[whole], fine.rows[whole, -1, :3]
    coarse = trace(domain.field, domain.course._replace(step=step), seeds, steps)
    ours = coarse.rows[np.arange(len(seeds)), coarse.stops - 1, :3]
    theirs = vtk_lines(domain, seeds, steps, step)
    ends = theirs.points[[theirs.get_cell(i).point_ids[-1] for i in range(theirs.n_cells)]]
    apart = (
        np.linalg.norm(truth[:, None] - ends, axis=2).min(axis=1),
        np.linalg.norm(ours - truth, axis=1),
    )
    return tuple(np.median(each) / (2 * step) for each in apart)


if __name__ == "__main__":
    for name, flow in real_fields("tornado", "five_critical_points", "carotid"):
        domain = Domain(flow)
        (theirs, ours), (their_error, our_error) = race(domain), errors(domain)
        print(
            f"{name:22} VTK {theirs / 1e6:.2f}, ours {ours / 1e6:.1f} million points a second: "
            f"{ours / theirs:.1f}×. Error in cells: VTK {their_error:.1e}, ours {our_error:.1e}"
        )
