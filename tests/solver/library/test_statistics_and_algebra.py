"""What the library's tests of hypotheses and its linear algebra must do besides."""

import numpy as np
import pytest
import yaml

from revsite.marking import browser_scheme
from revsite.marking.word_codes import numbered
from revsite.render.terminal import variants_table
from revsite.solver import solve
from revsite.solver.statement_and_errors import Conventions, SolveError
from revsite.solver.variants import generate
from revsite.solver.worksheet import cited_values
from tests.marking.marker import Marker
from tests.solver.library.test_library import case, stated, typed


def statement(kind, **fields):
    return stated(yaml.safe_dump({"id": kind, "kind": kind, **fields}))


def results(kind, **fields):
    return cited_values.plain(solve.solve(statement(kind, **fields), Conventions()))


def lost(logic, problem, **answers):
    """The titles of the steps that lose marks, when only `answers` differ from the solution."""
    sheet = numbered(solve.solve(problem, Conventions()), {})[0]
    entries = typed(sheet, {name: cell.value for name, cell in sheet.cells.items()})
    asks = {ask.label[0].source: ask for step in sheet.steps for ask in step.asks}
    for symbol, answer in answers.items():
        ask = asks[symbol]
        if ask.options:
            answer = [value for value, label in ask.options if label == answer]
        entries |= zip(ask.rows[0], map(str, np.atleast_1d(answer)), strict=True)
    marker = Marker(logic)
    marker.load(sheet)
    return [sheet.steps[index].title[0] for index in marker.mark(entries)["lost"]]


@pytest.mark.parametrize(
    ("name", "index", "p", "implied", "right"),
    [
        ("t_test", 0, 0.01, "reject", "do not reject"),
        ("t_test", 1, 0.012, "reject", "do not reject"),
        ("chi_square", 0, 0.03, "reject", "do not reject"),
        ("chi_square", 1, 0.2, "do not reject", "reject"),
    ],
)
def test_a_wrong_p_value_and_the_decision_it_implies_lose_one_step(
    logic, name, index, p, implied, right
):
    problem, decision = case(name, index), r"\text{decision}"
    assert lost(logic, problem, **{decision: right}) == []
    assert lost(logic, problem, **{"p": p, decision: implied}) == ["The p-value"]
    assert lost(logic, problem, **{decision: implied}) == ["The decision"]


def test_the_table_of_variants_has_each_decision_in_words():
    problem = case("t_test", 0, variants=4)
    written = solve.solve(problem, Conventions())
    _count, _header, *rows = variants_table("t", written, generate.variants(problem, Conventions()))
    assert {"do not reject" in row for row in rows if "reject" in row} == {True, False}


@pytest.mark.parametrize(
    ("index", "vector", "is_right"),
    [
        (0, [-3, -6], True),
        (0, [0.447, 0.894], True),
        (0, [1, 1], False),
        (0, [2, 1], False),
        (0, [0, 0], False),
        (1, [-2, -4, -4], True),
        (1, [0.333, 0.667, 0.667], True),
        (1, [1, 1, 1], False),
        (1, [0, 0, 0], False),
    ],
)
def test_any_multiple_of_an_eigenvector_is_right(logic, index, vector, is_right):
    assert len(lost(logic, case("eigen", index), **{"v_{{1}}": vector})) == (not is_right)


def test_parts_keep_the_working_that_leads_to_the_eigenvectors():
    parts = [{"q": "Find them.", "ask": [name], "marks": 1} for name in ("values", "vectors")]
    whole, divided = (
        solve.solve(case("eigen", 1, **more), Conventions()) for more in ({}, {"parts": parts})
    )
    assert [step.title for step in divided.steps] == [step.title for step in whole.steps]


@pytest.mark.parametrize(
    ("matrix", "polynomial", "factors"),
    [
        ([[4, 1], [2, 3]], "lambda^2 - 7*lambda + 10", "(lambda - 5)*(lambda - 2)"),
        ([[0, 1], [1, 0]], "lambda^2 - 1", "(lambda - 1)*(lambda + 1)"),
        ([[1, 1], [1, 0]], "lambda^2 - lambda - 1", None),
        (
            [[2, 1, 1], [1, 2, 1], [1, 1, 2]],
            "lambda^3 - 6*lambda^2 + 9*lambda - 4",
            "(lambda - 4)*(lambda - 1)^2",
        ),
    ],
)
def test_the_characteristic_polynomial_is_factorised_if_its_roots_are_whole(
    matrix, polynomial, factors
):
    sheet = solve.solve(statement("eigen", A=matrix), Conventions())
    found = [sheet.cells[name].value.text for name in sheet.formulas]
    assert found == [polynomial, *filter(None, [factors])]
    assert not browser_scheme.scheme(sheet, {}).formulas, "They are not typed, so need no script."


def test_either_sign_of_a_component_is_right(logic):
    problem = statement("pca", x=[[1, 3], [3, 1], [4, 4], [5, 7], [7, 5]])
    assert lost(logic, problem, v=[-1, -1], u=[-0.707, -0.707]) == []
    assert lost(logic, problem, v=[1, 1], u=[-0.707, -0.707]) == []
    assert len(lost(logic, problem, u=[0.707, -0.707])) == 1
    assert len(lost(logic, problem, u=[1, 1])) == 1


@pytest.mark.parametrize(
    ("matrix", "different"),
    [
        ([[2, 1], [0, 2]], 1),
        ([[3, 0], [0, 3]], 1),
        ([[1, 1], [1, 0]], 2),
        ([[2, 1, 1], [1, 2, 1], [1, 1, 2]], 2),
        ([[2, -1, 0], [-1, 2, -1], [0, -1, 2]], 3),
        ([[1, 2, 0], [2, 0, 1], [0, 1, 3]], 3),
        ([[2, 0, 1], [1, 5, 0], [1, 1, -3]], 3),
    ],
)
def test_repeated_and_irrational_eigenvalues_have_their_vectors(matrix, different):
    found = results("eigen", A=matrix)
    np.testing.assert_allclose(found["values"], np.sort(np.linalg.eigvals(matrix))[::-1])
    values, vectors = list(dict.fromkeys(found["values"])), np.array(found["vectors"]).T
    assert len(values) == different and vectors.any(axis=0).all()
    np.testing.assert_allclose(matrix @ vectors, vectors * values, atol=1e-9)


@pytest.mark.parametrize(
    "x", [[[0, 2], [0, -2], [1, 0], [-1, 0]], [[1, 2, 0], [4, 1, 3], [2, 7, 1], [5, 5, 9]]]
)
def test_the_first_component_is_the_first_singular_vector(x):
    first = np.linalg.svd(x - np.mean(x, axis=0))[2][0]
    assert abs(first @ results("pca", x=x)["direction"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("name", "index", "result"),
    [("eigen", 1, "values"), ("gram_schmidt", 1, "orthogonal"), ("elimination", 0, "echelon")],
)
def test_variants_come_out_in_whole_numbers(name, index, result):
    sheets = generate.variants(case(name, index, variants=8), Conventions())
    assert len(sheets) == 8
    assert not np.any(np.array([cited_values.plain(sheet)[result] for sheet in sheets]) % 1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"A": [[1, 2], [2, 4]], "b": [1, 2]}, "singular"),
        ({"A": [[1, 2, 3], [2, 4, 5]], "b": [1, 2]}, "shape"),
        ({"A": [[1, 2], [3, 4]], "b": [1, 2, 3]}, "b has 3 entries"),
    ],
)
def test_a_system_without_one_solution_is_refused(fields, message):
    with pytest.raises(SolveError, match=message):
        results("elimination", **fields)


def marked_with(logic, problem, answers):
    """The steps that lose marks. `answers` has each step's entries in order, or None if right."""
    sheet = numbered(solve.solve(problem, Conventions()), {})[0]
    entries = typed(sheet, {name: cell.value for name, cell in sheet.cells.items()})
    asks = [ask for step in sheet.steps for ask in step.asks]
    for ask, answer in zip(asks, answers, strict=True):
        if answer is not None:
            boxes = [name for row in ask.rows for name in row]
            entries |= zip(boxes, (f"{x:.3f}" for x in np.ravel(answer)), strict=True)
    marker = Marker(logic)
    marker.load(sheet)
    return [sheet.steps[index].title[0] for index in marker.mark(entries)["lost"]]


def test_a_slip_is_followed_through_a_cubic_and_its_eigenvectors(logic):
    matrix = np.array([[2, 0, 1], [1, 5, 0], [1, 1, -3]])
    _, _, minors, last = np.poly(matrix)
    trace = np.trace(matrix) + 1
    values = np.sort(np.roots([1, -trace, minors, last]))[::-1].round(3)
    answers = [trace, None, None, values]
    for shifted in (matrix - value * np.eye(3) for value in values):
        answers += [shifted, np.cross(shifted[0], shifted[1])]
    problem = statement("eigen", A=matrix.tolist())
    assert marked_with(logic, problem, answers) == ["The trace"]
    answers[3] = values + np.array([0.05, -0.05, 0])
    assert "The eigenvalues, largest first, with any repeats" in marked_with(
        logic, problem, answers
    )


def test_a_slip_is_followed_through_the_components_of_three_features(logic):
    x = np.array([[1, 2, 0], [3, 1, 4], [4, 4, 1], [5, 7, 3], [7, 5, 7]])
    covariance = np.cov(x.T) + np.diag([1, 0, 0])
    values, vectors = np.linalg.eigh(covariance)
    values, first = values[::-1], vectors[:, -1]
    answers = [None, None, covariance, values, values / values.sum(), 10 * first, first]
    assert marked_with(logic, statement("pca", x=x.tolist()), answers) == ["The covariance matrix"]
