"""Mechanics and probability, as an instructor writes them. The figures are a calculator's."""

from fractions import Fraction

import pytest

from revsite.solver import solve as problems
from revsite.solver.expressions.tex import symbol
from revsite.solver.numbers.formatting import show
from revsite.solver.statement_and_errors import Conventions, SolveError
from revsite.solver.worksheet import cited_values, printing
from tests.solver.stating import fresh, solve, state

ORBIT = """
inputs: {G: 6.674e-11, M: 5.972e24, R: 6.371e6, h: 4e5}
let: {r: R + h, v: sqrt(G*M/r), a: v^2/r, share: h/r}
"""


def formula(fields):
    return f"kind: formula\n{fields}"


def answers(sheet):
    return [line[-1] for line in printing.lines(sheet).values()]


def test_answers_print_to_significant_figures():
    printed = ["= 6771000", r"\approx 7.67 \times 10^{3}", r"\approx 8.69", r"\approx 0.0591"]
    assert answers(solve(formula(ORBIT + "figures: 3"))) == printed
    assert answers(solve(formula(ORBIT), Conventions(figures=3))) == printed


def test_a_problems_own_places_come_before_the_courses_figures():
    assert answers(solve(formula(ORBIT), Conventions(figures=3), places=3))[1].endswith("7672.318")


def test_a_difference_of_close_numbers_asks_for_more_figures():
    sheet = solve(formula("let: {a: sqrt(101), b: a - 10}\nfigures: 3"))
    assert sheet.figures == 4
    assert printing.lines(sheet)["b"][1:] == (r"\approx 10.04988 - 10", r"\approx 0.04988")


@pytest.mark.parametrize(
    ("value", "text"),
    [("3e8", "3 × 10⁸"), ("6e14", "6 × 10¹⁴"), ("419430400", "419430400"), ("2e7", "20000000")],
)
def test_only_counts_print_in_full(value, text):
    assert show(Fraction(value)).text == text


def test_angles_and_changes_print_as_in_a_textbook():
    sheet = solve(formula("inputs: {t: {value: 35, unit: deg}}\nlet: {y: sin(radians(t))}"))
    question = [part.source for words in sheet.question for part in words if type(part) is not str]
    assert question == [r"t = 35{}^{\circ}", "y", r"y = \sin(t)"]
    assert symbol("Delta_x") == r"\Delta x"


def test_a_name_keeps_its_capital():
    sheet = solve(formula("let: {p: {expr: 1/2, say: Bayes' rule}}"))
    assert "(Bayes' rule)" in sheet.question[0][-1]


@pytest.mark.parametrize(
    ("fields", "fix"),
    [
        ("inputs: {v: 20 m/s}\nlet: {y: v}", "give m/s as its `unit`"),
        ("inputs: {G: 6.67 x 10^-11}\nlet: {y: G}", "6.67e-11"),
        ("inputs: {p: 5%}\nlet: {y: p}", "5/100"),
        ("inputs: {t: 30°}\nlet: {y: t}", "radians(30)"),
        ("inputs: {m: '1,500'}\nlet: {y: m}", "commas"),
        ("let: {y: 9.81 m/s^2}", "give m/s^2 as its `unit`"),
        ("inputs: {m: 5, g: 2}\nlet: {y: mg}", "m*g"),
        ("let: {P(A): 1/2}", "`tex`"),
        ("inputs: {m: 5}\nlet: {y: m}\nvary: {m: 1-5}", "1..5"),
        ("inputs: {m: 5}\nlet: {y: m}\nvary: {m: 0.5 to 5}", "0.5..5"),
    ],
)
def test_a_habit_from_paper_gets_its_own_remedy(fields, fix):
    with pytest.raises(SolveError) as refusal:
        solve(formula(fields))
        fresh(formula(fields))
    assert fix in refusal.value.fix


@pytest.mark.parametrize("angle", ["radians(t)", "t*pi/180", "pi/180*t", "t/57.29578", "pi/6"])
def test_an_angle_may_be_converted_in_any_way(angle):
    sheet = solve(formula(f"inputs: {{t: {{value: 30, unit: deg}}}}\nlet: {{y: sin({angle})}}"))
    assert float(cited_values.plain(sheet)["y"]) == pytest.approx(0.5)


def test_sine_for_cosine_is_a_known_mistake():
    sheet = solve(formula("inputs: {t: 30}\nlet: {x: 10*cos(radians(t))}"))
    assert cited_values.evaluate("mistakes.sine_for_cosine.x", {}, sheet) == pytest.approx(5)


def test_many_radians_are_taken_at_the_authors_word():
    sheet = solve(formula("inputs: {t: {value: 30, unit: rad}}\nlet: {y: sin(t)}"))
    assert cited_values.plain(sheet)["y"] == pytest.approx(-0.988032, abs=1e-6)


@pytest.mark.parametrize(
    ("expression", "expected", "agrees"),
    [
        ("6170000/7", "881000", True),
        ("6170000/7", "882000", False),
        ("6170000/7", "900000", False),
        ("881428", "881000", False),
    ],
)
def test_the_zeros_of_an_expected_figure_may_hold_places(expression, expected, agrees):
    problem = formula(f"let: {{y: {expression}}}\nexpect: {{y: {expected}}}")
    assert (not problems.confirm(state(problem), solve(problem))) is agrees
