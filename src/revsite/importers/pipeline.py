"""One import, from another tool's file to new pages in a course.

The file is read into notes, their media is found, and each note is written as Markdown with an id.
Items that the course already has are dropped, and the rest are built in a scratch course before
anything is written. So `cards.csv`, holding `Capital of Peru?,Lima`, becomes `cards.md`, holding
`Q: Capital of Peru? {#q…}` and `A: Lima`.
"""

import errno
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from msgspec import Struct

from revsite.builder.atomic_write import add_files, replacing
from revsite.builder.records import Track, quietly
from revsite.course.diagnostics import CourseError
from revsite.course.files import SETTINGS, address, is_page, list_files, read_source
from revsite.course.reader import read_settings
from revsite.importers import media
from revsite.importers.detect_format import Options, open_source
from revsite.importers.file_names import new_settings, slug, title_from, yaml_fields
from revsite.importers.markdown_writer.inline import one_line
from revsite.importers.markdown_writer.pages import MarkdownItem, split_into_pages
from revsite.importers.notes import NO_ENTRY, Remark
from revsite.importers.repair import repair_items
from revsite.importers.rich_text.model import Media, pieces
from revsite.importers.stable_ids import assign_ids, drop_already_imported, drop_unchanged

_RESERVED = ("index", "study", "revsite", "course", media.FOLDER)


class Outcome(Struct, frozen=True):
    """`imported` and `skipped` count the source's own entries, each of which is a `unit`."""

    format: str
    unit: str
    imported: int
    skipped: int
    items: int
    already_there: bool
    remarks: list[Remark]
    files: list[str]


def import_file(path: Path, course: Path, options: Options, track: Track = quietly) -> Outcome:
    """Raises Unreadable for a fault in the file, and CourseError for one in `course.yaml`."""
    present = list_files(course).files if course.is_dir() else {}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        settings = yaml_fields(id="trial", title="Trial", macros=_macros(present))
        (scratch / SETTINGS).write_bytes(settings.encode())
        with open_source(path, options) as (bank, find):
            notes, missing = media.with_media(bank.notes, find, scratch)
        items, repeated = assign_ids(track(notes, len(notes), "Converting"))
        sources = {file: read_source(at) for file, at in present.items() if is_page(file)}
        items, unchanged = drop_unchanged(sources, items)
        items, changed = repair_items(items, scratch, track)
        items, known = drop_already_imported(sources, items)
        files: dict[str, bytes | Path] = {}
        if items:
            title, pages = split_into_pages(
                items, bank.title or title_from(path.stem) or "Imported"
            )
            if SETTINGS not in present:
                files[SETTINGS] = new_settings(title).encode()
            files |= _course_paths(
                pages, _free_name(title, course, present), _media(items, scratch)
            )
            _write(files, course)
    remarks = [*bank.remarks, *missing, *repeated, *changed, *unchanged, *known]
    imported = {item.note.entry for item in items} - {NO_ENTRY}
    skipped = {remark.skipped for remark in remarks} - imported - {None, NO_ENTRY}
    questions = sum(item.note.type != "prose" for item in items)
    pages_written = [name for name, content in files.items() if isinstance(content, bytes)]
    return Outcome(
        bank.format, bank.unit, len(imported), len(skipped), questions, bool(unchanged or known),
        remarks, pages_written,
    )  # fmt: skip


def _macros(present: dict[str, Path]) -> dict[str, str]:
    if SETTINGS not in present:
        return {}
    settings, faults, _ = read_settings(read_source(present[SETTINGS]))
    if settings is None:
        raise CourseError(faults)
    return {name: one_line(body) for name, body in settings.macros.items()}


def _media(items: list[MarkdownItem], scratch: Path) -> dict[str, Path]:
    if not (scratch / media.FOLDER).exists():
        return {}
    used = (piece for item in items for piece in pieces(item.note.texts()))
    return {piece.name: scratch / piece.name for piece in used if isinstance(piece, Media)}


def _free_name(title: str, course: Path, present: dict[str, Path]) -> str:
    """A name for a page or a folder that has neither another's file name nor its address."""

    def top(file: str) -> str:
        return address(file).partition("/")[0].removesuffix(".html").casefold()

    taken = {*_RESERVED, *map(top, present)}
    stem = slug(title, "imported")
    return next(
        name
        for name in (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        if top(f"{name}.md") not in taken
        and not any((course / each).exists() for each in (name, f"{name}.md"))
    )


def _course_paths(
    pages: dict[str, str], name: str, linked: dict[str, Path]
) -> Iterator[tuple[str, bytes | Path]]:
    folder = "" if "" in pages else f"{name}/"
    yield from ((folder + file, path) for file, path in linked.items())
    yield from ((folder + (file or f"{name}.md"), text.encode()) for file, text in pages.items())


def _write(files: dict[str, bytes | Path], course: Path) -> None:
    """Pages come last in `files`, so a page never appears before its images."""
    for name in add_files(course, files):
        path, source = course / name, files[name]
        if isinstance(source, bytes):
            raise FileExistsError(errno.EEXIST, "was created during the import", str(path))
        # A media file is named by its content, so this is the same one unless it was cut short.
        whole, present = source.read_bytes(), path.read_bytes()
        if present != whole and whole.startswith(present):
            with replacing(path) as file:
                file.write(whole)
