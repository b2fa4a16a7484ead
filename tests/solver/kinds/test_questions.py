"""What the built-in kinds ask, draw and recognise."""

from fractions import Fraction

import pytest

from revsite.render.terminal import worked
from revsite.solver.expressions.evaluation import evaluate
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import cited_values
from tests.solver.stating import EXAMPLES, fresh, results, solve

IMAGE = [[10 * row + column for column in range(5)] for row in range(7)]


def question(problem):
    return list(worked("p", solve(problem), "", ()))[1].replace(" ", "")


def test_a_graph_is_posed_as_one_expression_however_its_nodes_are_named():
    named = {"let": {"a": "x*y", "b": "x/y", "c": "min(b, x)"}, "expr": "a*c"}
    posed = question(EXAMPLES["branching"] | named)
    assert posed == question(EXAMPLES["branching"]) and posed.count("=") == 3
    assert "a" in solve(EXAMPLES["branching"] | named).cells


def test_a_graph_too_long_for_one_expression_names_some_nodes():
    doubling = {f"h{index + 1}": f"h{index} + h{index}" for index in range(40)}
    assert len(question({"kind": "graph", "inputs": {"h0": 1}, "let": doubling})) < 2000


def test_a_missed_branch_sum_may_keep_any_of_the_branches():
    sheet = solve("{kind: graph, expr: 2*x + 30*x + 400*x, inputs: {x: 1}}")
    [missed] = [mistake for mistake in sheet.mistakes if mistake.name == "no_branch_sum"]
    values = {name: cell.value for name, cell in sheet.cells.items()}
    kept = {evaluate(way["grad.x"], values) for way in (missed.cells, *missed.alternatives)}
    assert kept == {2, 30, 400, 32, 402, 430}


def test_a_stride_may_differ_down_and_across():
    conv = results({"kind": "conv", "image": IMAGE, "kernel": [[1]], "stride": [3, 2]})
    assert conv["output"] == [[0, 2, 4], [30, 32, 34], [60, 62, 64]]
    pool = results({"kind": "pool", "image": IMAGE, "size": [3, 2]})
    assert pool["output"] == [[21, 23], [51, 53]]
    stack = results(EXAMPLES["oblong_stack"])
    assert stack["shapes"][:2] == [[10, 9, 8], [5, 9, 8]] and stack["layer_params"][0] == 368


def test_one_stride_is_still_cited_as_a_number():
    assert cited_values.evaluate("stride", {}, solve(EXAMPLES["strided"])) == Fraction(2)
    assert list(cited_values.evaluate("stride", {}, solve(EXAMPLES["oblong_conv"]))) == [3, 2]


@pytest.mark.parametrize("stride", [[], [1, 2, 3]])
def test_a_stride_has_one_or_two_numbers(stride):
    with pytest.raises(SolveError, match="numbers") as refusal:
        solve(EXAMPLES["strided"] | {"stride": stride})
    assert refusal.value.path == ("stride",)


def test_a_square_image_does_not_tell_whether_patches_fit():
    seen = {
        (
            cited_values.evaluate("height == width", {}, sheet),
            cited_values.evaluate("fits", {}, sheet),
        )
        for sheet in fresh(EXAMPLES["patches"])
    }
    assert len(seen) == 4


def test_fresh_networks_leave_something_to_work_out():
    for sheet in fresh(EXAMPLES["step"]):
        assert {row[0] for row in cited_values.plain(sheet)["output"]} == {0, 1}
    for sheet in fresh(EXAMPLES["training"]):
        assert any(cited_values.plain(sheet)["layers"][0]["out"][0])


@pytest.mark.parametrize(
    ("step", "is_said"),
    [("argmax(v)", True), ("argsort(v)", True), ("argmin(v) + 1", True), ("v[argmax(v)]", False)],
)
def test_a_question_says_where_positions_start(step, is_said):
    sheet = solve({"kind": "formula", "inputs": {"v": [3, 9, 4]}, "let": {"k": step}})
    posed, *working = list(worked("p", sheet, "", ()))[1:]
    assert any("Count positions from 0." in line for line in [posed, *working]) == is_said
    assert ("(positions start at 0)" in sheet.steps[0].title) == is_said


def test_a_variant_has_the_digits_of_the_written_input():
    problem = "{kind: formula, inputs: {d: 2.50}, let: {y: 3*d}, vary: {d: 1..3 step 0.5}}"
    posed = {list(worked("p", sheet, "", ()))[1].strip() for sheet in fresh(problem)}
    assert posed == {f"Let d = {d}." for d in ("1.00", "1.50", "2.00", "3.00")}


def test_fresh_numbers_never_ask_for_the_slope_of_a_relu_at_zero():
    layers = [{"W": [[1, -1], [1, 1]], "b": [0, 1], "activation": "relu"}, {"W": [1, 2]}]
    sheets = fresh({"kind": "network", "x": [1, 2], "layers": layers, "target": 2})
    assert len(sheets) == 20
    assert all(cited_values.results(sheet)["layers"][0]["net"].all() for sheet in sheets)
