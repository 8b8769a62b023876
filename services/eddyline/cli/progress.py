"""The stages of long work on standard error: bars in a terminal, and plain lines in a log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def stages() -> Iterator[Callable[[str, float], None]]:
    import rich.progress
    from rich.console import Console

    console, tasks, shown = Console(stderr=True, highlight=False), {}, {}
    with rich.progress.Progress(
        console=console, disable=not console.is_terminal, transient=True
    ) as bars:

        def report(stage: str, done: float) -> None:
            if stage not in tasks:
                tasks[stage], shown[stage] = bars.add_task(stage, total=1), 0.0
            bars.update(tasks[stage], completed=done)
            if (
                not console.is_terminal
                and (elapsed := bars.tasks[tasks[stage]].elapsed or 0) > shown[stage] + 10
            ):
                shown[stage] = elapsed
                console.print(f"{stage}: {done:.0%}")

        yield report
