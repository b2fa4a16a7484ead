"""Through the real command, input past a limit is refused within 5 s and 1 GB."""

import pytest

from revsite import limits
from tests.running import COMMAND, watched


def problem(fields):
    return f"```problem\nid: p\n{fields}\n```"


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
XOR = "kind: perceptron\nx: [[0, 0], [0, 1], [1, 0], [1, 1]]\ny: [0, 1, 1, 0]\n"
GRAPH = "kind: graph\nexpr: x*x\ninputs: {x: 2}\n"
TOO_MUCH = {
    "file size.md": "word " * (limits.PAGE_BYTES // 4),
    "quotes.md": "> " * 10_000 + "deep",
    "containers.md": "::: note\n" * 10_000,
    "nesting.yaml": "items: " + "[" * 100_000 + "]" * 100_000,
    "aliases.yaml": LAUGHS + "items: *a60",
    "formula.md": "$" + "x+" * limits.FORMULA_CHARACTERS + "x$",
    "braces.md": "$" + "{" * 9000 + "x" + "}" * 9000 + "$",
    "macro loop.md": r"$\def\a{\a\a}\a$",
    "macro doubling.md": r"$\def\a#1{\a{#1#1}}\a{x}$",
    "macro fan.md": r"$\def\a#1{#1#1#1#1#1#1#1#1#1#1}\a{\a{\a{" + "x" * 15_000 + "}}}$",
    "columns.md": r"$$\begin{alignedat}{999999999}a\end{alignedat}$$",
    "expression.md": "\\val{" + "1+" * limits.EXPRESSION_CHARACTERS + "1}",
    "power.md": r"\val{9^9^9^9}",
    "factorial.md": r"\val{factorial(10^9)}",
    "array.md": r"\val{sum(ones((100000, 100000)))}",
    "places.md": r"\val{1/3:999999999}",
    "epochs.md": problem(XOR + "max_epochs: 1000000000"),
    "variants.md": problem(GRAPH + "variants: 1000000"),
    "padding.md": problem("kind: conv\nimage: [[1]]\nkernel: [[1]]\npadding: 100000"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused_quickly(make_course, tmp_path, name):
    make_course({name: TOO_MUCH[name]})
    done = watched([*COMMAND, "build"], tmp_path)
    assert done.returncode == 1
    assert done.stderr.startswith(f"content/{name}:") and "Traceback" not in done.stderr


def test_a_huge_linked_file_is_refused(make_course, tmp_path):
    with (make_course({"a.md": "[Film](film.mp4)"}) / "film.mp4").open("wb") as film:
        film.truncate(limits.LINKED_FILE_BYTES + 1)
    assert watched([*COMMAND, "build"], tmp_path).stderr.startswith(
        "content/a.md:1: film.mp4 is over"
    )
