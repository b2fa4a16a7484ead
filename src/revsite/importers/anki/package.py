"""Anki's `.apkg` and `.colpkg`: one item for each card, and one for all the gaps of a cloze."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from revsite import limits
from revsite.builder import workers
from revsite.importers.anki.card_templates import Layout, fill, layout
from revsite.importers.anki.clozes import refusal, single_gaps
from revsite.importers.anki.collection import AnkiNote, Collection, NoteType
from revsite.importers.anki.preamble import read_macros, with_macros
from revsite.importers.anki.zip_archive import too_much_text
from revsite.importers.notes import Note, QuestionBank, Remark, bank, flashcard, skip
from revsite.importers.rich_text.from_html import Dialect, read_field
from revsite.importers.rich_text.model import Text

_CARD = Dialect(html=True, lines=False, own_ids=True)
_CLOZE = replace(_CARD, gaps=True)


class _Design(Struct, frozen=True):
    """A note type, ready to fill in. With `by_gap`, a cloze's cards differ in more than the gap."""

    kind: NoteType
    layouts: list[Layout]
    by_gap: bool
    macros: dict[str, str]


class _Card(Struct, frozen=True):
    """With its template filled in, and its HTML not yet read."""

    entry: int
    front: str
    back: str
    cloze: bool
    deck: str
    tags: list[str]
    key: str
    macros: dict[str, str]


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
    designs = {id: _design(kind) for id, kind in collection.note_types.items()}
    found: list[_Card | Remark] = []
    size_limit = _SizeLimit()
    for entry, note in enumerate(collection.notes):
        if note.note_type not in designs or not designs[note.note_type].layouts:
            found.append(skip(entry, 0, _first_field(note), "its note type is not in the package"))
        elif reason := refusal(" ".join(note.fields)):
            found.append(skip(entry, 0, _image_field(note) or _first_field(note), reason))
        else:
            cards = list(_cards(entry, note, designs[note.note_type], size_limit))
            found += cards or [skip(entry, 0, _first_field(note), "it has no cards")]
    weights = [len(each.front) + len(each.back) if isinstance(each, _Card) else 0 for each in found]
    read = workers.in_order(_read, found, weights)
    return bank("Anki package", "note", read + _unused_fields(collection, designs))


def _design(kind: NoteType) -> _Design:
    layouts = [layout(template, kind.css) for template in kind.tmpls]
    by_gap = any(each.depends_on_gap() for each in layouts)
    return _Design(kind, layouts, by_gap, read_macros(kind.latex_preamble))


def _first_field(note: AnkiNote) -> Text:
    return read_field(note.fields[0][:500], _CARD)


def _image_field(note: AnkiNote) -> Text:
    return read_field(next((field for field in note.fields if "<img" in field), ""), _CARD)


def _cards(entry: int, note: AnkiNote, design: _Design, size_limit: _SizeLimit) -> Iterator[_Card]:
    """A cloze's cards are one item, unless its template makes them differ."""
    kind, layouts = design.kind, design.layouts
    fields = dict(zip((field.name for field in kind.flds), note.fields, strict=False))

    def sides(template: int, index: int, deck: str) -> tuple[str, ...]:
        special = {
            "Tags": " ".join(note.tags),
            "Type": kind.name,
            "Deck": deck,
            "Subdeck": deck.rpartition("::")[2],
            "Card": kind.tmpls[template].name,
            f"c{index + 1}": "1",
        }
        return tuple(map(size_limit.join, fill(layouts[template], special | fields)))

    def card(front: str, back: str, deck: str, number: int) -> _Card:
        key, cloze = f"{note.guid}/{number}", bool(kind.type)
        return _Card(entry, front, back, cloze, deck, note.tags, key, design.macros)

    cards = sorted(note.cards.items()) or [(0, "")]
    if not kind.type:
        for index, deck in cards:
            if 0 <= index < len(layouts):
                front, back = sides(index, index, deck)
                yield card(front, back, deck, index)
        return
    filled = [sides(0, index, deck) for index, deck in (cards if design.by_gap else cards[:1])]
    differ = len(set(filled)) > 1
    for (index, deck), (front, back) in zip(cards, filled if differ else filled[:1], strict=False):
        number = 0 if index == cards[0][0] else index
        yield card(single_gaps(front, index + 1 if differ else 0), back, deck, number)


def _read(card: _Card | Remark) -> Note | Remark:
    if isinstance(card, Remark):
        return card
    question, answer = (
        with_macros(read_field(side, dialect), card.macros, len(side))
        for side, dialect in ((card.front, _CLOZE if card.cloze else _CARD), (card.back, _CARD))
    )
    note = flashcard(card.entry, 0, question, answer)
    if isinstance(note, Remark):
        return note
    topic = tuple(card.deck.split("::")) if card.deck not in ("", "Default") else ()
    return replace(note, tags=tuple(card.tags), topic=topic, key=card.key)


def _unused_fields(collection: Collection, designs: dict[int, _Design]) -> list[Note | Remark]:
    """Fields that hold something, but that no card shows."""
    filled: dict[int, set[int]] = defaultdict(set)
    for note in collection.notes:
        filled[note.note_type] |= {at for at, field in enumerate(note.fields) if field.strip()}
    remarks: list[Note | Remark] = []
    for id, kind in collection.note_types.items():
        used = set().union(*(each.fields() for each in designs[id].layouts))
        names = [
            f.name for at, f in enumerate(kind.flds) if at in filled[id] and f.name not in used
        ]
        if names:
            message = f'left out the fields of "{kind.name}" that no card shows: {", ".join(names)}'
            remarks.append(Remark(0, message))
    return remarks
