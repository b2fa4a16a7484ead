"""Random formulas against Python's own arithmetic, and random text against crashes."""

import math
from contextlib import suppress
from random import Random

import pytest

from revsite.solver.kinds.formula.with_unknowns.formula_items import formula_item
from revsite.solver.statement_and_errors import Conventions, SolveError
from tests.running import fuzzed

NAMES = {name: getattr(math, name) for name in ("sin", "cos", "exp", "tanh", "atan", "sqrt")}
NAMES |= {"ln": math.log, "abs": abs, "sign": lambda a: math.copysign(1, a), "e": math.e}
PIECES = [*"xyX,,::[]{} 0123.-", "..", "whole ", "shape", "range", "tex", "pi", "inf", "1e99", "é"]


def formula(random, depth):
    if not depth or random.random() < 0.15:
        return random.choice(["x", "x", "y", "0", "1", "2", "(-1)", "0.5", "3"])
    a, b = formula(random, depth - 1), formula(random, depth - 1)
    function = random.choice(["sin", "cos", "exp", "tanh", "atan", "sqrt", "ln", "abs"])
    power = random.choice(["2", "3", "(-1)", "(1/2)", "(3/2)", "0"])
    forms = [f"({a} {sign} {b})" for sign in "+-**/"]
    return random.choice([*forms, f"(-{a})", f"({a})^{power}", f"{function}({a} + x)"])


def python_value(text, x, y):
    """None where it has no real value."""
    with suppress(ArithmeticError, ValueError, TypeError):
        found = eval(text.replace("^", "**"), {**NAMES, "x": x, "y": y})
        return None if isinstance(found, complex) or abs(found) > 1e6 else found
    return None


def printed(expression):
    return formula_item(expression, "x, y", {}, None, Conventions(angles="radians")).value.text


def test_fuzz_tidying_and_derivatives_keep_the_value():
    random, compared, count = Random(1), 0, fuzzed(60)
    for _ in range(count):
        text, x, y = formula(random, 3), random.uniform(-3, 3), random.uniform(-3, 3)
        near = [python_value(text, x + step, y) for step in (-2e-5, -1e-5, 0, 1e-5, 2e-5)]
        with suppress(SolveError):
            if None not in near:
                assert python_value(printed(text), x, y) == pytest.approx(near[2], 1e-6, 1e-7), text
                slope, wider = (near[3] - near[1]) / 2e-5, (near[4] - near[0]) / 4e-5
                found = python_value(printed(f"derivative({text}, x)"), x, y)
                if found is not None and slope == pytest.approx(wider, 1e-5, 1e-5):
                    assert found == pytest.approx(slope, 1e-3, 1e-3), text
                    compared += 1
    assert compared > count / 2


def test_fuzz_vars_are_read_or_refused():
    random, read = Random(2), 0
    for _ in range(fuzzed(1000)):
        text = "x" + "".join(random.choices(PIECES, k=random.randrange(8)))
        if random.random() < 0.5:
            valid = "x: 0..1, X: [3, 2], y: {shape: [2], range: whole 1..4}"
            at = random.randrange(len(valid))
            text = valid[:at] + random.choice(PIECES) + valid[at + random.randrange(3) :]
        with suppress(SolveError):
            unknowns = formula_item("1", text, {}, None, Conventions()).unknowns.values()
            assert all(each.low < each.high and each.name.isidentifier() for each in unknowns)
            read += 1
    assert read
