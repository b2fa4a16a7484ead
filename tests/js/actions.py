"""What a student does in a browser."""

import re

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


def reload(page):
    """Reloads once what was being written has reached the disk, as it has for any human hand."""
    page.evaluate("revsite.log.all().then(() => {})")
    page.reload()


def assert_accessible(page, axe):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
