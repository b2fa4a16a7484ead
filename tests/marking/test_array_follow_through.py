"""One slip in any box, carried on by a student who works in plain NumPy, costs only its step."""

import re

import numpy as np
import pytest
from scipy import spatial, special, stats

from revsite.marking import browser_scheme as marking
from revsite.solver.expressions.evaluation import parts
from revsite.solver.expressions.nodes import Call
from revsite.solver.operations.array_operations import ARRAY_ROWS, SETTINGS
from revsite.solver.worksheet import cited_values
from tests.marking.test_marking import marker  # noqa: F401
from tests.solver.stating import solve

RANDOM = np.random.default_rng(4)
SHAPES = {
    "v": 4,
    "w": 4,
    "x": 8,
    "a": 3,
    "b": 3,
    "A": (3, 4),
    "B": (4, 4),
    "C": (4, 4),
    "S": (3, 3),
    "F": (6, 6),
    "G": (6, 6),
}
OPERANDS = {name: RANDOM.integers(-4, 6, shape) for name, shape in SHAPES.items()} | {
    "P": np.array([[5, 2], [2, 1]]),
    "p": np.array([0.5, 0, 0.25, 0.25]),
    "y": np.array([0, 1, 1, 2, 1]),
    "z": np.array([1000, 1001, 998]),
    "k": np.array(1),
    "j": np.array([1, 0]),
    "n": np.array(2),
    "D": np.array([[4, -1], [3, 2]]),
}
NUMPY = vars(np) | vars(np.linalg) | {
    **{name: getattr(np, name) for name in ("trace", "cross", "outer")},
    "softmax": lambda x, axis=-1: special.softmax(x, axis),
    "cdist": lambda a, b, p=2: spatial.distance.cdist(a, b, "minkowski", p=p),
    "mode": lambda x, axis=None: stats.mode(x, axis).mode,
    "eigvals": lambda m: np.sort(np.linalg.eigvals(m).real),
    "argsort": lambda x, axis=-1: np.argsort(x, axis, kind="stable"),
    "roots": lambda c: np.sort(np.roots(c))[::-1],
    "distinct": lambda x: np.array(list(dict.fromkeys(x))),
    # These two serve only for a matrix with an inverse, and for a 2 × 2 matrix of rank 1.
    "rref": lambda m: np.linalg.solve(m, m).round(9),
    "null_space": lambda m: np.array([[-m[0, 1], m[0, 0]]]) // np.gcd(*m[0]),
    "flatten": np.ravel,
    "hadamard": np.multiply,
    "hadamard_power": np.power,
}  # fmt: skip

FOLLOWED = """
B @ C; F @ G; A @ v; v @ w; dot(v, w)*v; (A @ B) @ A.T; outer(v, a); kron(D, D); cross(a, b)
hadamard(B, C); hadamard_power(D, 2); B*C - v; array(v) + zeros(4) + ones(4); D + eye(2)
softmax(B, axis=1); softmax(A, axis=0); softmax(z); softmax(A @ A.T/8); exp(v)/sum(exp(v))
sum(A, axis=0); prod(v); mean(A, axis=1, keepdims=True); A - mean(A, axis=0); var(x); var(F)
std(A, axis=1, ddof=1); cov(v, w, ddof=1); cov(A, ddof=0); corrcoef(v, w);
cov(v, w, ddof=1)[0, 1]/var(v, ddof=1)
median(x); median(A, axis=0); median(A); median(A, axis=(0, 1)); mode(y); min(x); max(A, axis=1)
argmin(x); argmax(A, axis=1); any(v > 5); all(A > -4, axis=0); count_nonzero(x)
norm(v); v/norm(v); norm(A, 1, axis=1); norm(v, inf); norm(v, 3); cdist(A, B); cdist(A, B, p=1)
cumsum(x); cumsum(A, axis=0); cumprod(v); diff(x); diff(A, axis=0); sort(x); sort(A, axis=0)
argsort(x); sort(x)[-1] - sort(x)[0]; flip(A, 1); reshape(A, (2, 6), order='F'); flatten(A)
squeeze(A[:1]); expand_dims(v, 0); [v, w]; stack([v, w], axis=1); concatenate([v, a])
vstack([A, v]); hstack([A, S]); column_stack([a, b]); diag(v); diag(S); trace(B)
A[1, :]; A[::-1, 1:3]; v[:, None] - w; A[[2, 0]]; x[k]; A[k, n]; A[:, j]; A[j, j]; x[argmax(v)]
x[argsort(x)[:3]]; sum(x[x > 0]); mean(B[v > 0], axis=0); len(x[x > 0]); minimum(v, inf)
v*len(v) + size(A) + ndim(A) + shape(A)[0]; v*arange(len(v)); linspace(k, n, 5)
where(p > 0, p*log2(p), 0); where(v > 0, v/sum(w), w)
det(D); det(S); det(B); det(F); inv(D); inv(S); inv(B); inv(F); solve(D, a[:2]); solve(S, a)
roll(v, 1); tril(B); triu(A, 1); solve(B, v); pinv(A); pinv(A.T); matrix_rank(A); eigvals(P)
"""
# Either nothing but iteration gives these, or a slip could change how many entries they have.
NOT_FOLLOWED = """
svdvals(A); eigvals(S @ S.T); pinv(outer(a, b)); x[x > 0]; unique(y); bincount(y); arange(n)
x[:n]; sum(ones(n)); sum(k*arange(1000)); distinct(y); rref(D); null_space(outer([1, 2], D[0]))
roots([1, n, -3])
"""


def listed(text):
    return [each.strip() for each in re.split("[;\n]", text) if each.strip()]


def problem(text):
    """Each operand is a step, then comes the expression, then a step that uses its result."""
    names = [name for name in OPERANDS if re.search(rf"(?<![\w'])\b{name}\b(?!=[^=])", text)]
    let = {name: f"{name}0*1" for name in names} | {"r": text, "last": "sum(r) + 1"}
    inputs = {f"{name}0": OPERANDS[name].tolist() for name in names}
    return {"kind": "formula", "inputs": inputs, "let": let}


def student(data, slipped=None, box=0):
    """What goes in each box. One box of the step `slipped` is 1 too high."""
    values = {name: np.array(value) for name, value in data["inputs"].items()}
    entries = {}
    for name, text in data["let"].items():
        with np.errstate(all="ignore"):
            value = np.array(eval(text, dict(NUMPY), values) * 1)
        if name == slipped:
            value.flat[box] += 1
        values[name] = value
        for index, entry in enumerate(value.flat):
            entries[f"{name}#{index}" if value.ndim else name] = f"{entry:.9g}"
    return entries, values


@pytest.mark.parametrize("text", listed(FOLLOWED))
def test_one_slip_costs_one_step(marker, text):  # noqa: F811
    data = problem(text)
    sheet = marker.load(solve(data))
    entries, right = student(data)
    assert all(step.follows for step in sheet.steps)
    assert marker.mark(entries, action="hand in")["lost"] == []
    for step, name in enumerate(data["let"]):
        for box in range(right[name].size):
            entries, _ = student(data, name, box)
            assert marker.mark(entries, action="hand in")["lost"] == [step], (name, box)


@pytest.mark.parametrize("text", listed(NOT_FOLLOWED))
def test_a_step_that_cannot_be_followed_says_so(marker, text):  # noqa: F811
    data = problem(text)
    sheet = marker.load(solve(data))
    steps = marking.scheme(sheet, marking.rounded_route(sheet)).steps
    flagged = [x for x, step in zip(data["let"], steps, strict=True) if not step.follows]
    assert flagged == ["r"]
    assert marker.mark(student(data)[0], action="hand in")["lost"] == []


@pytest.mark.parametrize("text", listed(NOT_FOLLOWED))
def test_on_inputs_alone_every_operation_is_followed(marker, text):  # noqa: F811
    inputs = {name.removesuffix("0"): value for name, value in problem(text)["inputs"].items()}
    let = {"c": "1 + 1", "r": f"c*({text})"}
    data = {"kind": "formula", "inputs": inputs, "let": let}
    assert all(step.follows for step in marker.load(solve(data)).steps)
    assert marker.mark(student(data, "c")[0], action="hand in")["lost"] == [0]


def test_a_step_with_no_boxes_passes_on_that_it_cannot_be_followed():
    let = {"k": "1 + 1", "long": "k*arange(200)", "top": "long[-1]", "next": "top + 1"}
    sheet = solve({"kind": "formula", "let": let})
    assert [step.follows for step in sheet.steps if step.asks] == [True, False, True]


def test_a_known_mistake_is_cited_through_a_step_that_cannot_be_followed():
    inputs = {"A": [[3, 0], [0, 4]], "B": [[1, 0], [0, 1]]}
    sheet = solve({"kind": "formula", "inputs": inputs, "let": {"C": "A + B", "s": "svdvals(C)"}})
    assert list(cited_values.evaluate("mistakes.sign_slip.s", {}, sheet)) == pytest.approx([3, 2])


def test_a_mistake_with_working_of_its_own_is_named(marker):  # noqa: F811
    data = problem("softmax(A, axis=1)")
    sheet = marker.load(solve(data))
    wrong = data | {"let": data["let"] | {"r": "softmax(A, axis=0)"}}
    score = marker.mark(student(wrong)[0], action="hand in")
    assert score["lost"] == [1]
    assert [sheet.mistakes[index].name for index in score["mistakes"]] == ["wrong_axis"]


def test_every_array_row_expands_or_says_why_not_and_is_tried_here():
    rows = {name: row for name, row in ARRAY_ROWS.items() if name not in SETTINGS}
    assert [name for name, row in rows.items() if bool(row.expand) == bool(row.unexpanded)] == []
    tried = {
        part.operation
        for text in listed(FOLLOWED + NOT_FOLLOWED)
        for part in parts(solve(problem(text)).known["r"].expression)
        if isinstance(part, Call)
    }
    assert rows.keys() - tried == set()
