"""What Firefox or WebKit once laid out or ran differently."""

import pytest

GRAPH = "```problem\nid: g\nkind: graph\nexpr: x*y*min(x/y, x)\ninputs: {x: 3, y: 2}\n```\n"
LINES = """return [...document.querySelectorAll(arguments[0])].map((each) => {
    each.scrollIntoView();
    return Math.floor(each.offsetHeight / parseFloat(getComputedStyle(each).lineHeight) + 0.1);
})"""


def test_short_titles_keep_to_one_line_and_a_graph_runs_down(make_site, driver, person):
    table = "\n::: note\n| The value of $x$ |\n|-|\n| It is $y$ |\n:::\n"
    driver.get((make_site({"graph.md": GRAPH + table}) / "graph.html").as_uri())
    person.sees("Show gradients")
    assert set(driver.execute_script(LINES, ".step-title > span")) == {1}
    assert set(driver.execute_script(LINES, ".callout :is(th, td)")) == {1}
    first, *_, last = (node.rect for node in person.visible("svg .node"))
    frame = person.find(".figure svg").rect
    assert 300 < last["y"] - first["y"] < frame["height"]
    assert frame["width"] < 330


@pytest.mark.parametrize("engine", ["webkit"])
def test_slides_go_on_after_a_long_drag_of_the_slider(make_site, served, driver, person):
    deck = "".join(f"Q: Question {n}?\nA: Answer {n}.\n\n" for n in range(1, 151))
    driver.get(served(make_site({"deck.md": deck})) + "study/slides.html")
    person.sees("Question 1?")
    driver.execute_script(
        """const slider = document.querySelector("[type=range]");
        for (let place = 2; place <= 140; place++) {
          slider.value = place;
          slider.dispatchEvent(new Event("input"));
        }"""
    )
    person.sees("Question 140?")
    person.click("Show answer")
    person.sees("Answer 140.")
    person.wait_for(lambda: "at=140" in driver.current_url, "slide 140 in the address")
