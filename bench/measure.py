"""Time and memory of whole commands, and the tables that report them."""

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

RUNS = 5
ROUNDS = 7
# Something that has already taken this long is not run again.
ENOUGH_SECONDS = 15


def seconds(command: Sequence[str | Path], folder: Path) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return time.perf_counter() - start


def median(run: Callable[[], float]) -> float:
    times: list[float] = []
    while len(times) < RUNS and sum(times) < ENOUGH_SECONDS:
        times.append(run())
    return statistics.median(times)


def in_turn(runs: Sequence[Callable[[], float]]) -> list[float]:
    """The median of each. They take turns, so that a busy spell falls on all alike."""
    rounds = [[run() for run in runs] for _ in range(ROUNDS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def once(
    command: Sequence[str | Path], folder: Path, before: Callable[[], object] = lambda: None
) -> float:
    before()
    return seconds(command, folder)


def timed(command: Sequence[str | Path], folder: Path, before: Callable[[], object]) -> float:
    return median(lambda: once(command, folder, before))


def peak_megabytes(command: Sequence[str | Path], folder: Path) -> float:
    """The largest sum of resident memory over the command and its children."""
    process = psutil.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return peak / 1e6


def row(*cells: object) -> None:
    texts = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def table(*header: str) -> None:
    print()
    row(*header)
    print("|---" * len(header) + "|")
