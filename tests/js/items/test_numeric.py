"""`N:` items in a real browser."""

import pytest

from revsite.builder.build import check

# What is written, then what is right and what is wrong.
CASES = [
    ("0.4", [".4", "0.40", "+0.4", "2/5"], ["0.41", "4"]),
    ("25000", ["25 000", "25\u00a0000", "25\u2009000"], ["25", "25000.001"]),
    ("-3", ["−3", "–3"], ["3"]),
    ("-50 +- 2%", ["-50", "-49.5", "-50.5", "-49", "-51"], ["50", "-48"]),
    ("0 +- 2%", ["0", "0.0", "-0"], ["0.5"]),
    ("sqrt(2)", ["1.41", "1.414", "1.41421356"], ["1", "1.40", "1.42"]),
    ("9.81 +- 0.05", ["9.76", "9.86"], ["9.75", "9.87"]),
    ("1/300", ["0.00333", "1/300", "3.33e-3"], ["0", "0.00", "0.004"]),
    ("1/4 +- 1e-200", ["0.25"], ["0.2500001"]),
    ("6.02214e23", ["6.02e23"], ["6.1e23"]),
]


@pytest.fixture
def visit(page, make_site):
    def visit(text):
        page.goto(make_site({"quiz.md": f"# Quiz\n\n{text}"}).as_uri() + "/quiz.html")
        page.locator("[data-item][data-mode]").first.wait_for()
        return page.locator("[data-item]")

    return visit


def test_an_answer_rounded_too_far_is_asked_for_again(visit):
    item = visit("Q: Root two?\nN: sqrt(2)\n")
    for text, state, words in [("1.4", "unreadable", "more digits"), ("1.41", "right", "Right")]:
        item.locator("input").fill(text)
        item.locator("input").press("Enter")
        assert item.get_attribute("data-state") == state
        assert words in item.inner_text()


def test_a_typed_answer_is_marked_by_its_value(visit):
    tries = [
        (written, text, state)
        for written, right, wrong in CASES
        for state, texts in [("right", right), ("wrong", wrong)]
        for text in texts
    ]
    items = visit("".join(f"Q: Number {n}?\nN: {each[0]}\n\n" for n, each in enumerate(tries)))
    states = items.evaluate_all(
        """(items, texts) => items.map((item, index) => {
          item.querySelector("input").value = texts[index];
          item.querySelector("form").requestSubmit();
          return item.dataset.state;
        })""",
        [text for _, text, _ in tries],
    )
    assert [(*each[:2], state) for each, state in zip(tries, states, strict=True)] == tries


def test_unreadable_input_is_not_recorded_and_an_answer_is(visit, page, axe):
    item = visit("Q: How long? {#length unit=m}\nN: 0.4\nA: Because it is.\n")
    box = item.get_by_role("textbox")
    box.fill("4..0")
    box.press("Enter")
    assert item.get_attribute("data-state") == "unreadable"
    assert "not a number" in item.inner_text()
    assert "Because" not in item.inner_text()
    assert page.evaluate("revsite.progress.lastAnswer('length')") is None
    assert not axe(page)
    box.fill("0.4 m")
    box.press("Enter")
    assert "Right. The answer is 0.4 m" in item.inner_text()
    assert "Because it is." in item.inner_text()
    page.wait_for_function("revsite.progress.lastAnswer('length')")
    page.wait_for_timeout(200)
    page.reload()
    page.locator("[data-state=right]").wait_for()
    assert box.input_value() == "0.4 m"


@pytest.mark.parametrize(
    ("expression", "message"), [("[1, 2]", "not a single number"), ("10^400", "beyond")]
)
def test_an_answer_that_cannot_be_typed_is_a_fault(make_course, expression, message):
    course = make_course({"quiz.md": f"# Quiz\n\nQ: What?\nN: {expression}\n"})
    (fault,) = check(course).diagnostics
    assert (fault.file, fault.line) == ("quiz.md", 4)
    assert message in fault.message
