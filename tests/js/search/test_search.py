"""The search dialog."""

import re

import pytest
from playwright.sync_api import expect

from tests.js.actions import assert_accessible, button, choose


def search(page, query):
    page.keyboard.press("/")
    page.keyboard.type(query)
    expect(page.locator("#rs-search-results")).to_have_attribute("aria-busy", "false")
    return page.get_by_role("option")


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("logistic schrod", "cards.html"),
        ("unity", "cards.html#limit"),
        ("slopes relu", "quiz.html#slope"),
        ("trolley", "problems.html#trolley0"),
    ],
)
def test_finds_prose_cards_and_problems_from_the_keyboard(visit, site, query, address):
    page = visit("bank/algebra.html")
    expect(search(page, query).first.locator("mark").first).to_be_visible()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(re.escape(f"{site.as_uri()}/{address}") + "#?$"))


def test_arrows_choose_and_escape_closes(page, site, served, axe):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{served(site)}cards.html")
    assert page.evaluate("typeof MiniSearch") == "undefined"
    hits = search(page, "calculus reason")
    expect(hits).to_have_count(3)
    assert_accessible(page, axe)
    page.keyboard.press("Escape")
    expect(page.locator("#rs-search")).to_be_hidden()
    expect(search(page, "zzzz")).to_have_count(0)
    expect(page.get_by_text("Nothing found")).to_be_visible()
    page.keyboard.type(" pivot")
    expect(page.get_by_text("Results with some of them: 1")).to_be_visible()
    assert_accessible(page, axe)
    page.keyboard.press("Escape")
    expect(search(page, "calculus reason")).to_have_count(3)
    page.keyboard.press("ArrowDown")
    expect(hits.nth(1)).to_have_attribute("aria-selected", "true")
    address = hits.nth(1).evaluate("link => link.href")
    page.keyboard.press("Enter")
    expect(page).to_have_url(address)
    expect(page.locator(".item:target")).to_contain_text("Calculus question")


def test_a_result_on_this_page_is_shown_even_during_a_retry(visit):
    page = visit("quiz.html")
    choose(page.locator("#slope"), "Tanh")
    button(page, "Retry my mistakes").click()
    search(page, "pivot").first.click()
    expect(page.locator("#rs-search")).to_be_hidden()
    expect(page.locator("#rank")).to_be_in_viewport()
