"""Whatever is typed, the solver answers or refuses: it never fails in another way."""

import copy
from random import Random

from revsite.solver import solve as problems
from revsite.solver.expressions.parsing import FUNCTIONS
from revsite.solver.numbers.formatting import show
from revsite.solver.operations.table import ALGEBRA_ROWS, OPERATIONS
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.variants.vary_presets import WORDS
from revsite.solver.worksheet import cited_values, printing, reworked_answers
from tests.running import fuzzed
from tests.solver.stating import EXAMPLES, fresh, solve, state, value

COUNT = fuzzed(2000)
ATOMS = [
    *("0", "1", "2", "3", "-1", "0.5", "1e-300", "1e300", "1e999", "pi", "inf", "None", "True"),
    *("x", "x", "v", "v", "A", "A", "A.T", "A.shape", "v[v > 9]", "(0, 1)", "'F'", "sqrt(2)"),
]
SIGNS = ["+", "-", "*", "/", "^", "//", "%", "@", "<", "==", ">=", "and", "|"]
NOISE = [*"()[]{},:.=!'\"\\$_ \n\0é²⁻%٣", "**", "lambda", "if", "else", "not", "e", "1e", ".T", "*"]
ODD = [
    "",
    "0",
    "-1",
    "0.5",
    "7",
    "1e999",
    "1e-999",
    "pi",
    "x",
    "1..3",
    [],
    {},
    ["1"],
    [["1"]],
    {"a": "1"},
]


def expression(random, depth):
    def inner():
        return expression(random, random.randrange(depth))

    if not depth:
        return random.choice(ATOMS)
    match random.randrange(8):
        case 0 | 1:
            return f"({inner()} {random.choice(SIGNS)} {inner()})"
        case 2:
            return f"[{inner()}, {inner()}]"
        case 3:
            return random.choice(["{}[{}]", "{}[{}:]", "{}[:, {}]", "({} if {} else 1)"]).format(
                inner(), inner()
            )
    name = random.choice([name for name in FUNCTIONS if name not in ALGEBRA_ROWS])
    row = OPERATIONS[FUNCTIONS[name]]
    arguments = [inner() for _ in range(row.operands[0] + (random.random() < 0.2))]
    arguments += [f"{option}={inner()}" for option in row.options if random.random() < 0.3]
    return f"{name}({', '.join(arguments)})"


def use(sheet):
    printing.lines(sheet)
    reworked_answers.rounded(sheet)
    cited_values.plain(sheet)
    for cited in cited_values.names(sheet).values():
        show(cited)


def test_expressions():
    random, solved = Random(3), 0
    inputs = {"x": 2, "v": [3, -1], "A": [[1, 2], [0.5, 4]]}
    for _ in range(COUNT):
        text = expression(random, 3)
        while random.random() < 0.2:
            at = random.randrange(len(text) + 1)
            text = text[:at] + random.choice(NOISE) + text[at + random.randrange(2) :]
        for attempt in (
            lambda text: use(
                solve({"kind": "formula", "inputs": inputs, "let": {"r": text, "s": "r/3"}})
            ),
            lambda text: use(
                solve({"kind": "graph", "inputs": dict.fromkeys("xvA", 2), "expr": text})
            ),
            lambda text: show(value(text), "3s"),
        ):
            try:
                attempt(text)
                solved += 1
            except SolveError:
                pass
            except Exception as error:
                raise AssertionError(text) from error
    assert solved > COUNT // 4


def spoiled(data, random):
    if isinstance(data, str) or not data or random.random() < 0.15:
        return copy.deepcopy(random.choice(ODD))
    key = random.choice(list(data) if isinstance(data, dict) else range(len(data)))
    data = copy.copy(data)
    if random.random() < 0.15:
        del data[key]
    else:
        data[key] = spoiled(data[key], random)
    return data


def test_fields():
    random, solved = Random(4), 0
    for _ in range(COUNT // 2):
        fields = dict(random.choice(list(EXAMPLES.values())))
        kind, key = fields.pop("kind"), random.choice([x for x in fields if x != "vary"])
        problem = {"kind": kind, **fields}
        odd, word = {key: spoiled(fields[key], random)}, random.choice(list(WORDS))
        problem |= random.choice([odd, odd, odd, {"vary": odd}, {"vary": {key: word}}])
        try:
            sheet = solve(problem)
            expect = {random.choice(list(sheet.results)): random.choice(ODD)}
            problems.confirm(state(problem | {"expect": expect}), sheet)
            for each in (sheet, *fresh(problem, variants=1)):
                use(each)
            solved += 1
        except SolveError:
            pass
        except Exception as error:
            raise AssertionError(problem) from error
    assert solved > COUNT // 20
