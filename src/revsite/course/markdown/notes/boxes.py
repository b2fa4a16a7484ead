"""What every tool's call-outs, theorems, folds and figures become: revsite's own boxes."""

import re
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from revsite import limits
from revsite.course.file_context import FileContext
from revsite.course.html.balanced_fragments import plain
from revsite.course.markdown.notes import labels
from revsite.course.markdown.parser_state import Blocks
from revsite.course.markdown.to_html import Writer, phrase
from revsite.course.tex.definitions import learn
from revsite.i18n import _

_TONES = {
    **dict.fromkeys(["warning", "caution", "danger", "error", "failure", "bug", "trap"], "trap"),
    **dict.fromkeys(["tip", "hint", "important", "definition", "algorithm", "method"], "method"),
    **dict.fromkeys(["theorem", "lemma", "corollary", "proposition", "axiom"], "method"),
}
_ITEM = re.compile(r"(?m)^(?:[QqCc]:|```+ *problem\b|:::+ *given\b)")


class Box(Struct, frozen=True):
    """`title` is Markdown. `folded` is None for a box that does not fold at all."""

    kind: str
    title: str = ""
    label: str = ""
    numbered: bool = False
    folded: bool | None = None

    @property
    def tag(self) -> str:
        return "div" if self.folded is None else "details"


def open_box(box: Box, writer: Writer, line: int) -> None:
    builder, context = writer.builder, writer.context
    number = labels.next_number(box.kind, context) if box.numbered else ""
    title = plain(phrase(box.title, line, FileContext("")).html) if box.label else ""
    anchor = labels.labelled(box.label, context, number, box.kind, title)
    classes = f"callout {_TONES.get(box.kind, 'note')}" if box.folded is None else "reveal"
    is_open = " open" if box.folded is False else ""
    builder.open(box.tag, [f' class="{classes}"{anchor}{is_open}'], sealed=True)
    heading = "p" if box.folded is None else "summary"
    builder.open(heading, [' class="callout-title"'] if box.folded is None else [], sealed=True)
    words = labels.caption(box.kind, number) if box.kind else _("Show")
    if not box.title:
        builder.write(words)
    elif (box.kind in labels.THEOREMS and not box.title.lower().startswith(box.kind)) or number:
        builder.write(f"{words}: ")
    writer.inline(box.title, line)
    builder.close(heading, sealed=True)


def add_box(
    state: Blocks, line: int, box: Box | None, start: int, end: int, indent: int = 0
) -> None:
    """Reads the lines from `start` to `end` as the body of `box`, or with no box round them."""
    if state.structure and not (state.level or indent) and _holds_items(state, start, end):
        _add_container(state, line, box, start, end)
    elif box:
        state.add_note(line, partial(open_box, box), box.tag, 1)
        read_lines(state, start, end, indent)
        state.push("note_close", box.tag, -1)
    else:
        read_lines(state, start, end, indent)


def _holds_items(state: Blocks, start: int, end: int) -> bool:
    return start < end and bool(_ITEM.search(state.src, state.bMarks[start], state.eMarks[end - 1]))


def _add_container(state: Blocks, line: int, box: Box | None, start: int, end: int) -> None:
    """Items stand only in revsite's own containers, so the box becomes the nearest of those."""
    opening = state.add("container_open", line)
    opening.info = "note" if not box else "reveal" if box.folded else _TONES.get(box.kind, "note")
    opening.content = (
        "" if not box else box.title or labels.word_for(box.kind) * (box.kind != "note")
    )
    state.last_marker = ""
    if box and box.label:
        state.add_note(line, lambda writer, _: labels.add_anchor(writer, box.label, kind=box.kind))
    read_lines(state, start, end, structure=True)
    state.add("container_close", end - 1)
    state.last_marker = ""


def read_lines(
    state: Blocks, start: int, end: int, indent: int = 0, structure: bool = False
) -> None:
    notes = state.context.notes
    if notes.depth >= limits.NESTING:
        state.context.too_deep(state.first_line + start - 1)
        return
    before = state.lineMax, state.blkIndent, state.structure, state.parentType
    state.lineMax, state.structure, state.parentType = end, structure, "root"
    state.blkIndent += indent
    notes.depth += 1
    while start < end:
        state.sCount[start] = max(state.sCount[start], state.blkIndent)
        state.md.block.tokenize(state, start, end)
        start = state.line
    notes.depth -= 1
    state.lineMax, state.blkIndent, state.structure, state.parentType = before


def lines_between(state: Blocks, start: int, end: int) -> str:
    return state.getLines(start, end, state.blkIndent, True) if start < end else ""


def hide(text: str, context: FileContext) -> None:
    """Leaves `text` out. Hidden blocks are where authors put macros, so those are learnt."""
    learn(re.sub(r"(?m)(?<!\\)%.*", "", text), context.macros)


def add_figure(
    state: Blocks,
    line: int,
    kind: str,
    label: str,
    body: Callable[[], object],
    text: Callable[[], object],
) -> None:
    """`body` and `text` add the tokens of the figure or table, and of its caption."""
    figure = Figure(kind, label)
    state.add_note(line, figure.open, "figure", 1)
    body()
    state.add_note(line, figure.open_caption, "figcaption", 1)
    text()
    state.push("note_close", "figcaption", -1)
    state.push("note_close", "figure", -1)


class Figure:
    """Only one with a label is numbered."""

    def __init__(self, kind: str, label: str) -> None:
        self._kind, self._label, self._number = kind, label, ""

    def open(self, writer: Writer, line: int) -> bool:
        self._number = labels.next_number(self._kind, writer.context) if self._label else ""
        anchor = labels.labelled(self._label, writer.context, self._number, self._kind)
        return writer.builder.open("figure", [f' class="captioned"{anchor}'], sealed=True)

    def open_caption(self, writer: Writer, line: int) -> None:
        builder = writer.builder
        builder.open("figcaption", sealed=True)
        if self._number:
            builder.open("span", [' class="caption-number"'])
            builder.write(labels.caption(self._kind, self._number))
            builder.close("span")
            builder.write(" ")

    def close_with(self, caption: str, writer: Writer, line: int) -> None:
        self.open_caption(writer, line)
        writer.inline(caption, line)
        writer.builder.close("figure", sealed=True)
