"""A problem with parts, at phone size, wherever it appears."""

import pytest
from playwright.sync_api import expect

from tests.js.actions import button, logged, reload, tap

SLEEP = r"""# Sleep

```problem
id: sleep
kind: formula
prompt: A sample of \val{n} students sleeps \val{x_bar} hours, with standard deviation \val{s}. Is the true mean \val{mu}?
inputs: {n: 25, x_bar: 7.73, s: 0.77, mu: 8}
let:
  T: {expr: (x_bar - mu)/(s/sqrt(n)), say: The test statistic}
  p: 2*t_cdf(-abs(T), n - 1)
  decision: where(p < 0.05, "reject", "do not reject")
parts:
  - {q: Find the test statistic., ask: [T], marks: 2}
  - q: How many degrees of freedom has $T$?
    options: ['\val{n - 1}', '\val{n}']
    correct: '\val{n - 1}'
  - {q: Decide at the 5% level., ask: [p, decision], marks: 2}
  - q: Why $t$ and not $z$?
    a: The **population's standard deviation is unknown**.
    marks: 1
variants: 0
```
"""  # noqa: E501
VARYING = SLEEP.replace("variants: 0", "vary: {n: 26..40}\nvariants: 2")
SETTINGS = "id: test\ntitle: Test\nexam: {mcqs: 0, problems: 1}\n"
SECRET = "standard deviation is unknown"


@pytest.fixture
def visit(make_site, served, page):
    def visit(path, text=SLEEP):
        page.set_viewport_size({"width": 360, "height": 740})
        page.goto(served(make_site({"course.yaml": SETTINGS, "sleep.md": text})) + path)
        return page.locator(".part")

    return visit


def enter(page, name, text):
    page.locator(f"input[name={name}]").fill(text)
    page.keyboard.press("Enter")


def decide(page, word):
    page.locator("select[name=decision]").select_option(label=word)
    page.locator("select[name=decision]").press("Enter")


def mark_own_answer(part):
    part.get_by_role("checkbox").check()
    tap(part.get_by_role("button", name="Save my mark"))


def test_on_a_page_the_parts_share_one_mark_and_outlast_a_reload(visit, page, axe):
    parts = visit("sleep.html")
    expect(parts.nth(3).locator(".answer p").first).to_be_visible()
    tap(button(page, "Try step by step"))
    expect(parts.nth(3).locator(".answer p").first).to_be_hidden()
    enter(page, "T", "-1.75")
    expect(parts.nth(1)).to_be_focused()
    tap(parts.nth(1).get_by_text("24", exact=True))
    # A wrong p-value, and the decision that it implies.
    enter(page, "p", "0.01")
    reload(page)
    expect(parts.nth(1).locator(".item")).to_have_attribute("data-state", "right")
    decide(page, "reject")
    assert logged(page) == []
    tap(parts.nth(3).get_by_text("Answer", exact=True))
    mark_own_answer(parts.nth(3))
    earned = ["Marks: 2 of 2", "Marks: 1 of 1", "Marks: 1 of 2", "Marks: 1 of 1"]
    expect(page.locator(".part-earned")).to_have_text(earned)
    assert [(x["item"], x["marks"], x["outOf"]) for x in logged(page)] == [("sleep", 5, 6)]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe(page) == []
    reload(page)
    expect(page.locator(".problem-score")).to_contain_text("Marks: 5 of 6")


def test_reading_the_solution_ends_an_attempt_that_has_only_a_choice(visit, page):
    parts = visit("sleep.html")
    tap(button(page, "Try final answers"))
    tap(parts.nth(1).get_by_text("24", exact=True))
    tap(button(page, "Solution"))
    tap(button(page, "Read the solution"))
    expect(parts.nth(3).locator(".answer p").first).to_be_visible()
    assert [(x["marks"], x["outOf"]) for x in logged(page)] == [(1, 6)]


def test_in_the_queue_the_parts_follow_the_variant_and_wait_for_the_students_own_mark(visit, page):
    parts = visit("study/review.html", VARYING)
    n = int(page.locator(".sheet > .question").inner_text().split()[3])
    assert n > 25
    expect(parts.nth(1).locator(".katex")).to_have_count(1)
    tap(parts.nth(1).get_by_text(str(n - 1), exact=True))
    reload(page)
    expect(parts.nth(1).locator(".item")).to_have_attribute("data-state", "right")
    tap(page.locator("[data-do=reveal]"))
    expect(page.locator("[data-grade='3']")).to_be_hidden()
    mark_own_answer(parts.nth(3))
    tap(page.locator("[data-grade='2']"))
    expect(parts).to_have_count(0)
    assert [(x["marks"], x["outOf"]) for x in logged(page)] == [(2, 6)]


def test_on_a_paper_a_short_answer_is_marked_after_handing_in(visit, page):
    parts = visit("study/exam.html?seed=a")
    tap(button(page, "Start the exam"))
    page.locator("input[name=T]").fill("-1.75")
    tap(parts.nth(1).get_by_text("25", exact=True))
    parts.nth(3).get_by_role("textbox").fill("We only have s.")
    reload(page)
    expect(parts.nth(3).get_by_role("textbox")).to_have_value("We only have s.")
    assert SECRET not in page.locator("main").inner_text()
    tap(button(page, "Hand in"))
    tap(button(page, "Hand in now"))
    results = page.locator(".exam-results")
    expect(results).to_contain_text("You scored 2 of 6")
    expect(results.get_by_text("has a part for you to mark")).to_be_visible()
    mark_own_answer(parts.nth(3))
    expect(results).to_contain_text("You scored 3 of 6")
    reload(page)
    expect(results).to_contain_text("You scored 3 of 6")
    expect(results.locator("[data-slot=toMark]")).to_be_hidden()
    undone = {event["of"] for event in logged(page, "undo")}
    assert [x["marks"] for x in logged(page) if x["id"] not in undone] == [3]


def test_only_the_key_and_the_answer_slide_give_answers_away(visit, page):
    def shows_answers():
        expect(page.locator(".part .item[data-mode]")).to_have_count(2)
        text = page.locator("main").inner_text()
        assert "Decide at the 5% level." in text
        return [SECRET in text, "Right answer" in text, page.locator(".step-line:visible").count()]

    visit("study/slides.html")
    assert shows_answers() == [False, False, 0]
    tap(page.locator("[data-slides=forward]"))
    expect(page.locator(".sheet")).to_have_attribute("data-view", "solution")
    assert shows_answers() == [True, True, 3]
    page.emulate_media(media="print")
    base = page.url.partition("slides.html")[0]
    page.goto(f"{base}exam.html?seed=a&view=paper")
    assert shows_answers() == [False, False, 0]
    page.goto(f"{base}exam.html?seed=a&view=key")
    assert shows_answers() == [True, True, 3]


def test_a_tick_beside_the_solution_is_no_answer_in_an_attempt(visit, page):
    parts = visit("sleep.html")
    tap(parts.nth(1).get_by_text("25", exact=True))
    tap(button(page, "Try step by step"))
    expect(parts.nth(1).locator(".item")).to_have_attribute("data-mode", "page")
    expect(parts.nth(1).locator(":checked")).to_have_count(0)
