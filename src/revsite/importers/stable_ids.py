"""Ids that stay the same from one import to the next, and clash with none in the course."""

import re
from collections.abc import Iterable

from revsite.course.model import Item, Problem, walk
from revsite.course.reader import read_page
from revsite.digests import digest
from revsite.importers.markdown_writer.pages import Written, written
from revsite.importers.notes import Note, Remark, skip
from revsite.importers.rich_text.model import words

_BETWEEN = re.compile(rb"\n\n(?=[QC]: )|\n---\n\n")
_ID = re.compile(rb"q[0-9a-f]{12}")


def identified(notes: Iterable[Note]) -> tuple[list[Written], list[Remark]]:
    """An id follows the source's own, or else the question; twins are told apart by the rest."""
    items, remarks = [], []
    ids: set[str] = set()
    lines: dict[str, int] = {}
    for note in notes:
        asked = _first_id(note)
        item = written(note, asked)
        whole = item.markdown
        if whole in lines and note.type != "prose":
            reason = f"it repeats line {lines[whole]}" if note.line else "it repeats an earlier one"
            remarks.append(skip(note.entry, note.line, note.question, reason))
            continue
        lines[whole] = note.line
        items.append(written(note, _second_id(note)) if asked in ids else item)
        ids.add(asked)
    return items, remarks


def not_verbatim_in(
    sources: dict[str, bytes], items: list[Written]
) -> tuple[list[Written], list[Remark]]:
    """Leaves out what still stands as an earlier import wrote it, without reading any page."""
    present = {
        text.strip(): file
        for file, source in sources.items()
        for text in _BETWEEN.split(source.replace(b"\r\n", b"\n"))
    }
    fresh, remarks = [], []
    for item in items:
        note = item.note
        if file := present.get(item.markdown.removeprefix("---\n\n").encode()):
            remarks.append(skip(note.entry, note.line, note.question, f"it is already in {file}"))
        else:
            fresh.append(item)
    return fresh, remarks


def not_yet_in(
    sources: dict[str, bytes], items: list[Written]
) -> tuple[list[Written], list[Remark]]:
    """Leaves out what an earlier import brought, and renames what merely has the same question."""
    ids = {file: set(map(bytes.decode, _ID.findall(source))) for file, source in sources.items()}
    taken = set().union(*ids.values())
    clashes = {id for item in items if item.id in taken for id in (item.id, _second_id(item.note))}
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
        if item.id in present and not note.key and not _same(item, present[item.id][1]):
            item = written(note, _second_id(note))
        if item.id in present:
            file, block = present[item.id]
            edited = "" if _same(item, block) else ", worded differently"
            reason = f"it is already in {file}{edited}"
            remarks.append(skip(note.entry, note.line, note.question, reason))
        else:
            fresh.append(item)
    return fresh, remarks


def _same(item: Written, block: Item | Problem) -> bool:
    [new] = read_page("new.md", item.markdown.encode()).body
    return (
        isinstance(new, Item)
        and isinstance(block, Item)
        and (new.wording, new.answer_hash) == (block.wording, block.answer_hash)
    )


def _first_id(note: Note) -> str:
    options = sorted(words(choice.text) for choice in note.choices)
    return _hash(note.key) if note.key else _hash(note.type, words(note.question), *options)


def _second_id(note: Note) -> str:
    return _hash(note.key, written(note, "").markdown)


def _hash(*parts: str) -> str:
    return f"q{digest(*parts)[:12]}"
