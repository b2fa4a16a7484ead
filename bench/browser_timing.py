"""Times what Chromium shows: from a navigation or an input event to the frame that answers it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from scripts import chromium

SLOW_DOWN = 4
PHONE = {"width": 360, "height": 740}
PATIENCE_MS = 60_000
SETTLING_MS = 300
# `shown(holds)` gives the page's clock once a frame in which `holds()` has been drawn.
SHOWN = f"""window.shown = (holds) => new Promise((resolve, reject) => {{
    const timer = setTimeout(reject, {PATIENCE_MS}, new Error(`Never shown: ${{holds}}`));
    const drawn = () => (clearTimeout(timer), resolve(performance.now()));
    const look = () => {{
        if (!holds()) return requestAnimationFrame(look);
        scheduler.postTask(drawn, {{priority: "user-blocking"}});
        // The next frame may start before that task, and its work is not this one's.
        requestAnimationFrame(drawn);
    }};
    requestAnimationFrame(look);
}});"""


@contextmanager
def phone() -> Iterator[Page]:
    with sync_playwright() as playwright, TemporaryDirectory() as profile:
        browser = chromium.with_profile(playwright, Path(profile), viewport=PHONE, has_touch=True)
        page = browser.pages[0]
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(SHOWN)
        yield page
        browser.close()


def slow(page: Page) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOW_DOWN})


def opening(page: Page, url: str, condition: str) -> float:
    """Milliseconds from asking for `url` until `condition` holds on screen."""
    page.goto("about:blank")
    # Set going beforehand, since a call from here would land in the time.
    with page.add_init_script(f"{SHOWN} window.opened = shown(() => {condition});"):
        page.goto(url)
    page.wait_for_timeout(SETTLING_MS)
    return page.evaluate("opened")


def watch(page: Page, event: str, *, new: str = "", key: str = "") -> Callable[[], float]:
    """Times the next `event` (of `key`) to the next frame, or to one with a `new` element.

    The result waits for the milliseconds. They include the time that the event spent queued.
    """
    watching = page.evaluate_handle(
        f"""([type, key, selector]) => {{
            const old = selector && document.querySelector(selector);
            const holds = () => !selector || (document.querySelector(selector) ?? old) !== old;
            const took = new Promise((resolve, reject) => {{
                setTimeout(reject, {PATIENCE_MS}, new Error(`No ${{type}} came`));
                addEventListener(type, function heard(event) {{
                    if (key && event.key !== key) return;
                    removeEventListener(type, heard, true);
                    resolve(shown(holds).then((now) => now - event.timeStamp));
                }}, true);
            }});
            return {{took}};
        }}""",
        [event, key, new],
    )
    return lambda: watching.evaluate("({took}) => took")
