"""A problem's figure: when it shows, and how it shares a phone's screen with the steps."""

import pytest
from playwright.sync_api import expect

from revsite.builder.build import build
from tests.js.actions import button

GRAPH = """# Regularisation

```problem
id: sigmoid
kind: graph
expr: 1/(1 + exp(-(w0*x0 + w1*x1 + w2))) + w0
inputs: {w0: 2, x0: -1, w1: -3, x1: -2, w2: -3}
variants: 0
```
"""
SETTINGS = "id: g\ntitle: Graphs\nexam: {minutes: 30, mcqs: {count: 0}, problems: {count: 1}}\n"
SCREEN = {"width": 360, "height": 640}
# What the last step filled in is within the figure's box: all of it, unless it is too far apart.
NEW_LABELS_IN_VIEW = """() => {
    const box = document.querySelector(".problem-figure").getBoundingClientRect();
    const fresh = [...document.querySelectorAll("svg [data-cell]:not(.unknown, .seen)")];
    const places = fresh.map((label) => label.getBoundingClientRect()).filter((at) => at.width);
    const fit = places.every((one) => places.every((at) => one.bottom - at.top < box.height - 4));
    const inView = places[fit ? "every" : "some"]((at) => at.top >= box.top &&
        at.bottom <= box.bottom && at.left >= box.left && at.right <= box.right);
    if (inView) fresh.forEach((label) => label.classList.add("seen"));
    return inView;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    (folder / "content").mkdir()
    files = {"course.yaml": SETTINGS, "a.md": "# A", "b.md": "# B", "graph.md": GRAPH}
    for name, text in files.items():
        (folder / "content" / name).write_text(text, encoding="utf-8")
    build(folder / "content", folder / "site", cache=False)
    return folder / "site"


@pytest.fixture
def phone(visit):
    def go(address):
        page = visit(address)
        page.set_viewport_size(SCREEN)
        return page

    return go


def test_stepping_keeps_the_labels_that_it_fills_in_view(phone):
    page = phone("graph.html")
    button(page, "Step through").click()
    steps = int(page.locator(".stepper input").get_attribute("max"))
    assert steps > 15
    for _ in range(steps):
        page.wait_for_function(NEW_LABELS_IN_VIEW, timeout=3000)
        page.keyboard.press("ArrowRight")
    expect(page.locator("svg [data-cell]:not(.seen)")).to_have_count(0)


def test_in_practice_the_graph_waits_for_a_checked_step(phone):
    page = phone("graph.html")
    graph = page.locator(".figure svg")
    expect(graph).to_be_visible()
    button(page, "Try step by step").click()
    expect(button(page, "Show the graph")).to_be_visible()
    expect(graph).to_be_hidden()
    page.locator(".step input").first.fill("77")
    page.keyboard.press("Enter")
    expect(graph).to_be_visible()
    expect(button(page, "Show the graph")).to_be_hidden()


def test_on_a_paper_the_graph_waits_for_its_button_and_is_never_printed(phone):
    page = phone("study/exam.html")
    graph = page.locator(".figure svg")
    button(page, "Start the exam").press("Enter")
    page.locator(".step input").first.fill("77")
    page.keyboard.press("Enter")
    expect(graph).to_be_hidden()
    button(page, "Show the graph").press("Enter")
    expect(graph).to_be_visible()
    page.reload()
    expect(graph).to_be_visible()
    page.locator(".step input").nth(4).evaluate("box => box.scrollIntoView()")
    box = page.locator(".problem-figure").bounding_box()
    assert 0.2 < (box["y"] + box["height"]) / SCREEN["height"] < 0.4
    page.emulate_media(media="print")
    expect(graph).to_be_hidden()
    expect(page.locator(".step-title:visible")).to_have_count(0)
    expect(page.locator(".step.final input").first).to_be_visible()


def test_final_answers_are_asked_without_naming_the_nodes(phone):
    page = phone("graph.html")
    button(page, "Try final answers").click()
    expect(page.locator(".step input").first).to_be_visible()
    expect(page.locator(".step-title:visible")).to_have_count(0)


def test_a_long_word_in_the_next_link_stays_whole(phone):
    link = phone("b.html").locator("[rel=next]")
    lines = """link => {
        const range = new Range();
        range.selectNode(link.lastChild);
        return [link.lastChild.textContent.trim(), range.getClientRects().length];
    }"""
    link.page.set_viewport_size({"width": 320, "height": 640})
    assert link.evaluate(lines) == ["Regularisation", 1]
