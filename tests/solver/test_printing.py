from random import Random

import pytest

from revsite.render.maths import katex
from revsite.solver.expressions.nodes import Name, Number
from revsite.solver.expressions.tex import Tex
from revsite.solver.numbers.formatting import show
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import printing
from tests.solver import calculator, random_expressions
from tests.solver.stating import EXAMPLES, every_version, solve, value


def line(inputs, **let):
    sheet = solve({"kind": "formula", "inputs": inputs, "let": let})
    return " ".join(printing.lines(sheet)[list(let)[-1]])


def check_every_line(sheet):
    for name, pieces in printing.lines(sheet).items():
        copied = name in sheet.grids or isinstance(
            sheet.cells[name].expression, Name | Number | None
        )
        # A sign change, or a sum of one term, is already its own result once the number is in.
        assert calculator.check(pieces, sheet.places) or copied or len(pieces) <= 3, pieces


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_line_of_every_variant_checks_on_a_calculator(name):
    for sheet in every_version(name):
        check_every_line(sheet)


def test_every_line_of_random_graphs_checks_on_a_calculator():
    random = Random(2)
    for _ in range(400):
        check_every_line(solve(random_expressions.graph(random), places=random.randint(1, 4)))


@pytest.mark.parametrize(
    "pieces",
    [
        ("g", r"\approx 0.20 \times 2", r"\approx 0.39"),
        ("g", r"= \frac{1}{3}", "= 0.33"),
        ("g", "= -3^{2}", "= 9"),
        ("g", r"= \frac{1}{8}", r"\approx 0.12"),
    ],
)
def test_the_calculator_catches_false_lines(pieces):
    with pytest.raises(AssertionError):
        calculator.check(pieces, 2)


def formulas(sheet):
    words = [*sheet.question, *(mistake.advice for mistake in sheet.mistakes)]
    for step in sheet.steps:
        words += [step.title, step.rule, step.remark, *(ask.label for ask in step.asks)]
        words += (
            [x for row in (step.table.header, *step.table.rows) for x in row] if step.table else []
        )
    parts = [part for each in words for part in each]
    assert not [part for part in parts if isinstance(part, str) and "\\" in part]
    pieces = {piece for pieces in printing.lines(sheet).values() for piece in pieces}
    return pieces | {part.source for part in parts if isinstance(part, Tex)}


def assert_typesets(sheets):
    written = sorted({"I" + tex for sheet in sheets for tex in formulas(sheet)})
    typeset = zip(written, katex.typeset(written, {}), strict=True)
    assert [(tex, html) for tex, html in typeset if not isinstance(html, str)] == []


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_variant_typesets(name):
    assert_typesets(every_version(name))


def test_odd_names_units_and_operations_typeset():
    names = ["lambda", "y_hat", "x_max_2", "_a", "b_", "θ", "größe", "total_cost", "w10", "速度"]
    let = {f"r{i}": f"{name}^2 + {name}" for i, name in enumerate(names)} | {
        "cost": {"expr": "r0", "unit": "$ & 5% {a_b} m^-2 ^", "say": "It costs $5 or $6"},
        "primed": {"expr": "2", "tex": "$x'$"},
        "mixed": "primed^2 + (primed if primed > 1 else -1) + 7 % 2 + 7 // 2 + comb(5, 2)",
        "picked": "[[1, 2], [3, 4]].T[:, ::-1].flatten(order='F')[None] + matrix_rank(eye(2))",
        "cube": "norm([1, 2], inf) * ones((2, 1, 2)) * (not 0 < 1 < 2) + log(8, 2)",
    }
    sheet = solve({"kind": "formula", "inputs": dict.fromkeys(names, -2), "let": let})
    assert_typesets([sheet])
    assert ("It costs $5 or $6",) in [step.title for step in sheet.steps]


def test_operands_get_the_digits_that_the_result_needs():
    printed = printing.lines(solve(EXAMPLES["sigmoid"]))
    assert printed["grad.x0"][2:] == (r"\approx 0.197 \times 2", r"\approx 0.39")
    assert printed["grad.w0"][2:] == (r"\approx 0.20 \times (-1)", r"\approx -0.20")


def test_a_fraction_is_printed_where_no_digits_would_do():
    assert r"\frac{1}{3} \times 0.375 = 0.125" in line({"a": 1}, b="a/3", c="b*0.375")


@pytest.mark.parametrize(
    ("expression", "numbers"),
    [
        ("norm(v)", r"\sqrt{3^{2} + (-4)^{2}} = 5"),
        ("v @ v", r"3 \times 3 + (-4) \times (-4) = 25"),
        ("sum(abs(v))/len(v)", r"\frac{\lvert 3 \rvert + \lvert -4 \rvert}{2} = 3.5"),
        ("v - 1", r"\begin{bmatrix} 3 - 1 & -4 - 1 \end{bmatrix}"),
    ],
)
def test_small_arrays_are_worked_entry_by_entry(expression, numbers):
    assert numbers in line({"v": [3, -4]}, r=expression)


@pytest.mark.parametrize(
    "expression",
    [
        *(f"norm(v, {p})" for p in (0, 0.5, 1, 3, "inf")),
        *("std(v, ddof=1)", "var(v)", "prod(v)", "min(v) - max(v)", "det(A)", "A.T @ A"),
        *("mean(A, axis=0)", "outer(v, v)", "A[1, 0] * v[-1]", "dot(A, [v[0], 2])"),
    ],
)
def test_arrays_worked_entry_by_entry_check_on_a_calculator(expression):
    inputs = {"v": [3, -4, 0.5], "A": [[1, -2], [3, 5]]}
    sheet = solve({"kind": "formula", "inputs": inputs, "let": {"r": expression}})
    assert sum(calculator.check(x, sheet.places) for x in printing.lines(sheet).values()) >= 1


def test_a_large_array_is_described_instead_of_printed():
    assert line({"n": 50}, r="eye(n)").endswith(r"(50 \times 50)")


@pytest.mark.parametrize(
    ("expression", "style", "text", "exact"),
    [
        ("0.125", "", "0.125", True),
        ("2/3", "", "0.67", False),
        ("-3", "", "−3", True),
        ("3", "2", "3.00", True),
        ("sqrt(9/4)", "", "1.5", True),
        ("sqrt(2)^2", "", "2.00", False),
        ("sqrt(2)^2 - 2", "", "0", False),
        ("1/3000", "", "0.00033", False),
        ("0.25^10", "", "9.54 × 10⁻⁷", False),
        ("6.022e23", "", "6.022 × 10²³", True),
        ("exp(30)", "", "1.07 × 10¹³", False),
        ("(1024*768)^2", "", "618475290624", True),
        ("1234.5", "3s", "1230", False),
        ("0.99996", "3s", "1.00", False),
        ("0.0012345", "2s", "0.0012", False),
        ("299792458", "3s", "3.00 × 10⁸", False),
        ("2.675*sqrt(2)/sqrt(2)", "2", "2.68", False),
        ("[[1, -2], [1/3, 0]]", "", "[[1, −2], [0.33, 0]]", False),
        ("ones((5, 3)).shape", "", "5 × 3", True),
    ],
)
def test_numbers_as_they_print(expression, style, text, exact):
    shown = show(value(expression), style)
    assert (shown.text, shown.exact) == (text, exact)


@pytest.mark.parametrize("style", ["0s", "99", "x", "2.5"])
def test_a_style_that_means_nothing_is_refused(style):
    with pytest.raises(SolveError, match="cannot print"):
        show(value("1"), style)
