"""A first and a later visit to the bundled course, on a slow phone and a slow network."""

import statistics
from pathlib import Path

from playwright.sync_api import Page

from bench import browser_timing, builds, site_generators
from bench.measure import RUNS, row, seconds, table
from bench.study import CARD
from scripts.static_host import Host, hosting

NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
QUESTION_SHOWN = f"document.querySelector('{CARD}')"
# Long enough for all that a page puts off until it has opened.
WATCHED_MS = 4000
# A task blocks for as long as it runs past 50 ms.
BLOCKING = """window.blocking = 0;
new PerformanceObserver((tasks) => {
    for (const {duration} of tasks.getEntries()) blocking += duration - 50;
}).observe({type: "longtask"});"""
REQUESTS = """(shown) => {
    const all = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    const early = all.filter(({responseEnd}) => responseEnd < shown);
    return [early.length, early.reduce((sum, {transferSize}) => sum + transferSize, 0) / 1000];
}"""


def _slow(page: Page) -> None:
    browser_timing.slow(page)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", NETWORK)


def _first_question(page: Page, host: Host) -> list[float]:
    """Milliseconds, and the requests and kilobytes that came before it."""
    took = browser_timing.opening(page, f"{host.address}study/review.html", QUESTION_SHOWN)
    return [took, *page.evaluate(REQUESTS, took)]


def _reviewing(host: Host) -> tuple[list[float], list[float]]:
    """Before the later visit the service worker is stopped, as it is after half a minute."""
    with browser_timing.phone() as page:
        _slow(page)
        first = _first_question(page, host)
        page.wait_for_selector("html[data-offline=saved]")
        page.goto("about:blank")
        session = page.context.new_cdp_session(page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        return first, _first_question(page, host)


def _blocking(host: Host) -> float:
    with browser_timing.phone() as page:
        _slow(page)
        page.add_init_script(BLOCKING)
        page.goto(f"{host.address}guide/backprop.html")
        page.wait_for_timeout(WATCHED_MS)
        return page.evaluate("blocking")


def visits(work: Path) -> None:
    seconds([site_generators.REVSITE, "build", builds.BUNDLED, "-o", "visited"], work)
    with hosting(work / "visited") as host:
        first, later = zip(*[_reviewing(host) for _ in range(RUNS)], strict=True)
        blocking = [_blocking(host) for _ in range(RUNS)]
    table("The first question in Review", "Median, ms", "Requests", "kB from the network")
    for name, runs in (("A first visit", first), ("A later visit", later)):
        row(name, *(round(statistics.median(each)) for each in zip(*runs, strict=True)))
    table("Blocking time", "Median, ms", "Most")
    row("Opening guide/backprop.html", round(statistics.median(blocking)), round(max(blocking)))
