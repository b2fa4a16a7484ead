"""Finds the images and sounds that notes name, and gives each a place in the course."""

import base64
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from msgspec.structs import replace

from revsite import limits
from revsite.course.checks.svg import may_run_script
from revsite.importers.file_names import media_name
from revsite.importers.notes import Note, Remark, excerpt
from revsite.importers.rich_text.model import Code, Element, Leaf, Media, Text

FOLDER = "media"

_IMAGES = frozenset(["png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "bmp"])
_SOUNDS = frozenset(["mp3", "ogg", "oga", "opus", "wav", "m4a", "aac", "flac", "mp4", "webm"])
_INLINE = re.compile(r"data:image/(png|jpeg|gif|webp|svg)(?:\+xml)?;base64,(.*)", re.DOTALL)

Finder = Callable[[str], bytes | None]


def in_folder(folder: Path) -> Finder:
    """A name from someone else's file must not reach outside `folder`."""

    def find(name: str) -> bytes | None:
        with suppress(OSError, ValueError, RuntimeError):
            path = (folder / name).resolve()
            inside = path.is_relative_to(folder.resolve()) and path.is_file()
            if inside and path.stat().st_size <= limits.LINKED_FILE_BYTES:
                return path.read_bytes()
        return None

    return find


def with_media(notes: list[Note], find: Finder, course: Path) -> tuple[list[Note], list[Remark]]:
    """Stores each file under `course`, and names it from there. The rest stay as text."""
    stored: dict[str, str | None] = {}
    remarks: list[Remark] = []

    def place(note: Note, leaf: Leaf) -> Text:
        if not isinstance(leaf, Media):
            return (leaf,)
        kind = "image" if leaf.image else "sound"
        if re.match(r"(?i)https?://", leaf.name):
            problem = "is on another site, so it became a link"
            shown: Text = (Element("a", (leaf.label or leaf.name,), leaf.name),)
        else:
            if leaf.name not in stored:
                stored[leaf.name] = _store(leaf.name, find, course)
            if path := stored[leaf.name]:
                image = path.rpartition(".")[2] in _IMAGES
                return (Media(path, leaf.label or ("" if image else "Listen"), image),)
            problem = "is missing" if path is None else "is not of a kind that is safe to publish"
            problem += ", so its name is shown instead"
            shown = (f"[{kind}: ", Code(leaf.name[:200]), "]")
        message = f'the {kind} "{leaf.name[:200]}" in {excerpt(note.question)} {problem}'
        remarks.append(Remark(note.line, message))
        return shown

    def placed(note: Note) -> Note:
        note = note.with_leaves(partial(place, note))
        if note.for_id is None:
            return note
        shown = len(remarks)
        for_id = placed(note.for_id)
        del remarks[shown:]
        return replace(note, for_id=for_id)

    return [note if note.markdown else placed(note) for note in notes], remarks


def _store(name: str, find: Finder, course: Path) -> str | None:
    """The file's path in the course; None if it is missing, and "" if it is refused."""
    content = None
    if inline := _INLINE.fullmatch(name):
        name = f"image.{inline[1]}"
        with suppress(ValueError):
            content = base64.b64decode(inline[2])
    else:
        content = find(name) or find(unquote(name))
    if not content:
        return None
    stem, _, suffix = unquote(name).lower().rpartition("/")[2].rpartition(".")
    if suffix not in _IMAGES | _SOUNDS or (suffix == "svg" and may_run_script(content)):
        return ""
    path = f"{FOLDER}/{media_name(stem, suffix, content)}"
    (course / FOLDER).mkdir(exist_ok=True)
    (course / path).write_bytes(content)
    return path
