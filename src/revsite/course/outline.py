"""A whole course, from the summaries of its pages: every check that needs more than one.

From `guide/01-a.md` and a draft `b.md` come the pages `index.md`, `guide/index.md` and
`guide/01-a.md`, the address of each link, and a note that `b.md` is withheld.
"""

import datetime
import posixpath
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from revsite import limits
from revsite.course import withholding
from revsite.course.checks import ids, svg
from revsite.course.checks.links import Links
from revsite.course.diagnostics import Diagnostic
from revsite.course.files import SETTINGS, THEME, Listing, address, is_index, title_from_name
from revsite.course.settings import Draw, Settings
from revsite.course.summary import Question, Summary
from revsite.course.withholding import Wanted, Withheld
from revsite.message_formatting import quoted
from revsite.solver.statement_and_errors import Statement
from revsite.spelling import suggest


class Outline(Struct, frozen=True):
    """The published pages in order, each folder's index first; and the files that they link to."""

    pages: dict[str, Summary]
    links: dict[str, dict[str, str]]
    linked_files: list[str]
    statements: dict[str, Statement]
    twins: set[str]
    withheld: set[str]
    diagnostics: list[Diagnostic]


def outline(
    settings: Settings,
    settings_lines: Mapping[str, int],
    summaries: list[Summary],
    listing: Listing,
    study_pages: Collection[str],
    today: datetime.date,
    wanted: Wanted | None = None,
) -> Outline:
    withheld = withholding.withheld_files(summaries, listing.files, today)
    if wanted:
        withheld = withholding.without_wanted(withheld, summaries, wanted)
    drafts = {file: each for file, each in withheld.items() if not each.until}
    published = [page for page in summaries if page.file not in withheld]
    pages = _with_indexes(published, settings.title)
    # Ids, addresses and links count the pages still to be released, so that no release upsets them.
    planned = [page for page in summaries if page.file not in drafts]
    planned_pages = _with_indexes(planned, settings.title) if withheld else pages
    unreleased = planned_pages.keys() - pages.keys()
    links = Links(planned_pages, listing.files, study_pages, withheld, unreleased)
    resolved = {file: links.resolve(page) for file, page in pages.items()}
    faults = [fault for page in published for fault in page.diagnostics]
    faults += [*links.faults, *ids.duplicates(planned)]
    faults += _clashes([*planned_pages, *links.published], study_pages)
    for name, draw in (("mcqs", settings.exam.mcqs), ("problems", settings.exam.problems)):
        faults += _unknown_sources(f"exam.{name}", draw, settings_lines, planned_pages)
    if settings.papers:
        faults += _paper_faults(settings, settings_lines, summaries, ids.twins(planned))
    for file, (linking_page, line) in links.published.items():
        if fault := _refusal(file, listing.files[file]):
            faults.append(Diagnostic(linking_page, line, *fault))
    if withheld:
        later_links = Links(planned_pages, listing.files, study_pages, drafts)
        faults += _withheld_pages(summaries, withheld, later_links)
        faults += _withheld_citations(summaries, withheld)
    if THEME in listing.files and listing.files[THEME].stat().st_size > limits.PAGE_BYTES:
        message = f"this file is over the limit of {limits.PAGE_BYTES:,} bytes"
        faults.append(Diagnostic(THEME, 1, message, "Embed fewer or smaller fonts and images."))
    statements = {each.id: each for page in reversed(published) for each in page.statements}
    linked = list(links.published)
    return Outline(pages, resolved, linked, statements, ids.twins(planned), set(withheld), faults)


def _refusal(file: str, path: Path) -> tuple[str, str] | None:
    """Why a linked file cannot be published, and the remedy."""
    if path.stat().st_size > limits.LINKED_FILE_BYTES:
        message = f"{file} is over the limit of {limits.LINKED_FILE_BYTES:,} bytes"
        return message, "Host it elsewhere and link to that."
    if file.lower().endswith(svg.SUFFIXES) and svg.may_run_script(path.read_bytes()):
        fix = "Take out its scripts and event handlers, or export it again as plain SVG or PNG."
        return f"{file} has a script in it, or is not well-formed SVG", fix
    return None


def _withheld_pages(
    summaries: list[Summary], withheld: Mapping[str, Withheld], links: Links
) -> Iterator[Diagnostic]:
    for page in summaries:
        if found := withheld.get(page.file):
            yield from withholding.diagnostics(page, found)
            if found.until:
                before = len(links.faults)
                links.resolve(page)
                for fault in links.faults[before:]:
                    yield withholding.early_warning(fault, found.until)


def _withheld_citations(
    summaries: list[Summary], withheld: Mapping[str, Withheld]
) -> Iterator[Diagnostic]:
    """Refuses a copy of a problem that is not published, and explains why it cannot be cited."""
    published_last = sorted(summaries, key=lambda page: page.file not in withheld)
    homes = {each.id: page.file for page in published_last for each in page.statements}
    for page in summaries:
        for home, line in page.lenders.items():
            if page.file not in withheld and home in withheld:
                state = withholding.describe(home, withheld[home])
                fix = "Move the problem to a published page, or withhold this one too."
                yield Diagnostic(
                    page.file, line, f"`like` would publish a problem: {home} {state}", fix
                )
        for name, line in page.cited.items():
            if page.file not in withheld and (home := homes.get(name, "")) in withheld:
                state = withholding.describe(home, withheld[home])
                message = f'the problem "{name}" cannot be cited: {home} {state}'
                fix = "Move the problem to a published page, or withhold this one too."
                yield Diagnostic(page.file, line, message, fix, warning=True)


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


def _paper_faults(
    settings: Settings, lines: Mapping[str, int], summaries: list[Summary], twins: set[str]
) -> Iterator[Diagnostic]:
    """A named paper may take its questions from any page, published or not."""
    pages = {page.file: page for page in summaries}
    homes: dict[str, dict[str, Question]] = {}
    for page in summaries:
        for question in page.questions:
            homes.setdefault(ids.course_id(question, twins), {})[page.file] = question
    for name, paper in settings.papers.items():
        for kind, draw in (("mcqs", paper.mcqs), ("problems", paper.problems)):
            yield from _unknown_sources(f"papers.{name}.{kind}", draw, lines, pages, "")
        for place, wanted in enumerate(paper.questions):
            key = f"papers.{name}.questions"
            line = lines.get(f"{key}.{place}") or lines.get(key, 1)
            found = homes.get(wanted, {})
            if not found:
                fix = suggest(wanted, homes, "Give the question an id, as in {#mean}, and list it.")
                yield Diagnostic(SETTINGS, line, f"no question has the id {quoted(wanted)}", fix)
            elif len(found) > 1 and any(each.named for each in found.values()):
                first, second, *_ = (f"{file}:{each.line}" for file, each in found.items())
                message = f"both {first} and {second} have the id {quoted(wanted)}"
                yield Diagnostic(SETTINGS, line, message, "Give one of them another id.")


def _unknown_sources(
    key: str,
    draw: Draw,
    lines: Mapping[str, int],
    pages: Mapping[str, Summary],
    which: str = "published ",
) -> Iterator[Diagnostic]:
    for name in draw.pages:
        if not any(names_page(name, file) for file in pages):
            fix = suggest(name, pages, "Name a page or a folder by its path in the course.")
            line = lines.get(f"{key}.pages", 1)
            yield Diagnostic(SETTINGS, line, f'there is no {which}page or folder "{name}"', fix)
    tags = {tag for page in pages.values() for tag in page.tags}
    for tag in draw.tags:
        if tag not in tags:
            fix = suggest(tag, tags, "Tag a page or a question with it, or remove it here.")
            yield Diagnostic(
                SETTINGS, lines.get(f"{key}.tags", 1), f'nothing is tagged "{tag}"', fix
            )
