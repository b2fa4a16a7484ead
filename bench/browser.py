"""Reading pages in Chromium: how soon they are on screen, and what script they load."""

import gzip
import html
import itertools
import re
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from bench import builds, course, stopwatch, tools
from bench.measure import median, row, seconds, table

AUTO_RENDER = Path(__file__).parent / "vendor/katex/auto-render.min.js"
OPENINGS = 31


def preview(work: Path) -> None:
    folder = tools.revsite(work / "preview", course.pages(*builds.LARGE)).folder
    command = [tools.REVSITE, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        address = re.search(r"http://\S+", server.stdout.readline())[0]
        with stopwatch.phone() as page:
            page.add_init_script(
                stopwatch.SHOWN
                + """shown(() => document.querySelector(".item")?.textContent.includes("edit"))
                .then((now) => console.log("shown", performance.timeOrigin + now))"""
            )
            page.goto(f"{address}part5/topic100.html")
            markers = itertools.count()

            def edit() -> float:
                page.wait_for_timeout(1500)
                with page.expect_console_message(lambda line: "shown" in line.text) as shown:
                    saved = time.time()
                    course.edit(folder / builds.EDITED, next(markers))
                return float(shown.value.text.split()[1]) / 1000 - saved

            first, ours = edit(), median(edit)
        server.terminate()
    hugo = builds.times(work, True)["hugo"][3]
    table("Saved edit on screen", "Seconds", "Hugo's one-edit rebuild, s", "Ratio")
    for name, took in (("The first", first), ("Later ones", ours)):
        row(name, took, hugo, took / hugo)


def _typeset_in_browser(built: Path) -> Path:
    """The same page, with TeX in place of each formula, for KaTeX's stock auto-render."""
    site = built.parent.parent
    with stopwatch.phone() as page:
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
    tool = tools.revsite(work / "formulas", course.pages(1, 200))
    seconds(tool.command, tool.folder)
    built = tool.folder / "site/part0/topic0.html"
    stock = _typeset_in_browser(built)
    ready = """document.readyState === "complete" && document.fonts.status === "loaded"
        && document.getElementsByClassName("katex").length === 400"""
    empty = work / "empty.html"
    empty.write_text("<!doctype html><p>Nothing")
    pages = {built: ready, stock: ready, empty: 'document.readyState === "complete"'}
    with stopwatch.phone() as page:
        stopwatch.slow(page)
        # In turn, so that a busy moment on the machine falls on all alike.
        rounds = [
            [stopwatch.opening(page, each.as_uri(), when) / 1000 for each, when in pages.items()]
            for _ in range(OPENINGS)
        ]
    ours, theirs, least = map(statistics.median, zip(*rounds, strict=True))
    table("Page of 400 formulas ready, s", "With auto-render, s", "Ratio", "An empty page, s")
    row(ours, theirs, f"{theirs / ours:.2f}×", least)


def scripts(work: Path) -> None:
    seconds([tools.REVSITE, "build", builds.BUNDLED, "-o", "weighed"], work)
    weights = []
    with stopwatch.phone() as page:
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
