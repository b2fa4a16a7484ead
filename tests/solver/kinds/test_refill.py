"""A variant that reuses another's worksheet is the one that working it in full gives."""

from random import Random

import pytest
from msgspec import structs

from revsite import limits
from revsite.course.kinds.kind_files import library_names
from revsite.solver import solve
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.variants import generate
from revsite.solver.worksheet import cited_values
from tests.running import fuzzed
from tests.solver.library.test_library import case
from tests.solver.stating import AS_NUMPY, state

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
    "a when": "inputs: {x: 3}, let: {y: x^2, z: {expr: y + 1, when: x > 4}}, vary: {x: 1..30}",
    "yes or no": "inputs: {x: 3}, let: {big: x > 4}, vary: {x: 1..9}",
    "a word": """inputs: {x: 3}, let: {w: 'where(x > 4, "big", "small")'}, vary: {x: 1..9}""",
    "a loop": "inputs: {x: 3}, let: {up: {repeat: 4, let: {x: x/2 + 1}}}, vary: {x: 1..9}",
    "until": "inputs: {x: 30}, let: {down: {until: x < 1, let: {x: x/3}}}, vary: {x: 2..200}",
    "a computed input": "inputs: {a: 2, b: {expr: a^2}}, let: {y: b - a}, vary: {a: 1..9}",
    "a check": "inputs: {a: {value: 2, check: a != 5}}, let: {y: 1/a}, vary: {a: 1..9}",
    "typed zeros": "inputs: {a: 2.50}, let: {y: 3*a}, vary: {a: 1.00..4.00}",
    "shared working": "inputs: {a: 1, b: 4}, let: {s: 'std([a, b, 7])'}, vary: {a: 1..9, b: 1..9}",
    "longer lists": "inputs: {v: [1, 2]}, let: {s: sum(v)}, vary: {v: [[1, 2, 3], [4, 5, 6]]}",
    "an entry that is set": """inputs: {v: [1, 2, 3], i: 0, x: 1}, vary: {i: 0..2, x: 1..9},
        let: {go: {repeat: 2, let: {'v[i]': 'v[i] + x'}}}""",
}
WORKED_IN_FULL = {
    "a title": r"inputs: {x: 3}, let: {y: {expr: x^2, say: 'Square \val{x}'}}, vary: {x: 1..9}",
    "a count": "inputs: {v: [1, 2, 1]}, let: {n: sum(v == 1)/2}, vary: {v: 1..3}",
    "a round's title": """inputs: {xs: [1, 2], s: 0}, vary: {xs: 3..90},
        let: {add: {for: {x: xs}, let: {s: s + x}}}""",
    "a title with no value": r"""inputs: {x: 3}, vary: {x: 0..9},
        let: {y: {expr: x^2, say: 'Not \val{1/x}'}}""",
    "a figure": "inputs: {v: [1, 2]}, let: {s: 2*v}, show: [{bars: s}], vary: {v: 1..9}",
}


def compared(sheet):
    """As text, since a fraction equals the float and the yes or no of the same size."""
    known = {name: (repr(each.value), each.expression) for name, each in sheet.known.items()}
    return repr(structs.replace(sheet, known={})), known, cited_values.plain(sheet)


def both_ways(statement, monkeypatch):
    """The quick way's variants, once they are seen to be the full working's."""

    def drawn():
        try:
            return generate.variants(statement, AS_NUMPY)
        except SolveError as error:
            return error.message, error.path

    # The full working uses more steps, and would give up the search sooner.
    monkeypatch.setattr(limits, "ARITHMETIC_STEPS", 10**8)
    quick = drawn()
    with monkeypatch.context() as patch:
        patch.setattr(solve, "refiller", lambda *_: None)
        full = drawn()
    if isinstance(full, tuple):
        assert quick == full
        return []
    assert list(map(compared, quick)) == list(map(compared, full))
    return quick


@pytest.mark.parametrize("name", REUSED | WORKED_IN_FULL)
def test_variants_are_those_that_the_full_working_gives(name, monkeypatch):
    quick = both_ways(state(f"{{kind: formula, {(REUSED | WORKED_IN_FULL)[name]}}}"), monkeypatch)
    assert len(quick) > 1
    assert (len({id(each.inputs) for each in quick}) < len(quick)) == (name in REUSED)


@pytest.mark.parametrize("name", [x for x in library_names() if x != "k_means" or fuzzed(0)])
def test_so_are_the_librarys(name, monkeypatch):
    statement = case(name, 0, variants=20 if fuzzed(0) else 1)
    assert both_ways(statement, monkeypatch)


def random_formula(random):
    names, vectors = ["a", "b"], ["v"]

    def number(depth=2):
        if not depth or random.random() < 0.2:
            return random.choice([*names, *names, "2", f"{random.choice(vectors)}[k]"])
        x, y, v = number(depth - 1), number(depth - 1), random.choice(vectors)
        forms = [f"({x} {sign} {y})" for sign in "+-*/"]
        forms += [f"max({x}, {y})", f"sqrt({x})", f"where({test()}, {x}, {y})", f"norm({v})"]
        return random.choice([*forms, f"sum({v} == {x})", f"argmax({v})", f"sum({v}[{v} > 1])"])

    def test():
        return f"{random.choice(names)} {random.choice(['<', '>', '!='])} {random.randint(0, 3)}"

    let = {}
    for name in ("p", "q", "r"):
        inner = {"let": {"a": number(1)}}
        let[name] = random.choice(
            [
                {"expr": number()},
                {"expr": number(), "say": rf"Use \val{{{random.choice(names)}}}"},
                {"cases": [{"when": test(), "expr": number()}, {"expr": number()}]},
                {"expr": test()},
                {"expr": f"x*{number(1)}", "for": {"x": random.choice(vectors)}},
                inner | {"repeat": "k + 1"},
                inner | {"for": {"x": "v"}},
                {"until": "b > 4", "let": {"b": "b + 2"}},
                {"repeat": 2, "let": {"v[k]": number(1)}},
            ]
        )
        if "let" not in let[name]:
            (vectors if "for" in let[name] else names).append(name)
    vary = {"a": "-2..4", "b": "0..3 step 0.5", "k": "0..2", "v": "0..3"}
    return {
        "kind": "formula",
        "inputs": {"a": 3, "b": 2, "k": 1, "v": [1, 2, 3]},
        "let": let,
        "vary": dict(random.sample(sorted(vary.items()), random.randint(1, 3))),
        "require": [test()] * (random.random() < 0.2),
    }


def test_fuzz_random_formulas(monkeypatch):
    random, count = Random(1), fuzzed(12)
    varied = [
        both_ways(state(random_formula(random), variants=4), monkeypatch) for _ in range(count)
    ]
    assert sum(map(bool, varied)) > count / 2
