"""The preview, and pages on a slow phone: Chromium at a quarter of its speed."""

import datetime
import gzip
import html
import itertools
import json
import random
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from bench import builds, course, tools
from bench.measure import median, row, seconds, table
from scripts import chromium

SLOW_DOWN = 4
PHONE = {"width": 360, "height": 740}
AUTO_RENDER = Path(__file__).parent / "vendor/katex/auto-render.min.js"
# Resolves to the page's clock once the next frame has been drawn.
PAINTED = (
    "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
)


@contextmanager
def _page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.on_path())
        page = browser.new_page(viewport=PHONE)
        page.set_default_timeout(120_000)
        yield page
        browser.close()


def _slow(page: Page, rate: int = SLOW_DOWN) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})


def _until(condition: str) -> str:
    """Script that waits for `condition`, and gives the clock when that is on screen."""
    wait = f"while (!({condition})) await new Promise(requestAnimationFrame);"
    return f"async () => {{ {wait} return await {PAINTED}; }}"


def _opening(page: Page, url: str, condition: str) -> float:
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    return page.evaluate(_until(condition)) / 1000


def _response(page: Page, key: str, condition: str) -> float:
    """Milliseconds from pressing `key` until `condition` holds on screen."""
    page.evaluate(
        f"""() => {{ window.took = new Promise((done) => addEventListener("keydown",
        async (event) => done(await ({_until(condition)})() - event.timeStamp),
        {{once: true, capture: true}})); }}"""
    )
    page.keyboard.press(key)
    took = page.evaluate("took")
    page.wait_for_timeout(400)
    return took


def preview(work: Path) -> None:
    folder = tools.revsite(work / "preview", course.pages(*builds.LARGE)).folder
    command = [tools.REVSITE, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        address = re.search(r"http://\S+", server.stdout.readline())[0]
        with _page() as page:
            page.add_init_script(
                f"""({_until("document.querySelector('.item')?.textContent.includes('edit')")})()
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

            ours = median(edit)
        server.terminate()
    hugo = builds.times(work, "hugo", True)[3]
    table("Saved edit on screen, s", "Hugo's one-edit rebuild, s", "Ratio")
    row(ours, hugo, ours / hugo)


def _typeset_in_browser(built: Path) -> Path:
    """The same page, with TeX in place of each formula, for KaTeX's stock auto-render."""
    site = built.parent.parent
    with _page() as page:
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
    with _page() as page:
        _slow(page)
        ours, theirs = (
            median(lambda each=each: _opening(page, each.as_uri(), ready))
            for each in (built, stock)
        )
    table("Page of 400 formulas ready, s", "With auto-render, s", "Ratio")
    row(ours, theirs, f"{theirs / ours:.1f}×")


def _log(ids: list[str], count: int) -> dict[str, object]:
    draw = random.Random(3)
    now = time.time()
    events = [
        {
            "id": f"e{number}",
            "at": round(at * 1000),
            "day": datetime.date.fromtimestamp(at).isoformat(),
            "kind": "answer",
            "item": draw.choice(ids),
            "source": "review",
            "grade": draw.choices([1, 2, 3, 4], [1, 1, 6, 1])[0],
            "state": None,
            "marks": 0,
            "outOf": 0,
            "mistakes": [],
        }
        for number in range(count)
        for at in [now - 86_400 * (1 + 120 * (1 - number / count))]
    ]
    return {"format": "revsite-progress", "version": 1, "course": "benchmark", "events": events}


def study(work: Path) -> None:
    tool = tools.revsite(work / "study", course.pages(*builds.LARGE) | course.problem_pages(3))
    seconds(tool.command, tool.folder)
    site = (tool.folder / "site").as_uri()
    with _page() as page:
        page.goto(f"{site}/study/progress.html")
        ids = page.evaluate(
            """async () => (await revsite.load.catalog()).items
                .filter((entry) => entry.type === "card").map((entry) => entry.id)"""
        )
        (work / "log.json").write_text(json.dumps(_log(ids, 50_000)))
        page.set_input_files("#import-file", work / "log.json")
        page.wait_for_selector("#transfer-status [data-outcome=imported]")
        page.wait_for_timeout(3000)
        _slow(page)
        item = 'document.querySelector("#stage .item")'
        opening = median(lambda: _opening(page, f"{site}/study/review.html", item))
        found = {"Grading a card": [], '"New numbers"': [], "A search keystroke": []}
        for _ in range(10):
            page.keyboard.press("Space")
            page.wait_for_timeout(600)
            page.evaluate(f"void (window.last = {item})")
            found["Grading a card"].append(_response(page, "3", f"{item} && {item} !== last"))
        page.goto(f"{site}/problems0.html")
        problem = 'document.querySelector(".variant .problem-figure")'
        for _ in range(10):
            page.get_by_role("button", name="New numbers").first.focus()
            page.wait_for_timeout(1000)
            page.evaluate(f"void (window.last = {problem})")
            found['"New numbers"'].append(_response(page, "Enter", f"{problem} !== last"))
        page.keyboard.press("/")
        page.keyboard.type("g")
        page.wait_for_selector("dialog[open] a")
        for key in "radient norm":
            found["A search keystroke"].append(_response(page, key, "true"))
    table("10,000 items and 50,000 reviews, ms", "Median", "Slowest")
    row("Opening the review page", round(opening * 1000), "")
    for name, times in found.items():
        row(name, round(statistics.median(times)), round(max(times)))


def scripts(work: Path) -> None:
    seconds([tools.REVSITE, "build", builds.BUNDLED, "-o", "weighed"], work)
    sizes = []
    with _page() as page:
        loaded: list[str] = []
        page.on("request", lambda request: loaded.append(request.url))
        for path in (work / "weighed").rglob("*.html"):
            if path.parent.name != "study" and path != work / "weighed/index.html":
                loaded.clear()
                page.goto(path.as_uri(), wait_until="networkidle")
                files = [url.removeprefix("file://").partition("?")[0] for url in loaded]
                texts = [Path(file).read_bytes() for file in files if file.endswith(".js")]
                sizes.append(sum(len(gzip.compress(text)) for text in texts) / 1000)
    table("Gzipped script on the bundled course's heaviest reading page, kB")
    row(max(sizes))
