from pathlib import Path

import pytest
from playwright.sync_api import expect

from revsite.builder.build import check
from tests.js.actions import tap

PAGE = """```problem
id: p
kind: formula
inputs: {x: [1, 2, 6], y: [3, 1, 2], w: [a, b, c], h: {value: [1, 2], hidden: true}}
let: {m: mean(x)}
MORE
```
"""


def test_figures_stand_with_the_question_or_wait_for_their_step(make_site, served, page, axe):
    page.set_viewport_size({"width": 360, "height": 740})
    text = Path(__file__).with_name("shown.md").read_text("utf-8")
    page.goto(served(make_site({"index.md": text})))
    line = page.locator("#line")
    assert line.locator(".question td").all_inner_texts() == [
        "1",
        "−1",
        "2",
        "7",
        "6",
        "13.125",
        "9",
        "15",
    ]
    expect(page.locator("#tails .sr-only > div").first).to_contain_text("from −4.00 to −1.75")
    expect(page.locator("#clusters .figure")).to_have_count(2)
    expect(page.locator("#counts .unshaded th")).to_have_text(["2", "3"])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe(page) == []
    tap(line.get_by_role("button", name="Try step by step"))
    for name, answer in (("slope", "1.79"), ("intercept", "0.50")):
        expect(line.locator(f"input[name={name}]")).to_be_visible()
        expect(line.locator(".figure-plot")).to_be_hidden()
        line.locator(f"input[name={name}]").fill(answer)
        page.keyboard.press("Enter")
    expect(line.locator(".figure-plot")).to_be_visible()


@pytest.mark.parametrize(
    ("figure", "message"),
    [
        ("{table: [x, y]}", None),
        ("{points: [x, y]}", None),
        ("{table: y}", "does not show"),
        ("{table: 'x[:2]'}", "does not show"),
        ("{table: [x, x - m]}", "does not show"),
    ],
)
def test_a_figure_with_the_question_shows_an_input_that_varies(make_course, figure, message):
    more = f"prompt: Find the mean.\nvary: {{x: 1..9}}\nvariants: 3\nshow: [{figure}]"
    faults = check(make_course({"a.md": PAGE.replace("MORE", more)})).diagnostics
    assert [message in fault.message for fault in faults] == ([True] if message else [])


@pytest.mark.parametrize(
    ("figure", "message"),
    [
        ("{table: z}", 'nothing is called "z"'),
        ("{table: [x, h]}", '"h" has 2 rows, not 3'),
        ("{table: x, rows: [One]}", "for 3 rows"),
        ("{table: x, points: y}", '"points" does not go with "table"'),
        ("{caption: Empty}", "this figure is empty"),
        ("{bars: w}", "has words"),
        ("{points: x}", "not points in a plane"),
        ("{curve: x^2}", "has no range"),
        ("{curve: x, from: 2, to: 1}", "not a range"),
        ("{curve: x*y, from: 0, to: 1}", "is not one number"),
        ("{curve: sqrt(x), from: -2, to: -1}", "sqrt needs"),
        ("{table: arange(400)}", "more than 300 entries"),
        ("{points: [arange(7), arange(7)], by: arange(7)}", "more than 6 classes"),
    ],
)
def test_a_fault_in_a_figure_is_reported_on_its_line(make_course, figure, message):
    page = PAGE.replace("MORE", f"show:\n- {{table: y}}\n- {figure}")
    (fault,) = check(make_course({"a.md": page})).diagnostics
    assert message in fault.message
    assert fault.line == 8
