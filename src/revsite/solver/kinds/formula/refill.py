"""A formula's variants, as an earlier worksheet with other numbers in its cells.

With `let: {area: pi*r^2}`, a draw of `r` only needs `area` worked out again. Each full working
leaves a trace, and the traces make a tree that forks where the numbers decided something, such as
a loop's `until`. A draw follows the tree to a worksheet with its steps, or else is worked in full
and adds a path.
"""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial, reduce
from operator import getitem
from typing import Any

import numpy as np
from msgspec import Struct, structs

from revsite.fields import Path
from revsite.solver.expressions.evaluation import distinct_names, evaluate, finished
from revsite.solver.expressions.nodes import Expression
from revsite.solver.expressions.parse_and_check import Known
from revsite.solver.expressions.quick_arithmetic import Values, prepared
from revsite.solver.expressions.tex import words
from revsite.solver.kinds.formula.fields import PLAIN, Formula, Input, Line
from revsite.solver.kinds.formula.inputs import typed_value
from revsite.solver.kinds.formula.recorded_decisions import Reading, Trace, exactly, ways_taken
from revsite.solver.numbers.exact import spend
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.model import Draft, Worksheet
from revsite.solver.worksheet.reworked_answers import cells_of

# The fields whose effects the trace is known to hold. With any other, each draw is worked in full.
_FORMULA_FIELDS = {"let", "inputs", "ask", "figures", "show", "title", "prompt"}
_FORMULA_FIELDS |= {"added", "asks_more"}
_INPUT_FIELDS = {"value", "expr", "say", "tex", "unit", "hidden", "optional"}
_INPUT_FIELDS |= {"words", "choices", "shape", "tests"}
_STEP_FIELDS = {"expr", "say", "tex", "unit", "rule", "remark", "marks", "ask", "hidden", "when"}
_STEP_FIELDS |= {"accept", "mistakes", "cases", "each", "let", "repeat", "until", "limit"}
_STEP_FIELDS |= {"count", "worked"}


class _Worked(Struct, frozen=True):
    """The end of a path. `varying` has the names that a draw changes, with their cells.

    `shared` has the cells that no name stands for: working that an array's entries share.
    """

    sheet: Worksheet
    trace: Trace
    varying: dict[str, tuple[str, ...]]
    shared: list[tuple[str, Expression]]
    fixed: dict[str, Any]


class _Fork(Struct, frozen=True):
    """A reading that depends on the draw, and where each outcome so far has led.

    `work` gives its value, unless it is an input. `fixed` has the cells since the last fork that
    no draw changes.
    """

    reading: Reading
    work: Callable[[Values], Any] | None
    fixed: dict[str, Any]
    paths: "dict[Hashable, _Fork | _Worked]"


def varied_inputs(formula: Formula, varied: Sequence[Path]) -> set[str]:
    """Those that `varied` leads into. None at all if draws of it cannot follow a trace."""
    paths = {name: each.value.path for name, each in formula.inputs.items() if each.value}
    owners = {
        next((name for name, start in paths.items() if path[: len(start)] == start), "")
        for path in varied
    }
    is_traced = (
        _has_only(formula, type(formula)(let={}), _FORMULA_FIELDS)
        and all(_has_only(each, Input(), _INPUT_FIELDS) for each in formula.inputs.values())
        and all(map(_is_traced, formula.let.values()))
    )
    return owners if is_traced and "" not in owners else set()


def _is_traced(line: Line) -> bool:
    inner = (*line.cases, *(line.let or {}).values())
    return _has_only(line, PLAIN, _STEP_FIELDS) and all(map(_is_traced, inner))


def _has_only(record: Struct, blank: Struct, names: set[str]) -> bool:
    fields = structs.asdict(record).items()
    return all(name in names or value == getattr(blank, name) for name, value in fields)


class Refiller:
    """`work` gives the worksheet for a problem's fields, and fills in the trace."""

    def __init__(
        self, formula: Formula, varied: set[str], work: Callable[[Any, Trace], Worksheet]
    ) -> None:
        self._inputs = {name: formula.inputs[name] for name in varied}
        self._work = work
        self._start: dict[Hashable, _Fork | _Worked] = {}

    def draft(self, data: Any) -> Draft:
        values = (drawn := Values()).by_name
        try:
            worked = self._follow(data, drawn)
        except SolveError:
            # The full working says where the fault is.
            worked = None
        if worked is None:
            sheet = self._work(data, trace := Trace())
            self._add(sheet, trace)
            return Draft(sheet)
        cells = dict(worked.sheet.cells)
        spend(len(cells))
        for name, entries in worked.varying.items():
            if type(value := values[name]) is np.ndarray:
                for cell, entry in zip(entries, value.flat, strict=True):
                    cells[cell] = structs.replace(cells[cell], value=entry)
            else:
                cells[name] = structs.replace(cells[name], value=value)
        branches: list[tuple[str, bool]] = []
        tied = False
        for choice in worked.trace.choices:
            ways, is_tied = ways_taken(*choice, values)
            branches += ways
            tied |= is_tied
        sheet = structs.replace(worked.sheet, cells=cells, branches=tuple(branches), tied=tied)
        return Draft(sheet, partial(self._finished, data, worked, sheet, values))

    def _follow(self, data: Any, values: Values) -> _Worked | None:
        """Adds each cell on the way to `values`."""
        node = self._start.get(None)
        while type(node) is _Fork:
            reading = node.reading
            if node.fixed:
                for name, value in node.fixed.items():
                    values.put(name, value)
            if node.work:
                value = node.work(values)
            else:
                given = self._inputs[reading.cell]
                assert given.value is not None
                value = reduce(getitem, given.value.path, data)
                if type(value) is not Fraction or given.words or given.choices:
                    value = typed_value(value, given)
            if reading.cell:
                values.put(reading.cell, value if type(value) is Fraction else finished(value))
            node = node.paths.get(reading.outcome(value))
        if node is None:
            return None
        assert type(node) is _Worked
        values.by_name.update(node.fixed)
        return node

    def _add(self, sheet: Worksheet, trace: Trace) -> None:
        paths, fixed = self._start, dict[str, Any]()
        outcome: Hashable = None
        varying: dict[str, tuple[str, ...]] = {}
        for reading in trace.readings:
            names = distinct_names(reading.expression) if reading.expression else ()
            if reading.cell not in self._inputs and varying.keys().isdisjoint(names):
                fixed |= {reading.cell: reading.value} if reading.cell else {}
                continue
            if reading.cell:
                varying[reading.cell] = cells_of(sheet, reading.cell)
            if (fork := paths.get(outcome)) is None:
                work = prepared(reading.expression) if reading.expression else None
                fork = paths[outcome] = _Fork(reading, work, fixed, {})
            if not isinstance(fork, _Fork) or fork.reading.expression != reading.expression:
                return
            paths, outcome, fixed = fork.paths, reading.outcome(reading.value), {}
        # Working on the side of a `where` that is ruled out has no value, and then no line.
        trace.reusable &= all(cell.value == cell.value for cell in sheet.cells.values())
        named = {cell for each in trace.readings for cell in cells_of(sheet, each.cell)}
        shared = [
            (name, cell.expression)
            for name, cell in sheet.cells.items()
            if name not in named and cell.expression is not None
        ]
        paths.setdefault(outcome, _Worked(sheet, trace, varying, shared, fixed))

    def _finished(
        self, data: Any, worked: _Worked, draft: Worksheet, values: dict[str, Any]
    ) -> Worksheet:
        try:
            if worked.trace.reusable and all(
                exactly(evaluate(each.expression, values)) == exactly(each.value)
                for each in worked.trace.printed
                if each.expression
            ):
                return _reused(worked, draft, values)
        except SolveError:
            pass
        return self._work(data, Trace())


def _reused(worked: _Worked, draft: Worksheet, values: dict[str, Any]) -> Worksheet:
    """The draft with its question, and with the working that an array's entries share."""
    cells, trace = draft.cells, worked.trace
    if worked.shared:
        scalars = {name: cell.value for name, cell in cells.items()}
        for name, expression in worked.shared:
            scalars[name] = evaluate(expression, scalars)
            cells[name] = structs.replace(cells[name], value=scalars[name])
    assert trace.givens is not None
    givens = trace.givens(values)
    before = next(iter(draft.known.values())).earlier or {}
    earlier = {name: Known(values[name], x.unit, x.expression) for name, x in before.items()}
    return structs.replace(
        draft,
        question=(*map(words, givens), *draft.question[len(givens) :]),
        known={
            name: structs.replace(earlier[cell], earlier=earlier)
            for name, cell in trace.names.items()
        },
    )
