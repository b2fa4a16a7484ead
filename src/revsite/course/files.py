"""Which files a course folder holds, and the address that each has on the site."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path, PurePosixPath

from msgspec import Struct

from revsite import limits
from revsite.course.diagnostics import Diagnostic
from revsite.course.projects.project import Project, sign
from revsite.patterns import regex

SETTINGS = "course.yaml"
THEME = "_theme.css"
KINDS = "_kinds"
LOCALES = "_locales"
YAML_SUFFIXES = (".yaml", ".yml")
PAGE_SUFFIXES = (".md", ".markdown", ".qmd", *YAML_SUFFIXES)

_ORDER_PREFIX = regex(r"^\d+[-_. ]+(?=[^-_. ])")
# Note tools keep their pictures in these, despite the _.
_PICTURE = regex(
    r"(?i)(?:[^_./][^/]*/)*_(?:static|images?|img|assets|attachments|media|resources|figures)"
    r"(?:/[^_./][^/]*)*?(?P<file>/[^_./][^/]*\.(?:png|jpe?g|gif|webp|avif|svg))?"
)
# YAML files that are other programs' settings, and a field that each has.
_NOT_PAGES = {
    "mkdocs": rb"site_name|INHERIT",
    "myst": rb"project|site",
    "environment": rb"dependencies",
    "docker-compose": rb"services",
}
_DIGITS = regex(r"([0-9]+)")


class Listing(Struct, frozen=True):
    """Every file that may be read, in course order, by its path from the course folder."""

    files: dict[str, Path]
    diagnostics: list[Diagnostic]
    project: Project = Project()


def is_hidden(file: str) -> bool:
    if not any(name.startswith(("_", ".")) for name in file.split("/")):
        return False
    picture = _PICTURE.fullmatch(file)
    return not (picture and picture["file"])


def is_page(file: str) -> bool:
    return file.lower().endswith(PAGE_SUFFIXES) and file != SETTINGS


def is_yaml(file: str) -> bool:
    return file.lower().endswith(YAML_SUFFIXES)


def _without_order(name: str) -> str:
    return _ORDER_PREFIX.sub("", name)


@cache
def address(file: str) -> str:
    """`01-guide/02-backprop.md` is published as `guide/backprop.html`."""
    *folders, name = file.split("/")
    if is_page(file):
        stem = _without_order(name.rpartition(".")[0])
        name = "index.html" if stem.lower() == "index" else f"{stem}.html"
    return "/".join([*map(_without_order, folders), name])


def is_index(file: str) -> bool:
    return address(file).rpartition("/")[2] == "index.html"


def title_from_name(file: str) -> str:
    """`guide/02-back-prop.md` is "Back prop", and `guide/index.md` is "Guide"."""
    path = PurePosixPath(file)
    name = path.parent.name or "home" if is_index(file) else path.stem
    words = re.sub(r"[-_\s]+", " ", _without_order(name)).strip()
    return words[:1].upper() + words[1:]


def _order(file: str) -> list[list[str | int]]:
    """Sorts `2-b` before `10-a`."""
    return [
        [int(run) if index % 2 else run for index, run in enumerate(_DIGITS.split(name.casefold()))]
        for name in file.split("/")
    ]


def _exposes_private_file(path: Path, file: str, course: Path) -> bool:
    """Whether a symbolic link would publish something that could not be published by its name."""
    target = Path(os.path.realpath(path))
    if not target.is_relative_to(course):
        return True
    name = target.relative_to(course).as_posix()
    return file != THEME and (is_hidden(name) or is_page(name) != is_page(file))


def list_files(course: Path) -> Listing:
    course = course.resolve()
    files: dict[str, Path] = {}
    faults: list[Diagnostic] = []
    folders = [("", course)]
    while folders:
        prefix, folder = folders.pop()
        for entry in os.scandir(folder):
            # macOS stores accents apart from their letters; a link has them joined.
            name = os.fsencode(entry.name).decode(errors="replace")
            file = prefix + unicodedata.normalize("NFC", name)
            path = Path(entry.path)
            holds_pictures = _PICTURE.fullmatch(file) and entry.is_dir(follow_symlinks=False)
            if is_hidden(file) and file != THEME and not holds_pictures:
                continue
            if entry.is_symlink() and (entry.is_dir() or _exposes_private_file(path, file, course)):
                read = is_page(file) or file in (SETTINGS, THEME)
                message = "a symbolic link may only lead to a published file of the course"
                fix = "Put a copy here instead, or start the link's name with _ to leave it out."
                faults.append(Diagnostic(file, 1, message, fix, warning=not read))
            elif entry.is_dir():
                folders.append((f"{file}/", path))
            elif entry.is_file() and not _is_other_settings(name, path):
                files[file] = path
    names = sorted(files, key=lambda file: (_order(file), file))
    project = Project()
    if found := sign(course):
        from revsite.course.projects.configuration import read_project

        project = read_project(course, *found, [name for name in names if name != SETTINGS])
        names = _in_order([name for name in names if name not in project.left_out], project.order)
        faults += _unread_pages(names, project)
    return Listing({file: files[file] for file in names}, faults, project)


def _is_other_settings(name: str, path: Path) -> bool:
    field = is_yaml(name) and _NOT_PAGES.get(name.rpartition(".")[0])
    return bool(field and re.search(rb"(?m)^(?:%b):" % field, read_source(path)))


def _in_order(files: list[str], contents: list[str]) -> list[str]:
    """Those in the `contents` come first, and a folder stands where its first page does."""

    def paths(file: str) -> Iterator[str]:
        return accumulate(file.split("/"), lambda folder, name: f"{folder}/{name}")

    places: dict[str, int] = {}
    for file in (*filter(set(files).__contains__, contents), *files):
        for path in paths(file):
            places.setdefault(path, len(places))
    return sorted(files, key=lambda file: [places[path] for path in paths(file)])


def _unread_pages(files: list[str], project: Project) -> Iterator[Diagnostic]:
    for file, reason in project.left_out.items():
        if is_page(file):
            yield Diagnostic(file, 1, f"withheld: this page {reason}", warning=True, note=True)
    for file in set(project.order).intersection(files):
        if file.endswith(".ipynb") and f"{file.removesuffix('.ipynb')}.md" not in files:
            fix = 'Make a page of it with "revsite import".'
            yield Diagnostic(file, 1, "a notebook is not built as a page", fix, warning=True)


def files_of(course: Path, folder: str, suffixes: tuple[str, ...]) -> dict[str, bytes]:
    """Those of a folder such as `_kinds`, but no symbolic link, which could lead anywhere."""
    top = course / folder
    paths = sorted(top.iterdir()) if top.is_dir() and not top.is_symlink() else []
    return {
        f"{folder}/{path.name}": read_source(path)
        for path in paths
        if path.name.lower().endswith(suffixes) and not is_hidden(path.name)
        if path.is_file() and not path.is_symlink()
    }


def read_source(path: Path) -> bytes:
    """Stops just past the limit, which the readers then refuse."""
    with path.open("rb") as source:
        return source.read(min(os.fstat(source.fileno()).st_size, limits.PAGE_BYTES) + 1)
