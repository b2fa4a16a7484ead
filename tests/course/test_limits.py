import time

import pytest

from revsite import limits
from tests.course.pages import read

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
TOWER = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(60))
LONG = "word " * 200_000

PAST_A_LIMIT = {
    "size": ("a.md", "a" * (limits.PAGE_BYTES + 1), "larger than"),
    "quotes": ("a.md", ">" * 100_000 + " a", "nested"),
    "lists": ("a.md", "- " * 1_000 + "a", "nested"),
    "containers": ("a.md", "::: note\n" * 50 + ":::\n" * 50, "nested"),
    "call-outs": ("a.md", "Q: a\nA: b\n" + "::: note\n" * 500 + ":::\n" * 500, "nested"),
    "marks": ("a.md", "a" + "*" * 4_000_000, "pieces of Markdown"),
    "formula": ("a.md", f"$${'x' * 20_001}$$", "longer than"),
    "options": ("a.md", "Q: a\n" + "- [x] b\n" * 27, "more than 26"),
    "givens": ("a.md", f"::: given\n{LONG}\n" + "Q: a\nA: b\n" * 50 + ":::", "repeats"),
    "references": ("a.md", f"[r]: {'a' * 1_000_000}\n\n" + "[r] " * 50, "repeats"),
    "faults": ("a.md", "Q: a\n" * 1_000, "and 800 more"),
    "brackets": ("a.yaml", "[" * 1_000_000, "nested"),
    "alias bomb": ("a.yaml", BOMB, "counting aliases"),
    "alias tower": ("a.yaml", TOWER, "nested"),
    "alias loop": ("a.yaml", "items: &a [*a]", "no such label"),
    "long alias": ("a.yaml", f"- {{q: &a {LONG}, a: b}}\n" + "- {q: *a, a: b}\n" * 50, "repeats"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_is_quick(name):
    file, text, message = PAST_A_LIMIT[name]
    start = time.process_time()
    diagnostics = read(text, file).diagnostics
    assert time.process_time() - start < 5
    assert any(message in each.message and not each.warning for each in diagnostics)


RUNS = [
    *("$", "$a ", "$$\n\n", "$5\n- ", "\\text{$}", "{", "{a=", "{#a} b", "\\(", "\\[\n", "\\\\("),
    *(
        "\\begin{a}",
        "\\begin{a}\n\n",
        "\\val{",
        "{{c1::",
        "{{c1::$",
        "}}",
        "[",
        "![",
        "[a](",
        "[a]",
    ),
    *("<", "<a ", '<a b="', "<b>", "<div>", "<pre>", "<!--", "<!--\n\n", "`a``", "*a ", "**a*"),
    *(":::", ":::\n", "::: note\n", "Q:", "Q:\n", "C:\n", "C: ```\n", "|", "|a|\n|-|\n", "## a\n"),
    *("> a\nb\n", "[a]: b\n", "[a]: b '\n", "&", "a\n", "\n\xa0", "\n-\xa0-\xa0", "\nQ : a"),
    *("%%", "%% ", "5 %% 2 ", "%%a\n\n", "a %% b\n\n", "$a % b\n$"),
]


@pytest.mark.parametrize("piece", RUNS)
def test_a_long_run_is_read_in_linear_time(piece):
    """Each takes a fraction of a second; a rule that rescanned the run would take minutes."""
    start = time.process_time()
    page = read("C: {{c1::a}} " + piece * (60_000 // (len(piece) + 3)) + "](")
    assert time.process_time() - start < 5
    assert page.body[0].type == "cloze"
