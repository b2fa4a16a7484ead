"""Read, solve, render, write. `check` is `build` without the last step.

`build(Path("content"), Path("site"))` turns `content/01-guide/02-backprop.md` into
`site/guide/backprop.html`, and returns a report of the course's items and warnings.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from revsite.builder import output
from revsite.builder.cache import Cache
from revsite.builder.loading import LoadedCourse, load
from revsite.builder.records import Track, quietly
from revsite.builder.rendering import Site
from revsite.course.checks.ids import course_id
from revsite.course.diagnostics import CourseError, Diagnostic
from revsite.course.files import address
from revsite.course.withholding import Wanted
from revsite.digests import digest


class ListedItem(Struct, frozen=True, gc=False):
    id: str
    type: str
    page: str


class Report(Struct, frozen=True):
    diagnostics: list[Diagnostic]
    items: list[ListedItem] = []
    pages: int = 0
    notes: list[Diagnostic] = []

    @property
    def errors(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if not each.warning]


def _report(loaded: LoadedCourse, faults: list[Diagnostic]) -> Report:
    outline = loaded.outline
    items = [
        ListedItem(course_id(question, outline.twins), question.type, url)
        for file, page in outline.pages.items()
        for url in [address(file)]
        for question in page.questions
    ]
    found = sorted({*loaded.diagnostics, *faults})
    notes = [each for each in found if each.note]
    return Report([each for each in found if not each.note], items, len(outline.pages), notes)


def checked(
    course: Path, track: Track, drafts: Wanted | None = None, with_variants: bool = True
) -> tuple[LoadedCourse, Report]:
    loaded = load(course, Cache(), track, drafts)
    return loaded, _report(loaded, Site(loaded, Cache(), None).add_pages(track, with_variants))


def check(course: Path, track: Track = quietly) -> Report:
    try:
        return checked(course, track)[1]
    except CourseError as error:
        return Report(error.diagnostics)


@contextmanager
def building(
    course: Path, out: Path, cache: Cache, track: Track, with_variants: bool = True
) -> Iterator[tuple[Report, str]]:
    """Yields once the new site is in place, with a hash of its content. Then updates the cache."""
    output.refuse_overlap(course, out)
    with output.staging_for(out) as staging:
        loaded = load(course, cache, track)
        site = Site(loaded, cache, staging)
        report = _report(loaded, site.add_pages(track, with_variants))
        if report.errors:
            raise CourseError(report.diagnostics)
        site.add_linked_files()
        site.add_not_found_page()
        site.add_file_list()
        names = {name for each in site.written.values() for name in each.files}
        output.publish(staging, names, site.unchanged)
        yield report, digest(sorted(site.written))
        site.remember()


def build(course: Path, out: Path, cache: bool = True, track: Track = quietly) -> Report:
    """Raises CourseError for faults in the course, and OutputError if `out` is not to be used."""
    out = out.resolve()
    kept = Cache(str(output.cache_folder(out)) if cache else None)
    with building(course.resolve(), out, kept, track) as (report, _):
        return report
