"""Runs a build's jobs here when they are few, and on every core when they are many."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

Job = TypeVar("Job")
Result = TypeVar("Result")

# Work is weighed in bytes of source. Below this, starting processes costs more than it saves.
WORTH_SHARING = 100_000
# Each has its own V8, so this bounds the memory of a build.
MOST_WORKERS = 4


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    import multiprocessing
    import signal

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def shares(self, jobs: int, weight: int) -> bool:
        return jobs > 1 and (self._pool is not None or (weight > WORTH_SHARING and _cores() > 1))

    def map(
        self, work: Callable[[Job], Result], jobs: Sequence[Job], weight: int
    ) -> Iterable[Result]:
        if not self.shares(len(jobs), weight):
            return map(work, jobs)
        if self._pool is None:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            # Forking saves each worker its imports, but is safe only before any thread starts.
            alone = sys.platform == "linux" and threading.active_count() == 1
            context = get_context("fork" if alone else "spawn")
            self._pool = ProcessPoolExecutor(min(_cores(), MOST_WORKERS), context, _follow_parent)
        return self._pool.map(work, jobs)

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
