"""Dates each note and note type, which decides what a student's Anki does with it.

Anki replaces a note, tags and all, if the imported one has a later time than the student's copy.
A student's own edit gives their copy the time of that edit. So:

- An unchanged note keeps the time that it had in the last export, and replaces nothing.
- A changed note is dated now, and replaces every copy.
- A note with no known export is backdated, and replaces only copies that no student has edited.

The last export is known from a record in the course, and from the package being replaced.
"""

import json
import sqlite3
import zipfile
import zlib
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from revsite.builder.atomic_write import replacing
from revsite.course.diagnostics import CourseError, Diagnostic
from revsite.digests import digest

RECORD = "_anki-export.json"
# About 31 years: before any student's edit, while each export is still later than the last.
_BACKDATING_SECONDS = 1_000_000_000


class Version(msgspec.Struct, frozen=True, array_like=True, order=True):
    time: int
    content_hash: str


History = dict[str, Version]
"""By a note's GUID, or a note type's id."""


def read_history(course: Path, package: Path) -> History:
    history = _in_record(course / RECORD)
    for key, version in _in_package(package).items():
        history[key] = max(version, history.get(key, version))
    return history


def write_record(course: Path, history: History) -> None:
    """With a line for each note, so that version control can merge two records."""
    lines = (msgspec.json.encode({key: history[key]})[1:-1] for key in sorted(history))
    with replacing(course / RECORD) as file:
        file.write(b"{\n" + b",\n".join(lines) + b"\n}\n")


def set_times(database: sqlite3.Connection, history: History) -> History:
    """Redates a collection in which everything is dated now. Returns its versions."""
    versions = {key: _dated(new, history.get(key)) for key, new in _versions(database).items()}
    notes = database.execute("SELECT id, guid FROM notes").fetchall()
    database.executemany(
        "UPDATE notes SET mod = ? WHERE id = ?", [(versions[guid].time, id) for id, guid in notes]
    )
    for id in _note_types(database):
        database.execute(
            "UPDATE col SET models = json_set(models, ?, ?)", (f'$."{id}".mod', versions[id].time)
        )
    return versions


def _dated(new: Version, last: Version | None) -> Version:
    if last is None:
        return Version(new.time - _BACKDATING_SECONDS, new.content_hash)
    if last.content_hash == new.content_hash:
        return last
    # The last export may have come from a computer whose clock is ahead.
    return Version(max(new.time, last.time + 1), new.content_hash)


def _note_types(database: sqlite3.Connection) -> dict[str, dict[str, object]]:
    [(models,)] = database.execute("SELECT models FROM col")
    return msgspec.json.decode(models, type=dict[str, dict[str, object]])


def _versions(database: sqlite3.Connection) -> History:
    notes = database.execute("SELECT guid, mod, flds, tags FROM notes")
    found = {guid: (time, digest(fields, tags)) for guid, time, fields, tags in notes}
    for id, note_type in _note_types(database).items():
        found[id] = note_type["mod"], digest(note_type["css"], json.dumps(note_type["tmpls"]))
    return msgspec.convert(found, History)


def _in_record(path: Path) -> History:
    try:
        return msgspec.json.decode(path.read_bytes(), type=History)
    except FileNotFoundError:
        return {}
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        message = "the record of the last Anki export is damaged"
        fix = "Restore it from version control, or delete it."
        raise CourseError([Diagnostic(RECORD, 1, message, fix)]) from error


def _in_package(path: Path) -> History:
    """Empty if the file is absent, or is not a package that can be read."""
    unreadable = (OSError, LookupError, ValueError, RuntimeError, MemoryError, EOFError)
    with (
        suppress(*unreadable, zipfile.BadZipFile, zlib.error, sqlite3.Error, msgspec.MsgspecError),
        zipfile.ZipFile(path) as package,
        closing(sqlite3.connect(":memory:")) as database,
    ):
        database.deserialize(package.read("collection.anki2"))
        return _versions(database)
    return {}
