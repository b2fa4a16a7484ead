"""The short cut for simple paragraphs gives what the parser gives."""

import random

import pytest

from revsite.course.file_context import FileContext
from revsite.course.markdown import parser
from revsite.course.markdown.simple_inlines import simple_inlines
from tests.running import fuzzed

WORDS = ["one", "two", "é", "注意", *"5x    \n.,()->"]
MARKED = ["$x$", "$2$", "$a_1 *b*$", "`a`", "`$a$`", "*one*", "**two**", "*a, b*", "**注意**"]
MARKS = [*"$$$**``_\\%:=!\t\xa0", "**", "\\$"]
MARKS += ["\\text{", "\\mbox{", "}", "\\tag", "\\begin{align}", "{{c1::", "}}", "/", "'"]


def read(tokens):
    return [
        (each.type, each.tag, each.nesting, each.content, each.info, each.map)
        for each in tokens
        if each.type != "text" or each.content
    ]


@pytest.mark.parametrize("cloze", [False, True])
def test_fuzzed_simple_paragraphs_read_as_the_parser_reads_them(cloze, monkeypatch):
    monkeypatch.setattr(parser, "simple_inlines", lambda source: None)
    draw, types = random.Random(cloze), set()
    for _ in range(fuzzed(8000)):
        text = "".join(draw.choices(3 * WORDS + 2 * MARKED + MARKS, k=draw.randint(1, 9)))
        if (tokens := simple_inlines(text)) is not None:
            parsed = parser.inlines(text, FileContext("a.md"), cloze, True)
            assert read(tokens) == read(parsed), repr(text)
            types |= {each.type for each in tokens}
    assert types >= {"text", "maths", "code_inline", "em_open", "strong_open"}
