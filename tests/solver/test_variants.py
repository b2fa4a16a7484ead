import re
from fractions import Fraction

import pytest

from revsite.solver.numbers.exact import ends_within
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import cited_values, reworked_answers
from tests.solver.stating import EXAMPLES, every_version, fresh, solve


def drawn(problem, name, **options):
    return [
        cited_values.evaluate(f"inputs.{name}", {}, sheet) for sheet in fresh(problem, **options)
    ]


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
    assert {bool(cited_values.evaluate(test, {}, sheet)) for sheet in sheets[:2]} == {True, False}


def test_easy_numbers_stay_easy():
    for sheet in every_version("branching"):
        assert all(
            ends_within(sheet.cells[name].value, 3) for name in reworked_answers.asked(sheet)
        )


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
        ("[[1, 3, 5], 7]", {(1, 7), (3, 7), (5, 7)}),
        ("[1..2, 7]", {(1, 7), (2, 7)}),
        ("[[1, 0], [1, 2, 3]]", {(1, 0), (1, 2, 3)}),
    ],
)
def test_varying_an_array(spec, expected):
    problem = "kind: formula\ninputs: {v: {value: [8, 9], unit: m}}\nlet: {s: sum(v)}\nvary:\n  v: "
    assert set(map(tuple, drawn(problem + spec, "v"))) == expected


def test_a_sigmoid_is_not_saturated():
    assert all(
        abs(cited_values.evaluate("z", {}, sheet)) <= 4 for sheet in every_version("sigmoid")
    )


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
    shapes = [cited_values.evaluate("shape", {}, sheet) for sheet in every_version("matmul")]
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
        ({"x": ["1", "5; 2"]}, "5; 2", ("vary", "x", 1)),
        ({"x": ["1O", "2"]}, "1O", ("vary", "x", 0)),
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


def varied(value, word):
    problem = f"{{kind: formula, inputs: {{v: {value}}}, let: {{s: sum(v)}}, vary: {{v: {word}}}}}"
    found = drawn(problem, "v")
    assert len(found) >= 3
    return found


def test_a_formula_varies_only_what_vary_names():
    assert fresh("{kind: formula, inputs: {p: [0.2, 0.3, 0.5], n: 4}, let: {s: n*sum(p)}}") == []


@pytest.mark.parametrize(
    ("written", "pattern"),
    [
        ("7.73", r"[5-9]\.\d[1-9]"),
        ("-1200", r"-1[1-9]00"),
        ("0.05", r"0\.0[2-8]"),
        ("9", "[6-8]"),
        ("3e8", "[1-6]00000000"),
    ],
)
def test_near_keeps_the_sign_and_the_digits(written, pattern):
    for value in varied(written, "near"):
        assert re.fullmatch(pattern, f"{float(value):.10g}")


def test_near_keeps_zeros_and_proper_fractions():
    assert all(v[0] == 0 and 0 < v[1] < 1 for v in varied("[0, 1/3]", "near"))


def test_probabilities_add_up_to_one_row_by_row():
    for rows in varied("[[0.2, 0.3, 0.5], [0.25, 0, 0.75]]", "probabilities"):
        assert [sum(row) for row in rows] == [1, 1]
        assert [x > 0 for x in rows.flat] == [True, True, True, True, False, True]
        assert all(20 * x % 1 == 0 for x in rows.flat)


def test_shuffle_and_resample_use_the_written_entries():
    assert {tuple(sorted(v)) for v in varied("[3, 1, 4, 1]", "shuffle")} == {(1, 1, 3, 4)}
    labels = varied("[-1, 1, 1, -1, 1]", "resample")
    assert {x for v in labels for x in v} == {-1, 1}
    assert len({sum(v) for v in labels}) > 2


def test_a_word_may_serve_one_position():
    assert {v[1] for v in varied("[25, 7]", "[near, 7]")} == {7}


@pytest.mark.parametrize(
    ("value", "word", "said"),
    [
        ("0.3", "probabilities", "needs a list"),
        ("[2, 3]", "probabilities", "add up to 1"),
        ("[0, 1]", "probabilities", "shuffle"),
        ("pi/4", "near", "a decimal or a fraction"),
        ("[1, 2]", "shufle", 'Did you mean "shuffle"'),
        ("3", "[near, 4]", "alone"),
    ],
)
def test_a_word_that_cannot_apply_is_refused(value, word, said):
    with pytest.raises(SolveError) as refusal:
        varied(value, word)
    assert said in refusal.value.message + refusal.value.fix
    assert refusal.value.path[:2] == ("vary", "v")


def test_require_holds_on_any_kind():
    sheets = fresh(EXAMPLES["neuron"] | {"require": ["value > 0", "x1 != x2"]})
    assert len(sheets) == 20
    assert all(
        x.cells["f"].value > 0 and x.cells["x1"].value != x.cells["x2"].value for x in sheets
    )


def test_a_require_that_few_draws_pass_still_gets_its_variants():
    problem = "{kind: formula, inputs: {a: 6, b: 3}, let: {q: a/b}, vary: {a: 100..999, b: 11..40}"
    quotients = [sheet.cells["q"].value for sheet in fresh(problem + ", require: [a % b == 0]}")]
    assert len(quotients) == 20 and {q.denominator for q in quotients} == {1}


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("x > 100", "no fresh numbers pass"),
        ("xx > 1", 'no result called "xx"'),
        ("x", "not a test"),
    ],
)
def test_a_bad_require_is_refused(test, message):
    with pytest.raises(SolveError, match=message) as refusal:
        fresh(EXAMPLES["branching"] | {"require": ["y != 0", test]})
    assert refusal.value.path == ("require", 1)


@pytest.mark.parametrize("vary", ["", ", vary: {x: 3}"])
def test_variants_that_are_asked_for_are_never_silently_missing(vary):
    with pytest.raises(SolveError, match="gives none"):
        fresh(f"{{kind: formula, inputs: {{x: 3}}, let: {{y: 2*x}}{vary}}}", variants=20)


@pytest.mark.parametrize("seed", ["neuron", "a", "b"])
def test_few_variants_of_a_neuron_are_dead(seed):
    outputs = [sheet.cells["f"].value for sheet in fresh(EXAMPLES["neuron"] | {"id": seed})]
    assert len(outputs) == 20 and 1 <= outputs.count(0) <= 3
