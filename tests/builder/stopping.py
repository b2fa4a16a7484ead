"""Kills a build before each of its changes to the disk in turn, and prints what each left."""

import itertools
import os
import sys
from pathlib import Path

from revsite.builder import output
from revsite.builder.build import build
from tests.running import contents

CHANGES = {"os.rename", "os.link", "os.remove", "os.rmdir", "os.mkdir", "os.chmod"}
KILLED = 9


def build_until(step, course, out):
    """Whether the build was killed. Of the theme's many files, only a few count as steps."""
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert status in (0, KILLED)
        return status == KILLED
    steps = itertools.count()

    def watch(event, arguments):
        changes = event in CHANGES or (event == "open" and arguments[2] & os.O_WRONLY)
        routine = changes and any(part in str(arguments[0]) for part in (".js", "KaTeX_"))
        if changes and not routine and next(steps) == step:
            os._exit(KILLED)

    sys.addaudithook(watch)
    build(course, out)
    os._exit(0)


def main(folder, atomic):
    if not atomic:
        output.exchange = lambda *folders: False
    out = folder / "site"
    (out / ".git").mkdir(parents=True)
    (out / ".git/HEAD").write_text("pages")
    (out / "CNAME").write_text("course.example")
    sources = contents(folder / "new")
    sites = {}
    for name in ("new", "old"):
        build(folder / name, out)
        sites[name] = contents(out)
        assert (sites[name][".git/HEAD"], sites[name]["CNAME"]) == (b"pages", b"course.example")
    for step in itertools.count():
        if not build_until(step, folder / "new", out):
            break
        print(
            next(name for name in sites if sites[name] == contents(out))
            if out.exists()
            else "absent"
        )
        build(folder / "old", out)
        assert contents(out) == sites["old"]
    assert contents(out) == sites["new"]
    assert contents(folder / "new") == sources


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] == "atomic")
