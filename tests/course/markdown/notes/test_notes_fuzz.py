"""Whatever mix of other tools' syntax is typed, a page comes back whole, and its items keep ids."""

import random

import pytest

from revsite.course.file_context import FileContext
from revsite.course.markdown.body import Body
from revsite.course.model import Item, walk
from revsite.course.projects.project import Dialect
from revsite.course.reader import read_page
from tests.course.pages import fragments
from tests.course.test_fuzz import COMMON, check_fragment
from tests.running import fuzzed

LINES = ["> [!note] ", "> [!tip]- ", "> ", "- ", "    ", "!!! note", '??? tip "a"', '=== "a"', "% "]
LINES += ["::: {.callout-note}", "::: {#thm-a}", "::: {#fig-a}", "::: {.hidden}", ":::", ":::"]
LINES += ["::: note", "::: given", ":::{note}", "```{note}", "````{exercise}", "```{math}", "```"]
LINES += ["```", "````", "```{figure} a.png", "```{code-cell}", "```{r, echo=F}", "#| label: fig-a"]
LINES += ["```{solution-start} a", "```{solution-end}", ":label: a", ":class: dropdown", "---"]
LINES += ["(a)=", "+++", "[^a]: ", ": ", "# ", "## ", "|a|\n|-|", "/// note", "///", "<div hidden>"]
LINES += [
    "Q: ",
    "Q: a\nA: ",
    "A: ",
    "C: ",
    "C: [a] ",
    "- [x] ",
    "\\section{",
    "{{< include _a.md >}}",
]
MARKS = [
    "[[",
    "]]",
    "![[a.png|1]]",
    "[[a#b|",
    "==",
    "[^a]",
    "^[one two",
    "[",
    "]",
    "]{.mark}",
    "$$",
]
MARKS += [
    "$",
    " {#eq-a}",
    " (a)",
    "@eq-a",
    "{eq}`a`",
    "{math}`",
    "\\label{a}",
    "\\eqref{a}",
    "\\\\",
]
MARKS += [
    "\\emph{",
    "\\footnote{",
    "\\newcommand{\\a}[1]{",
    "\\a",
    "\\item ",
    "\\caption{",
    "&",
    "<b>",
]
MARKS += [f"\\{edge}{{{name}}}" for edge in ("begin", "end") for name in ("itemize", "proof")]
MARKS += [f"\\{edge}{{{name}}}" for edge in ("begin", "end") for name in ("align", "figure")]
MARKS += ["![a](b.png){#fig-a}", "[](a)", "{{c1::", "}}", "</div>", "<table>", " ^a1b2c3", "注：**"]
PIECES = [*COMMON, *MARKS, *(f"\n{line}" for line in LINES), "\n", "\n", "\n", "\n"]


def check(text, tool):
    page = read_page("a.md", text.encode(), Dialect(tool), {"_a.md": "!!! note\n    $a$"})
    lines = range(1, text.count("\n") + 2)
    assert all(each.line in lines and each.message and each.fix for each in page.diagnostics)
    for fragment in fragments(page):
        check_fragment(fragment)
    ids = {each.line: each.id for each in walk(page.body) if isinstance(each, Item)}
    as_text = Body(FileContext("a.md", hide_comments=False)).read(text, 1)
    for item in walk(tuple(as_text)):
        if isinstance(item, Item) and not item.named and "{#" not in text:
            assert ids.get(item.line, item.id) == item.id


@pytest.mark.parametrize("tool", ["", "obsidian", "mkdocs", "myst", "quarto"])
def test_fuzzed_notes(tool):
    draw = random.Random(tool)
    for _ in range(fuzzed(400)):
        text = "a\n" + "".join(draw.choices(PIECES, k=draw.randint(1, 25)))
        try:
            check(text, tool)
        except Exception as error:
            raise AssertionError(repr(text)) from error
