"""A whole course, from the summaries of its pages: every check that needs more than one."""

import posixpath
from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct

from revsite import limits
from revsite.course.checks import ids
from revsite.course.checks.links import Links
from revsite.course.diagnostics import Diagnostic
from revsite.course.files import SETTINGS, THEME, Listing, address, is_index, title_from_name
from revsite.course.settings import Draw, Settings
from revsite.course.summary import Summary
from revsite.solver.statement import Statement
from revsite.spelling import suggest


class Outline(Struct, frozen=True):
    """The published pages in order, each folder's index first; and the files that they link to."""

    pages: dict[str, Summary]
    links: dict[str, dict[str, str]]
    linked_files: list[str]
    statements: dict[str, Statement]
    twins: set[str]
    diagnostics: list[Diagnostic]


def outline(
    settings: Settings,
    settings_lines: Mapping[str, int],
    summaries: list[Summary],
    listing: Listing,
    study_pages: Collection[str],
) -> Outline:
    written = [page for page in summaries if not page.draft]
    pages = _with_indexes(written, settings.title)
    links = Links(pages, listing.files, study_pages)
    resolved = {file: links.resolve(page) for file, page in pages.items()}
    faults = [fault for page in written for fault in page.diagnostics]
    faults += [*links.faults, *ids.duplicates(written)]
    faults += _clashes([*pages, *links.published], study_pages)
    for name, draw in (("mcqs", settings.exam.mcqs), ("problems", settings.exam.problems)):
        faults += _unknown_sources(f"exam.{name}", draw, settings_lines, pages)
    for file, (page, line) in links.published.items():
        if listing.files[file].stat().st_size > limits.LINKED_FILE_BYTES:
            message = f"{file} is over the limit of {limits.LINKED_FILE_BYTES:,} bytes"
            faults.append(Diagnostic(page, line, message, "Host it elsewhere and link to that."))
    if THEME in listing.files and listing.files[THEME].stat().st_size > limits.PAGE_BYTES:
        message = f"this file is over the limit of {limits.PAGE_BYTES:,} bytes"
        faults.append(Diagnostic(THEME, 1, message, "Embed fewer or smaller fonts and images."))
    statements = {each.id: each for page in reversed(written) for each in page.statements}
    return Outline(pages, resolved, list(links.published), statements, ids.twins(written), faults)


def names_page(name: str, file: str) -> bool:
    """Whether `name`, from the exam's `pages`, is that file or a folder that holds it."""
    name = posixpath.normpath(name.replace("\\", "/")).strip("/")
    url = address(file)
    return name in (".", file, url.removesuffix(".html")) or any(
        path.startswith(f"{name}/") for path in (file, url)
    )


def _with_indexes(written: list[Summary], title: str) -> dict[str, Summary]:
    """A folder with no `index.md`, the top one too, is given an empty one."""
    indexes = {posixpath.dirname(page.file): page for page in written if is_index(page.file)}
    home = indexes.get("") or Summary("index.md", title)
    pages = {home.file: home}
    for page in written:
        folders = page.file.split("/")[:-1]
        for depth in range(len(folders)):
            folder = "/".join(folders[: depth + 1])
            made = f"{folder}/index.md"
            index = indexes.get(folder) or Summary(made, title_from_name(made))
            pages.setdefault(index.file, index)
        pages.setdefault(page.file, page)
    return pages


def _clashes(files: list[str], study_pages: Collection[str]) -> Iterator[Diagnostic]:
    """Letter case is ignored, since Windows and macOS ignore it."""
    taken = dict.fromkeys([*study_pages, "study", "revsite"], "one of revsite's own")
    urls = {file: address(file) for file in files}
    for folder in {posixpath.dirname(url) for url in urls.values()}:
        while folder and folder.casefold() not in taken:
            taken[folder.casefold()] = "a folder"
            folder = posixpath.dirname(folder)
    for file in files:
        url = urls[file]
        other = taken.setdefault(url.casefold(), file)
        if other != file or url.casefold().startswith("revsite/"):
            other = other if other != file else taken["revsite"]
            message = f"this would be published as {url}, which clashes with {other}"
            yield Diagnostic(file, 1, message, "Rename it; a leading number is not in the address.")


def _unknown_sources(
    key: str, draw: Draw, lines: Mapping[str, int], pages: Mapping[str, Summary]
) -> Iterator[Diagnostic]:
    for name in draw.pages:
        if not any(names_page(name, file) for file in pages):
            fix = suggest(name, pages, "Name a page or a folder by its path in the course.")
            line = lines.get(f"{key}.pages", 1)
            yield Diagnostic(SETTINGS, line, f'there is no published page or folder "{name}"', fix)
    tags = {tag for page in pages.values() for tag in page.tags}
    for tag in draw.tags:
        if tag not in tags:
            fix = suggest(tag, tags, "Tag a page or a question with it, or remove it here.")
            yield Diagnostic(
                SETTINGS, lines.get(f"{key}.tags", 1), f'nothing is tagged "{tag}"', fix
            )
