"""The notes, note types and media inside an Anki package, of any of its three generations."""

import re
import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from revsite import limits
from revsite.importers.anki import protobuf
from revsite.importers.anki.zip_archive import Archive, too_much_text
from revsite.importers.notes import Unreadable, within_limit

# Newest first. Beside a newer one, `collection.anki2` is a placeholder for old versions of Anki.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_PLACEHOLDER = "Please update to the latest Anki version"
_AGAIN = "Export the deck from Anki again."


class Template(Struct, frozen=True):
    qfmt: str
    afmt: str
    name: str = ""


class Named(Struct, frozen=True):
    name: str


class NoteType(Struct, frozen=True):
    """As the older generations keep it, in JSON. `type` is 1 for a cloze."""

    name: str
    flds: list[Named]
    tmpls: list[Template]
    type: int = 0
    css: str = ""
    latex_preamble: str = msgspec.field(default="", name="latexPre")


class AnkiNote(Struct, frozen=True):
    """`cards` gives the deck for the index of each template that makes a card."""

    guid: str
    note_type: int
    tags: list[str]
    fields: list[str]
    cards: dict[int, str]


class Collection(Struct, frozen=True):
    note_types: dict[int, NoteType]
    notes: list[AnkiNote]


def read_collection(archive: Archive) -> Collection:
    name = next((name for name in _COLLECTIONS if name in archive.names), None)
    if name is None:
        fix = "Save a spreadsheet as CSV UTF-8, or export a deck from Anki as .apkg."
        raise Unreadable("this archive is not an Anki package", fix)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "collection")
        with path.open("wb") as file:
            file.writelines(archive.chunks(name, limits.ARCHIVE_BYTES))
        try:
            with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
                collection = _read_database(database)
        except (sqlite3.Error, msgspec.MsgspecError, ValueError, RecursionError) as error:
            raise Unreadable(f"{name} in the package cannot be read: {error}", _AGAIN) from None
    if len(collection.notes) == 1 and collection.notes[0].fields[0].startswith(_PLACEHOLDER):
        raise Unreadable("the package holds only Anki's placeholder, and no real notes", _AGAIN)
    return collection


def media_members(archive: Archive) -> dict[str, str]:
    """For each media file's name, the member of the archive that holds it."""
    listing = archive.read("media", limits.IMPORT_BYTES) if "media" in archive.names else b""
    try:
        if listing.lstrip().startswith(b"{"):
            names = msgspec.json.decode(listing, type=dict[str, str])
        else:
            fields = islice(protobuf.fields(listing), limits.ARCHIVE_FILES)
            entries = (entry for number, entry in fields if number == 1)
            names = {str(at): protobuf.string(entry, 1) for at, entry in enumerate(entries)}
    except (msgspec.MsgspecError, ValueError) as error:
        raise Unreadable(f"the package's list of media cannot be read: {error}", _AGAIN) from None
    return {name: member for member, name in names.items() if member in archive.names}


def _read_database(database: sqlite3.Connection) -> Collection:
    database.create_collation("unicase", lambda a, b: (a > b) - (a < b))
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.IMPORT_BYTES)
    schema = database.execute("SELECT type, name, sql FROM sqlite_master").fetchall()
    # Refuse views and computed columns: they run the file's own SQL, which may never end.
    for kind, _, sql in schema:
        if kind == "view" or (kind == "table" and _computes(str(sql))):
            raise ValueError("it holds more than plain tables")
    if any(name == "notetypes" for _, name, _ in schema):
        note_types = _note_types(database)
        rows = _rows(database, "SELECT id, name FROM decks", int, str)
        decks = {id: name.replace("\x1f", "::") for id, name in rows}
    else:
        [(models, listed)] = _rows(database, "SELECT models, decks FROM col", str, str)
        note_types = msgspec.json.decode(models, type=dict[int, NoteType], strict=False)
        named = msgspec.json.decode(listed, type=dict[int, Named])
        decks = {id: deck.name for id, deck in named.items()}
    within_limit(database.execute("SELECT 1 FROM notes"), "note")
    cards: dict[int, dict[int, str]] = defaultdict(dict)
    # A card in a filtered deck has its own deck in `odid`.
    query = "SELECT nid, ord, CASE WHEN odid THEN odid ELSE did END FROM cards"
    for note, template, deck in _rows(database, query, int, int, int):
        cards[note][template] = decks.get(deck, "")
    query = "SELECT id, guid, mid, tags, flds FROM notes ORDER BY id"
    notes = [
        AnkiNote(guid, note_type, tags.split(), fields.split("\x1f"), cards[id])
        for id, guid, note_type, tags, fields in _rows(database, query, int, str, int, str, str)
    ]
    return Collection(note_types, notes)


def _computes(sql: str) -> bool:
    code = re.sub(r"--[^\n]*+|/\*[^*]*+\*/", " ", sql)
    return bool(re.search(r"\bVIRTUAL\b|\bAS\b", code, re.IGNORECASE))


def _rows(database: sqlite3.Connection, query: str, *types: type) -> list[tuple[Any, ...]]:
    """SQLite lets any column hold any type, so each row is checked."""
    rows, size = [], 0
    for row in database.execute(query):
        if tuple(map(type, row)) != types:
            raise ValueError("a row holds a value of the wrong type")
        size += sum(8 if isinstance(value, int) else len(value) for value in row)
        if size > limits.IMPORT_BYTES:
            raise too_much_text("notes", limits.IMPORT_BYTES)
        rows.append(row)
    return rows


def _note_types(database: sqlite3.Connection) -> dict[int, NoteType]:
    """The newest generation has a table for each part, with settings as protocol buffers."""
    fields, templates = defaultdict(list), defaultdict(list)
    for id, name in _rows(database, "SELECT ntid, name FROM fields ORDER BY ord", int, str):
        fields[id].append(Named(name))
    query = "SELECT ntid, name, config FROM templates ORDER BY ord"
    for id, name, config in _rows(database, query, int, str, bytes):
        templates[id].append(Template(protobuf.string(config, 1), protobuf.string(config, 2), name))
    rows = _rows(database, "SELECT id, name, config FROM notetypes", int, str, bytes)
    return {
        id: NoteType(
            name,
            fields[id],
            templates[id],
            protobuf.string(config, 1) == "\x01",
            protobuf.string(config, 3),
            protobuf.string(config, 5),
        )
        for id, name, config in rows
    }
