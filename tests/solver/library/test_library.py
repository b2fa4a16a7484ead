"""What every kind in the library must do. A kind is tested by being there."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest
import yaml

from revsite.builder.build import check
from revsite.course.kinds.kind_files import library_kind, library_names
from revsite.course.kinds.pasteable_examples import example
from revsite.course.model import walk
from revsite.course.reader import read_page
from revsite.marking.word_codes import numbered
from revsite.solver import solve
from revsite.solver.expressions.nodes import Number
from revsite.solver.numbers import formatting
from revsite.solver.numbers.exact import round_to
from revsite.solver.statement_and_errors import Conventions
from revsite.solver.variants import generate
from revsite.solver.worksheet import cited_values, printing, reworked_answers
from revsite.solver.worksheet.model import Mistake
from tests.marking.marker import Marker
from tests.running import ROOT, fuzzed
from tests.solver import calculator

REFERENCE = yaml.safe_load((ROOT / "tests/cases/library-values.yaml").read_text("utf-8"))["kinds"]
NAMES = [*library_names(), *(name for name in REFERENCE if name in solve.KINDS)]
CASES = [(name, index) for name in NAMES for index in range(len(REFERENCE[name]["cases"]))]
# Every variant is marked and printed, and some get a slip in every step. At length, all do.
AT_LENGTH = fuzzed(0) > 0
VARIANTS, SLIPPED = 40 if AT_LENGTH else 6, 2
every_kind = pytest.mark.parametrize("name", NAMES)


def stated(problem):
    page = read_page("page.md", f"```problem\n{problem}\n```\n".encode())
    assert not page.diagnostics
    return next(walk(page.body)).statement


def case(name, index, **more):
    given = REFERENCE[name]["cases"][index]["given"]
    return stated(yaml.safe_dump({"id": name, "kind": name, **given, **more}))


@cache
def sheets(name):
    """Each case as written, then the variants of the first and the last."""
    statements = [case(name, i, variants=VARIANTS // 2) for each, i in CASES if each == name]
    written = [solve.solve(each, Conventions()) for each in statements]
    return written + [x for each in statements for x in generate.variants(each, Conventions())]


def markable(name):
    return [numbered(sheet, {})[0] for sheet in sheets(name)]


def typed(sheet, values):
    """As a student enters them: a choice by its option, and a number to the digits asked."""
    entries = {}
    for ask in (ask for step in sheet.steps for ask in step.asks):
        for name in (name for row in ask.rows for name in row if name in values):
            value = values[name]
            if ask.form == "choice":
                entries[name] = str(value)
            elif sheet.figures or 0 < abs(value) < 10**-sheet.places / 2:
                places = formatting.places_for(value, sheet.figures or 3)
                entries[name] = f"{float(round_to(value, places)):.{(sheet.figures or 3) - 1}e}"
            else:
                entries[name] = repr(float(formatting.rounded(value, sheet.places)))
    return entries


@pytest.fixture
def marker(logic):
    return Marker(logic)


@pytest.mark.parametrize(("name", "index"), CASES)
def test_results_match_the_reference_libraries(name, index):
    results = cited_values.plain(sheets(name)[index])
    for result, expected in REFERENCE[name]["cases"][index]["expect"].items():
        if isinstance(expected, str):
            assert results[result] == expected
        else:
            np.testing.assert_allclose(results[result], expected, 1e-9, 1e-12, err_msg=result)


@pytest.mark.parametrize("name", library_names())
def test_its_example_builds_with_a_full_set_of_variants(name, make_course):
    page = f"```problem\n{example(library_kind(name))}\nvariants: 10\n```\n"
    report = check(make_course({"a.md": page}))
    assert not report.diagnostics and not report.notes


@every_kind
def test_it_has_two_mistakes_that_change_an_answer(name):
    shown = {
        mistake.name
        for sheet in sheets(name)
        for mistake in sheet.mistakes
        for values in [reworked_answers.mistaken(sheet, mistake)]
        if any(values.get(x) != sheet.cells[x].value for x in reworked_answers.asked(sheet))
    }
    assert len(shown) >= 2


@every_kind
def test_each_printed_line_checks_on_a_calculator(name):
    checked = 0
    for sheet in sheets(name):
        for line in printing.lines(sheet).values():
            checked += calculator.check(line, 0 if sheet.figures else sheet.places)
    assert checked


@every_kind
def test_right_answers_and_rounded_working_get_full_marks(name, marker):
    assert len(sheets(name)) >= 6
    for sheet in markable(name):
        marker.load(sheet)
        exact = {cell: each.value for cell, each in sheet.cells.items()}
        for values in (exact, reworked_answers.rounded(sheet)):
            assert marker.mark(typed(sheet, values))["lost"] == []
        assert marker.mark(typed(sheet, exact), style="final")["state"] == "right"


def slipped(sheet, ask):
    """Wrong values for an answer's first box, by far enough to show."""
    right = sheet.cells[ask.rows[0][0]].value
    if ask.form == "choice":
        return [option for option, _label in ask.options if option != right]
    if ask.form == "shape":
        return [right + 2]
    size = max(abs(Fraction(right)) / 5, Fraction(30, 10**sheet.places))
    return [formatting.rounded(right + shift, sheet.places) for shift in (size, -size, 1, -1)]


def one_slip_each(sheet, marker):
    """Checks that a slip in any one step costs that step alone, and counts the steps tried."""
    tried = 0
    for index, step in enumerate(sheet.steps):
        for ask in step.asks[:1]:
            for wrong in slipped(sheet, ask):
                slip = Mistake("", "", (), {ask.rows[0][0]: Number(wrong)}, "")
                values = reworked_answers.mistaken(sheet, slip)
                # A slip may leave nothing to go on with, such as a negative variance.
                if values.keys() >= reworked_answers.asked(sheet):
                    lost = marker.mark(typed(sheet, values))["lost"]
                    assert lost == [index] or (ask.accept and not lost), (sheet.question, index)
                    tried += 1
                    break
    return tried


@every_kind
def test_one_slip_costs_one_step(name, marker):
    some = markable(name)[:: 1 if AT_LENGTH else len(sheets(name)) // SLIPPED]
    assert sum(one_slip_each(marker.load(sheet), marker) for sheet in some) >= SLIPPED
