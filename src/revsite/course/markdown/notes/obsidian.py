"""Obsidian's `[[page#heading|text]]`, `![[image.png|300]]`, `==marks==` and `^block-ids`."""

import re
from functools import partial
from html import escape

from revsite.course.markdown.notes.labels import add_anchor
from revsite.course.markdown.parser_state import Inlines
from revsite.course.markdown.to_html import Writer
from revsite.course.model import Link
from revsite.message_formatting import quoted

_WIKI_LINK = re.compile(
    r"(?<![A-Za-z0-9_\]])(!?)\[\[(?P<page>[^\[\]|#\n]{0,300}?)(?:#(?P<heading>[^\[\]|\n]{0,300}?))?"
    r"(?:\\?\|(?P<text>[^\[\]\n]{0,500}))?\]\](?!\])"
)
# A list of lists, a matrix or a shell's test.
_NOT_A_NAME = re.compile(
    r"""\A[-+\d.,;\s]*+\Z|\A\s*+["'$:-]|[$=<>{}\\]|\A\s*+(?>(?:-?[\w.]{1,2}\s*+[,;]\s*+)+)-?[\w.]{1,2}\s*\Z"""
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d{8,14}")
_IMAGE = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|avif|svg|bmp)\Z")
_SIZE = re.compile(r"(?:(.*)\|)?\s*+(\d{1,4})(?:x\d{1,4})?\s*+")
_MARK_OPENS = re.compile(r"(?<![A-Za-z0-9=)\]'\"])==(?=[^\s=>])")
_MARK_CLOSES = re.compile(r"(?<![\s=<\\])==(?![A-Za-z0-9=])")
_BLOCK_ID = re.compile(r"(?<!\S)\^([A-Za-z0-9-]{1,100})[ \t]*+\Z")


def wiki_link(state: Inlines, silent: bool) -> bool:
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    page = found["page"].strip()
    is_name = not _NOT_A_NAME.search(page) or _DATE.fullmatch(page)
    if not (is_name if page else found["heading"]):
        return False
    if found[1] and _IMAGE.search(page):
        return state.take_note(
            found.end(), silent, partial(_write_image, page, found["text"] or "")
        )
    state.take_note(found.end(), silent, partial(_open_link, found))
    if not silent:
        if (found["text"] or "").strip():
            state.read_within(found.end("text") - len(found["text"].lstrip()), found.end("text"))
        else:
            state.pending_text.append(" > ".join(filter(None, [page, *_headings(found)])))
        state.take_note(found.end(), silent, partial(_close_link, found))
    return True


def _headings(found: re.Match[str]) -> list[str]:
    return [each.strip() for each in (found["heading"] or "").split("#")]


def _link(found: re.Match[str], writer: Writer, line: int, brackets: str = "") -> Link:
    """Outside a vault, what names no page may never have been a link, so it keeps its brackets."""
    words = ("", brackets) if brackets else None
    link = Link(found["page"].strip(), _headings(found)[-1], line, by="name", words=words)
    writer.context.links.append(link)
    return link


def _open_link(found: re.Match[str], writer: Writer, line: int) -> None:
    if found[1]:
        message = f"only images are embedded, so {quoted(found[0])} shows as a link"
        writer.context.warn(line, message, "Copy its text here, or remove the ! to keep the link.")
    if writer.context.dialect.tool != "obsidian":
        before = (
            found.string[found.start() : found.start("text")] if found["text"] else f"{found[1]}[["
        )
        writer.builder.add(_link(found, writer, line, before))
    writer.builder.open("a", [' href="', _link(found, writer, line), '"'])


def _close_link(found: re.Match[str], writer: Writer, line: int) -> None:
    writer.builder.close("a")
    if writer.context.dialect.tool != "obsidian":
        writer.builder.add(_link(found, writer, line, "]]"))


def _write_image(name: str, text: str, writer: Writer, line: int) -> None:
    size = _SIZE.fullmatch(text)
    alt, width = (size[1] or "", f' width="{size[2]}"') if size else (text, "")
    writer.context.links.append(link := Link(name, "", line, image=True, by="name"))
    writer.builder.open("img", [' src="', link, f'" alt="{escape(alt.strip())}"{width}'])


def mark(state: Inlines, silent: bool) -> bool:
    """Neither `x==1 or y==2` nor `a == b` has one."""
    start = state.pos + 2
    if silent or not _MARK_OPENS.match(state.src, state.pos, state.posMax) or state.gives_up:
        return False
    position = start
    while closer := _MARK_CLOSES.search(state.src, position + 1, state.posMax):
        spans = state.spans.between(position, closer.start(), state.posMax)
        position = max((span.end for span in spans), default=0)
        if position <= closer.start():
            state.read_within(start, closer.start(), "mark")
            state.pos = closer.end()
            return True
        position -= 1
    state.misses += 1
    return False


def block_id(state: Inlines, silent: bool) -> bool:
    """Outside a vault, only the six random characters that Obsidian itself writes."""
    found = _BLOCK_ID.match(state.src, state.pos)
    if not found or found.end() > state.posMax:
        return False
    if state.context.dialect.tool != "obsidian" and not re.fullmatch(
        r"(?=.*\d)(?=.*[a-z])\w{6}", found[1]
    ):
        return False
    return state.take_note(found.end(), silent, lambda writer, _: add_anchor(writer, found[1]))
