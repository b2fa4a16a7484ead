"""The first half of a build: read the pages that changed, and outline the course."""

from importlib import import_module
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from revsite.builder import workers
from revsite.builder.cache import Cache, key
from revsite.builder.language import set_language
from revsite.builder.records import ReadJob, ReadResult, Track
from revsite.course.diagnostics import CourseError, Diagnostic
from revsite.course.files import KINDS, LOCALES, SETTINGS, Listing, is_page, list_files, read_source
from revsite.course.kinds.page_dependencies import Lender, kind_sources
from revsite.course.model import Page
from revsite.course.outline import Outline, outline
from revsite.course.projects.includes import included
from revsite.course.repository import located
from revsite.course.settings import Settings
from revsite.course.withholding import Wanted, build_date
from revsite.render import theme_assets

_MATHS_DELIMITERS = (b"$", rb"\(", rb"\[")


class LoadedCourse(Struct, frozen=True):
    """`pages` are encoded. `keys` has each source file's cache key."""

    settings: Settings
    listing: Listing
    outline: Outline
    pages: dict[str, bytes]
    keys: dict[str, str]
    diagnostics: list[Diagnostic]


class _SettingsResult(Struct, frozen=True):
    settings: Settings | None
    diagnostics: list[Diagnostic]
    lines: dict[str, int]


def _settings(data: bytes, name: str, cache: Cache) -> _SettingsResult:
    if (known := cache.get(name, _SettingsResult)) is None:
        from revsite.course.reader import read_settings

        # Without its macros, a course with one faulty setting would seem to have faulty pages.
        known = _SettingsResult(*read_settings(data, partly=True))
        cache.put(name, known)
    return known


def _with_macros(read: _SettingsResult, macros: dict[str, str]) -> _SettingsResult:
    """Adds those of another tool's settings, where course.yaml has none of the same name."""
    if not (macros and read.settings):
        return read
    return replace(read, settings=replace(read.settings, macros=macros | read.settings.macros))


def _kind_faults(kinds: dict[str, bytes], name: str, cache: Cache) -> list[Diagnostic]:
    """A kind that no page uses yet is still read."""
    if (known := cache.get(name, list[Diagnostic])) is None:
        from revsite.course.kinds.kind_files import read_kinds

        known = read_kinds(kinds)[1]
        cache.put(name, known)
    return known


def _read(stale: list[ReadJob], settings: Settings, track: Track) -> dict[str, ReadResult]:
    """While workers read, this process gets ready to render, or typesets a few pages' formulas."""
    if not stale:
        return {}
    from revsite.builder import read_job
    from revsite.render.maths import katex

    sizes = [len(job.data) for job in stale]
    # Waiting for the parser to find a formula would make a small build a sixth slower.
    has_delimiter = any(each in job.data for job in stale for each in _MATHS_DELIMITERS)
    typesets_ahead = has_delimiter and not workers.worth_sharing(sizes)

    def start_katex() -> None:
        import_module("py_mini_racer")
        katex.start()

    def prepare_to_render() -> None:
        """Workers that are forked later share what this loads."""
        if has_delimiter:
            katex.load()
        import_module("revsite.builder.render_job").prepare()

    reads = {}
    meanwhile = start_katex if typesets_ahead else prepare_to_render
    results = workers.results(read_job.read, stale, sizes, meanwhile)
    for job, read in track(results, len(stale), "Reading"):
        reads[job.file] = read
        if typesets_ahead:
            read_job.typeset_ahead(read, settings.macros, Cache(job.cache_folder))
        elif read.summary.statements:
            import_module("revsite.builder.render_job").prepare_for_problems()
    return reads


def load(course: Path, cache: Cache, track: Track, drafts: Wanted | None = None) -> LoadedCourse:
    """Only an export asks for `drafts`: the withheld pages to treat as published."""
    listing = list_files(course) if course.is_dir() else Listing({}, [])
    if SETTINGS not in listing.files:
        fix = 'Name the course\'s folder, or write this file with an "id" and a "title".'
        raise CourseError(
            [Diagnostic(SETTINGS, 1, "there is no such file", fix), *listing.diagnostics]
        )
    sources = {
        file: read_source(path)
        for file, path in listing.files.items()
        if is_page(file) or file == SETTINGS
    }
    project = listing.project
    includes = {f: included(course, f, data, project.left_out) for f, data in sources.items()}
    lender = Lender(kind_sources(course), sources)
    loans = {f: lender.borrowed_by(data) for f, data in sources.items()}
    keys = {SETTINGS: key(SETTINGS, sources[SETTINGS])}
    given = _with_macros(_settings(sources.pop(SETTINGS), keys[SETTINGS], cache), project.macros)
    # The pages' faults are still worth finding when the settings cannot be read.
    settings = given.settings or Settings("", "")
    if settings.repository:
        settings = replace(settings, repository=located(settings.repository, course))
    line = given.lines.get("language", 1)
    keys[LOCALES], language_faults = set_language(course, listing, settings, line, cache)
    for file, data in sources.items():
        keys[file] = key(file, data, project.dialect, includes[file], loans[file], keys[LOCALES])
    cached = {file: cache.get(keys[file], ReadResult) for file in sources}
    stale = [
        ReadJob(
            file,
            sources[file],
            keys[file],
            cache.folder,
            project.dialect,
            includes[file],
            loans[file],
        )
        for file in cached
        if not cached[file]
    ]
    fresh = _read(stale, settings, track)
    reads = {file: cached[file] or fresh[file] for file in sources}
    summaries = [read.summary for read in reads.values()]
    whole = outline(
        settings, given.lines, summaries, listing, theme_assets.study_pages(), build_date(), drafts
    )
    pages = {
        file: reads[file].page
        if file in reads and file not in whole.withheld
        else msgspec.msgpack.encode(Page(file, summary.title, (), generated=True))
        for file, summary in whole.pages.items()
    }
    faults = [*listing.diagnostics, *given.diagnostics, *whole.diagnostics]
    faults += language_faults if given.settings else []
    if lender.kinds:
        keys[KINDS] = key(KINDS, lender.kinds)
        faults += _kind_faults(dict(lender.kinds), keys[KINDS], cache)
    return LoadedCourse(settings, listing, whole, pages, keys, faults)
