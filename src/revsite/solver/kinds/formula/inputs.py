"""A formula's inputs, put on its worksheet: first those with values, then the computed ones."""

from typing import Any

import numpy as np

from revsite.fields import Path, wrong_value
from revsite.message_formatting import quoted
from revsite.solver.expressions.parse_and_check import Known
from revsite.solver.expressions.symbolic import Symbolic
from revsite.solver.expressions.tex import symbol
from revsite.solver.field_types import at
from revsite.solver.input_values import input_value
from revsite.solver.kinds.formula.fields import Check, Input
from revsite.solver.kinds.formula.recorded_decisions import form_and_words
from revsite.solver.kinds.formula.scope import Scope
from revsite.solver.numbers.exact import LimitError
from revsite.solver.numbers.word_values import word, words_in
from revsite.solver.statement_and_errors import SolveError
from revsite.spelling import suggest

_MOST_AXES = 8


def add_inputs(inputs: dict[str, Input], scope: Scope) -> None:
    for name, given in inputs.items():
        if given.value:
            _add(name, given, Known(typed_value(given.value.data, given)), scope)
    sizes: dict[str, tuple[int, str]] = {}
    for name, given in inputs.items():
        if given.expr:
            with at("inputs", name, "expr"):
                _add(name, given, scope.worked(given.expr, given.unit), scope)
        if name in scope.cells:
            path: Path = given.value.path if given.value else ("inputs", name)
            if given.shape:
                _check_shape(name, given.shape, np.shape(scope.known[name].value), sizes, path)
            _check(name, given, scope, path)


def _add(name: str, given: Input, known: Known, scope: Scope) -> None:
    cell, tex = scope.new_cell(name), given.tex.strip("$ ") or symbol(name)
    if known.expression and isinstance(known.value, Symbolic):
        from revsite.solver.kinds.formula.with_unknowns import formula_steps

        written = formula_steps.AsWritten(known.expression)
        formula_steps.step(scope.writer, cell, tex, Known(known.value, given.unit), written)
    else:
        scope.writer.given(cell, tex, known.value, given.unit, tuple(map(word, given.choices)))
    if given.hidden:
        scope.hidden.add(cell)
    scope.writer.trace.defined(cell, known.expression, known.value, form_and_words)
    scope.bind(name, cell)


def typed_value(data: Any, given: Input) -> Any:
    """`data` is the input's written value, or one that was drawn in its place."""
    assert given.value is not None
    path = given.value.path
    value = input_value(data, path, given.words or bool(given.choices))
    if getattr(value, "ndim", 0) > _MOST_AXES or not getattr(value, "size", 1):
        wrong = wrong_value(data, "a number, a word or a list of them", path)
        raise SolveError(wrong.message, wrong.fix, path)
    return value


def _check_shape(
    name: str,
    axes: tuple[str, ...],
    shape: tuple[int, ...],
    sizes: dict[str, tuple[int, str]],
    path: Path,
) -> None:
    """`sizes` has each named size so far, and the input that set it."""
    message = f'"{name}" has shape {list(shape)}, but it needs [{", ".join(axes)}]'
    if len(shape) != len(axes):
        example = "[" * len(axes) + "1, 2" + "]" * len(axes)
        raise SolveError(message, f"Nest its lists as in {example}.", path)
    for axis, size in zip(axes, shape, strict=True):
        if axis.isdecimal():
            if axis != str(size):
                raise SolveError(message, f"Give {axis} entries where it has {size}.", path)
            continue
        needed, source = sizes.setdefault(axis, (size, name))
        if size != needed:
            raise SolveError(message, f'"{source}" sets {axis} to {needed}.', path)


def _check(name: str, given: Input, scope: Scope, path: Path) -> None:
    for found in words_in(scope.known[name].value) if given.choices else ():
        if found.text not in given.choices:
            fix = suggest(found.text, given.choices, f"Write one of {', '.join(given.choices)}.")
            raise SolveError(f'"{name}" cannot be {quoted(found.text)}', fix, path)
    for index, check in enumerate(given.tests):
        with at("inputs", name, "check", index):
            holds = _passes(check, scope)
        if not holds:
            message = f'"{name}" does not pass the test {quoted(check.test)}'
            raise SolveError(message, check.say or "Change its value.", path)


def _passes(check: Check, scope: Scope) -> bool:
    """A value of the wrong shape may give the test no answer. Its remedy is then the best help."""
    scope.read(check.test)
    try:
        return scope.holds(check.test)
    except SolveError as error:
        if isinstance(error, LimitError) or not check.say:
            raise
        return False
