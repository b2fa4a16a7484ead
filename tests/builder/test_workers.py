import os
import signal
import sys
import time
from collections import Counter
from functools import partial

import pytest

from revsite.builder import workers

JOBS = list(range(300))
WEIGHTS = [workers.WORTH_SHARING] * len(JOBS)


@pytest.fixture(autouse=True)
def _three_cores(monkeypatch):
    monkeypatch.setattr(workers, "_cores", lambda: 3)


def meet(log):
    """Waits until the log shows three processes, so that none can do all the jobs alone."""
    deadline = time.monotonic() + 60
    while len(set(log.read_text().split()[::2])) < 3:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def logged_square(log, job):
    with log.open("a") as file:
        file.write(f"{os.getpid()} {job}\n")
    meet(log)
    return job * job


def fatal_in_a_worker(main, log, job):
    square = logged_square(log, job)
    if os.getpid() != main:
        os.kill(os.getpid(), signal.SIGKILL)
    return square


def fatal_while_taking_a_chunk(main, log, job):
    """The main process asks for its next chunk while a worker holds the lock, never to free it."""
    logged_square(log, job)
    held = log.with_name("held")
    if os.getpid() != main:
        workers._taken.get_lock().acquire()
        held.touch()
        time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGKILL)
    while not held.exists():
        time.sleep(0.01)


def test_each_job_is_done_once_by_one_process_for_each_core(tmp_path):
    log = tmp_path / "log"
    assert workers.in_order(partial(logged_square, log), JOBS, WEIGHTS) == [x * x for x in JOBS]
    numbers = list(map(int, log.read_text().split()))
    assert Counter(numbers[1::2]) == Counter(JOBS)
    assert len(set(numbers[::2])) == 3 and os.getpid() in numbers[::2]


@pytest.mark.parametrize("fatal", [fatal_in_a_worker, fatal_while_taking_a_chunk])
def test_the_jobs_of_a_killed_worker_are_not_passed_over(tmp_path, request, fatal):
    # The preview has such a handler, which must not keep the other workers alive.
    usual = signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    request.addfinalizer(partial(signal.signal, signal.SIGTERM, usual))
    work = partial(fatal, os.getpid(), tmp_path / "log")
    with pytest.raises(ChildProcessError, match="was stopped"):
        workers.in_order(work, JOBS, WEIGHTS)


def size_then_grow(log, job):
    number, shared = job
    logged_square(log, number)
    time.sleep(0.002)
    size = len(shared)
    shared.append(number)
    return os.getpid(), size


def test_a_worker_gets_its_jobs_as_they_were_before_any_was_done(tmp_path):
    """Sending one that this process is changing could fail halfway."""
    shared = []
    work = partial(size_then_grow, tmp_path / "log")
    done = workers.in_order(work, [(number, shared) for number in JOBS], WEIGHTS)
    in_a_chunk = len(JOBS) // (3 * workers._CHUNKS_EACH)
    assert max(size for process, size in done if process != os.getpid()) < in_a_chunk
