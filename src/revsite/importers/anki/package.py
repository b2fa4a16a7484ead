"""Anki's `.apkg` and `.colpkg`: one item for each card, and one for all the gaps of a cloze."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from revsite import limits
from revsite.builder import workers
from revsite.importers.anki.card_templates import Layout, fill, layout
from revsite.importers.anki.collection import AnkiNote, Collection, NoteType
from revsite.importers.anki.zip_archive import too_much_text
from revsite.importers.notes import Note, QuestionBank, Remark, bank, flashcard, skip
from revsite.importers.rich_text.from_html import Dialect, read_field
from revsite.importers.rich_text.model import Text

_CARD = Dialect(html=True, lines=False)
_CLOZE = replace(_CARD, gaps=True)


class _Card(Struct, frozen=True):
    """With its template filled in, and its HTML not yet read."""

    entry: int
    front: str
    back: str
    cloze: bool
    deck: str
    tags: list[str]
    key: str


class _SizeLimit:
    """A template may repeat a field, so a small package can still make a great deal of text."""

    def __init__(self) -> None:
        self._left = 2 * limits.IMPORT_BYTES

    def join(self, parts: Iterator[str]) -> str:
        kept = []
        for part in parts:
            self._left -= len(part) + 1
            if self._left < 0:
                raise too_much_text("cards", 2 * limits.IMPORT_BYTES)
            kept.append(part)
        return "".join(kept)


def read_package(collection: Collection) -> QuestionBank:
    layouts = {
        id: [layout(template, kind.css) for template in kind.tmpls]
        for id, kind in collection.note_types.items()
    }
    found: list[_Card | Remark] = []
    size_limit = _SizeLimit()
    for entry, note in enumerate(collection.notes):
        if not layouts.get(note.note_type):
            found.append(skip(entry, 0, _first_field(note), "its note type is not in the package"))
        elif any("::image-occlusion:" in field for field in note.fields):
            found.append(
                skip(entry, 0, _image_field(note), "image occlusion has no counterpart here")
            )
        else:
            kind = collection.note_types[note.note_type]
            cards = list(_cards(entry, note, kind, layouts[note.note_type], size_limit))
            found += cards or [skip(entry, 0, _first_field(note), "it has no cards")]
    weights = [len(each.front) + len(each.back) if isinstance(each, _Card) else 0 for each in found]
    read = workers.in_order(_read, found, weights)
    return bank("Anki package", "note", read + _unused_fields(collection, layouts))


def _first_field(note: AnkiNote) -> Text:
    return read_field(note.fields[0][:500], _CARD)


def _image_field(note: AnkiNote) -> Text:
    return read_field(next((field for field in note.fields if "<img" in field), ""), _CARD)


def _cards(
    entry: int, note: AnkiNote, kind: NoteType, layouts: list[Layout], size_limit: _SizeLimit
) -> Iterator[_Card]:
    fields = dict(zip((field.name for field in kind.flds), note.fields, strict=False))
    decks = note.cards or {0: ""}
    for index, deck in [(0, decks[min(decks)])] if kind.type else sorted(decks.items()):
        if not 0 <= index < len(layouts):
            continue
        front, back = map(size_limit.join, fill(layouts[index], fields))
        yield _Card(entry, front, back, bool(kind.type), deck, note.tags, f"{note.guid}/{index}")


def _read(card: _Card | Remark) -> Note | Remark:
    if isinstance(card, Remark):
        return card
    question = read_field(card.front, _CLOZE if card.cloze else _CARD)
    note = flashcard(card.entry, 0, question, read_field(card.back, _CARD))
    if isinstance(note, Remark):
        return note
    topic = tuple(card.deck.split("::")) if card.deck not in ("", "Default") else ()
    return replace(note, tags=tuple(card.tags), topic=topic, key=card.key)


def _unused_fields(collection: Collection, layouts: dict[int, list[Layout]]) -> list[Note | Remark]:
    """Fields that hold something, but that no card shows."""
    filled: dict[int, set[int]] = defaultdict(set)
    for note in collection.notes:
        filled[note.note_type] |= {at for at, field in enumerate(note.fields) if field.strip()}
    remarks: list[Note | Remark] = []
    for id, kind in collection.note_types.items():
        used = set().union(*(each.fields() for each in layouts[id]))
        names = [
            f.name for at, f in enumerate(kind.flds) if at in filled[id] and f.name not in used
        ]
        if names:
            message = f'left out the fields of "{kind.name}" that no card shows: {", ".join(names)}'
            remarks.append(Remark(0, message))
    return remarks
