"""Whatever was typed, ticked or opened comes back after a reload."""

import pytest
from playwright.sync_api import expect

from tests.js.actions import button, choose, logged, press, reload, tap

BOXES = ".step:not([hidden]) input"


def answer(scope, *texts):
    for text in texts:
        box = scope.locator(".step[aria-current] input")
        box.fill(text)
        box.press("Enter")


def test_entries_on_a_page(visit):
    page = visit("quiz.html")
    page.locator("#typed[data-mode] input").fill("2.")
    choose(page.locator("#primes"), "7")
    reload(page)
    expect(page.locator("#typed input")).to_have_value("2.")
    expect(page.locator("#primes label:has(:checked) .option-text")).to_have_text("7")
    assert logged(page) == []


def test_entries_outlive_their_tab_and_two_tabs_keep_their_own(visit):
    first = visit("quiz.html")
    first.locator("#typed[data-mode] input").fill("1")
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.locator("#typed input")).to_have_value("1")
    second.locator("#typed input").fill("2")
    reload(first)
    expect(first.locator("#typed input")).to_have_value("1")


def test_ticked_points_and_opened_answers(visit):
    page = visit("cards.html")
    page.locator("#why[data-mode] summary").click()
    tap(page.locator("#why label").first)
    tap(page.locator("#half summary"))
    reload(page)
    expect(page.locator("#why input").first).to_be_checked()
    expect(page.get_by_text("One half.")).to_be_visible()
    expect(page.get_by_text("Unity, from below.")).to_be_hidden()


def test_retry_my_mistakes_goes_on(visit):
    page = visit("quiz.html")
    choose(page.locator("#slope[data-mode]"), "Tanh")
    press(button(page, "Retry my mistakes"))
    reload(page)
    expect(page.locator(".item:visible")).to_have_count(1)
    expect(page.locator("#slope input").first).to_be_enabled()


def test_each_style_of_a_problem_keeps_its_own_work(trolley):
    tap(button(trolley, "Try step by step"))
    answer(trolley, "6")
    tap(button(trolley, "Try final answers"))
    trolley.locator(BOXES).last.fill("77")
    reload(trolley)
    expect(button(trolley, "Try final answers")).to_have_attribute("aria-pressed", "true")
    expect(trolley.locator(BOXES).last).to_have_value("77")
    tap(button(trolley, "Try step by step"))
    expect(trolley.locator(".step[data-verdict=right] input")).to_have_value("6")


def test_stepping_through_keeps_its_step(trolley):
    tap(button(trolley, "Step through"))
    expect(button(trolley, "Next")).to_be_focused()
    trolley.keyboard.press("ArrowRight")
    reload(trolley)
    expect(trolley.get_by_text("Step 2 of 2")).to_be_visible()


def test_a_variant_leaves_the_written_attempt_and_trying_again_clears_it(trolley):
    tap(button(trolley, "Try step by step"))
    answer(trolley, "6", "6")
    tap(button(trolley, "New numbers"))
    answer(trolley.locator(".problem-panel"), "123", "456")
    reload(trolley)
    written = trolley.locator(".problem > .sheet")
    expect(written.locator(".step[data-verdict=right]")).to_have_count(2)
    tap(trolley.locator(".problem-panel [data-do=again]"))
    reload(trolley)
    expect(trolley.locator(".problem-panel").locator(BOXES)).to_have_value("")


def test_a_changed_box_loses_its_verdict(trolley):
    tap(button(trolley, "Try step by step"))
    answer(trolley, "5")
    first = trolley.locator(".step").first
    expect(first.get_by_text("Not right.").locator("visible=true")).to_be_visible()
    first.locator("input").fill("999")
    expect(first.locator(".box[data-verdict]")).to_have_count(0)
    expect(first.get_by_text("You have changed this answer")).to_be_visible()


def test_a_changed_box_is_no_longer_called_sound(make_site, visit):
    fields = "kind: formula\ninputs: {x: 3}\nlet: {a: x + 1, b: 2*a, c: b + x}\nvariants: 0"
    page = visit("a.html", make_site({"a.md": f"```problem\nid: p\n{fields}\n```\n"}))
    page.locator(".problem[data-mode]").wait_for()
    tap(button(page, "Try step by step"))
    answer(page, "5", "10")
    second = page.locator(".step").nth(1)
    expect(second.locator(".feedback")).to_contain_text("Correct method", use_inner_text=True)
    second.locator("input").fill("999")
    expect(second.locator(".feedback")).not_to_contain_text("Correct method", use_inner_text=True)


@pytest.mark.parametrize("item", ["half", "slope", "typed", "why", "trolley0"])
def test_an_ungraded_answer_in_the_queue(make_site, visit, files, item):
    only = {name: text.replace(f"{{#{item}", f"{{tags=it #{item}") for name, text in files.items()}
    only["problems.md"] = only["problems.md"].replace(
        f"{item}\nkind: formula\ntags: [", f"{item}\nkind: formula\ntags: [it, "
    )
    page = visit("study/review.html?tag=it", make_site(only))
    shown = page.locator(f"#review .item[data-item={item}]")
    expect(shown).to_be_visible()
    if item == "slope":
        choose(shown, "Tanh")
    elif item == "typed":
        shown.locator("input").fill("9")
        page.keyboard.press("Enter")
    elif item == "trolley0":
        answer(shown, "1000", "7")
    else:
        page.keyboard.press("Space")
    if item == "why":
        page.keyboard.press("1")
        page.keyboard.press("Space")
    expect(page.locator("[data-grade='3']")).to_be_visible()
    state = shown.get_attribute("data-state")
    reload(page)
    expect(page.locator("[data-grade='3']")).to_be_visible()
    assert shown.get_attribute("data-state") == state
    assert logged(page) == []
    page.keyboard.press("2")
    assert [(each["item"], each["state"], each["grade"]) for each in logged(page)] == [
        (item, state, 2)
    ]


def test_a_variant_leaves_a_written_attempt_that_only_the_log_has(trolley):
    tap(button(trolley, "Try step by step"))
    answer(trolley, "6", "6")
    # As after an import.
    trolley.evaluate("localStorage.clear(), sessionStorage.clear()")
    reload(trolley)
    trolley.locator(".problem[data-mode]").wait_for()
    tap(button(trolley, "New numbers"))
    answer(trolley.locator(".problem-panel"), "123", "456")
    reload(trolley)
    trolley.locator(".problem-panel").wait_for()
    tap(button(trolley, "Try step by step"))
    expect(trolley.locator(".problem > .sheet .step[data-verdict=right]")).to_have_count(2)


def test_what_is_entered_before_the_scripts_come_stays(page, served, site):
    held = []
    page.route("**/js/items.*", lambda route: held.append(route))
    page.goto(served(site) + "quiz.html", wait_until="commit")
    choose(page.locator("#slope"), "Tanh")
    page.locator("#typed input").fill("2.5")
    page.keyboard.press("Enter")
    held[0].continue_()
    expect(page.locator("#slope")).to_have_attribute("data-state", "wrong")
    expect(page.locator("#typed input")).to_have_value("2.5")
    assert [each["item"] for each in logged(page)] == ["slope"]
