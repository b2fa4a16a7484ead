"""The library's kinds on inputs that are unlike their examples. Values are worked by hand."""

import pytest

from revsite.builder.build import check

CASES = {
    "batch_norm": "x: [[1, 2], [3, 6]]\nexpect: {output: [[-1, -1], [1, 1]]}",
    "hmm": "start: [1, 0]\ntransition: [[0.5, 0.5], [0, 1]]\nemission: [[0.9, 0.1], [0.4, 0.6]]\n"
    "observed: [1]\nexpect: {likelihood: 0.100, path: [0]}",
    "k_means": "points: [[1], [2], [9], [11]]\ncentroids: [[0], [8], [50]]\n"
    "expect: {centroids: [[1.5], [10], [50]], inertia: 2.50}",
    "q_learning": "Q: [[0, 0], [0, 2]]\nmoves: [[0, 1, 1, 1]]\nrate: 1\ndiscount: 0.9\n"
    "expect: {Q: [[0, 2.8], [0, 2]]}",
    "value_iteration": "transitions: [[[1, 0], [0, 1]], [[0, 1], [1, 0]]]\n"
    "rewards: [[1, 0], [6, 0]]\ndiscount: 0.5\nsweeps: 2\nexpect: {values: [3.0, 9.0]}",
}


def page(kind, fields):
    return {"a.md": f"```problem\nid: p\nkind: {kind}\nvariants: 2\n{fields}\n```\n"}


@pytest.mark.parametrize("kind", CASES)
def test_it_is_right_and_has_fresh_numbers(kind, make_course):
    report = check(make_course(page(kind, CASES[kind])))
    assert not report.diagnostics and not report.notes


def test_a_value_that_a_check_cannot_even_test_gets_the_checks_remedy(make_course):
    fields = "Q: [[0, 1]]\nrate: 1\ndiscount: 1\nmoves: [0, 1, 1, 0]"
    [fault] = check(make_course(page("q_learning", fields))).diagnostics
    assert fault.line == 8 and "Give rows of four numbers" in fault.fix


@pytest.mark.parametrize("kind", ["adam", "sgd_momentum"])
@pytest.mark.parametrize(("w", "gradients"), [("[1, 2]", "[1, 2]"), ("1", "[[1, 2]]")])
def test_gradients_that_do_not_match_the_weights_are_refused(kind, w, gradients, make_course):
    fields = f"rate: 1\nw: {w}\ngradients: {gradients}"
    [fault] = check(make_course(page(kind, fields))).diagnostics
    assert '"gradients" does not pass' in fault.message
