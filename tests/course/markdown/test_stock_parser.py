"""Our reader replaces markdown-it-py's two loops. On plain CommonMark it gives the same tokens.

The generated text has none of our own syntax, nor HTML, which we read differently on purpose.
"""

import random
import re

import pytest
from markdown_it import MarkdownIt

from revsite.course.file_context import FileContext
from revsite.course.markdown import parser
from tests.running import fuzzed

STOCK = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
STOCK.normalizeLink = STOCK.normalizeLinkText = lambda url: url

INLINE = ["one", "two", "é", " ", " ", " ", ".", "!", "*", "*", "**", "_", "__", "~~", "`", "``"]
INLINE += ["[", "]", "](u)", '](<u.v> "t")', "[r]", "[two][r]", "![i](u)", "<http://u.v>", "(", ")"]
INLINE += ["&amp;", "&#35;", "&", "\\*", "\\_", "\\`", "% ", "{", "}", ": "]
STARTS = ["", "", "", "", " ", "  ", "   ", "    ", "\t", "> ", ">", "- ", "- ", "* ", "+ ", "1. "]
STARTS += ["2) ", "# ", "### "]
WHOLE_LINES = ["", "", "", "", "---", "***", "___", "===", "```", "```py", "~~~", "[r]: /u", "-"]


def line(draw):
    start = "".join(draw.choices(STARTS, k=draw.choice([0, 1, 1, 1, 2, 3])))
    if draw.random() < 0.35:
        return start + draw.choice(WHOLE_LINES)
    words = "".join(draw.choices(INLINE, k=draw.randint(1, 8)))
    return start + words + draw.choice(["", "", "", " ", "  ", "\\"])


def outline(tokens, read_inline):
    """What decides the HTML, with neighbouring texts joined."""
    found = []
    for token in tokens:
        if token.type == "inline":
            found += outline(read_inline(token), read_inline)
        elif token.type in ("text", "text_special", "softbreak"):
            before = found.pop() if found and isinstance(found[-1], str) else ""
            text = before + ("\n" if token.type == "softbreak" else token.content)
            found += filter(
                None, [re.sub(r"\n[ \t]+", "\n", text)]
            )  # A browser ignores the indent.
        else:
            found.append((token.type, token.tag, dict(token.attrs), token.content, token.hidden))
    return found


def ours(text):
    context = FileContext("a.md")
    tokens = parser.blocks(text, 1, context, structure=True)
    return outline(tokens, lambda token: parser.inlines(token.content, context, False, True))


@pytest.mark.parametrize("seed", range(3))
def test_fuzzed_commonmark_reads_as_the_stock_parser_reads_it(seed):
    draw, types = random.Random(seed), set()
    for _ in range(fuzzed(700)):
        text = "".join(line(draw) + "\n" for _ in range(draw.randint(1, 8)))
        expected = outline(STOCK.parse(text), lambda token: token.children)
        assert ours(text) == expected, repr(text)
        types |= {each[0] for each in expected if isinstance(each, tuple)}
    assert types >= {"em_open", "link_open", "image", "fence", "code_block", "hardbreak", "hr"}
    assert types >= {"blockquote_open", "bullet_list_open", "ordered_list_open", "heading_open"}
