"""Array working reads as a tutor writes it."""

import re

import pytest

from revsite.course.tex_as_text import readable
from revsite.solver import solve as problems
from revsite.solver.expressions.tex import Tex
from revsite.solver.worksheet import cited_values, printing
from tests.marking.test_array_follow_through import FOLLOWED, NOT_FOLLOWED, listed, problem
from tests.solver import calculator
from tests.solver.stating import solve, state, value
from tests.solver.test_printing import assert_typesets, formulas

INPUTS = {"A": [[2, 1], [1, 3]], "q": [0.6, 0.8], "a": [1, 2], "p": [0.5, 0, 0.5]}


def worked(text):
    return solve({"kind": "formula", "inputs": INPUTS, "let": {"r": text}})


def lines(sheet):
    return [" ".join(pieces) for pieces in printing.lines(sheet).values()]


def test_every_operation_typesets_without_python_syntax():
    sheets = [solve(problem(text)) for text in listed(FOLLOWED + NOT_FOLLOWED)]
    assert_typesets(sheets)
    python = re.compile(r"None|:|\{=\}|stack|keepdims|ddof|\\_|kth|reshape|arange|\w\[\d+[],]")
    assert [tex for sheet in sheets for tex in formulas(sheet) if python.search(tex)] == []


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("A*inv(A)", r"A \odot A^{-1}"),
        ("dot(q, a)*q", r"\left(q \cdot a\right) \times q"),
        ("q @ a", r"q \cdot a"),
        ("A[1, :]", r"{A}_{2, \ast}"),
        ("a[-1]", "{a}_{2}"),
        ("a[:, None] - q", r"(a\text{ as a column}) - q"),
        ("sum(A, axis=0)", r"\operatorname{sum}(\text{each column of }A)"),
        ("vstack([a, q])", r"\begin{bmatrix} a \\ q \end{bmatrix}"),
        ("var(a, ddof=1)", r"\operatorname{var}_{n - 1}(a)"),
        ("abs(A)", r"\lvert \text{each entry of }A \rvert"),
    ],
)
def test_a_rule_is_in_textbook_notation(text, rule):
    assert worked(text).steps[0].rule == (Tex(f"r = {rule}"),)


def test_a_product_is_worked_entry_by_entry():
    assert lines(worked("A @ A"))[1] == r"r_{1,2} = 2 \times 1 + 1 \times 3 = 5"


def test_a_softmax_is_its_exponentials_and_their_sum():
    exponentials, total, result = lines(worked("softmax(a)"))
    assert r"e^{1} & e^{2}" in exponentials
    assert total.endswith(r"2.72 + 7.39 \approx 10.11")
    assert r"\dfrac{2.72}{10.11} & \dfrac{7.39}{10.11}" in result


@pytest.mark.parametrize(
    "text",
    [
        *("B @ C", "softmax(B, axis=1)", "softmax(z)", "var(x)", "v/norm(v)", "inv(S)", "det(S)"),
        *("solve(S, a)", "corrcoef(v, w)", "cumsum(x)", "median(x)", "eigvals(P)", "pinv(A)"),
    ],
)
def test_each_line_checks_on_a_calculator(text):
    sheet = solve(problem(text))
    step = sheet.steps[-2]
    printed = printing.lines(sheet)
    assert sum(calculator.check(printed[name], sheet.places) for name in step.cells) >= 1


def test_the_terminal_reads_a_matrix_of_fractions():
    assert "em" not in readable(lines(worked("A/3"))[0])


def test_long_working_is_shortened():
    sheet = solve(problem("F @ G"))
    assert sheet.steps[2].cells == ("r#0", "r#1", "r#2", "r")
    assert r"\cdots" in lines(sheet)[-1]


def test_where_works_out_only_the_entries_that_it_takes():
    sheet = worked("-sum(where(p > 0, p*log2(p), 0))")
    assert cited_values.plain(sheet)["r"] == 1
    assert r"\log_{2}(0)" not in lines(sheet)[0]
    assert list(value("where([2, 0] > 0, 1/[2, 0], 7)")) == [0.5, 7]


def test_significant_figures_keep_their_zeros():
    sheet = solve("kind: formula\nlet: {a: 5/2, n: 2*a, v: {expr: n, unit: m}}\nfigures: 3")
    ends = [pieces[-1] for pieces in printing.lines(sheet).values()]
    assert ends == ["= 2.50", "= 5", r"= 5.00\,\text{m}"]


@pytest.mark.parametrize(("expected", "agrees"), [(3030, True), (3029, True), (3020, False)])
def test_a_whole_number_is_expected_to_significant_figures(expected, agrees):
    text = f"kind: formula\nlet: {{y: 13*233}}\nfigures: 3\nexpect: {{y: {expected}}}"
    assert (not problems.confirm(state(text), solve(text))) is agrees


def test_variants_share_their_expansion():
    first, second = (
        solve({"kind": "formula", "inputs": {"v": v}, "let": {"u": "v/norm(v)"}})
        for v in ([3, 4], [5, 12])
    )
    assert first.cells["u#1"].expression is second.cells["u#1"].expression
