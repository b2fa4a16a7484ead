"""What a student does in a browser."""

import json
import re
import time

from playwright.sync_api import expect


def choose(item, text):
    item.locator("label").filter(has=item.page.get_by_text(text, exact=True)).click()


def options(item):
    expect(item).to_have_attribute("data-mode", re.compile("."))
    return [text.strip() for text in item.locator(".option-text").all_text_contents()]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def tab_to(target):
    """Reaches `target` with the Tab key alone."""
    expect(target).to_be_enabled()
    for _ in range(120):
        if target.evaluate("element => element.contains(document.activeElement)"):
            return
        target.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def press(target, key="Enter"):
    tab_to(target)
    target.page.keyboard.press(key)


BATCHES = """() => new Promise((resolve) => {
  indexedDB.open(`revsite:${revsite.site.id}`).onsuccess = ({target: {result: database}}) => {
    database.transaction("log").objectStore("log").getAll().onsuccess = ({target}) => {
      database.close();
      resolve(target.result);
    };
  };
})"""


def logged(page, kind="answer"):
    """The events on disk, read without the site's own code. Two with one id are one event."""
    events = {each["id"]: each for batch in page.evaluate(BATCHES) for each in json.loads(batch)}
    return [each for each in events.values() if each["kind"] == kind]


def reload(page):
    """Reloads once what was being written has reached the disk, as it has for any human hand."""
    logged(page)
    page.reload()


def centre(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(target):
    """One tap, after the moment that a person takes to look at what has appeared."""
    expect(target).to_be_visible()
    target.page.wait_for_timeout(420)
    target.click()


def double_tap(target, gap=0.15):
    """The browser is told when each tap fell, so a busy machine cannot spread them apart."""
    page = target.page
    page.wait_for_timeout(420)
    x, y = centre(target)
    session, now = page.context.new_cdp_session(page), time.time()
    for moment in (now, now + gap):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "timestamp": moment}
            session.send("Input.dispatchMouseEvent", event | {"clickCount": 1})
        page.wait_for_timeout(gap * 1000)


def assert_accessible(page, axe):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        violations = axe(page)
        assert not violations, violations
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
