"""A course that works to significant figures, in a real browser."""

import pytest

from revsite.builder.build import check

COURSE = "id: physics\ntitle: Physics\nconventions: {figures: 3}\n"
ORBIT = """```problem
id: orbit
kind: formula
inputs: {GM: 3.986e14, R: 6.371e6, h: 4e5}
let: {r: R + h, v: sqrt(GM/r), T: 2*pi*r/v, f: 1/T}
practice: true
```
"""


@pytest.fixture
def visit(page, make_site):
    def visit(text):
        page.goto(make_site({"course.yaml": COURSE, "p.md": text}).as_uri() + "/p.html")
        return page

    return visit


def answer(form, text):
    form.locator("input").fill(text)
    form.locator("input").press("Enter")
    return form.inner_text()


@pytest.mark.parametrize(
    "steps",
    [
        {"6.77 x 10^6": "Right", "7.67e3": "Right", "5550": "Right", "1.80×10⁻⁴": "Right"},
        {"6771000": "Right", "7672.6": "Right", "5545": "Right", "0.0001803": "Right"},
        {
            "6.37e6": "Not right",
            "7910": "Correct method",
            "5060": "Correct method",
            "1.98e-4": "Correct method",
        },
        dict.fromkeys(["6.80e6", "7600", "5700", "0.0003"], "Not right"),
    ],
)
def test_steps_are_marked_to_three_figures(visit, steps):
    problem = visit(ORBIT).locator("#orbit")
    assert "give 3 significant figures" in problem.locator("p.wanted").inner_text()
    for index, (text, verdict) in enumerate(steps.items()):
        assert verdict in answer(problem.locator("form").nth(index), text)


def test_too_few_figures_cost_nothing_even_after_a_slip(visit):
    forms = visit(ORBIT).locator("#orbit form")
    assert "more digits" in answer(forms.nth(0), "6.8e6")
    assert "Not right" in answer(forms.nth(0), "6.37e6")
    assert "more digits" in answer(forms.nth(1), "7900")
    assert "earns the mark" in answer(forms.nth(1), "7910")


def test_typed_answers_and_citations_follow_the_course(visit):
    tries = [
        ("70*9.81", "687", "Right"),
        ("70*9.81", "690", "more digits"),
        ("70*9.81", "680", "Not right"),
        ("sqrt(125120000)", "1.12e4", "Right"),
        ("12", "12.04", "Not right"),
    ]
    items = "".join(f"Q: Number {n}?\nN: {each[0]}\n\n" for n, each in enumerate(tries))
    page = visit(r"About \val{100*pi} m." + f"\n\n{items}")
    assert "About 314 m." in page.locator("main").inner_text()
    page.locator("[data-item][data-mode]").first.wait_for()
    for index, (_, text, verdict) in enumerate(tries):
        assert verdict in answer(page.locator("[data-item]").nth(index), text)


@pytest.mark.parametrize(("mass", "lines"), [("5", [4]), (r"\val{m}", [])])
def test_a_prompt_must_show_what_varies(make_course, mass, lines):
    fields = f"prompt: Double {mass} kg.\ninputs: {{m: 5}}\nlet: {{y: 2*m}}\nvary: {{m: 1..9}}"
    course = make_course({"p.md": f"```problem\nid: p\nkind: formula\n{fields}\n```\n"})
    assert [fault.line for fault in check(course).diagnostics] == lines
