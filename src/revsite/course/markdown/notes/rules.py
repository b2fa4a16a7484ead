"""Which rule reads which line or mark, and the rules too small for a file of their own."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin

from revsite.course.markdown.notes import (
    call_outs,
    code_cells,
    directives,
    divs,
    footnotes,
    includes,
    labels,
    latex,
    obsidian,
    references,
)
from revsite.course.markdown.notes.attributes import split_heading
from revsite.course.markdown.notes.boxes import add_figure, hide, lines_between
from revsite.course.markdown.parser_state import Blocks, Inlines

# A rule is given its line, the line at which to stop and its pattern's match. It gives the next.
_Rule = Callable[[Blocks, int, int, re.Match[str]], int]

_TARGET = re.compile(r"\(([\w:.][\w:./ +-]{0,100})\)=\s*\Z")
_CELL_BREAK = re.compile(r"\+\+\+\s*+(\{.*)?\Z")
_TABLE_CAPTION = re.compile(r"(?:Table)?: ++(.*)")
_UNSEEN_HTML = re.compile(
    r"(?i)<(?:(div|span|p|details|section)\b(?>(?:\s++[\w-]++(?:=(?:\"[^\"]*+\"|'[^']*+'))?){0,30}?"
    r"""\s++(?:hidden(?![\w-])|style=["'][^"']{0,300}?display: *none))|(script|style|iframe)\b)"""
)


def _target(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    """MyST's `(name)=` labels the heading below it, or else its own place."""
    below = state.skipEmptyLines(line + 1)
    while below < end and state.text(below).startswith("```{index}"):
        closers = (n for n in range(below + 1, min(below + 9, end)) if state.text(n) == "```")
        below = state.skipEmptyLines(next(closers, end - 1) + 1)
    if below < end and re.match(r"#{1,6} ", state.text(below)) and not state.level:
        state.context.notes.heading_labels[state.first_line + below] = found[1]
    else:
        state.add_note(line, lambda writer, _: labels.add_anchor(writer, found[1]))
    return line + 1


def _cell_break(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    """`+++` starts a notebook's Markdown cell, and its tags may remove that cell."""
    if not re.search(r"remove[-_](?:cell|input)", found[0]):
        return line + 1
    ends = (n for n in range(line + 1, end) if re.match(r"\+\+\+|`{3,}\{code-cell", state.text(n)))
    return _hidden(state, line, next(ends, end))


def _hidden(state: Blocks, line: int, after: int) -> int:
    text = lines_between(state, line, after)
    state.add_note(line, lambda writer, _: hide(text, writer.context))
    return after


def _element_end(name: str, text: str, start: int, limit: int) -> int | None:
    depth = 0
    for tag in re.compile(rf"(?i)<(/?){name}\b[^<>]*+>").finditer(text, start, limit):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return None


def _unseen_html(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    """An element that a browser would not show, from the start of a line to the end of one."""
    name, limit = found[1] or found[2], state.eMarks[end - 1]
    stop = _element_end(name, state.src, state.begin(line), limit)
    if stop is None:
        fix = f"End it with </{name}>, or put it in backticks if it is text."
        state.context.fault(state.first_line + line, f"this <{name}> is never closed", fix)
    elif found[2]:
        message = f"<{name.lower()}> is not supported, so it is left out"
        fix = "Put styles in _theme.css. Replace anything else with a link or an image."
        state.context.warn_once(state.first_line + line, message, fix)
    last = next(n for n in range(line, end) if state.eMarks[n] >= (stop or limit))
    after = _hidden(state, line, last + 1)
    if stop and state.src[stop : state.eMarks[last]].strip():
        state.resume(last, state.skipSpaces(stop))
        return last
    return after


def _unseen_span(state: Inlines, silent: bool) -> bool:
    found = _UNSEEN_HTML.match(state.src, state.pos, state.posMax)
    if not found or not found[1]:
        return False
    stop = _element_end(found[1], state.src, state.pos, state.posMax)
    return state.take("comment", stop or state.posMax, silent)


def _table_caption(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    first = next(
        at for at in reversed(range(len(state.tokens))) if state.tokens[at].type == "table_open"
    )
    table = state.tokens[first:]
    del state.tokens[first:]
    text, written = split_heading(found[1].strip())
    add_figure(
        state, line, "table", written.id,
        lambda: state.tokens.extend(table),
        lambda: state.add_text("paragraph_open", "paragraph_close", "p", line, text),
    )  # fmt: skip
    return line + 1


def _skip(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    return line + 1


_ANYWHERE: list[tuple[re.Pattern[str], _Rule]] = [
    (call_outs.TAB, call_outs.tab),
    (footnotes.DEFINITION, footnotes.definition),
    (includes.LINE, includes.include),
    (latex.SECTION, latex.section),
    (latex.DOCUMENT, latex.document),
]
_BY_TOOL: dict[str, list[tuple[re.Pattern[str], _Rule]]] = {
    "myst": [(re.compile("%(?!%)"), _skip), (_CELL_BREAK, _cell_break)],
    "mkdocs": [
        (call_outs.SLASHES, call_outs.slashes),
        (re.compile(r"\[TOC\]\s*\Z|\{:.*\}\s*\Z"), _skip),
    ],
}


def block_rule(state: Blocks, line: int) -> tuple[_Rule, re.Match[str]] | None:
    text, tool = state.text(line), state.context.dialect.tool
    last = state.tokens[-1].type if state.tokens else ""
    rules = [*_ANYWHERE, *_BY_TOOL.get(tool, ())]
    if text[0] == ":" and divs.is_div(state, line):
        rules.append((divs.DIV, divs.div))
    elif last == "table_close" and (tool == "quarto" or "{#tbl" in text):
        rules.append((_TABLE_CAPTION, _table_caption))
    elif last == "blockquote_open" and state.line == line and not _may_be_feedback(state):
        rules.append((call_outs.QUOTED, call_outs.quoted))
    elif text[0] in "!?" and _is_admonition(state, line):
        rules.append((call_outs.ADMONITION, call_outs.admonition))
    elif text[0] == "(" and (
        tool == "myst" or state.text(min(line + 1, state.lineMax)).startswith("#")
    ):
        rules.append((_TARGET, _target))
    elif (unseen := _UNSEEN_HTML.match(text)) and (unseen[1] or tool):
        rules.append((_UNSEEN_HTML, _unseen_html))
    return next(((rule, found) for pattern, rule in rules if (found := pattern.match(text))), None)


def _may_be_feedback(state: Blocks) -> bool:
    """A quote under an option is its feedback, whatever it starts with."""
    after_list = len(state.tokens) > 1 and state.tokens[-2].type.endswith("list_close")
    return state.last_marker == "Q" and (state.level > 1 or after_list)


def _is_admonition(state: Blocks, line: int) -> bool:
    """As against "??? what now": it has a known kind, a quoted title or an indented body."""
    found, below = call_outs.ADMONITION.match(state.text(line)), state.skipEmptyLines(line + 1)
    if not found or not (found[2] or found[4]):
        return False
    has_body = below < state.lineMax and state.sCount[below] >= state.sCount[line] + 2
    is_bare_kind = labels.is_box(labels.kind_of(found[2] or "")) and not (found[3] or found[5])
    return has_body or is_bare_kind or found[4] is not None


def fence(state: Blocks, line: int, end: int) -> None:
    """Reads again the fence that has just been read as a listing."""
    token, after = state.tokens.pop(), state.line
    head = directives.HEAD.match(token.info)
    if head and directives.is_known(head[1]):
        closer = min(line + 1 + token.content.count("\n"), after)
        state.line = directives.read(state, line, closer, end, head)
    elif head and head[1] == "bibliography":
        references.warn_of_citations(state.first_line + line, state.context)
    else:
        code_cells.read_fence(
            state, line, f"{{{head[1]}}}" if head and head[2] else token.info, token.content
        )


@cache
def definition_list() -> Callable[[Blocks, int, int, bool], bool]:
    md = MarkdownIt("zero").use(deflist_plugin)
    return md.block.ruler.getRules("")[0]


_INLINES: dict[str, tuple[Callable[[Inlines, bool], bool], ...]] = {
    "[": (footnotes.citation, obsidian.wiki_link, references.at_sign, references.span),
    "!": (obsidian.wiki_link,),
    "=": (obsidian.mark,),
    "^": (footnotes.in_place, obsidian.block_id),
    "{": (references.role, references.shortcode),
    "@": (references.at_sign,),
    "\\": (latex.command,),
    "<": (_unseen_span,),
}


def inline(state: Inlines, silent: bool) -> bool:
    return any(rule(state, silent) for rule in _INLINES[state.src[state.pos]])
