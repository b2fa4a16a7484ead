"""Whatever is typed, a page comes back whole, safe and with its lines in range."""

import random
from html.parser import HTMLParser

import pytest

from revsite.course.model import Gap, Link, Maths, Val
from revsite.course.reader import read_settings
from tests.course.pages import clean, formulas, fragments, item, placeholders, read, shown, words
from tests.running import fuzzed

INPUTS = fuzzed(1500)

COMMON = ["a", "word ", " ", "\n", "\n", "\n\n", "1", "é", "\t", "\\", "{", "}", "*", "**", "`"]
MATHS = [*("$", "$", "$$", "\\(", "\\)", "\\[", "\\]", "\\\\(", "\\\\)", "%", "\\text{", "x^2")]
MATHS += ["\\begin{a}", "\\end{a}", "\\val{", "\\val{a:3}", "|", "\n|-|-|\n", "\n> ", "\n- "]
MATHS += ["\n```math\n", "\n```\n", "\\DeclareMathOperator{\\f}{f}", "\\f", "\n=\n", "\n    "]
CLOZES = [*MATHS[:8], "{{c1::", "{{c1::", "{{c2::", "}}", "}}", "::", "\nC: ", "\n```\n", "<code>"]
CLOZES += ["</code>", "[", "](a)", "<b>", "</b>", "<div>", "\\val{a}", "<table>", "![", "\n- "]
ITEMS = ["\nQ: ", "\nQ: ", "\nA: ", "\n  a:", "\nN: ", "\nC: {{c1::a}}", "\n- [x] ", "\n- [ ] "]
ITEMS += ["\n  > ", "\n> ", "\n1. ", "\n---\n", "\n## ", "\n::: given a\n", "\n::: note", "\n:::\n"]
ITEMS += [" {#a}", " {marks=", " {unit=m}", "+- ", "\n```problem\nid: a\nkind: b\n", "\n```\n"]
ITEMS += ["like: a", "$$", "<!--", "-->", "\n[a]: b", "\n|a|\n|-|\n", "- ", "> ", "\n===\n", "\r"]
ITEMS += ["\xa0", "\u200b", "\n-\xa0", "\n#\xa0"]
NAMES = "a b div p li ul table tr td details summary pre code script img h2 dl dd caption"
HTML = [f"<{slash}{name}>" for name in NAMES.split() for slash in ("", "/")]
HTML += ["<a href='", "<img onerror=x src='", "javascript:", "'>", "[", "](", ")", "&#", "<", ">"]
HTML += ["\n- ", "\n> ", "\n# ", '"', "<!--", "-->", "![", "~~", "\n|a|\n|-|\n|"]
FIELDS = "q a n cloze text options correct why problem id kind like given marks tags title items"
FIELDS += " exam date mcqs count macros conventions places vary <<"
YAML = [f"{start}{name}: " for name in FIELDS.split() for start in ("\n- ", "\n  ", "\n")]
YAML += 4 * ["[", "]", ", ", ",", '"', "'", "|\n    ", ">\n    ", " #", "&a ", "*a ", "!", "? "]
YAML += 4 * ["\n    ", "\n    - ", "$", "{{c1::", "\\def\\a{", "\\ud800", "\\0", "2..3", "\n---\n"]


class Balance(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = []

    def handle_starttag(self, tag, attrs):
        assert tag != "script"
        for name, value in attrs:
            assert not name.startswith("on")
            assert name not in ("href", "src") or value.startswith(("hole", "https:"))
        parents = {"li": ("ul", "ol"), "td": ("tr",), "tr": ("thead", "tbody", "tfoot")}
        assert tag not in parents or self.open[-1] in parents[tag]
        assert tag not in ("div", "p", "ul", "table", "pre") or "p" not in self.open
        if tag not in ("br", "hr", "img"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_comment(self, data):
        raise AssertionError("a comment was published")


def check_fragment(fragment):
    markup = "".join(part if isinstance(part, str) else "hole" for part in fragment)
    assert "\0" not in shown(fragment)
    balance = Balance()
    balance.feed(markup)
    balance.close()
    assert balance.open == []
    for part in fragment:
        if isinstance(part, Gap):
            check_fragment(part.body)
            check_fragment(part.hint)


def check_page(text, file):
    page = read(text, file)
    lines = range(1, text.count("\n") + text.count("\r") + 2)
    assert all(each.line in lines and each.message and each.fix for each in page.diagnostics)
    for fragment in fragments(page):
        check_fragment(fragment)
        assert all(each.line in lines for each in placeholders(fragment, Maths | Val | Link))
        assert set(placeholders(fragment, Val)) <= set(page.vals)
        assert set(placeholders(fragment, Link)) <= set(page.links)


def texts(seed, pieces, most=25):
    draw = random.Random(seed)
    for _ in range(INPUTS):
        yield "".join(draw.choices(pieces, k=draw.randint(1, most)))


@pytest.mark.parametrize(
    ("start", "pieces"),
    [("", MATHS), ("C: ", CLOZES), ("", ITEMS), ("", HTML)],
    ids=["maths", "clozes", "items", "html"],
)
def test_markdown(start, pieces):
    for text in texts(1, COMMON + pieces):
        try:
            check_page(start + text, "a.md")
        except Exception as error:
            raise AssertionError(repr(start + text)) from error


def test_yaml():
    for text in texts(2, COMMON * 4 + YAML, most=12):
        try:
            check_page(f"- q: {text}", "a.yaml")
            check_page(text, "a.yaml")
            settings, diagnostics, _ = read_settings(f"id: a\ntitle: {text}".encode())
            assert (settings is None) == bool(diagnostics)
        except Exception as error:
            raise AssertionError(repr(text)) from error


TEX = [
    "x",
    "_i",
    "^*",
    "*",
    "|",
    "<b>",
    "[a](b)",
    "\\{",
    "\\$",
    "\\\\ ",
    "{{a}}",
    "\\frac{a}{b^{c}}",
]
TEX += ["\n- b", "\n# c", "\nA: d", " &amp; ", "\\text{if $a$}", "''", "\\|"]


def test_a_formula_comes_through_as_typed():
    draw = random.Random(3)
    for tex in texts(3, TEX, most=6):
        form = draw.choice(["a \\(x{}y\\) b", "a\n$$\nx{}y\n$$\nb", "Q: a\n\\[x{}y\\]\nA: b"])
        assert [shown(each.parts) for each in formulas(clean(form.format(tex)))] == [f"x{tex}y"]
        hidden = item(f"C: \\({{{{c1::x{tex}y}}}}\\) or {{{{c2::\\(x{tex}y\\)}}}}").question
        assert shown(hidden) == f"<p>‹⟦1:x{tex}y⟧› or ⟦2:‹x{tex}y›⟧</p>"


def test_escaped_text_comes_through_as_typed():
    pieces = [piece for piece in COMMON + CLOZES + HTML + MATHS if "\n" not in piece]
    for text in texts(4, pieces):
        escaped = "".join(
            "&#92;" if each == "\\" else f"\\{each}" if each in "$*_~<&|[{}`%" else each
            for each in text
        )
        assert words(clean(f"a{escaped}a")) == f"a{text}a"
