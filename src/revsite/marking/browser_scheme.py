"""A worksheet as the browser marks it, in problem/logic/follow_through.js.

With x = 3 and a = x + 1, the scheme has the `inputs` {"x": 3}, the `cells` [("a", ["add", "x", 1])]
and the `answers` {"a": [4]}. Every cell is a scalar.
"""

import math
from collections.abc import Collection, Mapping

from msgspec import Struct, structs

from revsite.marking import answer_types, formula_keys, printed_tables, tolerance
from revsite.marking.browser_trees import Tree, number, tree
from revsite.marking.word_codes import numbered
from revsite.solver.expressions.evaluation import names_in
from revsite.solver.expressions.nodes import Number
from revsite.solver.numbers.exact import ends_within
from revsite.solver.numbers.values import Scalar, Written
from revsite.solver.numbers.word_values import Word
from revsite.solver.operations import table
from revsite.solver.statement_and_errors import Conventions
from revsite.solver.worksheet import reworked_answers
from revsite.solver.worksheet.model import Mistake, Worksheet


class Step(Struct, frozen=True, omit_defaults=True):
    """Unless it `follows`, an earlier slip may cost this step too."""

    cells: tuple[str, ...]
    focus: tuple[str, ...]
    asks: list[answer_types.Answer]
    follows: bool = True
    marks: float = 1
    part: int = 0


class Scheme(Struct, frozen=True, omit_defaults=True):
    """follow_through.js describes each field, and a test holds the two to one shape."""

    places: int
    figures: int
    steps: list[Step]
    cells: list[tuple[str, Tree]]
    mistakes: list[list[dict[str, Tree]]]
    inputs: dict[str, float]
    answers: dict[str, list[float]]
    significant: bool = False
    units: dict[str, tuple[answer_types.OtherUnit, ...]] = {}
    tables: list[dict[str, Tree]] = []
    formulas: dict[str, formula_keys.Formula] = {}
    worked: dict[str, Tree] = {}


def operations_script() -> str:
    """`revsite.operations`: the scalar rows of the solver's table."""
    rows = "".join(
        f'    "{name}": {source},\n' for name, source in table.browser_spellings().items()
    )
    return (
        '"use strict";\nrevsite.operations = (() => {\n'
        "  const tie = (a, b) => Math.abs(a - b) < 1e-9;\n"
        f"  return {{\n{rows}  }};\n}})();\n"
    )


def rounded_route(sheet: Worksheet) -> dict[str, Scalar]:
    """What rounding each answer and carrying it on gives; nothing, if no answer needs rounding."""
    values = (sheet.cells[name].value for name in reworked_answers.asked(sheet))
    if not sheet.figures and all(ends_within(value, sheet.places) for value in values):
        return {}
    return reworked_answers.rounded(sheet)


def scheme(
    sheet: Worksheet, rounded: Mapping[str, Scalar], conventions: Conventions | None = None
) -> Scheme:
    """The `conventions` say what a student's `log` means."""
    sheet, rounded = numbered(sheet, rounded)
    answers = _answers(sheet, rounded)
    needed = _needed(sheet)
    inputs: dict[str, float] = {}
    cells: dict[str, Tree] = {}
    for name, cell in sheet.cells.items():
        if name not in needed:
            continue
        if cell.expression is not None:
            cells[name] = tree(cell.expression)
        else:
            (cells if name in answers else inputs)[name] = number(cell.value)
    steps = [
        Step(
            x.cells,
            x.focus,
            [answer_types.of(ask, sheet) for ask in x.asks],
            x.follows,
            x.marks,
            x.part,
        )
        for x in sheet.steps
    ]
    units = [sheet.cells[name].unit for name in answers]
    asks_formula = reworked_answers.asks_formula(sheet)
    return Scheme(
        sheet.places,
        sheet.figures or tolerance.FIGURES,
        steps,
        list(cells.items()),
        [[_mistake(sheet, way, needed) for way in _ways(each)] for each in sheet.mistakes],
        inputs,
        answers,
        bool(sheet.figures),
        {unit: answer_types.other_units(unit) for unit in units if unit},
        [
            {name: tree(each) for name, each in way.items() if name in needed}
            for way in printed_tables.replacements(sheet)
        ],
        formula_keys.of_sheet(sheet, conventions or Conventions()) if asks_formula else {},
        {name: tree(each) for name, each in sheet.from_formulas.items()} if asks_formula else {},
    )


def renumbered(like: Scheme, sheet: Worksheet, rounded: Mapping[str, Scalar]) -> Scheme | None:
    """The scheme of a sheet that has the very steps of `like`'s, if only its numbers differ."""
    cells = sheet.cells
    has_words = Word in [type(cell.value) for cell in cells.values()]
    asks_an_input = any(cells[name].expression is None for name in like.answers)
    if sheet.formulas or sheet.unfollowed or has_words or asks_an_input:
        return None
    return structs.replace(
        like,
        places=sheet.places,
        figures=sheet.figures or tolerance.FIGURES,
        inputs={name: number(cells[name].value) for name in like.inputs},
        answers=_answers(sheet, rounded),
    )


def drifts(exact: Scalar, carried: Scalar, sheet: Worksheet) -> bool:
    """Whether the rounded route ends on another answer than the exact value, rounded."""
    if isinstance(exact, Word | Written):
        return False
    right = number(exact)
    return tolerance.differs(right, number(carried), tolerance.places_for_step(right, sheet))


def _needed(sheet: Worksheet) -> Collection[str]:
    """The cells to send. Of a problem with arrays, only those that lead to an answer."""
    if not sheet.grids:
        return sheet.cells.keys() - sheet.formulas.keys() if sheet.formulas else sheet.cells
    needed = reworked_answers.asked(sheet) | {
        ask.accept for step in sheet.steps for ask in step.asks
    }
    needed.update(formula_keys.cells_used(sheet))
    for name, cell in reversed(sheet.cells.items()):
        if name in sheet.formulas:
            needed.discard(name)
        elif name in needed:
            for form in (cell.expression, *[each.cells.get(name) for each in sheet.mistakes]):
                needed.update(names_in(form) if form else ())
    return needed


def _answers(sheet: Worksheet, rounded: Mapping[str, Scalar]) -> dict[str, list[float]]:
    """For each box `[exact, rounded, places]`, less what at the end says nothing new."""
    answers = {}
    for name in reworked_answers.asked_in(*sheet.steps):
        if name in sheet.formulas:
            continue
        exact = number(value := sheet.cells[name].value)
        places = tolerance.places_for_step(exact, sheet)
        is_carried = rounded.get(name, value) is not value
        if not is_carried and places == sheet.places:
            answers[name] = [round(exact, places + 4)]
            continue
        carried = number(rounded[name]) if is_carried else exact
        # Digits that no marking needs are dropped, since they do not compress.
        answer = [round(exact, places + 4), round(carried, places + 4), places]
        if places == sheet.places:
            del answer[2 if tolerance.differs(exact, carried, places) else 1 :]
        answers[name] = answer
    return answers


def _ways(mistake: Mistake) -> list[Mistake]:
    return [mistake, *[structs.replace(mistake, cells=cells) for cells in mistake.alternatives]]


def _mistake(sheet: Worksheet, mistake: Mistake, needed: Collection[str]) -> dict[str, Tree]:
    """The cells that a mistake replaces, and its values for those that cannot be followed."""
    replaced = {name: tree(each) for name, each in mistake.cells.items() if name in needed}
    if sheet.unfollowed:
        values = reworked_answers.mistaken(sheet, mistake)
        for whole in sheet.unfollowed:
            for name in reworked_answers.cells_of(sheet, whole.name):
                if name in needed and isinstance(sheet.cells[name].expression, Number):
                    replaced[name] = number(values.get(name, math.nan))
    return replaced
