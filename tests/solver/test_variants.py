from fractions import Fraction

import pytest

from revsite.solver.numbers.exact import ends_within
from revsite.solver.statement import SolveError
from revsite.solver.worksheet import citing, recompute
from tests.solver.stating import EXAMPLES, every_version, fresh, solve


def drawn(problem, name, **options):
    return [citing.evaluate(f"inputs.{name}", {}, sheet) for sheet in fresh(problem, **options)]


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_has_twenty_different_variants_without_ties(name):
    written, *others = every_version(name)
    assert len({sheet.question for sheet in [written, *others]}) == 21
    assert not any(sheet.tied for sheet in others)


def test_variants_are_seeded_by_the_id():
    first, again, other = (drawn(EXAMPLES["branching"] | {"id": name}, "x") for name in "aab")
    assert first == again != other


@pytest.mark.parametrize(
    ("name", "test"),
    [
        ("branching", "b < x"),
        ("neuron", "value > 0"),
        ("broadcast", "fits"),
        ("matmul", "fits"),
        ("reshape", "fits"),
        ("patches", "fits"),
        ("one_hot", "target[predicted]"),
    ],
)
@pytest.mark.parametrize("seed", "abcde")
def test_the_first_two_variants_go_different_ways(name, test, seed):
    sheets = fresh(EXAMPLES[name] | {"id": seed})
    assert {bool(citing.evaluate(test, {}, sheet)) for sheet in sheets[:2]} == {True, False}


def test_easy_numbers_stay_easy():
    for sheet in every_version("branching"):
        assert all(ends_within(sheet.cells[name].value, 3) for name in recompute.asked(sheet))


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("1..4", "1 2 3 4"),
        ("-1..1", "-1 0 1"),
        ("0.1..0.3", "0.1 0.2 0.3"),
        ("0..1 step 0.25", "0 0.25 0.5 0.75 1"),
        ("[0.5, 1/3, 7..8]", "0.5 1/3 7 8"),
        ("5", "5"),
    ],
)
def test_ranges_and_choices(spec, expected):
    problem = f"{{kind: formula, inputs: {{x: 9, g: 2}}, let: {{y: g*x}}, vary: {{x: {spec}}}}}"
    assert sorted(drawn(problem, "x")) == sorted(map(Fraction, expected.split()))
    assert set(drawn(problem, "g")) == {2}


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("0..1", {(0, 0), (0, 1), (1, 0), (1, 1)}),
        ("[2, 5]", {(2, 2), (2, 5), (5, 2), (5, 5)}),
        ("[1..2, 7]", {(1, 7), (2, 7)}),
        ("[[1, 0], [1, 2, 3]]", {(1, 0), (1, 2, 3)}),
    ],
)
def test_varying_an_array(spec, expected):
    problem = "kind: formula\ninputs: {v: {value: [8, 9], unit: m}}\nlet: {s: sum(v)}\nvary:\n  v: "
    assert set(map(tuple, drawn(problem + spec, "v"))) == expected


def test_a_sigmoid_is_not_saturated():
    assert all(abs(citing.evaluate("z", {}, sheet)) <= 4 for sheet in every_version("sigmoid"))


def test_a_path_reaches_into_layers():
    problem = EXAMPLES["stack"] | {"vary": {"layers.0.filters": [4, 16]}}
    assert set(drawn(problem, "layers.0.filters")) == {4, 16}


def test_with_a_prompt_only_vary_applies():
    assert fresh(EXAMPLES["branching"], own_prompt=True) == []
    problem = EXAMPLES["branching"] | {"vary": {"x": "4..9"}}
    assert set(drawn(problem, "y", own_prompt=True)) == {2}
    assert len(set(drawn(problem, "y"))) > 2


def test_a_constant_of_nature_is_left_alone():
    assert set(drawn(EXAMPLES["throw"], "g")) == {Fraction("9.81")}


def test_a_zero_divisor_is_passed_over():
    problem = "{kind: formula, inputs: {x: 5}, let: {y: 1/x}, vary: {x: -1..1}}"
    assert sorted(drawn(problem, "x")) == [-1, 1]


def test_a_variant_that_does_not_fit_can_still_be_cited():
    shapes = [citing.evaluate("shape", {}, sheet) for sheet in every_version("matmul")]
    assert "undefined" in shapes


@pytest.mark.parametrize(
    ("vary", "message", "path"),
    [
        ({"y": 0}, "division by zero", ("vary",)),
        ({"y": ["two"]}, "cannot be", ("vary", "y")),
        ({"xx": "1..3"}, 'no "xx"', ("vary", "xx")),
        ({"x": "6..1"}, "is empty", ("vary", "x")),
        ({"x": "1..6 step 0"}, "is empty", ("vary", "x")),
        ({"x": "1..x"}, "as a range", ("vary", "x")),
        ({"x": []}, "nothing to choose", ("vary", "x")),
        ({"x.0": "1..2"}, 'no "x.0"', ("vary", "x.0")),
    ],
)
def test_an_impossible_vary_is_refused(vary, message, path):
    with pytest.raises(SolveError, match=message) as refusal:
        fresh(EXAMPLES["branching"] | {"vary": vary})
    assert refusal.value.path == path


def test_places_rise_only_where_rounding_would_stray():
    assert solve(EXAMPLES["sigmoid"]).places == 2
    assert solve("{kind: formula, inputs: {x: 1}, let: {a: x/3, b: 50*a}}").places == 3
    assert solve("{kind: formula, inputs: {x: 1}, let: {a: x/185}}").places == 3
    assert solve("{kind: formula, inputs: {x: 1}, let: {a: x/3e9}}").places == 2
