"""From a problem's statement to its worksheet."""

from typing import Any

from msgspec import structs

from revsite import limits
from revsite.fields import Path
from revsite.solver import field_types
from revsite.solver.expressions.parse_and_check import under
from revsite.solver.kinds import KINDS, YAML_KIND
from revsite.solver.kinds.formula import kind as formula
from revsite.solver.kinds.formula import refill
from revsite.solver.kinds.formula.fields import Formula
from revsite.solver.kinds.formula.recorded_decisions import Trace
from revsite.solver.kinds.kind import Kind
from revsite.solver.numbers.exact import metered
from revsite.solver.statement_and_errors import Conventions, SolveError, Statement
from revsite.solver.worksheet import reworked_answers
from revsite.solver.worksheet.builder import WorksheetBuilder
from revsite.solver.worksheet.expected_values import confirm
from revsite.solver.worksheet.model import Worksheet
from revsite.solver.worksheet.parts import divided
from revsite.solver.worksheet.printing import with_tables
from revsite.spelling import suggest

__all__ = ["KINDS", "confirm", "kind_of", "refiller", "solve", "with_enough_places", "work"]


def solve(statement: Statement, conventions: Conventions) -> Worksheet:
    with metered():
        return with_enough_places(work(statement, statement.fields, conventions))


def work(
    statement: Statement, data: dict[str, Any], conventions: Conventions, trace: Trace | None = None
) -> Worksheet:
    """The statement worked with `data` for its fields. Only a formula can fill in a `trace`."""
    kind = kind_of(statement)
    places = conventions.places if statement.places is None else statement.places
    if not 0 <= places <= limits.PLACES:
        fix = f"Ask for 0 to {limits.PLACES} places."
        raise SolveError(f"answers cannot be given to {places} places", fix, ("places",))
    if statement.places is not None:
        conventions = structs.replace(conventions, figures=0)
    with under(conventions):
        typed = field_types.read(kind.fields, data)
    sheet = WorksheetBuilder(statement.kind, conventions, places)
    sheet.has_parts = bool(statement.parts)
    worked = formula.work(typed, sheet, trace) if trace else kind.work(typed, sheet)
    return divided(worked, statement.parts)


def refiller(
    statement: Statement, fields: object, varied: list[Path], conventions: Conventions
) -> refill.Refiller | None:
    """A quicker way than `work` to a variant, where another's steps can be reused."""
    if not isinstance(fields, Formula) or not (names := refill.varied_inputs(fields, varied)):
        return None
    return refill.Refiller(
        fields, names, lambda data, trace: work(statement, data, conventions, trace)
    )


def with_enough_places(sheet: Worksheet) -> Worksheet:
    if sheet.figures:
        return with_tables(structs.replace(sheet, figures=reworked_answers.figures_needed(sheet)))
    return with_tables(structs.replace(sheet, places=reworked_answers.places_needed(sheet)))


def kind_of(statement: Statement) -> Kind:
    if statement.kind_source:
        return YAML_KIND
    if statement.kind not in KINDS:
        fix = suggest(statement.kind, KINDS, "`revsite kinds` lists them.")
        raise SolveError(f'no kind of problem called "{statement.kind}"', fix, ("kind",))
    return KINDS[statement.kind]
