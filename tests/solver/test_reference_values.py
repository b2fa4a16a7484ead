"""Every case of the reference values, through the kind, formula or citation that fits it."""

from fractions import Fraction
from pathlib import Path

import pytest
import yaml

from revsite.solver.numbers.formatting import show
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import cited_values, reworked_answers
from tests.solver.stating import results, solve, value

CASES = yaml.safe_load(
    (Path(__file__).parent.parent / "cases/reference-values.yaml").read_text("utf-8")
)["cases"]
REASONS = {
    "division_by_zero": "division by zero",
    "domain": "needs a",
    "kernel_too_large": "does not fit",
    "shape_mismatch": "differ|room for",
    "not_divisible": "does not divide",
}
FORMULAS = {
    "gaussian": {
        "variance": "sd^2",
        "z": "(x - mean)/sd",
        "density": "exp(-z^2/2)/(sd*sqrt(2*pi))",
    },
    "covariance": {
        "matrix": "[[sd[0]^2, cov], [cov, sd[1]^2]]",
        "correlation": "cov/prod(sd)",
        "determinant": "det(matrix)",
        "sample_shape": "(zeros((samples, 1)) + mean).shape",
    },
    "mse": {"sse": "residuals @ residuals", "mse": "mean(residuals^2)"},
    "describe": {
        "mean": "mean(x)",
        "centred": "x - mean",
        "population_variance": "var(x)",
        "sample_variance": "var(x, ddof=1)",
        "population_sd": "x.std()",
        "rms": "sqrt(mean(x^2))",
        "standardised": "centred/where(population_sd == 0, 1, population_sd)",
        "unit_norm": "centred/(norm(centred) if norm(centred) > 0 else 1)",
    },
    "correlation": {"r": "corrcoef(x, y)[0, 1]"},
    "layout": {
        "size": "prod(shape)",
        "strides": "size/cumprod(shape)",
        "flat_index": "dot(index, strides)",
    },
    "flatten": {
        "row_major": "flatten(matrix)",
        "column_major": "matrix.flatten(order='F')",
        "transpose": "matrix.T",
    },
    "vote": {
        "counts": "bincount(labels)",
        "predicted": "mode(labels)",
        "tie": "sum(counts == max(counts)) > 1",
    },
}


def formula(inputs, let):
    return results({"kind": "formula", "inputs": inputs, "let": let})


def sigmoid_trace(inputs, places, carry_rounded):
    let = {"z": "w0*x0 + w1*x1 + w2", "neg": "-z", "exp": "exp(neg)", "plus_one": "exp + 1"}
    sheet = solve({"kind": "graph", "let": let, "expr": "1/plus_one", "inputs": inputs})
    assert sheet.places == places
    values = {name: cell.value for name, cell in sheet.cells.items()}
    values = reworked_answers.rounded(sheet) if carry_rounded else values

    def texts(prefix, names):
        return {name: show(values[prefix + name], str(places)).tex for name in names}

    nodes = [*let, "f"]
    return {
        "forward": texts("", nodes),
        "backward": texts("grad.", nodes),
        "grad": texts("grad.", inputs),
    }


def derivative(expr, x):
    found = results({"kind": "graph", "expr": expr, "inputs": {"x": x}})
    return {"value": found["value"], "derivative": found["grad"]["x"]}


def step_neuron(w, b, x):
    found = results({"kind": "network", "x": x, "layers": [{"W": w, "b": b, "activation": "step"}]})
    return {"z": [z for [z] in found["layers"][0]["net"]], "output": [y for [y] in found["output"]]}


def vector_pair(a, b):
    found = formula(
        {"a": a, "b": b},
        {"dot": "a @ b", "euclidean": "norm(a - b)", "manhattan": "norm(a - b, 1)"},
    )
    try:
        return found | {"cosine": value(f"dot({a}, {b})/(norm({a})*norm({b}))")}
    except SolveError as error:
        assert error.message == "division by zero"
        return found | {"cosine": None}


def shape(**given):
    sheet = solve({"kind": "shape", **given})
    if not cited_values.plain(sheet)["fits"]:
        return {"answered": cited_values.evaluate("p.error", {"p": sheet})}
    return cited_values.plain(sheet)


OTHERS = {
    "graph_branches": lambda **given: results({"kind": "graph", **given}),
    "sigmoid_trace": sigmoid_trace,
    "derivative": derivative,
    "step_neuron": step_neuron,
    "elementwise": lambda expr, A: formula({"A": A}, {"B": expr}),
    "round": lambda values, places: {"text": [show(value(v), str(places)).tex for v in values]},
    "arithmetic": lambda exprs: {name: value(text) for name, text in exprs.items()},
    "norms": lambda v, p: {"norms": [value(f"norm({v}, {order})") for order in p]},
    "vector_pair": vector_pair,
    "array_shape": shape,
    "patches": shape,
}


def work(case):
    kind, given = case["kind"], case["given"]
    if kind in FORMULAS:
        return formula(given, FORMULAS[kind])
    return OTHERS[kind](**given) if kind in OTHERS else results({"kind": kind, **given})


def assert_matches(found, expected):
    if isinstance(expected, dict):
        for key, member in expected.items():
            assert_matches(found[key], member)
    elif isinstance(expected, list):
        for got, member in zip(found, expected, strict=True):
            assert_matches(got, member)
    elif isinstance(found, str) or expected is None:
        assert found == expected
    else:
        assert float(found) == pytest.approx(float(Fraction(expected)), rel=1e-8, abs=1e-12)


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_case(case):
    if "error" not in case["expect"]:
        assert_matches(work(case), case["expect"])
        return
    reason = REASONS[case["expect"]["error"]]
    if OTHERS.get(case["kind"]) is shape:
        assert any(words in work(case)["answered"] for words in reason.split("|"))
    else:
        with pytest.raises(SolveError, match=reason):
            work(case)
