"""A variant that reuses the written worksheet is the one that working it in full gives."""

import pytest
from msgspec import structs

from revsite.solver import solve
from revsite.solver.worksheet import cited_values
from tests.solver.stating import fresh

REUSED = {
    "numbers": "inputs: {u: 3, t: 4}, let: {v: u + 2*t, r: sqrt(v)/u}, vary: {u: 1..20, t: near}",
    "a draw that divides by zero": "inputs: {x: 3}, let: {y: 6/x}, vary: {x: -2..2}",
    "a choice": "inputs: {a: 1, b: 2}, let: {m: 'max(a, b)'}, vary: {a: 1..6, b: 1..6}",
    "a guard": "inputs: {x: 2}, let: {y: 'where(x > 0, ln(x), 0)'}, vary: {x: -9..9}",
    "arrays": "inputs: {v: [3, 4], k: 2}, let: {u: k*v/norm(v), i: argmax(u)}, vary: {v: 0..5}",
    "one entry": "inputs: {A: [[1, 2], [3, 4]]}, let: {B: A @ A.T}, vary: {A.0.1: 1..30}",
    "units": """inputs: {v: {value: 36, unit: km/h}, a: {value: 30, unit: deg, hidden: true}},
        let: {w: {expr: 'to(v, "m/s")*sin(a)', unit: m/s}}, vary: {v: 10..90, a: [30, 45]}""",
    "a test": "inputs: {x: 3}, let: {y: x^2}, vary: {x: 1..30}, require: [y > 50]",
    "parts": "inputs: {x: 3}, let: {y: x^2, z: y + 1}, vary: {x: 1..30}, parts: [[y], [z]]",
}
WORKED_IN_FULL = {
    "a title": r"inputs: {x: 3}, let: {y: {expr: x^2, say: 'Square \val{x}'}}, vary: {x: 1..9}",
    "a when": "inputs: {x: 3}, let: {y: x^2, z: {expr: y + 1, when: x > 4}}, vary: {x: 1..9}",
    "a count": "inputs: {v: [1, 2, 1]}, let: {n: sum(v == 1)/2}, vary: {v: 1..3}",
    "yes or no": "inputs: {x: 3}, let: {big: x > 4}, vary: {x: 1..9}",
    "a loop": "inputs: {x: 3}, let: {up: {repeat: 2, let: {x: x + 1}}}, vary: {x: 1..9}",
    "longer lists": "inputs: {v: [1, 2]}, let: {s: sum(v)}, vary: {v: [[1, 2, 3], [4, 5, 6]]}",
}


def compared(sheet):
    known = {name: (repr(each.value), each.expression) for name, each in sheet.known.items()}
    values = [repr(cell.value) for cell in sheet.cells.values()]
    return structs.replace(sheet, known={}), known, values, cited_values.plain(sheet)


@pytest.mark.parametrize("name", REUSED | WORKED_IN_FULL)
def test_variants_are_those_that_the_full_working_gives(name, monkeypatch):
    problem = f"{{kind: formula, {(REUSED | WORKED_IN_FULL)[name]}}}"
    quick = fresh(problem)
    monkeypatch.setattr(solve, "refiller", lambda *_: None)
    assert list(map(compared, quick)) == list(map(compared, fresh(problem)))
    assert (quick[0].steps is quick[1].steps) == (name in REUSED)
