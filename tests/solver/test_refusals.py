import time

import jsonschema
import pytest
import yaml

from revsite import limits
from revsite.fields import schema
from revsite.solver import solve as problems
from revsite.solver.numbers.exact import LimitError
from revsite.solver.statement_and_errors import SolveError
from tests.solver.stating import EXAMPLES, fresh, solve, value


@pytest.mark.parametrize(
    ("name", "change", "words", "path"),
    [
        ("folded", "{kind: dens}", 'mean "dense"', "kind"),
        ("folded", "{size: 3}", 'mean "sizes"', "size"),
        ("folded", "{sizes: [7, 2.5]}", "whole number", "sizes.1"),
        ("folded", "{sizes: [7]}", "two sizes", "sizes"),
        ("folded", "{bias: seperate}", 'mean "separate"', "bias"),
        ("branching", "{inputs: {x: 3, y: two}}", 'cannot be "two"', "inputs.y"),
        ("branching", "{inputs: {x: 3, y: '0,5'}}", 'cannot be "0,5"', "inputs.y"),
        ("branching", "{inputs: {x: 3, y: 0, 5: ''}}", "with a point", "inputs.5"),
        ("branching", "{inputs: {x: 3, y: [1]}}", "one number", "inputs.y"),
        ("branching", "{inputs: {x: 3, y: 0}}", "division by zero", "expr"),
        ("branching", "{expr: x*yy}", 'mean "y"', "expr"),
        ("branching", "{expr: floor(x)}", "gradient of floor", "expr"),
        ("branching", "{expr: sqrt(x - 3)}", "no derivative", "expr"),
        ("branching", "{let: {u: x + 1}}", "does not lead", "let.u"),
        ("one_hot", "{target: [1, 0, 0]}", "does not fit", "target"),
        ("one_hot", "{target: [1, 1]}", "add up to 1", "target"),
        ("gate", "{w: [1, 2, 3]}", "do not fit", "w"),
        ("gate", "{y: [-1, -1, -1, 1]}", "0 and 1", "y"),
        ("gate", "{x: [[0, 0], [1]]}", "same size", "x.1"),
        ("gate", "{max_epochs: 1000000}", f"to {limits.EPOCHS}", "max_epochs"),
        ("overshoot", "{y: [1]}", "one y for each x", "y"),
        ("training", "{x: [1, 2, 3]}", "gets 3 inputs", "layers.0.W"),
        ("step", "{target: [1, 0, 1]}", "no slope", "layers.0.activation"),
        ("training", "{target: [1, 0]}", "does not fit", "target"),
        ("strided", "{image: [[1]], padding: 0}", "does not fit", "kernel"),
        ("largest", "{padding: 2}", "nothing but padding", "padding"),
        ("stack", "{layers: [{type: conv, size: 3}]}", 'needs "filters"', "layers.0"),
        ("stack", "{layers: [{type: pool, size: 31}]}", "does not fit", "layers.0.size"),
        ("permuted", "{axes: [0, 1, 1, 2]}", "each of the axes", "axes"),
        ("reshape", "{to: [-1, -1]}", "at most one", "to"),
        ("throw", "{ask: [hh]}", 'mean "h"', "ask.0"),
        ("throw", "{let: {t: h, h: '1'}}", "earlier step", "let.t"),
    ],
)
def test_a_fault_leads_to_its_field(name, change, words, path):
    with pytest.raises(SolveError) as refusal:
        solve(EXAMPLES[name] | yaml.load(change, yaml.BaseLoader))
    assert words in f"{refusal.value.message} {refusal.value.fix}"
    assert ".".join(map(str, refusal.value.path)) == path


def assert_refused_quickly(work):
    start = time.process_time()
    with pytest.raises(LimitError):
        work()
    assert time.process_time() - start < 5


@pytest.mark.parametrize(
    "expression",
    [
        *("9^9^9^9", "1e999999999", "9" * 1500, "factorial(10^9)", "comb(10^9, 10^8)"),
        *("round(1, 10^9)", "1" + "+1" * 5000, "1" + "+1" * 900, "(" * 900 + "1" + ")" * 900),
        *("-" * 1900 + "1", "zeros(10^9)", "zeros((0, 10^9))", "eye(10^5)", "arange(10^12)"),
        *("ones((9999, 1)) + ones(9999)", "ones((9999, 1)) @ ones((1, 9999))", "bincount([10^9])"),
        *("kron(ones(9999), ones(9999))", "diag(ones(9999))", "ones((1, 9999))[zeros(9999)]"),
        *(
            "np.cov(ones((5000, 2)))",
            "cdist(ones((9999, 1)), ones((9999, 1)))",
            "linspace(0, 1, 10^9)",
        ),
        *("inv(1/(arange(100)[:, None] + arange(1, 101)))", "sum(1/arange(1, 9999))"),
        *("prod(arange(1, 9999))", "cumprod(arange(1, 9999))", "+".join(["ones(9999)"] * 90)),
    ],
    ids=lambda text: text[:30],
)
def test_an_expression_past_a_limit(expression):
    assert_refused_quickly(lambda: value(expression))


@pytest.mark.parametrize(
    "problem",
    [
        {"kind": "softmax", "logits": [1] * 200_000, "target": 0},
        {"kind": "softmax", "logits": [1] * 4000, "target": 0},
        {"kind": "dense", "sizes": [2] * 4000},
        {"kind": "formula", "let": {f"x{i}": "+".join([f"sin({i})"] * 90) for i in range(4000)}},
        {"kind": "conv", "image": [[1]], "kernel": [[1]], "padding": 10**9},
        {"kind": "pool", "image": [[1]], "size": 10**6, "padding": 10**6 - 1},
        {
            "kind": "formula",
            "inputs": {"x0": 9},
            "let": {f"x{i + 1}": f"x{i}^2" for i in range(99)},
        },
        {"kind": "formula", "let": {"a": "ones(9999)"} | {f"b{i}": "a" for i in range(4000)}},
        {"kind": "graph", "inputs": {"x0": 1}, "let": {f"x{i + 1}": f"-x{i}" for i in range(4000)}},
    ],
    ids=lambda problem: problem["kind"],
)
def test_a_problem_past_a_limit(problem):
    assert_refused_quickly(lambda: solve(problem))


def test_too_many_variants():
    assert_refused_quickly(lambda: fresh(EXAMPLES["folded"], variants=limits.VARIANTS + 1))


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_schema_accepts_each_example_and_no_stray_field(name):
    fields = {key: value for key, value in EXAMPLES[name].items() if key != "vary"}
    validator = jsonschema.Draft202012Validator(
        schema(problems.KINDS[fields.pop("kind")].fields, "")
    )
    validator.check_schema(validator.schema)
    validator.validate(fields)
    assert not validator.is_valid(fields | {"stray": 1})
