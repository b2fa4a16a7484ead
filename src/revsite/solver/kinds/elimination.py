"""Gaussian elimination: row operations down to a triangle, back substitution, the determinant.

`A: [[1, 2], [3, 4]]` with `b: [5, 6]` takes 3 times row 1 from row 2, which leaves (0, −2, −9).
So x₂ = 9/2, x₁ = −4 and det A = −2.
"""

from random import Random
from typing import Any

import numpy as np

from revsite import limits
from revsite.fields import Fields
from revsite.i18n import N_, _
from revsite.solver.expressions.nodes import Expression, Name, number
from revsite.solver.field_types import Rows, Vector
from revsite.solver.operations import linear_algebra
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names, product
from revsite.solver.worksheet.model import Grid, Worksheet
from revsite.solver.worksheet.printing import stated

MISTAKES = {
    "multiplier_inverted": (
        N_("Multiplier upside down"),
        N_("Divide the entry that you want to clear by the pivot."),
    ),
    "right_side_unchanged": (
        N_("Right-hand side left out"),
        N_("A row operation changes the whole row, including its entry of $b$."),
    ),
    "row_added": (
        N_("Row added"),
        N_("Subtract $m$ times the pivot's row. Take care where $m$ is negative."),
    ),
    "moved_sign": (
        N_("Sign kept across the equals sign"),
        N_("A known term changes sign when it moves to the right-hand side."),
    ),
    "swap_ignored": (
        N_("Row swap not counted"),
        N_("Each swap of two rows changes the sign of the determinant."),
    ),
}


class Elimination(Fields, frozen=True):
    A: Rows
    b: Vector


def _check(system: Elimination) -> None:
    size = len(system.A)
    if system.A.shape != (size, size) or not 2 <= size <= limits.UNKNOWNS:
        fix = f"Give 2 to {limits.UNKNOWNS} rows, each with an entry for each row."
        raise SolveError(f"A cannot have shape {system.A.shape}", fix, ("A",))
    if len(system.b) != size:
        message = f"A has {size} rows but b has {len(system.b)} entries"
        raise SolveError(message, "Give an entry of b for each row.", ("b",))
    if linear_algebra.rank(system.A) < size:
        fix = "Change an entry, or write a `formula` that uses rref."
        raise SolveError("A is singular, so the system has no single solution", fix, ("A",))


def work(system: Elimination, sheet: WorksheetBuilder) -> Worksheet:
    _check(system)
    matrix, right = sheet.givens("A", "a", system.A), sheet.givens("b", "b", system.b)
    rows = [[*row, entry] for row, entry in zip(matrix, right, strict=True)]
    sheet.section = _("Elimination")
    rule = _("Put $b$ beside $A$ as a last column. $R_i$ is row $i$.")
    sheet.step(_("The augmented matrix"), rule, [_augmented(sheet, rows)])
    swaps = 0
    for column in range(len(rows) - 1):
        first, *others = [i for i in range(column, len(rows)) if sheet[rows[i][column]]]
        if first != column:
            _swap(sheet, rows, column, first)
            swaps += 1
        for row in others:
            _clear(sheet, rows, row, column)
    sheet.section = _("Back substitution")
    x = _substitute(sheet, rows)
    sheet.section = _("The determinant")
    det = _determinant(sheet, rows, swaps)

    sheet.branches.append(("swap", bool(swaps)))
    question = [
        _("A system $Ax = b$ has {matrix} and {right}.").format(
            matrix=f"${stated('A', system.A)}$", right=f"${stated('b', system.b[:, None])}$"
        ),
        _(
            "Keep fractions exact, and do not scale a row. Swap rows only where a pivot is 0, "
            "with the first row below that has no 0 there."
        ),
        sheet.task(_(r"Solve the system by Gaussian elimination, and find $\det A$.")),
    ]
    results = {"x": x, "det": det, "echelon": rows, "swaps": swaps}
    inputs = {"A": matrix, "b": right}
    return sheet.finish(_("Gaussian elimination"), question, results, inputs, MISTAKES)


def _augmented(sheet: WorksheetBuilder, rows: list[list[Name]]) -> Name:
    """The line that prints the rows as they now stand."""
    name = f"rows.{len(sheet.steps)}"
    cells = cell_names(entry for row in rows for entry in row)
    sheet.add_grid(name, Grid("M", (len(rows), len(rows) + 1), cells), [])
    return Name(name)


def _swap(sheet: WorksheetBuilder, rows: list[list[Name]], upper: int, lower: int) -> None:
    rows[upper], rows[lower] = rows[lower], rows[upper]
    rule = _("A pivot cannot be 0, so {swap}.").format(
        swap=rf"$R_{upper + 1} \leftrightarrow R_{lower + 1}$"
    )
    sheet.step(_("Swap two rows"), rule, [_augmented(sheet, rows)])


def _clear(sheet: WorksheetBuilder, rows: list[list[Name]], row: int, column: int) -> None:
    """Takes a multiple of the pivot's row from `row`, which leaves a 0 in `column`."""
    name, old, above = f"row{row}.{column}", rows[row], rows[column]
    entry, pivot = old[column], above[column]
    times = sheet.cell(f"{name}.m", "m", entry / pivot, True, multiplier_inverted=pivot / entry)
    new = []
    for index, (own, other) in enumerate(zip(old, above, strict=True)):
        cell, symbol = f"{name}.{index}", f"a_{{{row + 1},{index + 1}}}"
        slips = {"row_added": own + times * other}
        if index == len(rows):
            symbol, slips["right_side_unchanged"] = f"b_{{{row + 1}}}", own + 0
        # A student writes these zeros down whatever the multiplier was.
        if index <= column:
            new.append(sheet.cell(cell, symbol, number(0)))
        else:
            new.append(sheet.cell(cell, symbol, own - times * other, True, **slips))
    rows[row] = new
    sheet.step(
        _("Clear column {column} of row {row}").format(column=column + 1, row=row + 1),
        _("{operation}, where {multiplier}.").format(
            operation=rf"$R_{row + 1} \leftarrow R_{row + 1} - m\,R_{column + 1}$",
            multiplier=f"$m = a_{{{row + 1},{column + 1}}} / a_{{{column + 1},{column + 1}}}$",
        ),
        [times, *new[column + 1 :], _augmented(sheet, rows)],
        [sheet.ask(times), ask(f"$R_{row + 1}$", new, form="array")],
    )


def _substitute(sheet: WorksheetBuilder, rows: list[list[Name]]) -> list[Name]:
    x: list[Name] = []
    for index, row in reversed(list(enumerate(rows))):
        i = index + 1
        top: Expression = row[-1]
        unsigned, terms = top, f"b_{i}"
        for j, known in enumerate(x, i + 1):
            top, unsigned = top - row[j - 1] * known, unsigned + row[j - 1] * known
            terms += rf" - a_{{{i},{j}}}\,x_{j}"
        pivot = row[index]
        unknown = sheet.cell(f"x.{index}", f"x_{i}", top / pivot, True, moved_sign=unsigned / pivot)
        sheet.step(
            _("Solve row {row}").format(row=i),
            rf"$x_{i} = \dfrac{{{terms}}}{{a_{{{i},{i}}}}}$",
            [unknown],
            [sheet.ask(unknown, final=True)],
        )
        x.insert(0, unknown)
    return x


def _determinant(sheet: WorksheetBuilder, rows: list[list[Name]], swaps: int) -> Name:
    pivots = product([row[index] for index, row in enumerate(rows)])
    det = sheet.cell("det", r"\det A", -pivots if swaps % 2 else pivots, True, swap_ignored=pivots)
    rule = _("Multiply the diagonal entries of the triangle. Change the sign once for each swap.")
    sheet.step(_("Multiply the pivots"), rule, [det], [sheet.ask(det, final=True)])
    return det


def fresh(system: Elimination, random: Random) -> dict[str, Any]:
    """A = LU with small whole entries, so the multipliers, the pivots and x are all whole."""
    size = len(system.A)

    def drawn(*choices: int) -> Any:
        return np.array([random.choices(choices, k=size) for _row in range(size)])

    lower = np.tril(drawn(-2, -1, 1, 2), -1) + np.eye(size, dtype=int)
    upper = np.triu(drawn(-2, -1, 1, 2, 3))
    if random.random() < 0.5:
        # With no multiple of one row in the next, exchanging the two puts a 0 in a pivot's place.
        row = random.randrange(size - 1)
        lower[row + 1, row] = 0
        lower[[row, row + 1]] = lower[[row + 1, row]]
    matrix, x = lower @ upper, drawn(-3, -2, -1, 1, 2, 3, 4)[0]
    return {"A": matrix.tolist(), "b": (matrix @ x).tolist()}
