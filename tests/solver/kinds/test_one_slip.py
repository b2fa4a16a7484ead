"""One slip, carried on by the printed rules, costs one step: in every box of every kind."""

from functools import partial

import numpy as np
import pytest

from revsite.render.terminal import variant_data
from revsite.solver.kinds import KINDS
from tests.marking.marker import Marker
from tests.solver.kinds import printed_rules as rules
from tests.solver.stating import EXAMPLES, fresh, solve, state


def example(name, student, **settings):
    problem = EXAMPLES.get(name, name)
    return pytest.param(problem, partial(student, **settings), id=name[:40])


CASES = [
    example("branching", rules.graph, nodes="a * x y; b / x y; c min b x; f * a c"),
    example("thirds", rules.graph, nodes="c + a b; d * c c; g / a b; f - d g"),
    example("neuron", rules.graph, nodes="p * w1 x1; q * w2 x2; r + p q; z + r b; f relu z"),
    example(
        "sigmoid",
        rules.graph,
        nodes="p * w0 x0; q * w1 x1; r + p q; z + r w2; n neg z; e exp n; s + e 1; f / 1 s",
    ),
    example(
        "calculus",
        rules.graph,
        nodes="a ln x; b sqrt y; c * a b; d - x y; g tanh d; h ^ g 2; k + c h; m ^ x y; f + k m",
    ),
    example(
        "{kind: graph, expr: 'max(sin(x), abs(y))*sigmoid(x)', inputs: {x: 1, y: -0.5}}",
        rules.graph,
        nodes="a sin x; b abs y; c max a b; d sigmoid x; f * c d",
    ),
    example("folded", rules.dense),
    example("columns", rules.dense, bias="separate", product="Wx"),
    example("{kind: dense, sizes: [9, 6, 5, 3], batch: 4}", rules.dense),
    example("{kind: dense, bias: none, sizes: [5, 8, 2], batch: 16}", rules.dense, bias="none"),
    example("one_hot", rules.softmax),
    example("soft", rules.softmax),
    example("{kind: softmax, logits: [21, 20], target: 1}", rules.softmax),
    example("gate", rules.perceptron),
    example("overshoot", rules.descent),
    example("mean_loss", rules.descent, loss="mse"),
    example("xor", rules.network, activations=["relu", "none"]),
    example("step", rules.network, activations=["step"]),
    example("training", rules.network, activations=["relu", "sigmoid"]),
    example(
        "classifier", rules.network, activations=["softmax"], loss="cross_entropy", product="Wx"
    ),
    example(
        "{kind: network, x: [[1, 2], [-1, 1]], target: [1, 0], loss: cross_entropy, rate: 0.5,"
        " layers: [{W: [[0.5, -1], [0.2, 1]], activation: tanh},"
        " {W: [1, -1], b: 0.5, activation: sigmoid}]}",
        rules.network,
        activations=["tanh", "sigmoid"],
        loss="cross_entropy",
        unbiased=[0],
    ),
    example("strided", rules.conv),
    example("oblong_conv", rules.conv),
    example("largest", rules.pool),
    example("average", rules.pool),
    example("oblong_pool", rules.pool),
    example("stack", rules.cnn),
    example("oblong_stack", rules.cnn),
    example("broadcast", rules.shape, operation=np.add),
    example("matmul", rules.shape, operation=np.matmul),
    example("kron", rules.shape, operation=np.kron, checked=False),
    example("cdist", rules.shape, operation=lambda a, b: a @ b.T),
    example("reshape", rules.shape, operation=np.reshape),
    example("stacked", rules.shape, operation=lambda a, n: np.stack([a] * n), checked=False),
    example("reduced", rules.shape, operation=lambda a, axes: a.any(tuple(axes)), checked=False),
    example("permuted", rules.shape, operation=np.transpose, checked=False),
    example("patches", rules.shape),
    example("{kind: elimination, A: [[2, 1], [3, 4]], b: [4, 1]}", rules.elimination),
    example(
        "{kind: elimination, A: [[0, 2, 1], [3, 1, 2], [2, 5, -1]], b: [1, 2, 3]}",
        rules.elimination,
    ),
]
SLIPS = [lambda right: right + 3, lambda right: right * 0.6]


def script(student, sheet, slip_at=None, slip=None):
    """What the student types in each box, to seven figures."""
    typed = []

    def write(value, yes_no=False):
        value = float(value)
        if len(typed) == slip_at:
            value = 1 - value if yes_no else slip(value)
        typed.append(f"{value + 0:.7g}" if value % 1 else str(int(value)))
        return float(typed[-1])

    student(variant_data(sheet)["inputs"], write)
    return typed


def test_every_built_in_kind_has_a_student():
    assert {state(case.values[0]).kind for case in CASES} == set(KINDS) - {"formula"}


@pytest.mark.parametrize(("problem", "student"), CASES)
def test_a_slip_in_any_box_costs_exactly_its_step(logic, problem, student):
    marker = Marker(logic)
    for sheet in map(marker.load, [solve(problem), *fresh(problem, variants=1)]):
        boxes = [
            (name, index, ask.form)
            for index, step in enumerate(sheet.steps)
            for ask in step.asks
            for row in ask.rows
            for name in row
        ]
        names = [name for name, _, _ in boxes]
        right = script(student, sheet)
        assert marker.mark(dict(zip(names, right, strict=True)))["lost"] == []
        for at, (name, step, _) in enumerate(boxes):
            # A slip may leave nothing to carry on with, such as the log of a negative number.
            for slip in SLIPS:
                try:
                    typed = script(student, sheet, at, slip)
                except (ValueError, ZeroDivisionError):
                    continue
                entries = dict(zip(names, typed, strict=True))
                assert marker.mark(entries)["lost"] == [step], (name, entries)
                break
            else:
                pytest.fail(f"no slip in {name} can be carried on")


@pytest.mark.parametrize("kept", [2, 30, 400, 32, 402, 430])
def test_a_missed_branch_sum_is_named_whichever_branches_were_kept(logic, kept):
    marker = Marker(logic)
    sheet = marker.load(solve("{kind: graph, expr: 2*x + 30*x + 400*x, inputs: {x: 5}}"))
    student = partial(rules.graph, nodes="a * 2 x; b * 30 x; c + a b; d * 400 x; f + c d")
    names = [name for step in sheet.steps for ask in step.asks for name in ask.rows[0]]
    entries = dict(zip(names, script(student, sheet), strict=True)) | {"grad.x": str(kept)}
    named = [sheet.mistakes[index].name for index in marker.mark(entries)["mistakes"]]
    assert named == ["no_branch_sum"]
