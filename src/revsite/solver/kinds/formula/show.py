"""`show`: an author's tables, bars and plots, filled with one variant's values.

With inputs `x` and `y` and a step `slope`, `{table: [x, y]}` stands with the question, and
`{points: [x, y], curve: slope*x}` with the solution, concealed until `slope` is worked.
"""

from typing import Any

import numpy as np
from msgspec import structs

from revsite import limits
from revsite.decimal_marks import in_text
from revsite.fields import Path
from revsite.latex import VAL
from revsite.message_formatting import counted
from revsite.solver.expressions.evaluation import evaluate, finished, names_in, substitute
from revsite.solver.expressions.nodes import Call, Expression, Name, Number
from revsite.solver.expressions.parse_and_check import Known
from revsite.solver.expressions.symbolic import Symbolic
from revsite.solver.expressions.tex import Tex, Words, words
from revsite.solver.expressions.to_scalars import entry_names, expand, shapes_in
from revsite.solver.field_types import at
from revsite.solver.kinds.formula.fields import FigureFields
from revsite.solver.kinds.formula.scope import Scope, split_style
from revsite.solver.kinds.formula.steps import StepWriter
from revsite.solver.numbers.exact import LimitError, whole
from revsite.solver.numbers.formatting import show
from revsite.solver.numbers.values import Scalar
from revsite.solver.numbers.word_values import words_in
from revsite.solver.operations.array_functions import Array, as_array
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.author_figures import (
    ACROSS,
    BarChart,
    Curve,
    DataTable,
    Figure,
    Pair,
    Plot,
    ShownFigures,
)
from revsite.solver.worksheet.printing import unit_tex
from revsite.solver.worksheet.reworked_answers import asked_in

# The cell that `column` means in a heading.
_COLUMN = "column@heading"


def figures(
    listed: tuple[FigureFields, ...], scope: Scope, hidden: frozenset[str]
) -> tuple[ShownFigures | None, set[str]]:
    """Also gives the inputs that a table states in full, which the question need not repeat."""
    _within(len(listed), limits.SHOWN_FIGURES, "figures", ("show",))
    question, solution, copied = [], [], set()
    stated: list[Expression] = []
    for index, fields in enumerate(listed):
        reader = _Reader(scope, ("show", index))
        with at("show", index, "when"):
            if fields.when and not scope.holds(fields.when):
                continue
        figure = reader.table(fields) if fields.table or fields.bars else reader.plot(fields)
        figure = structs.replace(figure, caption=reader.words("caption", fields.caption))
        if (after := _worked_by(scope.writer, reader.names, hidden)) is None:
            question.append(figure)
            stated += reader.expressions
            headings = [each for each in (fields.rows, fields.columns) if isinstance(each, str)]
            # An optional input may have no value.
            headings = [x for x in headings if x in scope.cells or x not in scope.declared]
            copied |= {x for text in (*fields.table, *headings) for x in _copied_cells(scope, text)}
        else:
            solution.append(structs.replace(figure, after=after))
    tabled = {
        name
        for name in scope.declared
        if copied.issuperset(entry_names(name, getattr(scope.writer.values.get(name), "shape", ())))
    }
    return ShownFigures(tuple(question), tuple(solution), tuple(stated)) if listed else None, tabled


def _copied_cells(scope: Scope, text: str) -> list[str]:
    """The cells that an expression only arranges, as `[[a, b], [c, d]]` and `A.T` do."""
    expression, values = scope.read(text), scope.writer.values
    if isinstance(expression, Name):
        return list(entry_names(expression.cell, np.shape(values[expression.cell])))
    entries = expand("", expression, values, shapes_in(expression, values), frozenset()).entries
    return [entry.cell for entry in entries if isinstance(entry, Name)]


def _worked_by(writer: StepWriter, names: set[str], hidden: frozenset[str]) -> str | None:
    """The first answer by which all of `names` are known. None if the question states them all."""

    def cells_in(name: str) -> tuple[str, ...]:
        is_formula = name in writer.sheet.formulas
        return entry_names(name, () if is_formula else np.shape(writer.values[name]))

    unstated = {
        cell
        for name in names
        if writer.known[name].expression is not None
        for cell in cells_in(name)
    }
    is_secret = not hidden.isdisjoint(names)
    if not unstated and not is_secret:
        return None
    asked, after = {name for step in writer.sheet.steps for name in asked_in(step)}, ""
    for name in writer.sheet.cells:
        unstated.discard(name)
        if name in asked:
            after = name
            if not unstated and not is_secret:
                break
    return after


def _within(count: int, most: int, things: str, path: Path) -> None:
    if count > most:
        raise LimitError(f"there are more than {most:,} {things} here", "Show fewer.", path)


class _Reader:
    """Reads one figure's expressions, and gathers the `names` that they use."""

    def __init__(self, scope: Scope, path: Path) -> None:
        self.scope, self.path = scope, path
        self.names: set[str] = set()
        self.expressions: list[Expression] = []

    def error(self, field: str, message: str, fix: str) -> SolveError:
        return SolveError(message, fix, (*self.path, field))

    def value(self, field: str, text: str) -> Array:
        with at(*self.path, field):
            worked = self.scope.worked(text)
            assert worked.expression is not None
            if isinstance(worked.value, Symbolic):
                fix = "Draw it as a `curve`, or give its unknown a value, as in at(f, x=2)."
                raise SolveError(f'"{text}" is a formula, where a figure needs numbers', fix)
            self.names.update(names_in(worked.expression))
            self.expressions.append(worked.expression)
            return as_array(worked.value)

    def words(self, field: str, text: str) -> Words:
        with at(*self.path, field):
            for val in VAL.finditer(text):
                self.value(field, split_style(val)[0])
            return words(self.scope.filled(text))

    def numbers(self, field: str, text: str) -> Array:
        value = self.value(field, text)
        if words_in(value):
            raise self.error(field, f'"{text}" has words, which cannot be drawn', "Use a `table`.")
        return value

    def label(self, text: str) -> Words:
        return (Tex(self.tex(self.scope.read(text))),)

    def tex(self, expression: Expression) -> str:
        """With its unit, if it is a name that has one."""
        writer = self.scope.writer
        unit = writer.known[expression.cell].unit if isinstance(expression, Name) else ""
        tex = writer.notation(expression, self.scope.plain_symbols)
        return rf"{tex}\ (\!{unit_tex(unit)})" if unit else tex

    def table(self, fields: FigureFields) -> Figure:
        field, read = ("bars", self.numbers) if fields.bars else ("table", self.value)
        texts = fields.bars or fields.table
        blocks = [np.atleast_1d(read(field, text)) for text in texts]
        columns: list[Words] = []
        for text, block in zip(texts, blocks, strict=True):
            if block.ndim > 2 or not block.size:
                raise self.error(field, f'"{text}" is not a vector or a matrix', "Index it.")
            if len(block) != len(blocks[0]):
                message = f'"{text}" has {counted(len(block), "row")}, not {len(blocks[0])}'
                raise self.error(field, message, "Give each its own figure.")
            tex = self.tex(self.scope.read(text))
            indices = range(1, block.shape[1] + 1) if block.ndim == 2 else ()
            columns += [(Tex(f"{{{tex}}}_{{{i}}}"),) for i in indices] or [(Tex(tex),)]
        entries = np.column_stack(blocks)
        height, width = entries.shape
        _within(entries.size, limits.FIGURE_PARTS, "entries", (*self.path, field))
        numbered = fields.bars or fields.row_heading
        figure = DataTable(
            tuple(map(tuple, entries)),
            self.words("row_heading", fields.row_heading),
            self.headings("rows", fields.rows, height)
            or tuple((str(row + 1),) for row in range(height) if numbered),
            self.column_headings(fields.columns, blocks) or tuple(columns),
        )
        if not fields.bars:
            return figure
        _within(width, limits.SHOWN_SERIES, "sets of bars", (*self.path, field))
        shaded = self.one_each("shade", fields.shade, height) if fields.shade else ()
        return BarChart(**structs.asdict(figure), shaded=tuple(map(bool, shaded)))

    def one_each(self, field: str, text: str, count: int) -> tuple[Scalar, ...]:
        value = self.value(field, text)
        if value.shape != (count,):
            message = f'"{text}" has shape {value.shape}, where {count} entries are needed'
            raise self.error(field, message, "Give a vector with one entry for each.")
        return tuple(value)

    def column_headings(self, written: Any, blocks: list[Array]) -> tuple[Words, ...]:
        r"""A matrix may have one heading for all of its columns, such as `To \val{column}`."""
        widths = [block[0].size if block.ndim == 2 else 1 for block in blocks]
        if isinstance(written, str) or len(written or ()) != len(blocks):
            return self.headings("columns", written, sum(widths))
        if any(width > 1 and "column" not in x for x, width in zip(written, widths, strict=True)):
            return self.headings("columns", written, sum(widths))
        found, writer = [], self.scope.writer
        for text, width in zip(written, widths, strict=True):
            for number in map(whole, range(1, width + 1)):
                writer.known[_COLUMN], writer.values[_COLUMN] = Known(number), number
                with self.scope.restoring(["column"]):
                    self.scope.bind("column", _COLUMN)
                    found.append(self.words("columns", text))
        return tuple(found)

    def headings(self, field: str, written: Any, count: int) -> tuple[Words, ...]:
        if isinstance(written, str):
            if written in self.scope.declared and written not in self.scope.cells:
                # An optional input that was not given.
                return ()
            return tuple(
                (in_text(show(each).text),) for each in self.one_each(field, written, count)
            )
        if written and len(written) != count:
            message = f"there are {counted(len(written), 'heading')} for {count} {field}"
            raise self.error(field, message, "Give one heading for each.")
        return tuple(self.words(field, text) for text in written or ())

    def pairs(self, field: str, texts: tuple[str, ...]) -> tuple[Pair, ...]:
        """Two vectors are xs and ys, except for arrows, where each is one arrow."""
        values = [self.numbers(field, text) for text in texts]
        if [each.ndim for each in values] == [1, 1] and field != "arrows":
            if len(values[0]) != len(values[1]):
                raise self.error(field, "these differ in length", "Give one y for each x.")
            values = [np.column_stack(values)]
        if any(each.ndim not in (1, 2) or each.shape[-1] != 2 for each in values):
            fix = "Give rows of two numbers. To leave the figure out otherwise, add `when`."
            raise self.error(field, "these are not points in a plane", fix)
        pairs = tuple((x, y) for each in values for x, y in each.reshape(-1, 2))
        _within(len(pairs), limits.FIGURE_PARTS, "points", (*self.path, field))
        return pairs

    def curve(self, field: str, text: str, places: list[Scalar]) -> Curve:
        """It must have a value at one of `places` at least."""
        scope, writer = self.scope, self.scope.writer
        writer.known[ACROSS], writer.values[ACROSS] = Known(places[0]), places[0]
        writer.symbols[ACROSS] = "x"
        with at(*self.path, field), scope.restoring(["x"]):
            if "x" not in writer.sheet.unknowns:
                scope.bind("x", ACROSS)
            written = scope.read(text)
            expression = self.across(written) if writer.has_formulas(written) else written
            names = set(names_in(expression)) - {ACROSS}
            self.names.update(names | set(names_in(written)) - {ACROSS, *writer.sheet.unknowns})
            filled = substitute(expression, {x: _literal(writer.values[x]) for x in names})
            for place in places:
                try:
                    value = finished(evaluate(filled, {ACROSS: place}))
                    break
                except SolveError:
                    if place is places[-1]:
                        raise
            if np.ndim(value) or words_in(value):
                fix = "Write a formula that gives one number for each x."
                raise SolveError(f'"{text}" is not one number', fix)
            self.expressions += [substitute(expression, {ACROSS: Number(x)}) for x in places]
            return Curve((Tex(self.tex(written)),), filled)

    def across(self, formula: Expression) -> Expression:
        """A formula is drawn against its one unknown."""
        algebra = self.scope.writer.algebra()
        unknowns = algebra.free(formula)
        if len(unknowns) > 1 or any(each.shape for each in unknowns):
            fix = "Give the others values, as in at(f, y=2)."
            raise SolveError("a curve needs a formula in one unknown that is a number", fix)
        return substitute(algebra.resolved(formula), {x.name: Name(ACROSS) for x in unknowns})

    def span(self, fields: FigureFields) -> Pair:
        start, end = self.numbers("from", fields.start), self.numbers("to", fields.to)
        if start.ndim or end.ndim or not start < end:
            raise self.error(
                "to", "this is not a range", "Give two numbers, the smaller in `from`."
            )
        return start.item(), end.item()

    def plot(self, fields: FigureFields) -> Figure:
        points, crosses, arrows = (
            self.pairs(field, getattr(fields, field)) for field in ("points", "crosses", "arrows")
        )
        classes = self.one_each("by", fields.by, len(points)) if fields.by else ()
        _within(len(set(classes)), limits.SHOWN_CLASSES, "classes", (*self.path, "by"))
        _within(len(fields.curve), limits.SHOWN_SERIES, "curves", (*self.path, "curve"))
        span = self.span(fields) if fields.to else None
        places = [(span[0] + span[1]) / 2, *span] if span else [x for x, _y in points + arrows]
        named = [text for text in fields.points if text.isidentifier()]
        x_label, y_label = (
            named if len(named) == 2 else (("x", "") if fields.curve else ("x₁", "x₂"))
        )
        return Plot(
            fields.x_label or x_label,
            fields.y_label or y_label,
            points,
            classes,
            self.words("by_label", fields.by_label) or (self.label(fields.by) if fields.by else ()),
            crosses,
            self.words("crosses_label", fields.crosses_label) or self.labels(fields.crosses),
            arrows,
            self.words("arrows_label", fields.arrows_label) or self.labels(fields.arrows),
            tuple(self.curve("curve", text, places) for text in fields.curve),
            span,
            self.curve("shade", fields.shade, places) if fields.shade else None,
        )

    def labels(self, texts: tuple[str, ...]) -> Words:
        return tuple(piece for text in texts for piece in (", ", *self.label(text)))[1:]


def _literal(value: Any) -> Expression:
    return Call("list", tuple(map(_literal, value))) if np.ndim(value) else Number(value)
