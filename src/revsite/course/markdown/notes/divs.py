"""Blocks between `:::` lines: Quarto's divs, and MyST's directives written that way."""

import re

from revsite.course.markdown.notes import attributes, directives, labels
from revsite.course.markdown.notes.boxes import (
    Box,
    add_box,
    add_figure,
    hide,
    lines_between,
    read_lines,
)
from revsite.course.markdown.parser_state import Blocks

DIV = re.compile(r":{3,}+[ \t]*+(?:(\{.*\})|([^\W\d][\w-]*+))(.*)")
_OWN = re.compile(
    r"(?i):{3,}+[ \t]*+(?:\{\.?(?:given|method|trap|reveal)\}|\{\.note\}"
    r"|\.?(?:given|method|trap|note|reveal)\b)"
)
_FENCE = re.compile(r"(`{3,}+)[^`]*+\Z|(~{3,}+)")
_HEADING = re.compile(r"#{1,6} ++(.*)")


def is_div(state: Blocks, line: int) -> bool:
    """Whether the line opens one, and not a container of revsite's own or a misspelling of one."""
    text = state.text(line)
    if not (found := DIV.match(text)):
        return False
    if _OWN.match(text):
        return not state.structure and state.context.notes.depth > 0
    kind = labels.kind_of(found[2] or "")
    is_known = labels.is_box(kind) or kind in ("hidden", "notes", "content-hidden")
    return bool(found[1]) or is_known or state.context.dialect.tool == "quarto"


def div(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    closer = _closer(state, line, end)
    if closer == end:
        fix = 'End it with ":::" on a line of its own.'
        state.context.fault(state.first_line + line, 'this ":::" is never closed', fix)
    head = found.string.lstrip(": \t")
    if directive := directives.HEAD.match(head):
        return directives.read(state, line, closer, end, directive)
    written = attributes.parse(found[1] or f".{found[2]}")
    if attributes.is_hidden(written, state.first_line + line, state.context):
        text = lines_between(state, line + 1, closer)
        state.add_note(line, lambda writer, _: hide(text, writer.context))
    else:
        _add(state, line, closer, written, found[3].strip(" \t:"))
    return min(closer + 1, end)


def _closer(state: Blocks, line: int, end: int) -> int:
    depth, fence = 1, ""
    for each in range(line + 1, end):
        text = state.text(each).rstrip()
        if fence:
            fence = "" if text.startswith(fence) and not text.strip(fence[0]) else fence
        elif opened := _FENCE.match(text):
            fence = opened[1] or opened[2]
        elif text.startswith(":::"):
            depth += 1 if text.strip(":") else -1
            if not depth:
                return each
    return end


def _add(state: Blocks, line: int, closer: int, written: attributes.Attributes, title: str) -> None:
    start = min(state.skipEmptyLines(line + 1), closer)
    numbered = labels.SHORT_NAMES.get(written.id.partition("-")[0], "") * ("-" in written.id)
    if numbered in labels.FLOATS:
        last = _last_paragraph(state, start, closer)
        add_figure(
            state, line, numbered, written.id,
            lambda: read_lines(state, start, last), lambda: read_lines(state, last, closer),
        )  # fmt: skip
        return
    kinds = [numbered, *map(labels.kind_of, written.classes)]
    kind = next(filter(labels.is_box, kinds), "note" if "callout" in kinds else "")
    kind = kind or next((each for each in kinds if each in ("method", "trap", "reveal")), "")
    if not kind:
        if written.id:
            state.add_note(line, lambda writer, _: labels.add_anchor(writer, written.id))
        add_box(state, line, None, start, closer)
        return
    title = written.values.get("title") or written.values.get("name") or title
    if not title and start < closer and (heading := _HEADING.match(state.text(start))):
        title, start = attributes.split_heading(heading[1].strip())[0], start + 1
    folded = {"true": True, "false": False}.get(written.values.get("collapse", ""))
    box = Box(kind, title, written.id, bool(numbered), True if kind == "reveal" else folded)
    add_box(state, line, box, start, closer)


def _last_paragraph(state: Blocks, start: int, end: int) -> int:
    """Where the caption starts: the last paragraph, if there is one after the figure itself."""
    last = end
    while last > start and state.isEmpty(last - 1):
        last -= 1
    while last > start and not state.isEmpty(last - 1):
        if state.text(last - 1).startswith(("```", ":::", "![", "|")):
            return last if state.text(last - 1).startswith(("```", ":::")) else end
        last -= 1
    return last if last > start else end
