"""Reading pages in Chromium: how soon they are on screen, and what script they load."""

import gzip
import html
import itertools
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from bench import browser_timing, builds, course, site_generators
from bench.measure import median, row, seconds, table

AUTO_RENDER = Path(__file__).parent / "vendor/katex/auto-render.min.js"
OPENINGS = 31
EXAMPLES = Path(__file__).parent.parent / "examples"
# An ordinary page and the heaviest, each with the end of a number that an edit lengthens.
EDITED_PROBLEMS = {
    "04-statistics/02-t-test.md": "mean: 52.4",
    "02-machine-learning/04-k-means.md": "centroids: [[1, 2",
}


def _edits(folder: Path, address: str, save: Callable[[int], object], pause: float) -> list[float]:
    """Under `serve`, seconds from `save` to the screen: the first time, and the median after."""
    command = [site_generators.REVSITE, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        root = re.search(r"http://\S+", server.stdout.readline())[0]
        with ExitStack() as stack:
            stack.callback(server.terminate)
            page = stack.enter_context(browser_timing.phone())
            page.add_init_script(
                browser_timing.SHOWN
                + """const edit = () =>
                document.querySelector(".item")?.textContent.match(/edit\\d+/);
                shown(edit).then((now) => console.log(edit()[0], performance.timeOrigin + now))"""
            )
            page.goto(root + address)
            markers = itertools.count()

            def edit() -> float:
                page.wait_for_timeout(1000 * pause)
                marker = next(markers)
                with page.expect_console_message(lambda x: f"edit{marker} " in x.text) as shown:
                    saved = time.time()
                    save(marker)
                return float(shown.value.text.split()[1]) / 1000 - saved

            return [edit(), median(edit)]


def _problem_edits(work: Path, file: str, number: str) -> list[float]:
    """Each edit gives the page's first problem a new title, and a new value for `number`."""
    folder = work / f"preview-{Path(file).stem}"
    shutil.copytree(EXAMPLES, folder / "content")
    page = folder / "content" / file
    text = page.read_text("utf-8")

    def save(marker: int) -> None:
        edited = text.replace("```problem\n", f"```problem\ntitle: edit{marker} shown\n", 1)
        assert number in edited
        page.write_text(
            edited.replace(number, f"{number}{'' if '.' in number else '.'}{marker + 1}", 1),
            "utf-8",
        )

    address = re.sub(r"\d+-", "", file).replace(".md", ".html")
    # The pause lets the variants of the edit before be drawn.
    return _edits(folder, address, save, pause=4)


def preview(work: Path) -> None:
    folder = site_generators.revsite(work / "preview", course.pages(*builds.LARGE)).folder
    save = partial(course.edit, folder / builds.EDITED)
    first, ours = _edits(folder, "part5/topic100.html", save, pause=1.5)
    hugo = builds.times(work, True)["hugo"][3]
    table("Saved edit on screen", "Seconds", "Hugo's one-edit rebuild, s", "Ratio")
    for name, took in (("The first", first), ("Later ones", ours)):
        row(name, took, hugo, took / hugo)
    table("A problem's saved edit on screen, s", "The first", "Later ones")
    for file, number in EDITED_PROBLEMS.items():
        row(f"examples/{file}", *_problem_edits(work, file, number))


def _typeset_in_browser(built: Path) -> Path:
    """The same page, with TeX in place of each formula, for KaTeX's stock auto-render."""
    site = built.parent.parent
    with browser_timing.phone() as page:
        page.route("**/*.js", lambda route: route.abort())
        page.goto(built.as_uri())
        page.evaluate(
            """() => document.querySelectorAll(".katex").forEach((formula) => {
                const tex = formula.querySelector("annotation").textContent;
                const display = formula.closest(".katex-display");
                (display ?? formula).replaceWith(display ? `\\\\[${tex}\\\\]` : `\\\\(${tex}\\\\)`);
            })"""
        )
        text = page.content()
    sources = (next(site.rglob("katex.min.js")), shutil.copy(AUTO_RENDER, site))
    head = "".join(
        f'<script defer src="{html.escape(Path(each).as_uri())}"></script>' for each in sources
    )
    head += "<style>* { content-visibility: visible !important }</style>"
    render = "() => renderMathInElement(document.body)"
    head += f'<script>addEventListener("DOMContentLoaded", {render})</script>'
    other = built.with_name("in-browser.html")
    other.write_text(text.replace("</head>", f"{head}</head>"), "utf-8")
    return other


def formulas(work: Path) -> None:
    tool = site_generators.revsite(work / "formulas", course.pages(1, 200))
    seconds(tool.command, tool.folder)
    built = tool.folder / "site/part0/topic0.html"
    stock = _typeset_in_browser(built)
    ready = """document.readyState === "complete" && document.fonts.status === "loaded"
        && document.getElementsByClassName("katex").length === 400"""
    empty = work / "empty.html"
    empty.write_text("<!doctype html><p>Nothing")
    pages = {built: ready, stock: ready, empty: 'document.readyState === "complete"'}
    with browser_timing.phone() as page:
        browser_timing.slow(page)
        # In turn, so that a busy moment on the machine falls on all alike.
        rounds = [
            [
                browser_timing.opening(page, each.as_uri(), when) / 1000
                for each, when in pages.items()
            ]
            for _ in range(OPENINGS)
        ]
    ours, theirs, least = map(statistics.median, zip(*rounds, strict=True))
    table("Page of 400 formulas ready, s", "With auto-render, s", "Ratio", "An empty page, s")
    row(ours, theirs, f"{theirs / ours:.2f}×", least)


def scripts(work: Path) -> None:
    seconds([site_generators.REVSITE, "build", builds.BUNDLED, "-o", "weighed"], work)
    weights = []
    with browser_timing.phone() as page:
        loaded: list[str] = []
        page.on("request", lambda request: loaded.append(request.url))
        for path in (work / "weighed").rglob("*.html"):
            if path.parent.name != "study" and path != work / "weighed/index.html":
                loaded.clear()
                page.goto(path.as_uri(), wait_until="networkidle")
                files = [url.removeprefix("file://").partition("?")[0] for url in loaded]
                scripts = [Path(file) for file in files if file.endswith(".js")]
                size = sum(len(gzip.compress(each.read_bytes())) for each in scripts) / 1000
                names = ", ".join(each.name.partition(".")[0] for each in scripts)
                weights.append((size, path.relative_to(work / "weighed").as_posix(), names))
    table("The bundled course's reading pages", "Gzipped script at opening, kB", "Page", "Scripts")
    row("Median", *statistics.median_high(weights))
    row("Heaviest", *max(weights))
