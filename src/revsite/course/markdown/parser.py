"""markdown-it with our rules in place, and with faster versions of its two loops.

The stock loops try every rule at every position. Here the first character picks the few that can
match. That relies on the library's internals, so its minor version is pinned, and a test compares
these tokens with the stock parser's.

`blocks("Q: *Why?*")` gives a marker and a paragraph, and `inlines("*Why?*")` the tokens inside.
"""

from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.parser_block import ParserBlock
from markdown_it.parser_inline import ParserInline

from revsite import limits
from revsite.course.file_context import FileContext
from revsite.course.markdown.parser_state import Blocks, Inlines
from revsite.course.markdown.rules.cloze_gaps import gap
from revsite.course.markdown.rules.containers import container, is_container
from revsite.course.markdown.rules.dialect_detection import (
    LINE_STARTS,
    definition_list,
    fence,
    note_block,
    note_inline,
    quote,
)
from revsite.course.markdown.rules.html_tags import tag, verbatim
from revsite.course.markdown.rules.links import link
from revsite.course.markdown.rules.maths import maths
from revsite.course.markdown.rules.paragraphs import paragraph
from revsite.course.markdown.rules.question_markers import is_marker, marker
from revsite.course.markdown.rules.remarks import remark
from revsite.course.markdown.rules.tables import is_table, table
from revsite.course.markdown.rules.val import val
from revsite.course.markdown.simple_inlines import TEXT, simple_inlines
from revsite.course.markdown.token_struct import Token
from revsite.course.markdown.unicode_spaces import with_ordinary_spaces
from revsite.patterns import regex

# For each first character: a test, and a rule that says whether it took the whole line.
_STRUCTURE = {":": (is_container, container), **dict.fromkeys("QqAaNnCc", (is_marker, marker))}
_BLOCKS: dict[str, tuple[Callable[[Blocks, int, int, bool], bool], ...]] = {
    **dict.fromkeys("`~", (fence,)),
    **dict.fromkeys("-*", (rules_block.hr, rules_block.list_block)),
    **dict.fromkeys("+0123456789", (rules_block.list_block,)),
    "_": (rules_block.hr,),
    ">": (quote,),
    "#": (rules_block.heading,),
}
_INLINES: dict[str, tuple[Callable[[Inlines, bool], bool], ...]] = {
    "$": (maths,),
    "\\": (maths, val, note_inline, rules_inline.escape),
    "\n": (rules_inline.newline,),
    "`": (rules_inline.backtick,),
    "~": (rules_inline.strikethrough.tokenize,),
    "<": (note_inline, tag, link),
    "%": (remark,),
    "&": (rules_inline.entity,),
    **dict.fromkeys("*_", (rules_inline.emphasis.tokenize,)),
    **dict.fromkeys("[!", (link, note_inline)),
    **dict.fromkeys("}:", (gap,)),
    "{": (gap, note_inline),
    **dict.fromkeys("=^@", (note_inline,)),
}
_REFERENCE = regex(r"\[(?!\^)(?>(?:[^\[\]\\]|\\.){1,999})\]:")


def ends_item(token: Token) -> bool:
    """Whether the block that starts with `token` ends an item: a heading, `---` or a problem."""
    if token.type == "fence":
        return token.info.lower().split()[:1] == ["problem"]
    return token.type == "heading_open" or (token.type == "hr" and token.markup[0] == "-")


def _is_structure(state: Blocks, line: int, first: str) -> bool:
    rule = _STRUCTURE.get(first)
    return bool(rule and state.structure and state.at_margin(line) and rule[0](state, line))


def _interrupts(state: Any, line: int, end: int, silent: bool = True) -> bool:
    first = state.src[state.begin(line)]
    if _is_structure(state, line, first):
        return True
    if first in LINE_STARTS and note_block(state, line, end, True):
        return True
    if first == ":" and state.ddIndent > state.sCount[line] >= 0:  # The next definition of a term.
        return True
    if any(rule(state, line, end, True) for rule in _BLOCKS.get(first, ())):
        return True
    return is_table(state, line, end)


def _interrupts_paragraph(state: Blocks, line: int, end: int) -> bool:
    parent, state.parentType = state.parentType, "paragraph"
    interrupts = _interrupts(state, line, end)
    state.parentType = parent
    return interrupts


class _BlockParser(ParserBlock):
    def __init__(self) -> None:
        super().__init__()
        # The stock rules for lists, quotes and references ask these where to stop.
        self.ruler.push("ours", _interrupts, {"alt": ["reference", "blockquote"]})
        self.ruler.at("hr", rules_block.hr, {"alt": ["list"]})
        self.ruler.enableOnly(["code", "hr", "ours"])

    def tokenize(self, state: Any, startLine: int, endLine: int) -> None:
        line, loose = startLine, False
        while line < endLine:
            state.line = line = state.skipEmptyLines(line)
            if line >= endLine or state.sCount[line] < state.blkIndent:
                break
            first = state.src[state.begin(line)]
            if first not in _STRUCTURE or not _is_structure(state, line, first):
                self._block(state, line, endLine, first)
            elif state.level:
                state.sCount[line] = 0  # So the lists around it end.
                break
            elif _STRUCTURE[first][1](state, line):
                state.line = line + 1
            else:
                self._block(state, line, endLine, state.src[state.begin(line)])
            state.tight = not loose
            line = state.line
            if line < endLine and state.isEmpty(line):
                loose = True
                state.line = line = line + 1
            elif line <= endLine and state.isEmpty(line - 1):
                loose = True

    def _block(self, state: Blocks, line: int, end: int, first: str) -> None:
        count = len(state.tokens)
        if state.level > 2 * limits.NESTING:
            state.context.too_deep(state.first_line + line)
            state.line = end
        elif state.sCount[line] - state.blkIndent > 3:
            rules_block.code(state, line, end, False)
        elif first in LINE_STARTS and note_block(state, line, end, False):
            pass
        elif (
            first in _BLOCKS
            and line != state.paragraph_at
            and any(rule(state, line, end, False) for rule in _BLOCKS[first])
        ):
            is_outermost = state.structure and not state.level and len(state.tokens) > count
            if is_outermost and ends_item(state.tokens[count]):
                state.last_marker = ""
        elif is_table(state, line, end):
            table(state, line, end, _interrupts)
        elif state.context.dialect.tool and definition_list(state, line, end):
            pass
        elif not (
            first == "["
            and line != state.paragraph_at
            and _REFERENCE.match(state.src, state.begin(line))
            and rules_block.reference(state, line, end, False)
        ):
            paragraph(state, line, end, _interrupts_paragraph)


def _skip(state: Any, silent: bool) -> bool:
    """Steps over one token, for the stock rule that looks for the end of a link's text."""
    if text := TEXT.match(state.src, state.pos, state.posMax):
        return bool(state.keep(text.end(), silent))
    return any(rule(state, silent) for rule in _INLINES.get(state.src[state.pos], ()))


class _InlineParser(ParserInline):
    def __init__(self) -> None:
        super().__init__()
        self.ruler.push("ours", _skip)
        self.ruler.enableOnly(["ours"])

    def tokenize(self, state: Any) -> None:
        source, end, pending = state.src, state.posMax, state.pending_text
        while state.pos < end:
            if text := TEXT.match(source, state.pos, end):
                pending.append(text[0])
                state.pos = text.end()
                if state.pos == end:
                    break
            for rule in _INLINES.get(source[state.pos], ()):
                if rule(state, False):
                    break
            else:
                state.keep(state.pos + 1, False)
        state.flush()

    def parse(self, src: str, md: MarkdownIt, env: Any, tokens: list[Token]) -> list[Token]:
        """Only the image rule calls this, for its description."""
        tokens += inlines(src.replace("![", "["), FileContext(""), cloze=False, displays=False)
        return tokens


class _Markdown(MarkdownIt):
    """Leaves addresses as they are written, for `link_targets` to check."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


_MARKDOWN = _Markdown("commonmark", {"maxNesting": 10})
_MARKDOWN.block = _BlockParser()
_MARKDOWN.inline = _InlineParser()


def blocks(source: str, first_line: int, context: FileContext, structure: bool) -> list[Token]:
    """Block tokens, whose inline content is not yet parsed."""
    state = Blocks(with_ordinary_spaces(source), _MARKDOWN, context, first_line, structure)
    _MARKDOWN.block.tokenize(state, 0, state.lineMax)
    return state.tokens


def inlines(
    source: str, context: FileContext, cloze: bool, displays: bool, line: int = 1
) -> list[Token]:
    if tokens := simple_inlines(source):
        return tokens
    state = Inlines(source, _MARKDOWN, context, cloze, displays)
    state.line = line
    _MARKDOWN.inline.tokenize(state)
    if state.delimiters or state.tokens_meta:
        rules_inline.link_pairs(state)
        if "~~" in source:
            rules_inline.strikethrough.postProcess(state)
        rules_inline.emphasis.postProcess(state)
    return state.tokens


def code_with_gaps(code: str, context: FileContext) -> list[Token]:
    state = Inlines(code, _MARKDOWN, context, cloze=True, displays=False)
    verbatim(state, len(code), silent=False, markup=False)
    return state.tokens
