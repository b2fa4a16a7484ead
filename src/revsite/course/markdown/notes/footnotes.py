"""`[^name]` with its `[^name]: text`, and `^[a note in place]`. They end the page."""

import re
from html import escape

from mdit_py_plugins.footnote.index import footnote_def

from revsite.course.file_context import FileContext
from revsite.course.markdown import parser
from revsite.course.markdown.parser_state import Blocks, Inlines
from revsite.course.markdown.to_html import Writer
from revsite.course.model import Link, Prose
from revsite.i18n import _

DEFINITION = re.compile(r"\[\^([^\s\[\]]{1,100})\]:")
_CITATION = re.compile(r"\[\^([^\s\[\]]{1,100})\]")
# As against a power, such as x^[n + 1].
_WORDS = re.compile(r"[^\W\d_]{3}.{0,200}\s|\s[^\W\d_]{3}|[^\x00-\u2e7f]{2}", re.S)


def definition(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    first = len(state.tokens)
    footnote_def(state, line, end, False)
    tokens = state.tokens[first + 1 : -1]
    del state.tokens[first:]
    state.context.notes.footnotes.setdefault(found[1].lower(), (state.first_line, line, tokens))
    return max(state.line, line + 1)


def citation(state: Inlines, silent: bool) -> bool:
    found = _CITATION.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if found[1].lower() not in state.context.notes.footnotes:
        if state.context.dialect.tool and not silent:  # Elsewhere, it may be a pattern: [^a-z].
            line = state.line + state.src.count("\n", 0, state.pos)
            fix = f'Add a line that starts with "{found[0]}:".'
            state.context.warn(line, "this footnote has no text, so its mark shows as typed", fix)
        return False
    return state.take_note(
        found.end(), silent, lambda writer, at: _cite(found[1].lower(), writer, at)
    )


def in_place(state: Inlines, silent: bool) -> bool:
    closer = state.bracket_end(state.pos + 1)
    text = state.src[state.pos + 2 : closer] if closer else ""
    if not _WORDS.search(text):
        return False
    return state.take_note(closer + 1, silent, lambda writer, at: add_footnote(text, writer, at))


def add_footnote(text: str, writer: Writer, line: int) -> None:
    footnotes = writer.context.notes.footnotes
    name = f" {len(footnotes)}"
    footnotes[name] = line, 0, parser.blocks(text, line, writer.context, structure=False)
    _cite(name, writer, line)


def _cite(name: str, writer: Writer, line: int) -> None:
    cited, builder = writer.context.notes.cited, writer.builder
    is_first = name not in cited
    number = cited.setdefault(name, len(cited) + 1)
    anchor = _id(f"fnref:{number}", writer.context) if is_first else ""
    builder.open("sup", [f' class="footnote-number"{anchor}'])
    _link(writer, f"fn:{number}", line, str(number))
    builder.close("sup")


def _id(name: str, context: FileContext) -> str:
    return f' id="{context.anchor(name)}"'


def _link(writer: Writer, anchor: str, line: int, text: str, label: str = "") -> None:
    writer.context.links.append(link := Link("", anchor, line))
    writer.builder.open("a", [' href="', link, f'" aria-label="{label}"' if label else '"'])
    writer.builder.write(text)
    writer.builder.close("a")


def footnote_list(context: FileContext) -> list[Prose]:
    notes, writer = context.notes, Writer(1, context, cloze=False)
    writer.builder.open("ol", [' class="footnotes"'], sealed=True)
    listed = 0
    while names := list(notes.cited)[listed:]:  # One footnote may cite another.
        for name in names:
            listed += 1
            writer.first_line, line, tokens = notes.footnotes[name]
            writer.builder.open("li", [_id(f"fn:{listed}", context)], sealed=True)
            writer.blocks(tokens)
            back = escape(_("Back to the text"))
            _link(writer, f"fnref:{listed}", writer.first_line + line, "↩\ufe0e", back)
            writer.builder.close("li", sealed=True)
    for name, (first_line, line, _tokens) in notes.footnotes.items():
        if name not in notes.cited:
            message = "nothing cites this footnote, so it is not shown"
            context.warn(first_line + line, message, f"Write [^{name}] where it belongs.")
    return [Prose(writer.finish().html)] if listed else []
