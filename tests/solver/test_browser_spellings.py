import json
from fractions import Fraction
from itertools import product

import pytest

from revsite.solver.operations.distribution_operations import DISTRIBUTION_ROWS
from revsite.solver.operations.table import OPERATIONS, apply, browser_spellings
from revsite.solver.statement_and_errors import SolveError

NUMBERS = [Fraction(text) for text in ("-2.5", "-1", "0", "0.1", "0.3", "1", "2", "7")]


@pytest.mark.parametrize("name", sorted(browser_spellings().keys() - DISTRIBUTION_ROWS.keys()))
def test_the_browser_computes_what_the_solver_does(logic, name):
    least, most = OPERATIONS[name].operands
    cases, expected = [], []
    for count in range(least, min(most, 3) + 1):
        for operands in product(NUMBERS, repeat=count):
            try:
                expected.append(float(apply(name, operands)))
            except SolveError:
                continue
            cases.append([float(operand) for operand in operands])
    script = (
        f"((tie) => JSON.stringify({cases}.map((x) => ({browser_spellings()[name]})(...x))))"
        "((a, b) => Math.abs(a - b) < 1e-9)"
    )
    assert cases
    assert json.loads(logic().eval(script)) == pytest.approx(expected, abs=1e-12)
