"""Which of a problem's inputs differ between its variants.

For `inputs: {m: 1200, g: 9.81}` with `vary: {m: near}`, `varied` gives one `Input`, named "m".
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from msgspec import Struct, structs

from revsite.solver.expressions.nodes import Name
from revsite.solver.worksheet.model import Cell, Worksheet
from revsite.solver.worksheet.reworked_answers import cells_of


class Input(Struct, frozen=True):
    """A number, a word or an array, cited as `inputs.` and its `name`.

    `entries` are its cells, or the plain values of an input that has none.
    """

    name: str
    entries: tuple[Any, ...]


def inputs(sheet: Worksheet) -> dict[str, Input]:
    return {each.name: each for each in _inputs("", sheet.inputs)}


def _inputs(name: str, tree: Any) -> Iterator[Input]:
    if isinstance(tree, list) and tree and isinstance(tree[0], dict):
        tree = dict(enumerate(tree))
    if isinstance(tree, dict):
        for key, branch in tree.items():
            yield from _inputs(f"{name}.{key}" if name else key, branch)
    else:
        yield Input(name, tuple(_leaves(tree)))


def _leaves(tree: Any) -> Iterator[Any]:
    if isinstance(tree, list | tuple | np.ndarray):
        for branch in tree:
            yield from _leaves(branch)
    else:
        yield tree


def values(sheet: Worksheet, entries: Sequence[Any]) -> list[Any]:
    return list(_leaves([sheet.cells[x.cell].value if isinstance(x, Name) else x for x in entries]))


def varied(written: Worksheet, variants: Sequence[Worksheet]) -> list[Input]:
    others = [(sheet, inputs(sheet)) for sheet in variants]
    return [
        each
        for name, each in inputs(written).items()
        for usual in [values(written, each.entries)]
        if any(
            name not in own or values(sheet, own[name].entries) != usual for sheet, own in others
        )
    ]


def one_change_each(
    written: Worksheet, variants: Sequence[Worksheet], changed: Input, entry: Any
) -> Iterator[Worksheet]:
    """The written sheet with only `entry` as each variant has it, and nothing worked again.

    Text that reads the same for all of these does not show that entry.
    """
    for sheet in variants:
        if isinstance(entry, Name):
            cell = sheet.cells.get(entry.cell)
            if cell and values(sheet, [entry]) != values(written, [entry]):
                yield structs.replace(written, cells=written.cells | _with_formulas(cell, sheet))
        elif (other := sheet.inputs.get(changed.name, entry)) != entry:
            yield structs.replace(written, inputs=written.inputs | {changed.name: other})


def _with_formulas(cell: Cell, sheet: Worksheet) -> dict[str, Cell]:
    """The cell, and the formulas that show it as a coefficient."""
    found = {cell.name: cell}
    for name in sheet.formulas:
        if any(x in found for each in sheet.uses[name] for x in cells_of(sheet, each)):
            found[name] = sheet.cells[name]
    return found
