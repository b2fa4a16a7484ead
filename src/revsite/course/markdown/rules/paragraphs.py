"""Paragraphs and underlined headings.

Unlike markdown-it's own rule, this one lets no line inside a formula or comment start a block.
"""

from bisect import bisect_left
from collections.abc import Callable

from revsite.course.markdown.closing_delimiters import Span
from revsite.course.markdown.parser_state import Blocks
from revsite.patterns import regex

_KINDS = {
    "": ("paragraph_open", "paragraph_close", "p"),
    "=": ("heading_open", "heading_close", "h1"),
    "-": ("heading_open", "heading_close", "h2"),
}
_UNDERLINE = regex(r"(?:=+|-+)[ \t]*+(?:\n|\Z)")
_TEX_OPENER = regex(r"\\(?:[\[(]|begin)")
_HTML_OPENER = regex(r"<(?:!--|[pP][rR][eE])")
_BLANK_LINE = regex(r"\n[ \t>]*+\n")
_NEW_PART = regex(r"\n[ \t]*+\n(?:[QqCc]:|#{1,6} |```|:::|---)|\n[Qq]: .*\n[Aa]: ")
_MARKER_LINE = regex(r"\n {0,3}[QqAa]:|\n[-*+] \[[ xX]\]")


def paragraph(
    state: Blocks, start: int, end: int, interrupts: Callable[[Blocks, int, int], bool]
) -> None:
    source, limit = state.src, state.lineMax
    scanned = state.begin(start)
    line, underline = start + 1, ""
    while line < limit:
        begin = state.bMarks[line] + state.tShift[line]
        if begin < state.eMarks[line]:
            indent = state.sCount[line] - state.blkIndent
            if indent > 3 or state.sCount[line] < 0:
                line += 1
                continue
            # In an item, "---" ends the item even straight under its text.
            if indent >= 0 and not state.last_marker and _UNDERLINE.match(source, begin):
                underline = source[begin]
            elif not interrupts(state, line, limit):
                line += 1
                continue
        span = _continuing_span(state, scanned, line)
        if not span:
            break
        scanned, underline = span.end, ""
        line = bisect_left(state.eMarks, span.end, line) + 1

    if line == start + 1:
        content = state.text(start).strip(" \t")
    else:
        content = state.getLines(start, line, state.blkIndent, False).strip(" \t\n")
    closers = ("$$", "\\]", "-->", "%%") if state.spans.remarks else ("$$", "\\]", "-->")
    if underline and content.endswith(closers):
        underline = ""
    state.add_text(*_KINDS[underline], start, content)
    state.line = line + bool(underline)


def _continuing_span(state: Blocks, scanned: int, line: int) -> Span | None:
    """The formula or comment that opens before `line` and carries the paragraph past it."""
    stop = state.eMarks[line - 1]
    text = state.src[scanned:stop]
    dollars = text.count("$") % 2 or "$$" in text
    tex, html = "\\" in text and _TEX_OPENER.search(text), "<" in text and _HTML_OPENER.search(text)
    if not (dollars or tex or html or "%%" in text):
        return None
    for span in state.spans.between(scanned, stop, state.eMarks[state.lineMax - 1]):
        if span.end > stop:
            return span if _is_real_pair(state, span, line) else None
    return None


def _is_real_pair(state: Blocks, span: Span, line: int) -> bool:
    """Whether the delimiters are a pair, rather than one left open and one from further down."""
    source, spans = state.src, state.spans
    opening_line = bisect_left(state.eMarks, span.start, 0, line)
    starts_line = span.start == state.begin(opening_line)
    doubtful = spans.remarks and spans.remarks.is_between_words(span.start) and not starts_line
    if doubtful and _BLANK_LINE.search(source, span.start, span.end):
        return False
    if span.opener[0] in "<%":
        return starts_line or not _MARKER_LINE.search(source, span.start, span.end)
    if _BLANK_LINE.search(source, span.start, span.end):
        display = span.opener[-1] in "[}" or span.opener == "$$"
        is_last = spans.ends_line(span.end) or source.startswith((" {#", "{#", " ("), span.end)
        closed = is_last and not _NEW_PART.search(source, span.start, span.end)
        return display and starts_line and closed
    if starts_line and span.opener != "$":
        return not _NEW_PART.search(source, span.start, span.end)
    if state.sCount[line] < state.blkIndent:
        return False
    if span.opener == "$" and (span.end > state.eMarks[line] or source[span.start + 1].isspace()):
        return False
    if span.opener[0] == "$" and not spans.ends_line(span.start + len(span.opener)):
        return not _MARKER_LINE.search(source, span.start, span.end)
    return True
