"""Studying on a slow phone, with a large course and a long history."""

import datetime
import json
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from playwright.sync_api import Locator, Page

from bench import browser_timing, builds, course, site_generators
from bench.measure import RUNS, row, seconds, table

REVIEWS = 50_000
PRESSES = 10
QUERY = "gradient norm"
# A student's pauses: between letters, and to look at a card or a problem.
TYPING_MS = 150
LOOKING_MS = 1000
CARD = "#current-card .item"
VARIANT = ".problem-panel"
VARY = ".problem-tools [data-do=vary]"
RESULTS = "#rs-search-results"
HIT = f"{RESULTS} a"
UNCOVERED_MIDDLE = """(element) => {
    const {x, y, width, height} = element.getBoundingClientRect();
    const spot = [x + width / 2, y + height / 2];
    return document.elementFromPoint(...spot) === element && spot;
}"""

T = TypeVar("T")
Times = dict[str, list[float]]


def _log(ids: list[str], prints: list[list[str]]) -> dict[str, object]:
    """Four months of reviews, after the wording that a browser notes for each question."""
    draw = random.Random(3)
    start = time.time() - 121 * 86_400
    events: list[dict[str, object]] = [
        {"at": round(start * 1000), "kind": "wording", "item": item, "wording": text, "answer": key}
        for item, text, key in prints
    ]
    events += [
        {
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
        for number in range(1, REVIEWS + 1)
        for at in [start + 120 * 86_400 * number / REVIEWS]
    ]
    events = [{"id": f"e{number}", **event} for number, event in enumerate(events)]
    return {"format": "revsite-progress", "version": 1, "course": "benchmark", "events": events}


def _import_history(page: Page, site: str, file: Path) -> None:
    page.goto(f"{site}/study/progress.html")
    ids, prints = page.evaluate(
        """async () => {
            const {items, prints} = await revsite.catalog.loadCatalog();
            const cards = items.filter(({type}) => type === "card");
            return [cards.map(({id}) => id), await revsite.load.data(prints)];
        }"""
    )
    file.write_text(json.dumps(_log(ids, prints)))
    page.set_input_files("#import-file", file)
    page.wait_for_selector("#transfer-status [data-outcome=imported]")
    page.wait_for_timeout(3000)


def _reviewing(page: Page, site: str) -> Times:
    url, ready = f"{site}/study/review.html", f"document.querySelector('{CARD}')"
    openings = [browser_timing.opening(page, url, ready) for _ in range(RUNS)]
    grades = []
    for _ in range(PRESSES):
        page.wait_for_timeout(LOOKING_MS / 2)
        page.keyboard.press("Space")
        page.wait_for_timeout(LOOKING_MS / 2)
        took = browser_timing.watch(page, "keydown", new=CARD)
        page.keyboard.press("3")
        grades.append(took())
    return {"Opening the review page": openings, "Grading a card": grades}


def _reach(button: Locator) -> list[float]:
    """Scrolls to a button and looks at it. Blocks laid out on the way may move it, so it checks."""
    for _ in range(3):
        button.evaluate("(button) => button.scrollIntoView({block: 'center'})")
        button.page.wait_for_timeout(LOOKING_MS)
        if spot := button.evaluate(UNCOVERED_MIDDLE):
            return spot
    raise SystemExit(f"{button} does not stay in view")


def _press(page: Page, within: str = "") -> float:
    """A tap, which unlike a mouse or the Tab key gives the page no warning."""
    spot = _reach(page.locator(f"{within} {VARY}").first)
    took = browser_timing.watch(page, "pointerup", new=VARIANT)
    page.touchscreen.tap(*spot)
    return took()


def _press_unread(page: Page) -> tuple[float, float]:
    """A press before the page has had time to get ready: to the busy button, and to the problem."""
    frame = browser_timing.watch(page, "click")
    problem = browser_timing.watch(page, "click", new=VARIANT)
    page.locator(VARY).first.dispatch_event("click")
    return frame(), problem()


def _afresh(page: Page, url: str, measure: Callable[[Page], T]) -> list[T]:
    results = []
    for _ in range(RUNS):
        page.goto("about:blank")
        page.goto(url)
        page.wait_for_timeout(LOOKING_MS)
        results.append(measure(page))
    return results


def _varying(page: Page, url: str, name: str) -> Times:
    first = _afresh(page, url, _press)
    later = [_press(page, VARIANT) for _ in range(PRESSES)]
    busy, unread = map(list, zip(*_afresh(page, url, _press_unread), strict=True))
    return {
        f'"New numbers", {name}: first press on a page': first,
        f'"New numbers", {name}: later presses': later,
        f'"New numbers", {name}: with nothing loaded, to the busy button': busy,
        f'"New numbers", {name}: with nothing loaded, to the problem': unread,
    }


def _typing(page: Page, text: str) -> list[float]:
    times = []
    for key in text:
        took = browser_timing.watch(page, "keydown", new=HIT)
        page.keyboard.press(key)
        times.append(took())
        page.wait_for_timeout(TYPING_MS)
    return times


def _first_key(page: Page, pause: int) -> tuple[float, float, float]:
    """Opens the search and types a letter: to the box, to the letter, and to its results."""
    box = browser_timing.watch(page, "keydown", key="/")
    letter = browser_timing.watch(page, "keydown", key=QUERY[0])
    results = browser_timing.watch(page, "keydown", key=QUERY[0], new=HIT)
    page.keyboard.press("/")
    page.wait_for_timeout(pause)
    page.keyboard.press(QUERY[0])
    return box(), letter(), results()


def _searching(page: Page, url: str, name: str) -> Times:
    paced = _afresh(page, url, lambda page: _first_key(page, TYPING_MS))
    hasty = _afresh(page, url, lambda page: _first_key(page, 0))
    times = {
        f"Search, {name}: `/`, to the box": [box for box, _, _ in paced],
        f"Search, {name}: the first key, to its results": [results for _, _, results in paced],
        f"Search, {name}: with no pause after `/`, to the letter": [each[1] for each in hasty],
        f"Search, {name}: with no pause after `/`, to the results": [each[2] for each in hasty],
        f"Search, {name}: the next keys, to their results": _typing(page, QUERY[1:]),
    }
    page.wait_for_selector(f"{RESULTS}[aria-busy=false]")
    page.keyboard.press("ControlOrMeta+a")
    return times | {f"Search, {name}: keys once all is indexed": _typing(page, QUERY)}


def _report(times: Times) -> None:
    for name, each in times.items():
        row(name, len(each), round(statistics.median(each)), round(max(each)))


def study(work: Path) -> None:
    tool = site_generators.revsite(
        work / "study", course.pages(*builds.LARGE) | course.problem_pages(3)
    )
    seconds(tool.command, tool.folder)
    seconds([site_generators.REVSITE, "build", builds.BUNDLED, "-o", "studied"], work)
    site = (tool.folder / "site").as_uri()
    backprop = (work / "studied/guide/backprop.html").as_uri()
    table("10,000 items and 50,000 reviews, or the bundled course", "Runs", "Median, ms", "Slowest")
    with browser_timing.phone() as page:
        _import_history(page, site, work / "log.json")
        browser_timing.slow(page)
        _report(_reviewing(page, site))
        _report(_varying(page, f"{site}/problems0.html", "large"))
        _report(_searching(page, f"{site}/part5/topic100.html", "large"))
    # A browser of its own, which has not yet compiled any script.
    with browser_timing.phone() as page:
        browser_timing.slow(page)
        _report(_varying(page, backprop, "bundled"))
        _report(_searching(page, backprop, "bundled"))
