"""A command that is killed while it writes leaves no part of a file, and the next run finishes."""

import signal
import subprocess
import sys

import pytest

from tests.running import contents

IMAGE = bytes(range(256)) * 40
# Dies halfway through the first write to a file of the given type under the folder `out`.
KILLED_WHILE_WRITING = """
import os, pathlib, signal, sys
from revsite import cli
suffix, real_open = sys.argv.pop(1), pathlib.Path.open

def dying(path, mode="r", *arguments, **options):
    file = real_open(path, mode, *arguments, **options)
    if mode[0] in "wx" and "out" in path.parts and suffix in path.name:
        file.write(b"\\0\\1")
        file.flush()
        os.kill(os.getpid(), signal.SIGKILL)
    return file

pathlib.Path.open = dying
cli.run()
"""


def visible(folder):
    """Without course.yaml's random id, or what a killed run left under a hidden name."""
    files = contents(folder) if folder.exists() else {}
    return {
        name: data.partition(b"title:")[2] if name.endswith("course.yaml") else data
        for name, data in files.items()
        if ".partial" not in name
    }


@pytest.fixture
def cards(tmp_path):
    (tmp_path / "plot.png").write_bytes(IMAGE)
    (tmp_path / "cards.tsv").write_text('Which plot?\t<img src="plot.png">\nWhy?\tBecause.\n')
    return tmp_path / "cards.tsv"


@pytest.mark.parametrize(
    ("command", "suffix"),
    [("import", ".png"), ("import", ".md"), ("import", ".yaml"), ("new", ".yml"), ("new", ".md")],
)
def test_a_killed_command_is_finished_by_the_next(revsite, cards, tmp_path, command, suffix):
    arguments = ["import", cards, "-o"] if command == "import" else ["new"]
    whole, out = tmp_path / "whole/out", tmp_path / "out"
    assert revsite(*arguments, whole).exit_code == 0
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, suffix, *arguments, out])
    assert killed.returncode == -signal.SIGKILL
    assert visible(out).items() <= visible(whole).items()
    assert revsite(*arguments, out).exit_code == 0
    assert visible(out) == visible(whole)


@pytest.mark.parametrize(
    ("found", "left"), [(IMAGE[:99], IMAGE), (b"retouched", b"retouched")], ids=["cut", "edited"]
)
def test_an_import_completes_a_cut_image_but_keeps_an_edited_one(
    revsite, cards, tmp_path, found, left
):
    course = tmp_path / "content"
    revsite("import", cards, "-o", course)
    [image] = course.glob("media/*")
    image.write_bytes(found)
    (course / "cards.md").unlink()
    assert revsite("import", cards, "-o", course).exit_code == 0
    assert image.read_bytes() == left
