"""The output folder is the old site or the new one, and nobody's files are ever lost."""

import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from revsite.builder import output
from revsite.builder.build import build
from revsite.builder.output import OutputError
from tests.running import COMMAND, ROOT, contents, revsite

OLD = {"a.md": "Old text.", "cards/b.md": "Q: Old?\nA: Yes."}
NEW = {"a.md": "New text.", "cards/c.md": "Q: New?\nA: Yes."}


@pytest.mark.parametrize("out", [".", "..", "content", "content/cards", "content/site", "link"])
def test_an_output_that_overlaps_the_course_is_refused(tmp_path, out):
    project = tmp_path / "project"
    files = {
        ".git/HEAD": "main",
        "content/course.yaml": "id: a\ntitle: A",
        "content/cards/a.md": "A",
    }
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)
    (project / "link").symlink_to("content")
    before = contents(tmp_path)
    done = revsite("build", "-o", out, cwd=project)
    assert done.returncode == 2
    assert "(-o)" in done.stderr and "overlaps the course" in done.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("built", [False, True])
@pytest.mark.parametrize("name", ["thesis.tex", "cards/mine.html", ".htaccess"])
def test_an_output_with_someone_elses_file_is_refused(make_course, tmp_path, built, name):
    out = tmp_path / "site"
    if built:
        build(make_course(OLD), out)
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    (out / name).write_text("mine")
    before = contents(out)
    with pytest.raises(OutputError, match=name):
        build(make_course(NEW), out)
    assert contents(out) == before


def test_a_removed_page_leaves_the_site(make_site):
    make_site(OLD)
    assert sorted(path.name for path in (make_site(NEW) / "cards").iterdir()) == [
        "c.html",
        "index.html",
    ]


def test_a_hand_edit_to_the_output_is_not_carried_over(make_site):
    site = make_site(OLD)
    before = contents(site)
    (site / "a.html").write_text("scribble")
    assert contents(make_site(OLD)) == before


@pytest.mark.parametrize("atomic", ["atomic", "renames"])
def test_a_build_stopped_at_any_point_leaves_a_whole_site(make_course, tmp_path, atomic):
    make_course(OLD).rename(tmp_path / "old")
    make_course(NEW).rename(tmp_path / "new")
    script = [sys.executable, "-m", "tests.builder.stopping", tmp_path, atomic]
    done = subprocess.run(script, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert set(done.stdout.split()) == {"old", "new"} | (
        {"absent"} if atomic == "renames" else set()
    )


@pytest.mark.parametrize("room", [0, 2, 5])
def test_a_full_disk_leaves_the_last_site(make_course, make_site, monkeypatch, room):
    site = make_site(OLD)
    before = contents(site)
    course = make_course(NEW)
    real_open, writes = Path.open, iter(range(room))

    def filling(path, mode="r", *arguments, **options):
        if mode[0] in "wx" and next(writes, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "open", filling)
        build(course, site)
    assert contents(site) == before
    assert not list(output.work_folder(site).glob("staging*"))


def test_a_write_that_the_system_cuts_short_is_a_plain_error(make_course, make_site):
    site = make_site(OLD)
    before = contents(site)
    course = make_course({"a.md": "word " * 50_000})
    limited = ["sh", "-c", 'ulimit -f 100 && exec "$@"', "sh", *COMMAND]
    done = subprocess.run([*limited, "build", course, "-o", site], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "Error: File too large\n")
    assert contents(site) == before


def test_builds_at_once_leave_one_whole_site(make_course, tmp_path):
    courses = [
        make_course(files).rename(tmp_path / f"course{n}") for n, files in enumerate((OLD, NEW))
    ]
    sites = []
    for course in courses:
        build(course, tmp_path / "alone")
        sites.append(contents(tmp_path / "alone"))
    out = tmp_path / "site"
    runs = [subprocess.Popen([*COMMAND, "build", course, "-o", out]) for course in courses * 2]
    assert [run.wait() for run in runs] == [0] * 4
    assert contents(out) in sites


@pytest.mark.parametrize("obstacle", ["read-only", "in use"])
def test_files_that_windows_will_not_delete_stop_no_build(make_site, monkeypatch, obstacle):
    site = make_site(OLD)
    (site / ".git").mkdir()
    (site / ".git/object").write_text("kept")
    (site / ".git/object").chmod(0o444)
    real_unlink = os.unlink

    def unlink_as_on_windows(path, *, dir_fd=None):
        is_writable = os.stat(path, dir_fd=dir_fd).st_mode & stat.S_IWUSR
        if not is_writable or (obstacle == "in use" and str(path).endswith("object")):
            raise PermissionError(errno.EACCES, "Access is denied")
        real_unlink(path, dir_fd=dir_fd)

    monkeypatch.setattr(os, "unlink", unlink_as_on_windows)
    monkeypatch.setattr(output, "exchange", lambda *folders: False)
    for files in (NEW, OLD, NEW):
        make_site(files)
    assert "New text." in (site / "a.html").read_text("utf-8")
    assert (site / ".git/object").read_text() == "kept"
    if obstacle == "read-only":
        assert not list(output.work_folder(site).rglob("object"))


def test_a_killed_worker_is_a_plain_error(make_course, make_site):
    site = make_site(OLD)
    before = contents(site)
    course = make_course({"new.md": "A few pages are always read in a worker."})
    script = """
import os, signal
from revsite import cli
os.sched_getaffinity = lambda pid: {0, 1}
os.register_at_fork(after_in_child=lambda: os.kill(os.getpid(), signal.SIGKILL))
cli.run()
"""
    command = [sys.executable, "-c", script, "build", course, "-o", site]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "worker processes was stopped" in done.stderr
    assert contents(site) == before
