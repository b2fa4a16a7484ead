"""Real exam questions, written in the problem language, give the right answers and mark by step."""

from functools import cache

import numpy as np
import pytest
import yaml

from revsite.course.model import Problem, walk
from revsite.course.reader import read_page
from revsite.marking.word_codes import numbered
from revsite.solver import solve
from revsite.solver.statement_and_errors import Conventions
from revsite.solver.worksheet import cited_values, reworked_answers
from tests.marking.marker import Marker
from tests.running import ROOT
from tests.solver.library.test_library import one_slip_each, typed

ANSWERS = yaml.safe_load((ROOT / "tests/cases/exam-answers.yaml").read_text("utf-8"))
every_question = pytest.mark.parametrize("name", ANSWERS)


@cache
def problems():
    paths = (ROOT / "examples/06-exam-questions").glob("*.md")
    nodes = (node for path in paths for node in walk(read_page(path.name, path.read_bytes()).body))
    return {node.statement.id: node for node in nodes if isinstance(node, Problem)}


@cache
def sheet(name):
    return solve.solve(problems()[name].statement, Conventions())


def formulas(name):
    return {cell: str(text) for cell, text in ANSWERS[name].items() if cell in sheet(name).formulas}


def right_entries(name, worked):
    numbers = {
        x: v for x, v in reworked_answers.rounded(worked).items() if x not in worked.formulas
    }
    return typed(worked, numbers) | formulas(name)


@pytest.fixture
def marker(logic):
    return Marker(logic)


def test_every_question_has_answers_to_check():
    assert problems().keys() == ANSWERS.keys()


@every_question
def test_its_numbers_and_choices_are_the_known_ones(name):
    for cited, expected in ANSWERS[name].items():
        if cited in formulas(name):
            continue
        found = cited_values.evaluate(cited, {}, sheet(name), Conventions())
        if isinstance(expected, str):
            assert found.text == expected
        else:
            np.testing.assert_allclose(np.asarray(found, float), expected, 1e-8, err_msg=cited)


@every_question
def test_known_formulas_and_rounded_working_get_full_marks(name, marker):
    worked = marker.load(numbered(sheet(name), {})[0])
    assert marker.mark(right_entries(name, worked))["lost"] == []


@every_question
def test_one_slip_costs_one_step(name, marker):
    worked = marker.load(numbered(sheet(name), {})[0])
    if not formulas(name):
        assert one_slip_each(worked, marker)
    for cell, text in formulas(name).items():
        wrong = "1" if text == "0" else f"2({text.removesuffix(' + C')})"
        [lost] = marker.mark(right_entries(name, worked) | {cell: wrong})["lost"]
        assert cell in reworked_answers.asked_in(worked.steps[lost])


@pytest.mark.parametrize(
    ("name", "entries"),
    [
        ("vertical_circle", {"u2": "v^2 + 2gr", "bottom": "mv^2/r + 3mg", "difference": "4mg"}),
        ("slope_at_a_point", {"df": "(3x^2 + x^3) e^(2.5x)", "slope": "5.808"}),
        ("by_parts", {"rest": "-1/(4x^2)", "F": "-ln(x)/(2x^2) + 1/(4x^2) + C"}),
        ("by_parts", {"v": "1/(2x^2)", "rest": "-1/(4x^2)", "F": "ln(x)/(2x^2) + 1/(4x^2)"}),
        ("monopoly", {"MR": "30 - Q", "best": "15", "P": "15", "profit": "112.5"}),
        (
            "taylor_polynomial",
            {
                "f2": "2x/(1 + x^2)^2",
                "c2": "0.32",
                "T": "atan(1/2) + 0.8(x - 1/2) + 0.32(x - 1/2)^2",
            },
        ),
    ],
)
def test_a_wrong_formula_is_followed_to_the_end(name, entries, marker):
    worked = marker.load(sheet(name))
    assert len(marker.mark(right_entries(name, worked) | entries)["lost"]) == 1


@pytest.mark.parametrize(
    ("weights", "lost"), [([0.5, -1, 1], []), ([1, -2, 2], []), ([3, -1, 1], [2]), ([0, 0, 0], [2])]
)
def test_any_weights_that_classify_the_points_are_right(weights, lost, marker):
    worked = marker.load(sheet("nested_signs"))
    entries = typed(worked, reworked_answers.rounded(worked))
    entries |= {f"v#{index}": str(weight) for index, weight in enumerate(weights)}
    assert marker.mark(entries)["lost"] == lost


def test_another_orthonormal_basis_is_right_and_leads_to_the_same_projection(marker):
    worked = marker.load(sheet("basis_and_projection"))
    vectors = {"q1": [0.71, 0, 0, 0.71], "q2": [0, 0.71, 0.71, 0], "p": [3, -1, -1, 3]}
    entries = {f"{name}#{i}": str(x) for name, xs in vectors.items() for i, x in enumerate(xs)}
    assert worked.cells.keys() >= entries.keys()
    assert marker.mark(entries)["lost"] == []
