"""Runs a build's jobs here when they are few, and on every core when they are many."""

import gc
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING, TypeVar

from revsite import i18n

if TYPE_CHECKING:
    from multiprocessing.sharedctypes import SynchronizedArray

    Flags = SynchronizedArray[int]

Job = TypeVar("Job")
Result = TypeVar("Result")

# Work is weighed in bytes of source. Below this, starting processes costs more than it saves.
WORTH_SHARING = 150_000
# A problem with its variants takes about as long as this many bytes.
PROBLEM_WEIGHT = 15_000
# Each process has its own V8, so this bounds the memory of a build.
MOST_PROCESSES = 4
# Fewer chunks cost less to send, and more let the processes finish at about the same time.
_CHUNKS_EACH = 25
# A killed worker never frees its lock. After this long, the main process waits on the pool instead,
# which reports the death.
_LOCK_SECONDS = 0.1
# In a worker: which chunks have been taken, in memory that all the processes share.
_taken: "Flags"


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _start_worker(language: i18n.Language, taken: "Flags") -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    import multiprocessing
    import signal

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    global _taken
    _taken = taken
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A broken pool ends its workers with this, which a forked handler would survive.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
    i18n.use(language)
    gc.freeze()


def _take(taken: "Flags", at: int, timeout: float | None = None) -> bool:
    """True only for the first process that asks for this chunk and gets the lock in time."""
    lock = taken.get_lock()
    if not lock.acquire(timeout=timeout):
        return False
    try:
        was_free, taken[at] = not taken[at], True
    finally:
        lock.release()
    return was_free


def _in_worker(work: Callable[[Job], Result], chunk: bytes, at: int) -> list[Result]:
    import pickle

    return list(map(work, pickle.loads(chunk))) if _take(_taken, at) else []


def _heaviest_at_both_ends(jobs: Sequence[Job], weights: Sequence[int], count: int) -> list[Job]:
    """The processes meet among the lightest, so that none is left alone with a heavy one."""
    ranked = [jobs[at] for at in sorted(range(len(jobs)), key=lambda at: -weights[at])]
    own = ranked[count - 1 :: count]
    del ranked[count - 1 :: count]
    return ranked + own[::-1]


def worth_sharing(weights: Sequence[int]) -> bool:
    return len(weights) > 1 and sum(weights) > WORTH_SHARING and _cores() > 1


def results(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    weights: Sequence[int],
    meanwhile: Callable[[], object] | None = None,
) -> Generator[tuple[Job, Result], None, None]:
    """Each job with its result, in any order. Closing this stops the workers.

    `meanwhile` is this process's own work. To leave it free for that, even a few jobs go to a
    worker, if one can be forked. Many jobs are shared in chunks, with one process for each core:
    the workers start at the first chunk, and this process at the last.
    """
    # Forking saves each worker its imports, but is safe only while there is no other thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    shared = worth_sharing(weights)
    if not (shared or (meanwhile and can_fork and _cores() > 1)):
        if meanwhile:
            meanwhile()
        yield from ((job, work(job)) for job in jobs)
        return
    import pickle
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    count = min(_cores(), MOST_PROCESSES) if shared else 1
    if shared:
        jobs = _heaviest_at_both_ends(jobs, weights, count)
    size = max(1, len(jobs) // (count * _CHUNKS_EACH))
    chunks = [jobs[at : at + size] for at in range(0, len(jobs), size)]
    context = get_context("fork" if can_fork else "spawn")
    taken = context.Array("b", len(chunks))
    pool = ProcessPoolExecutor(max(count - 1, 1), context, _start_worker, (i18n.current(), taken))
    try:
        # The pool would pickle them later, while work here may be changing what they share.
        offers = deque(
            (at, pool.submit(_in_worker, work, pickle.dumps(chunk), at))
            for at, chunk in enumerate(chunks)
        )
        if meanwhile:
            meanwhile()
        while offers:
            if shared and not offers[0][1].done() and _take(taken, offers[-1][0], _LOCK_SECONDS):
                yield from ((job, work(job)) for job in chunks[offers.pop()[0]])
            else:
                at, offer = offers.popleft()
                yield from zip(chunks[at], offer.result(), strict=True)
    except BrokenExecutor as error:
        raise ChildProcessError(
            "one of revsite's worker processes was stopped, perhaps for lack of memory\n"
            "  Close other programs, then try again."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    work: Callable[[Job], Result], jobs: Sequence[Job], weights: Sequence[int]
) -> list[Result]:
    done = {id(job): result for job, result in results(work, jobs, weights)}
    return [done[id(job)] for job in jobs]
