"""The preview: a site in a temporary folder, served, and rebuilt on each change."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from revsite.builder.build import building
from revsite.builder.cache import MemoryCache
from revsite.builder.output import cache_folder
from revsite.builder.preview.file_watcher import changes
from revsite.builder.preview.server import Server
from revsite.builder.records import Track
from revsite.course.diagnostics import CourseError, Diagnostic
from revsite.course.files import SETTINGS
from revsite.course.reader import read_page
from revsite.render.maths import katex
from revsite.render.templates import environment

USUAL_PORT = 8000


def _listen(port: int | None, site: Path) -> Server:
    try:
        return Server(USUAL_PORT if port is None else port, site)
    except OSError:
        if port is not None:
            raise
        return Server(0, site)


def _warm_up() -> None:
    """If workers did the first build, the first edit would wait for the parsers and V8 to load."""
    katex.start()
    read_page("sample.md", b"---\ntitle: a\n---\n```python\na\n```")
    environment().get_template("page.html")


def _builds(course: Path, server: Server, track: Track) -> Iterator[list[Diagnostic]]:
    """The diagnostics of the first build, and of each later one that changed anything."""
    cache = MemoryCache(str(cache_folder(server.site)))

    def rebuild() -> list[Diagnostic]:
        try:
            with building(course.resolve(), server.site, cache, track) as (report, name):
                server.announce(name, [], course)
            return report.diagnostics
        except CourseError as error:
            found = error.diagnostics
        except OSError as error:
            found = [Diagnostic(SETTINGS, 1, f"the course could not be built: {error}")]
        server.announce(server.state.site, [each for each in found if not each.warning], course)
        return found

    # The first build comes before any thread, so that it may fork.
    found = rebuild()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield found
    _warm_up()
    for _ in changes(course.resolve()):
        before = server.state, found
        found = rebuild()
        if (server.state, found) != before:
            yield found


@contextmanager
def preview(
    course: Path, port: int | None, track: Track
) -> Iterator[tuple[str, Iterator[list[Diagnostic]]]]:
    """The address, and the builds. The preview runs for as long as those are iterated."""
    with TemporaryDirectory(prefix="revsite-") as folder:
        server = _listen(port, Path(folder).resolve() / "site")
        yield f"http://127.0.0.1:{server.server_port}/", _builds(course, server, track)
