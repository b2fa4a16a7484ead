"""How a formula's rules and results read."""

import pytest

from revsite.solver.expressions.tex import Tex
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import printing
from tests.solver.stating import solve


def with_rule(rule):
    return solve({"kind": "formula", "inputs": {"n": 3}, "let": {"y": {"expr": "n", "rule": rule}}})


def last_step(fields):
    sheet = solve(f"kind: formula\n{fields}")
    step = sheet.steps[-1]
    return step.rule, " ".join(printing.lines(sheet)[step.cells[-1]])


@pytest.mark.parametrize(
    "rule", ["Add the two rows.", "Substitute.", r"Halve row \val{n}", "Divise par l'écart-type"]
)
def test_a_sentence_is_text(rule):
    assert with_rule(rule).steps[0].rule == (rule.replace(r"\val{n}", "3"),)


@pytest.mark.parametrize(
    "rule", ["mgh", "a b", "mgh - mv", r"\int f dx dy", r"y = \text{all the rows} / n", "F = ma"]
)
def test_other_rules_are_maths(rule):
    assert with_rule(rule).steps[0].rule == (Tex(rule),)


@pytest.mark.parametrize("rule", [r"Multiply by \alpha", "y = distance over time", "Add the x_i"])
def test_words_among_maths_are_refused(rule):
    with pytest.raises(SolveError, match="mixes words and maths") as refusal:
        with_rule(rule)
    assert refusal.value.path == ("let", "y", "rule")


@pytest.mark.parametrize("expression", ["0", "[1, -1]"])
def test_a_rule_does_not_give_away_a_constant(expression):
    assert last_step(f"let: {{y: '{expression}'}}")[0] == ()


@pytest.mark.parametrize(
    ("inputs", "ending"),
    [
        ("a: 0.27, b: 0.154", r"\approx 1.75"),
        ("a: 7, b: 81", r"\frac{7}{81} \approx 0.09"),
        ("a: 0.5, b: 7/3", r"\frac{3}{14} \approx 0.21"),
        ("a: [1, 500], b: [14, 1201]", r"0.07 & 0.42 \end{bmatrix}"),
    ],
)
def test_a_result_is_a_fraction_only_among_whole_numbers_and_fractions(inputs, ending):
    line = last_step(f"inputs: {{{inputs}}}\nlet: {{y: a/b}}")[1]
    assert line.endswith(ending) and "{77}" not in line


def test_an_equation_is_bracketed_off_from_its_root():
    line = last_step("vars: x\nlet: {f: 2*x - 6, r: 'roots(f, x)[0]'}")[1]
    assert line.endswith(r"2 x - 6 = 0\right) = 3")


def test_a_value_takes_the_place_of_the_unknown_in_a_functions_symbol():
    rule = last_step("vars: x\nlet: {f: {expr: x^2, tex: f(x)}, y: 'at(f, x=3)'}")[0]
    assert rule == (Tex("y = f(3)"),)


def test_a_simplification_shows_what_cancels():
    line = last_step("vars: x\nlet: {f: 2*x, g: 8*x, r: simplify(g/f)}")[1]
    assert line == r"r = \frac{8 x}{2 x} = 4"
