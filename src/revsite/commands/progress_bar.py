"""Progress of long work: a bar on a terminal, and plain lines elsewhere."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

QUIET_SECONDS = 1.0
LINE_SECONDS = 5.0


def track(results: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Passes `results` through. Work that ends within a second shows nothing."""
    remaining = iter(results)
    due = time.monotonic() + QUIET_SECONDS
    for done, result in enumerate(remaining, 1):
        yield result
        if time.monotonic() < due or done >= total:
            continue
        if sys.stderr.isatty():
            from rich import progress
            from rich.console import Console

            console = Console(stderr=True)
            yield from progress.track(
                remaining, label, total, done, console=console, transient=True
            )
            return
        print(f"{label}: {done} of {total}", file=sys.stderr, flush=True)
        due = time.monotonic() + LINE_SECONDS
