"""A build imports only the large libraries that its course needs."""

import subprocess
import sys

import pytest

BUILD = """import sys, pathlib
from revsite.builder.build import build
build(pathlib.Path("course"), pathlib.Path("site"))
print(*sorted({"numpy", "scipy", "pint", "mpmath", "sympy"} & set(sys.modules)))"""
PROBLEM = "```problem\n{{id: p, kind: formula, {}, vary: {{x: 1..9}}}}\n```\n"


@pytest.mark.parametrize(
    ("page", "loaded"),
    [
        ("Q: What is $2 + 2$?\nA: $2 + 2 = 4$\n", []),
        (PROBLEM.format("inputs: {x: 2}, let: {y: sqrt(x) + exp(x)}"), ["numpy"]),
        (PROBLEM.format("inputs: {x: 2}, let: {y: normal_cdf(x/4)}"), ["numpy"]),
    ],
)
def test_large_libraries_load_only_when_used(tmp_path, page, loaded):
    (tmp_path / "course").mkdir()
    (tmp_path / "course/course.yaml").write_text("id: c\ntitle: C\n")
    (tmp_path / "course/page.md").write_text(page)
    done = subprocess.run(
        [sys.executable, "-c", BUILD], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stderr, done.stdout.split()) == ("", loaded)
