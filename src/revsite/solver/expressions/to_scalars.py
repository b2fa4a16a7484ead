"""An expression over arrays, written as a scalar expression for each entry of its result.

With `v` of two entries, `v/norm(v)` has the entries `v#0/u~0` and `v#1/u~0`, and one part, `u~0`,
which is `sqrt(v#0^2 + v#1^2)`. A part is working that several entries share. An expansion seldom
depends on the values, so a problem's variants share it.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import Struct

from revsite import limits
from revsite.i18n import N_
from revsite.solver.expressions.evaluation import distinct_names, evaluate, names_in
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, Term, call, number
from revsite.solver.expressions.tex import phrase, typed_tex
from revsite.solver.numbers.exact import Padded
from revsite.solver.numbers.values import Shape
from revsite.solver.operations.array_functions import Array, as_array, is_mask
from revsite.solver.operations.array_operations import SETTINGS
from revsite.solver.operations.arrays_as_scalars import NoExpansionError, Work
from revsite.solver.operations.indexing import OVER_A_MASK, over_mask
from revsite.solver.operations.table import OPERATIONS, as_option
from revsite.solver.statement_and_errors import SolveError

Shapes = tuple[tuple[str, tuple[int, ...]], ...]


class Part(Struct, frozen=True):
    """Shared working. `meaning` says what it is, as an expression over arrays."""

    name: str
    meaning: Expression
    shape: tuple[int, ...]
    entries: tuple[Expression, ...]


class Expansion(Struct, frozen=True, cache_hash=True):
    """`entries` are row by row. Unless it `follows`, a slip in an earlier answer may not show.

    A `shared` one holds whatever the values are.
    """

    shape: tuple[int, ...]
    entries: tuple[Expression, ...]
    parts: tuple[Part, ...] = ()
    follows: bool = True
    shared: bool = False


class _NeedsValuesError(Exception):
    """The expansion depends on the values, so it cannot be shared."""


@lru_cache(maxsize=4096)
def entry_names(name: str, shape: tuple[int, ...]) -> tuple[str, ...]:
    """The cells of an array, row by row. A number is its own cell."""
    return tuple([f"{name}#{index}" for index in range(math.prod(shape))]) if shape else (name,)


def is_entry(cell: str) -> bool:
    return "#" in cell


def shapes_in(expression: Expression, values: Mapping[str, Any]) -> Shapes:
    return tuple([(x, getattr(values[x], "shape", ())) for x in distinct_names(expression)])


def is_silent(entry: Expression) -> bool:
    """Whether an entry has no working to print, as in a sort."""
    if not isinstance(entry, Call) or "-" not in entry.operation:
        return False
    row = OPERATIONS[entry.operation]
    return not (row.tex or row.printed_name)


def expand(
    name: str,
    expression: Expression,
    values: Mapping[str, Any],
    shapes: Shapes,
    answers: frozenset[str],
) -> Expansion:
    """`name` is the result's, and `shapes` is from `shapes_in`.

    `answers` are the names whose values a student works out.
    """
    found = shared(name, expression, shapes, answers)
    return found or _Expander(name, shapes, answers, values).expansion(expression)


@lru_cache(maxsize=1024)
def shared(
    name: str, expression: Expression, shapes: Shapes, answers: frozenset[str]
) -> Expansion | None:
    """The expansion that holds whatever the values are, if there is one."""
    if not any(shape for _name, shape in shapes) and _is_scalar(expression):
        return Expansion((), (expression,), shared=True)
    try:
        return _Expander(name, shapes, answers, None).expansion(expression)
    except _NeedsValuesError:
        return None


def _is_scalar(expression: Expression) -> bool:
    """Whether, over single numbers, it is its own expansion."""
    return not isinstance(expression, Call) or (
        bool(OPERATIONS[expression.operation].browser)
        and not is_silent(expression)
        and all(map(_is_scalar, expression.operands))
    )


def _term(entry: Any) -> Any:
    if isinstance(entry, Term):
        return entry
    if isinstance(entry, float):
        return Number(entry, printed_as="rounded")
    if isinstance(entry, Padded):
        return Number(entry, printed_as=typed_tex(entry))
    return Number(entry) if isinstance(entry, Fraction) else number(int(entry))


def _terms(array: Any) -> Array:
    return as_array(np.frompyfunc(_term, 1, 1)(as_array(array)))


def _cells(name: str, shape: tuple[int, ...]) -> Array:
    return as_array(list(map(Name, entry_names(name, shape)))).reshape(shape)


class _Expander(Work):
    def __init__(
        self, name: str, shapes: Shapes, answers: frozenset[str], values: Mapping[str, Any] | None
    ) -> None:
        self.name, self.shapes, self.answers, self.values = name, dict(shapes), answers, values
        self.parts: list[Part] = []
        self.follows = True
        # The call being expanded, its operands' entries, and the parts that it has kept.
        self.current = Call("", ())
        self.operands: list[Array] = []
        self.kept: list[Expression] = []

    def expansion(self, expression: Expression) -> Expansion:
        try:
            grid = self.grid(expression, is_result=True)
        except NoExpansionError:
            grid, self.follows = _terms(self.value(expression)), False
        entries = tuple(grid.flat)
        parts: list[Part] = []
        wanted = {name for entry in entries for name in names_in(entry)}
        for part in reversed(self.parts):
            if not wanted.isdisjoint(entry_names(part.name, part.shape)):
                parts.insert(0, part)
                wanted.update([name for entry in part.entries for name in names_in(entry)])
        return Expansion(grid.shape, entries, tuple(parts), self.follows, self.values is None)

    def grid(self, expression: Expression, is_result: bool = False) -> Array:
        if isinstance(expression, Number):
            return as_array(expression)
        if isinstance(expression, Name):
            return _cells(expression.cell, _bounded(self.shapes[expression.cell]))
        try:
            grid = self.expanded(expression)
        except (NoExpansionError, SolveError, ValueError, TypeError, IndexError, ArithmeticError):
            # Also reached by a side of a `where` that has no value, or by a mistake that has none.
            if self.depends(expression):
                raise NoExpansionError from None
            grid = _terms(self.value(expression))
            return grid if is_result else self.part(expression, grid, _bounded(grid.shape))
        if not is_result and any(map(is_silent, grid.flat)):
            return self.part(expression, grid, grid.shape)
        return grid

    def expanded(self, expression: Call) -> Array:
        name, row = expression.operation, OPERATIONS[expression.operation]
        if not expression.operands:
            return as_array(expression)
        if row.browser:
            return self.entrywise(expression)
        if row.expand is None:
            raise NoExpansionError
        count = len(expression.operands) - len(expression.keywords)
        settings = map(as_option, map(self.settled, expression.operands[count:]))
        options = dict(zip(expression.keywords, settings, strict=True))
        match expression.operands[0]:
            case Call("index", (array, key)) if name in OVER_A_MASK and self.depends(key):
                mask, axis = as_array(self.value(key)), options.get("axis")
                by_rows = axis in (None, 0) and not options.get("keepdims")
                if is_mask(mask) and mask.ndim == 1 and by_rows:
                    return _terms(over_mask(self, name, self.grid(array), self.reused(key), axis))
        operands = [
            as_array(self.settled(operand))
            if index >= row.sizes_from or _is_setting(operand)
            else (self.reused if row.reuses else self.grid)(operand)
            for index, operand in enumerate(expression.operands[:count])
        ]
        self.current, self.operands, self.kept = expression, operands, []
        result = as_array(row.expand(self, *operands, **options))
        _bounded(result.shape)
        return _terms(result)

    def entrywise(self, expression: Call) -> Array:
        operands = [self.grid(operand) for operand in expression.operands]
        one_test = expression.operation == "where" and not operands[0].ndim
        if one_test and operands[1].shape != operands[2].shape:
            return operands[1 if self.settled(expression.operands[0]) else 2]
        size = math.prod(_bounded(np.broadcast_shapes(*(grid.shape for grid in operands))))
        spread = [
            self.shared(operand, grid) if grid.size < size else grid
            for operand, grid in zip(expression.operands, operands, strict=True)
        ]
        return self.each(expression.operation, *spread)

    def reused(self, expression: Expression) -> Array:
        return self.shared(expression, self.grid(expression))

    def shared(self, expression: Expression, grid: Array) -> Array:
        """Entries that are used more than once, as a part unless they are too simple for one."""
        named = any(isinstance(entry, Call) and names_in(entry) for entry in grid.flat)
        return self.part(expression, grid, grid.shape) if named else grid

    def part(self, meaning: Expression, grid: Array, shape: tuple[int, ...]) -> Array:
        entries = tuple(_terms(grid).flat)
        found = next((x for x in self.parts if (x.shape, x.entries) == (shape, entries)), None)
        if found is None:
            found = Part(f"{self.name}~{len(self.parts)}", meaning, shape, entries)
            self.parts.append(found)
        return _cells(found.name, shape).reshape(grid.shape)

    def depends(self, expression: Expression) -> bool:
        return not self.answers.isdisjoint(names_in(expression))

    def value(self, expression: Expression) -> Any:
        if self.values is None and names_in(expression):
            raise _NeedsValuesError
        value = evaluate(expression, self.values or {})
        return as_array(list(map(Fraction, value))) if isinstance(value, Shape) else value

    def settled(self, expression: Expression) -> Any:
        """A value that decides a shape. One that only counts entries is safe from any slip."""
        self.follows &= not self.depends(without_counts(expression))
        return self.value(expression)

    def source(self, operand: Array) -> Expression:
        return self.current.operands[[x is operand for x in self.operands].index(True)]

    def call(self, operation: str, *entries: Any) -> Any:
        return Call(operation, tuple([_term(entry) for entry in entries]))

    def keep(self, array: Array, operation: str) -> Array:
        self.kept.append(self.meaning(operation))
        return self.part(self.kept[-1], array, () if array.size == 1 else array.shape)

    def preview(self, operand: Array) -> Array:
        return as_array(self.value(self.source(operand)))

    def settle(self, operand: Array) -> Array:
        return as_array(self.settled(self.source(operand)))

    def may_slip(self, operand: Array) -> bool:
        source = self.source(operand)
        return not _is_setting(source) and self.depends(source)

    def meaning(self, operation: str) -> Expression:
        """What a row's part stands for: `operation` on the row's own operand, along its axis."""
        outer, first = self.current, self.current.operands[0]
        options = dict(zip(outer.keywords[::-1], outer.operands[::-1], strict=False))

        def along_axis(name: str, operand: Expression, default: int | None = None) -> Call:
            axis = options.get("axis", None if default is None else number(default))
            return call(name, operand) if axis is None else Call(name, (operand, axis), ("axis",))

        match operation:
            case "mean" if outer.operation in ("cov", "corrcoef"):
                return along_axis("mean", outer.operands[len(self.kept)], -1)
            case "mean" | "sort":
                return along_axis(operation, first)
            case "amax":
                return along_axis(operation, first, -1)
            case "cov":
                return Call("cov", outer.operands)
            case "exponentials":
                return phrase(N_("exponentials"))
            case "shifted exponentials":
                return phrase(N_("exponentials after subtracting the largest"))
            case "sum of exponentials":
                return phrase(N_("their sum"))
            case "sums of exponentials":
                return phrase(N_("their sums"))
            case "det of last":
                return call("det", self.kept[-1])
            case "inv of products":
                return call("inv", self.kept[0])
            case "row products":
                return call("matmul", first, call("transpose", first))
            case "column products":
                return call("matmul", call("transpose", first), first)
        return call(operation, first)


def _bounded(shape: tuple[int, ...]) -> tuple[int, ...]:
    if math.prod(shape) > limits.FOLLOWED_ENTRIES:
        raise NoExpansionError
    return shape


def _is_setting(expression: Expression) -> bool:
    return isinstance(expression, Call) and expression.operation in ("slice", *SETTINGS)


def without_counts(expression: Expression) -> Expression:
    match expression:
        case Call("len" | "size" | "shape" | "ndim", (Name(), *_)):
            return number(0)
        case Call(operation, operands, keywords):
            return Call(operation, tuple(map(without_counts, operands)), keywords)
    return expression
