"""The first half of a build: read the pages that changed, and outline the course."""

import re
from importlib import import_module
from pathlib import Path

import msgspec
from msgspec import Struct

from revsite.builder import workers
from revsite.builder.cache import Cache, key
from revsite.builder.records import Read, ReadJob, Track
from revsite.course.diagnostics import CourseError, Diagnostic
from revsite.course.files import SETTINGS, Listing, is_page, list_files, read_source
from revsite.course.model import Page
from revsite.course.outline import Outline, outline
from revsite.course.settings import Settings
from revsite.render import theme

_MATHS = re.compile(rb"\$|\\[(\[]")


class Loaded(Struct, frozen=True):
    """`pages` are encoded. `keys` name each source's content, and its entry in the cache."""

    settings: Settings
    listing: Listing
    outline: Outline
    pages: dict[str, bytes]
    keys: dict[str, str]
    diagnostics: list[Diagnostic]


class _ReadSettings(Struct, frozen=True):
    settings: Settings | None
    diagnostics: list[Diagnostic]
    lines: dict[str, int]


def _settings(data: bytes, name: str, cache: Cache) -> _ReadSettings:
    if (known := cache.get(name, _ReadSettings)) is None:
        from revsite.course.reading import read_settings

        known = _ReadSettings(*read_settings(data))
        cache.put(name, known)
    return known


def _start_maths(stale: list[ReadJob]) -> bool:
    """Starts KaTeX's thread, if the pages have maths and are too few to share; says if it did."""
    # That thread would stop the pages being rendered by forked workers, so guess at that work too.
    later = [len(job.data) + workers.PROBLEM_WEIGHT * job.data.count(b"kind:") for job in stale]
    if workers.worth_sharing(later) or not any(_MATHS.search(job.data) for job in stale):
        return False
    from revsite.render import katex

    katex.start()
    return True


def _import_renderer() -> None:
    """Workers that are forked later then share these imports."""
    import_module("revsite.builder.render_job")
    import_module("py_mini_racer")


def _read(
    stale: list[ReadJob], macros: dict[str, str], ahead: bool, track: Track
) -> dict[str, Read]:
    if not stale:
        return {}
    from revsite.builder import read_job

    reads = {}
    weights = [len(job.data) for job in stale]
    results = workers.results(read_job.read, stale, weights, meanwhile=_import_renderer)
    for job, read in track(results, len(stale), "Reading"):
        reads[job.file] = read
        if ahead:
            read_job.typeset_ahead(read, macros, Cache(job.cache_folder))
    return reads


def load(course: Path, cache: Cache, track: Track) -> Loaded:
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
    keys = {file: key(file, data) for file, data in sources.items()}
    settings_data = sources.pop(SETTINGS)
    cached = {file: cache.get(keys[file], Read) for file in sources}
    stale = [
        ReadJob(file, sources[file], keys[file], cache.folder)
        for file in cached
        if not cached[file]
    ]
    ahead = _start_maths(stale)
    given = _settings(settings_data, keys[SETTINGS], cache)
    # The pages' faults are still worth finding when the settings cannot be read.
    settings = given.settings or Settings("", "")
    fresh = _read(stale, settings.macros, ahead, track)
    reads = {file: cached[file] or fresh[file] for file in sources}
    summaries = [read.summary for read in reads.values()]
    whole = outline(settings, given.lines, summaries, listing, theme.study_pages())
    pages = {
        file: reads[file].page
        if file in reads and not reads[file].summary.draft
        else msgspec.msgpack.encode(Page(file, summary.title, ()))
        for file, summary in whole.pages.items()
    }
    faults = [*listing.diagnostics, *given.diagnostics, *whole.diagnostics]
    return Loaded(settings, listing, whole, pages, keys, faults)
