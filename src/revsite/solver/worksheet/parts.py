"""A worksheet divided among a problem's parts.

With the steps T, p (from T) and q, the parts `[("T",), (), ("p",)]` get the steps T, none and p.
No part needs q, so it is left out, with any mistake that is made only there.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import structs

from revsite.fields import Path
from revsite.solver.expressions.evaluation import names_in
from revsite.solver.expressions.nodes import Name
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import cited_values, reworked_answers
from revsite.solver.worksheet.model import Flag, Step, Worksheet
from revsite.spelling import suggest


def divided(sheet: Worksheet, parts: Sequence[Sequence[str]]) -> Worksheet:
    """`parts` has the names of the results that each part asks for."""
    if not parts:
        return sheet
    worked_in = {
        cell: index for index, step in enumerate(sheet.steps) for cell in _cells_in(sheet, step)
    }
    asked = {name for step in sheet.steps for name in reworked_answers.asked_in(step)}
    part_of: dict[int, int] = {}
    wanted: set[str] = set()
    for part, names in enumerate(parts):
        results: set[str] = set()
        for place, name in enumerate(names):
            path = ("parts", part, "ask", place)
            boxes = _boxes(sheet, name, asked, path)
            if all(worked_in[cell] in part_of for cell in boxes):
                fix = "Put this part before the one that needs it, or ask for both in one part."
                raise SolveError(f'an earlier part already works out "{name}"', fix, path)
            results |= boxes
        wanted |= {cell for cell in results if worked_in[cell] not in part_of}
        part_of = dict.fromkeys(_steps_needed(sheet, results, worked_in), part) | part_of
    for index, step in enumerate(sheet.steps):
        # A step with no box, between two that are kept, explains the way from one to the other.
        if not step.asks and index not in part_of and {index - 1, index + 1} <= part_of.keys():
            needed = _steps_needed(sheet, set(_cells_in(sheet, step)), worked_in) - {index}
            if needed <= part_of.keys():
                part_of[index] = max(part_of[each] for each in {index - 1, *needed})
    steps = [
        _in_part(sheet.steps[index], part_of[index], wanted)
        for index in sorted(part_of, key=lambda index: (part_of[index], index))
    ]
    left_out = {cell for cell, index in worked_in.items() if index not in part_of}
    mistakes = [
        each
        for each in sheet.mistakes
        for made_in in [{*each.cells, *each.formulas}]
        if not (made_in and left_out >= made_in)
    ]
    return structs.replace(sheet, steps=tuple(steps), mistakes=tuple(mistakes))


def _cells_in(sheet: Worksheet, step: Step) -> list[str]:
    printed = [cell for name in step.cells for cell in reworked_answers.cells_of(sheet, name)]
    return printed + reworked_answers.asked_in(step)


def _in_part(step: Step, part: int, wanted: set[str]) -> Step:
    asks = [
        structs.replace(ask, final=any(cell in wanted for row in ask.rows for cell in row))
        for ask in step.asks
    ]
    return structs.replace(step, asks=tuple(asks), part=part)


def _steps_needed(sheet: Worksheet, results: set[str], worked_in: dict[str, int]) -> set[int]:
    wholes = {
        cell: each.expression
        for each in sheet.unfollowed
        for cell in reworked_answers.cells_of(sheet, each.name)
    }
    steps: set[int] = set()
    waiting, seen = list(results), set()
    while waiting:
        if (name := waiting.pop()) in seen:
            continue
        seen.add(name)
        waiting += sheet.uses.get(name, ())
        if name in sheet.grids:
            waiting += sheet.grids[name].cells
        elif expression := wholes.get(name, sheet.cells[name].expression):
            waiting += names_in(expression)
        if name in worked_in and worked_in[name] not in steps:
            steps.add(worked_in[name])
            waiting += _cells_in(sheet, sheet.steps[worked_in[name]])
    return steps


def _boxes(sheet: Worksheet, name: str, asked: set[str], path: Path) -> set[str]:
    """The answer boxes in which the result is given."""
    tree: Any = sheet.results
    for key in name.replace("[", ".").replace("]", "").split("."):
        tree = _member(tree, key)
        if tree is None:
            known = [*sheet.results, *cited_values.names(sheet)]
            fix = suggest(name, known, f"The results are {', '.join(sheet.results)}.")
            raise SolveError(f'no result called "{name}"', fix, path)
    if boxes := asked.intersection(_source(sheet, cell, asked) for cell in _leaves(tree)):
        return boxes
    boxed = [key for key, each in sheet.results.items() if not asked.isdisjoint(_leaves(each))]
    raise SolveError(f'"{name}" has no answer box', f"Ask for one of {', '.join(boxed)}.", path)


def _member(tree: Any, key: str) -> Any:
    """A name picks that result from every member of a list, such as every round of a loop."""
    if not isinstance(tree, list | tuple):
        return tree.get(key) if isinstance(tree, dict) else None
    if re.fullmatch("-?[0-9]{1,9}", key):
        return tree[int(key)] if -len(tree) <= int(key) < len(tree) else None
    return [found for each in tree if (found := _member(each, key)) is not None] or None


def _source(sheet: Worksheet, cell: str, asked: set[str]) -> str:
    """The answer that `cell` is a copy of, or else itself."""
    while cell not in asked and isinstance(copied := sheet.cells[cell].expression, Name):
        cell = copied.cell
    return cell


def _leaves(tree: Any) -> Iterator[str]:
    if isinstance(tree, Name | Flag):
        yield tree.cell
    elif isinstance(tree, dict | list | tuple):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from _leaves(branch)
