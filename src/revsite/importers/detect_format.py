"""Recognises a file's format and reads it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from revsite import limits
from revsite.course.files import PAGE_SUFFIXES
from revsite.importers.aiken import is_aiken, read_aiken
from revsite.importers.anki.collection import media_members, read_collection
from revsite.importers.anki.package import read_package
from revsite.importers.anki.zip_archive import Archive
from revsite.importers.gift import is_gift, read_gift
from revsite.importers.media import Finder, in_folder
from revsite.importers.notebook import read_notebook
from revsite.importers.notes import QuestionBank, Unreadable
from revsite.importers.table.reader import TableOptions, read_table
from revsite.importers.table.settings import read_settings

FORMATS = ("anki", "table", "notebook", "gift", "aiken")

_SUFFIXES = {
    ".apkg": "anki",
    ".colpkg": "anki",
    ".ipynb": "notebook",
    ".gift": "gift",
    ".csv": "table",
    ".tsv": "table",
}
_AS_UTF8 = (
    'Save it as UTF-8 ("CSV UTF-8" in Excel), or name its encoding: --encoding windows-1252 '
    'for most Western files, --encoding utf-16 for "Unicode text".'
)


class Options(Struct, frozen=True):
    """`media` is the folder of a text file's images, if they are not beside it."""

    format: str | None = None
    encoding: str = "utf-8"
    media: Path | None = None
    table: TableOptions = TableOptions()


@contextmanager
def open_source(path: Path, options: Options) -> Iterator[tuple[QuestionBank, Finder]]:
    """A file's notes, and a way to find the images that they name."""
    format = options.format or _SUFFIXES.get(path.suffix.lower())
    with path.open("rb") as file:
        is_package = file.read(4) == b"PK\x03\x04" or format == "anki"
        limit = limits.ARCHIVE_BYTES if is_package else limits.IMPORT_BYTES
        if path.stat().st_size > limit:
            raise Unreadable(f"the file is over {limit // 1_000_000} MB", "Import it in parts.")
        file.seek(0)
        if is_package:
            archive = Archive(file)
            collection, members = read_collection(archive), media_members(archive)

            def unpack(name: str) -> bytes | None:
                member = members.get(name)
                return None if member is None else archive.read(member, limits.LINKED_FILE_BYTES)

            yield read_package(collection), unpack
            return
        if not format and path.suffix.lower() in PAGE_SUFFIXES:
            fix = "Copy it into the course and run revsite check, or give --format."
            raise Unreadable("Markdown and YAML files are pages already", fix)
        bank = read_text(_decoded(file.read(), options.encoding), format, options.table)
    beside = in_folder(options.media or path.parent)
    yield bank, lambda name: bank.files.get(name) or beside(name)


def read_text(text: str, format: str | None, options: TableOptions) -> QuestionBank:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise Unreadable("the file is empty")
    if format is None and options == TableOptions() and not read_settings(text)[0]:
        format = _recognised(text)
    readers = {"notebook": read_notebook, "gift": read_gift, "aiken": read_aiken}
    return readers[format](text) if format in readers else read_table(text, options)


def _recognised(text: str) -> str:
    if re.match(r'\s*+\{\s*+"(?:cells|metadata|nbformat)', text):
        return "notebook"
    if re.match(r"\s*+<\?xml", text):
        raise Unreadable("XML cannot be imported", "From Moodle, export the questions as GIFT.")
    return "aiken" if is_aiken(text) else "gift" if is_gift(text) else "table"


def _decoded(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Unreadable(f"this is not {encoding.upper()} text", _AS_UTF8, line) from None
    if "\0" in text.rstrip("\0"):
        raise Unreadable(f"this is not {encoding.upper()} text: it holds NUL bytes", _AS_UTF8)
    return text
