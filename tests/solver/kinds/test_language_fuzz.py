"""A kind with a few of its fields spoilt gives a worksheet or a refusal, and never a crash."""

import copy
import random

import pytest

from revsite.course.kinds.kind_files import library_kind
from revsite.marking import browser_scheme
from revsite.solver.kinds.formula.fields import Input, Line
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import cited_values, printing
from tests.running import fuzzed
from tests.solver.stating import fresh, solve

FIELDS = ["for", "check", "from", "like", "draw", *Line.__struct_fields__, *Input.__struct_fields__]
VALUES = [
    *(
        "",
        "0",
        "1",
        "2",
        "-1",
        "true",
        "false",
        "all",
        "e",
        "w",
        "g",
        "t",
        "x",
        "y",
        "c",
        "m",
        '"a"',
    ),
    *("[]", "[[1], [2]]", "w[0]", "w[9]", "m[0]", "previous.m", "steps.m", "steps[0].w", "steps"),
    *("given.w", "inputs.w", "entry > 0", "w > 0", "w.shape", "None", "1/0", "x == y", "y[:0]"),
    *(r"\val{w}", r"$\val{y}$", r"\val", r"\val{w:99}", "zeros(2, 2, 2)", "near", "resample"),
    *([], {}, ["a", "1"], [["a"]], {"k": "w"}, {"k": "y"}, [{"k": "x"}], {"expr": "1"}),
]


def mappings(tree):
    if isinstance(tree, dict | list):
        yield from [tree] * isinstance(tree, dict)
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from mappings(branch)


def as_formula(name):
    kind = library_kind(name).fields
    inputs = {
        key: {("value" if field == "example" else field): value for field, value in each.items()}
        for key, each in kind.inputs.items()
    }
    return {"kind": "formula", "inputs": inputs, "let": kind.let, "vary": kind.vary}


@pytest.mark.parametrize("name", ["adam", "naive_bayes"])
def test_spoilt_fields_never_crash(name):
    solved = 0
    for seed in range(fuzzed(40)):
        chance, problem = random.Random(seed), copy.deepcopy(as_formula(name))
        for _ in range(chance.randint(1, 2)):
            if target := chance.choice(list(mappings(problem))[1:]):
                key = chance.choice([*target, chance.choice(FIELDS), "m[0]"])
                target[key] = copy.deepcopy(chance.choice(VALUES))
        try:
            for sheet in [solve(problem), *fresh(problem, variants=int(seed % 8 == 0))]:
                printing.lines(sheet)
                browser_scheme.scheme(sheet, browser_scheme.rounded_route(sheet))
                cited_values.plain(sheet)
            solved += 1
        except SolveError:
            pass
    assert solved
