"""A reload, Back and a link all land where they should, though heights are only estimates."""

import re

import pytest
from playwright.sync_api import expect

from tests.js.actions import button, reload, tap
from tests.js.sample_course import problem

TOP = "(element) => element.getBoundingClientRect().top"


@pytest.fixture
def long_page(make_site):
    essay = "Words that wrap over many lines of a phone. " * 14
    questions = (f"Q: {essay}{n}? {{#q{n}}}\n- [x] {essay}\n- [ ] No\n" for n in range(30))
    text = "\n".join(questions) + problem("cart", "[]") + f"\n{essay}\n" * 5
    return make_site({"a.md": f"[Elsewhere](b.md)\n\n{text}", "b.md": "Text"})


def settled_top(target):
    target.page.wait_for_timeout(700)
    return target.evaluate(TOP)


def test_a_reload_and_back_return_to_the_question_in_view(visit, long_page):
    page = visit("a.html", long_page)
    for number in range(7):
        page.locator(f"#q{number}[data-mode]").scroll_into_view_if_needed()
    before = settled_top(page.locator("#q6"))
    reload(page)
    assert settled_top(page.locator("#q6")) == pytest.approx(before, abs=3)
    page.evaluate("location.href = 'b.html'")
    page.wait_for_url("**/b.html")
    page.go_back()
    assert settled_top(page.locator("#q6")) == pytest.approx(before, abs=3)


def test_a_reload_returns_to_the_step_in_hand(visit, long_page):
    page = visit("a.html#cart", long_page)
    tap(button(page, "Try step by step"))
    box = page.locator(".step[aria-current] input")
    box.fill("6")
    box.press("Enter")
    before = settled_top(box)
    reload(page)
    expect(box).to_be_visible()
    assert settled_top(box) == pytest.approx(before, abs=3)


@pytest.mark.parametrize("address", ["drill/single-layer.html", "flashcards/norms.html"])
def test_a_link_lands_on_the_last_item_of_a_page(visit, bundled_site, address):
    last = re.findall(r'data-item="([^"]+)"', (bundled_site / address).read_text("utf-8"))[-1]
    page = visit(f"{address}#{last}", bundled_site)
    item = page.locator(f"[data-item='{last}']")
    landed = settled_top(item)
    # Where it ends up once every height round it is known.
    for _ in range(3):
        item.evaluate("(item) => item.scrollIntoView()")
        page.wait_for_timeout(100)
    assert landed == pytest.approx(item.evaluate(TOP), abs=3)
