"""Running the real command, and reading what it left."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "revsite"]


def revsite(*arguments, env=None, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        timeout=300,
        **options,
    )


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def watched(command, folder):
    """Fails past 1 GB resident, or 5 s of the processor's time, which other tests cannot swell."""
    with (folder / "log").open("w") as log:
        process = psutil.Popen(command, cwd=folder, stderr=log)
        deadline = time.monotonic() + 60
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                memory = sum(each.memory_info().rss for each in family)
                seconds = sum(sum(each.cpu_times()[:2]) for each in family)
                if memory > 1e9 or seconds > 5 or time.monotonic() > deadline:
                    process.kill()
                    pytest.fail(f"{memory:,} bytes after {seconds} s")
            time.sleep(0.01)
    return subprocess.CompletedProcess(
        command, process.returncode, "", (folder / "log").read_text()
    )


def fuzzed(usual):
    """How many inputs a fuzz test draws."""
    return int(os.environ.get("REVSITE_FUZZ", usual))
