"""Writes notes as items, and shares the items out among pages.

A card that asks "2 + 2?" and answers "4", with the id `sum`, is written as:

    Q: 2 + 2? {#sum}
    A: 4
"""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from revsite import limits
from revsite.importers.file_names import slug, yaml_fields
from revsite.importers.markdown_writer.blocks import indented, quoted, write_blocks, write_text
from revsite.importers.notes import Note
from revsite.importers.rich_text.model import printable, words
from revsite.message_formatting import squeezed

_NOT_PROSE = re.compile(r"```+[\w+-]*\n|\$\$|\| |\* |>|\d+\. ")
_PAGE_ITEMS = 500
_PAGE_BYTES = limits.PAGE_BYTES // 10


class MarkdownItem(Struct, frozen=True):
    note: Note
    id: str
    markdown: str


def to_markdown(note: Note, id: str) -> MarkdownItem:
    if note.type == "prose":
        return MarkdownItem(note, "", f"---\n\n{note.markdown or write_text(note.question)}")
    marker = "C:" if note.type == "cloze" else "Q:"
    lines = [_with_marker(marker, list(write_blocks(note.question)), _attributes(note, id))]
    for choice in note.choices:
        feedback = quoted(write_text(choice.feedback)) if words(choice.feedback) else ""
        text = write_text(choice.text)
        gap = "\n\n" if _NOT_PROSE.match(text) else " "
        option = f"[{'x' if choice.correct else ' '}]{gap}{text}\n{feedback}"
        lines.append(indented("- ", option.rstrip()))
    if note.number:
        lines.append(f"N: {note.number}")
    if answer := list(write_blocks(note.answer)):
        lines.append(_with_marker("A:", answer))
    return MarkdownItem(note, id, ("\n\n" if "\n\n" in lines[0] else "\n").join(lines))


def page_text(title: str, items: Iterable[MarkdownItem]) -> str:
    texts, follows_item = [], False
    for item in items:  # A --- ends an item, but after prose it would show as a rule.
        texts.append(item.markdown if follows_item else item.markdown.removeprefix("---\n\n"))
        follows_item = item.note.type != "prose"
    body = "\n\n".join(texts)
    return f"---\n{yaml_fields(title=title)}---\n\n{body}\n"


def batches(items: list[MarkdownItem]) -> Iterator[list[MarkdownItem]]:
    """Runs of items that each make a page of a comfortable size."""
    batch: list[MarkdownItem] = []
    size = 0
    for item in items:
        length = len(item.markdown.encode())
        if batch and (len(batch) == _PAGE_ITEMS or size + length > _PAGE_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += length
    if batch:
        yield batch


def split_into_pages(items: list[MarkdownItem], title: str) -> tuple[str, dict[str, str]]:
    """The title of the whole, and its pages: "" if there is one, or else by name in a folder."""
    topics: dict[tuple[str, ...], list[MarkdownItem]] = {}
    for item in items:
        topics.setdefault(item.note.topic, []).append(item)
    shared = 0
    while all(len(topic) > shared for topic in topics) and len({t[shared] for t in topics}) == 1:
        shared += 1
    title = _title(next(iter(topics))[:shared]) or title
    pages = []
    for topic, members in topics.items():
        name, parts = _title(topic[shared:]) or title, list(batches(members))
        for number, part in enumerate(parts, 1):
            pages.append((f"{name}, part {number}" if len(parts) > 1 else name, part))
    if len(pages) == 1:
        return title, {"": page_text(*pages[0])}
    opening = pages.pop(0)[1] if pages[0][0] == title else []
    files = {"index.md": page_text(title, opening).rstrip() + "\n"}
    stems = {"index"}
    for number, (name, part) in enumerate(pages, 1):
        stem = slug(name, "topic")
        stem = f"{stem}_{number}" if stem in stems else stem
        stems.add(stem)
        files[f"{number:0{max(2, len(str(len(pages))))}}-{stem}.md"] = page_text(name, part)
    return title, files


def _title(topic: tuple[str, ...]) -> str:
    return squeezed(printable(": ".join(topic)))[:200].strip()


def _with_marker(marker: str, blocks: list[str], attributes: str = "") -> str:
    """As in `Q: First paragraph {#id}`. A block that is not a paragraph starts on a new line."""
    if blocks and not _NOT_PROSE.match(blocks[0]):
        return "\n\n".join([f"{marker} {blocks[0]} {attributes}".rstrip(), *blocks[1:]])
    return f"{marker} {attributes}".rstrip() + "\n" * (1 + bool(attributes)) + "\n\n".join(blocks)


def _attributes(note: Note, id: str) -> str:
    attributes = [f"#{id}"]
    tags = (re.sub(r"""[\s"“”{},\\$`<>]+""", " ", printable(tag)).strip() for tag in note.tags)
    if listed := ",".join(dict.fromkeys(filter(None, tags))):
        attributes.append(f'tags="{listed}"')
    return f"{{{' '.join(attributes)}}}"
