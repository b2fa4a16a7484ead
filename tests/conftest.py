import functools
import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Locator, expect, sync_playwright

from revsite import cli, i18n
from revsite.builder.build import build
from revsite.render import bundles
from revsite.render.maths import katex
from revsite.render.theme_assets import STATIC
from scripts import chromium
from tests.running import ROOT

pytest_plugins = ["tests.importers.fixtures", "tests.js.sample_course", "tests.js.student"]

# Boxes that scroll become focusable two frames after the fonts that they need have come.
SETTLED = """async () => {
    for (let turn = 0; turn < 5; turn++) {
        await new Promise((done) => new ResizeObserver(done).observe(document.documentElement));
        await document.fonts.ready;
        await new Promise((done) => setTimeout(done));
    }
}"""
expect.set_options(timeout=20_000)
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def pytest_configure():
    cli.tune_interpreter()


def pytest_xdist_auto_num_workers():
    """A browser test spends half its time waiting."""
    return 2 * min(os.cpu_count(), 4)


@pytest.fixture(autouse=True)
def _in_english():
    """A build leaves the process in its course's language."""
    i18n.use(i18n.ENGLISH)


@pytest.fixture(autouse=True)
def _outside_github_actions(monkeypatch):
    """Faults planted by tests are not to be annotated on the real workflow."""
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


@pytest.fixture(scope="session", autouse=True)
def _clicks_at_a_human_pace():
    """The site takes two clicks in one place within 400 ms for a double tap."""
    last = 0.0

    def paced(action):
        def act(self, **options):
            nonlocal last
            self.page.wait_for_timeout(max(0, 420 - 1000 * (time.monotonic() - last)))
            action(self, **options)
            last = time.monotonic()

        return act

    with pytest.MonkeyPatch.context() as patch:
        for name in ("click", "check", "uncheck", "tap"):
            patch.setattr(Locator, name, paced(getattr(Locator, name)))
        yield


@pytest.fixture
def make_course(tmp_path):
    """Makes the course hold just `files`, and a course.yaml if they have none."""

    def make(files):
        course = tmp_path / "content"
        shutil.rmtree(course, ignore_errors=True)
        for name, content in {"course.yaml": "id: test\ntitle: Test course\n", **files}.items():
            path = course / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return course

    return make


@pytest.fixture
def make_site(make_course, tmp_path):
    def make(files):
        build(make_course(files), tmp_path / "site")
        return tmp_path / "site"

    return make


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """One folder for all the processes of a run."""
    folder = tmp_path_factory.getbasetemp()
    return folder if worker_id == "master" else folder.parent


@pytest.fixture(scope="session")
def bundled_site(shared_folder):
    """The first process builds it. The others wait for the lock, and find nothing to change."""
    build(ROOT / "content", shared_folder / "bundled")
    return shared_folder / "bundled"


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    """Its contexts are private windows, which store in memory. They suit tests of layout."""
    launched = playwright.chromium.launch(executable_path=chromium.for_tests())
    yield launched
    launched.close()


@pytest.fixture
def open_profile(playwright, tmp_path):
    """Starts Chromium on a named profile on disk, as a student's own browser is."""
    contexts = []

    def start(name="student", **options):
        options["executable_path"] = chromium.for_tests()
        # A worker would download the whole site, and hide requests from `route`.
        options.setdefault("service_workers", "block")
        contexts.append(chromium.with_profile(playwright, tmp_path / f"profile-{name}", **options))
        contexts[-1].set_default_timeout(60_000)
        return contexts[-1]

    yield start
    for context in contexts:
        context.close()


@pytest.fixture
def page(open_profile):
    """Fails the test on a console error, or a request to another host, in any of its tabs."""
    context = open_profile()
    faults = []

    def on_request(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            faults.append(f"request to {request.url}")

    context.on("request", on_request)
    context.on("console", lambda line: line.type == "error" and faults.append(line.text))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    yield context.pages[0]
    context.close()
    assert faults == []


@pytest.fixture(scope="module")
def served():
    """Serves folders from one host, each under a sub-path of its own.

    The host outlives each test's browser, which may be loading a file until it closes.
    """
    folders = []

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            _, name, rest = (path + "/" * (path.count("/") < 2)).split("/", 2)
            if not name.startswith("course"):
                return os.devnull + "/absent"
            self.directory = str(folders[int(name.removeprefix("course"))])
            return super().translate_path("/" + rest)

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

        def log_message(self, *arguments):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    server = Server(("127.0.0.1", 0), Handler)
    threading.Thread(target=functools.partial(server.serve_forever, 0.02), daemon=True).start()

    def serve(folder):
        if folder not in folders:
            folders.append(folder)
        return f"http://127.0.0.1:{server.server_port}/course{folders.index(folder)}/"

    yield serve
    server.shutdown()
    server.server_close()


@pytest.fixture
def logic():
    """V8 with the named modules of static/js, and all that they import, under `revsite`."""
    from py_mini_racer import MiniRacer, init_mini_racer

    init_mini_racer(flags=katex.FLAGS, ignore_duplicate_init=True)
    engines = []

    def load(*names):
        # On this thread it would take over Playwright's event loop.
        with ThreadPoolExecutor(1) as thread:
            engine = thread.submit(MiniRacer).result()
        engines.append(engine)
        paths = {Path(path).stem: path for path in bundles.modules(STATIC)}
        engine.eval(bundles.standalone(STATIC, *(paths[name] for name in names)))
        return engine

    yield load
    for engine in engines:
        engine.close()


@pytest.fixture(scope="session")
def axe():
    """A page's violations of WCAG 2.2 AA."""
    source = (ROOT / "tests/vendor/axe-core/axe.min.js").read_text("utf-8")

    def violations(page):
        expect(page.locator(".js [data-practice] > .sheet:not([data-view])")).to_have_count(0)
        page.evaluate(SETTLED)
        page.evaluate(source + "\n;0")
        options = {"runOnly": WCAG, "resultTypes": ["violations"], "preload": False}
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        return [(each["id"], [node["html"][:200] for node in each["nodes"]]) for each in found]

    return violations
