"""Ids that stay the same from one import to the next, and clash with none in the course."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from revsite.course.model import Item, Problem, walk
from revsite.course.reader import read_page
from revsite.digests import digest
from revsite.importers.markdown_writer.pages import MarkdownItem, batches, page_text, to_markdown
from revsite.importers.notes import Note, Remark, skip
from revsite.importers.rich_text.model import text_for_id, words

_BETWEEN = re.compile(rb"\n\n(?=[QC]: )|\n---\n\n")
_ID = re.compile(rb"q[0-9a-f]{12}")


def assign_ids(notes: Iterable[Note]) -> tuple[list[MarkdownItem], list[Remark]]:
    """Hashes the source's own id, or else the question, or the whole item if that is taken."""
    items, remarks = [], []
    ids: set[str] = set()
    lines: dict[str, int] = {}
    for note in notes:
        asked = _question_id(note)
        item = to_markdown(note, asked)
        whole = item.markdown
        if whole in lines and note.type != "prose":
            reason = f"it repeats line {lines[whole]}" if note.line else "it repeats an earlier one"
            remarks.append(skip(note.entry, note.line, note.question, reason))
            continue
        lines[whole] = note.line
        items.append(to_markdown(note, _whole_item_id(note)) if asked in ids else item)
        ids.add(asked)
    return items, remarks


def drop_unchanged(
    sources: dict[str, bytes], items: list[MarkdownItem]
) -> tuple[list[MarkdownItem], list[Remark]]:
    """Drops items that a page already has word for word. This is quick, as it parses no page."""
    present = {
        text.strip(): file
        for file, source in sources.items()
        for text in _BETWEEN.split(source.replace(b"\r\n", b"\n"))
    }
    # Prose that follows prose has no mark before it, so a lecture is looked for whole.
    prose_home = ""
    if items and all(item.note.type == "prose" for item in items):
        whole = page_text("", next(batches(items))).partition("\n---\n")[2].encode()
        prose_home = next((file for file, source in sources.items() if whole in source), "")
        present = {}
    fresh, remarks = [], []
    for item in items:
        note = item.note
        text = item.markdown.removeprefix("---\n\n").encode()
        if file := present.get(text) or (note.type == "prose" and prose_home):
            remarks.append(skip(note.entry, note.line, note.question, f"it is already in {file}"))
        else:
            fresh.append(item)
    return fresh, remarks


def drop_already_imported(
    sources: dict[str, bytes], items: list[MarkdownItem]
) -> tuple[list[MarkdownItem], list[Remark]]:
    """Drops items whose id is in the course. A different item with that question gets a new id."""
    ids = {file: set(map(bytes.decode, _ID.findall(source))) for file, source in sources.items()}
    taken = set().union(*ids.values())
    clashes = {
        id for item in items if item.id in taken for id in (item.id, _whole_item_id(item.note))
    }
    present = {
        block.id if isinstance(block, Item) else block.statement.id: (file, block)
        for file, source in sources.items()
        if not clashes.isdisjoint(ids[file])
        for block in walk(read_page(file, source).body)
        if isinstance(block, Item | Problem)
    }
    fresh, remarks = [], []
    for item in items:
        note = item.note
        if item.id in present and not note.key:
            forms = item, to_markdown(_note_for_id(note), item.id)
            if not any(_is_same_item(form, present[item.id][1]) for form in forms):
                item = to_markdown(note, _whole_item_id(note))
        if item.id in present:
            file, block = present[item.id]
            edited = "" if _is_same_item(item, block) else ", worded differently"
            reason = f"it is already in {file}{edited}"
            remarks.append(skip(note.entry, note.line, note.question, reason))
        else:
            fresh.append(item)
    return fresh, remarks


def _is_same_item(item: MarkdownItem, block: Item | Problem) -> bool:
    [new] = read_page("new.md", item.markdown.encode()).body
    return (
        isinstance(new, Item)
        and isinstance(block, Item)
        and (new.wording, new.answer_hash) == (block.wording, block.answer_hash)
    )


def _question_id(note: Note) -> str:
    if note.key:
        return _hash(note.key)
    note = note.for_id or note
    options = sorted(words(text_for_id(choice.text)) for choice in note.choices)
    return _hash(note.type, words(text_for_id(note.question)), *options)


def _note_for_id(note: Note) -> Note:
    return replace(note.for_id or note, tags=note.tags).with_texts(text_for_id)


def _whole_item_id(note: Note) -> str:
    return _hash(note.key, to_markdown(_note_for_id(note), "").markdown)


def _hash(*parts: str) -> str:
    return f"q{digest(*parts)[:12]}"
