"""SymPy, which the course's build never starts, proves each of its formulas from its question."""

import pytest
import sympy as sp

from revsite.solver.algebra.array_formulas import written_out
from revsite.solver.algebra.notation import formula_text
from revsite.solver.kinds.formula.with_unknowns.formula_items import formula_item
from revsite.solver.solve import solve
from revsite.solver.statement_and_errors import Conventions
from tests.content.bundled import items, problems

a, b, h, w, x, y, z, z1, z2, z3 = sp.symbols("a b h w x y z z1 z2 z3")


def matrix(name, rows, columns=1):
    return sp.Matrix(rows, columns, sp.symbols(f"{name}_:{rows * columns}"))


def gradient(loss, by):
    return [sp.diff(loss, entry) for entry in by]


def from_the_questions():
    p = 1 / (1 + sp.exp(-z))
    logistic = -y * sp.log(p) - (1 - y) * sp.log(1 - p)
    softmax = -sp.log(sp.exp(z1) / (sp.exp(z1) + sp.exp(z2) + sp.exp(z3)))
    inputs, weights, upstream = matrix("X", 4, 3), matrix("W", 3, 2), matrix("G", 4, 2)
    layer = sum(upstream.multiply_elementwise(inputs * weights))
    residual = matrix("X", 4, 2) * matrix("w", 2) - matrix("y", 4)
    squares = gradient(residual.dot(residual) / 2, matrix("w", 2))
    equations = sp.linear_eq_to_matrix(squares, list(matrix("w", 2)))
    return {
        "local-product": [sp.diff(a * b, a)],
        "local-quotient": [sp.diff(a / b, b)],
        "local-log": [sp.diff(sp.log(a), a)],
        "local-exp": [sp.diff(sp.exp(-a), a)],
        "local-squared-error": [sp.diff((y - h) ** 2, h)],
        "sigmoid-slope": [sp.diff(p, z)],
        "tanh-slope": [sp.diff(sp.tanh(z), z)],
        "logistic_gradient.slope": [sp.diff(p, z).subs(z, w * x + b)],
        "logistic_gradient.delta": [sp.diff(logistic, z).subs(z, w * x + b)],
        "logistic_gradient.g": [sp.diff(logistic.subs(z, w * x + b), w)],
        "softmax_gradient.g1": [sp.diff(softmax, z1)],
        "softmax_gradient.g2": [sp.diff(softmax, z2)],
        "dense_gradients.dW": gradient(layer, weights),
        "dense_gradients.dX": gradient(layer, inputs),
        "normal_equations.g": squares,
        "normal_equations.w_hat": list(equations[0].adjugate() * equations[1] / equations[0].det()),
        "graph_formula.derivative.w": [sp.diff((y - (w * x + b)) ** 2, w)],
    }


@pytest.fixture(scope="module")
def keys():
    """Every formula that a student is asked for, as the marker has it."""
    found = {}
    for item in items("numeric"):
        if unknowns := item.numeric.vars:
            formula = formula_item(item.numeric.expression, unknowns, {}, None, Conventions())
            found[item.id] = formula.key.key
    for statement in (problem.statement for problem in problems()):
        if statement.fields.keys() & {"vars", "derivative"}:
            sheet = solve(statement, Conventions())
            asks = (ask for step in sheet.steps for ask in step.asks if ask.form == "formula")
            for cell in (ask.rows[0][0] for ask in asks):
                found[f"{statement.id}.{cell}"] = sheet.formulas[cell].key
    return found


def test_every_formula_is_proved(keys):
    expected = from_the_questions()
    assert keys.keys() == expected.keys()
    functions = {"sigmoid": lambda a: 1 / (1 + sp.exp(-a))}
    for name, key in keys.items():
        texts = [formula_text(entry).replace("#", "_") for entry in written_out(key)]
        for text, right in zip(texts, expected[name], strict=True):
            top, _bottom = sp.together(sp.sympify(text, functions) - right).as_numer_denom()
            assert sp.expand(top) == 0, name
