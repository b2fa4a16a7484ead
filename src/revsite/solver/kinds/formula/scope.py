r"""What each of a formula's names means at one point in its working.

A name that is set again gets a new cell. After two rounds of the loop `newton`, `x` means the cell
`x@2`, `inputs.x` the cell `x`, and `newton.x` an array of `x@1` and `x@2`.
"""

import re
from collections import ChainMap, Counter
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from msgspec import structs

from revsite.decimal_marks import in_text
from revsite.latex import DOLLARS, VAL
from revsite.solver.expressions.evaluation import (
    distinct_names,
    evaluate,
    finished,
    names_in,
    substitute,
)
from revsite.solver.expressions.nodes import Expression, Name, Number, call
from revsite.solver.expressions.parse_and_check import Known, read
from revsite.solver.expressions.parsing import PROPERTIES, parse
from revsite.solver.expressions.symbolic import Unknown, as_formula
from revsite.solver.expressions.tex import symbol
from revsite.solver.expressions.unit_conversions import converted_unit
from revsite.solver.kinds.formula.recorded_decisions import exactly
from revsite.solver.kinds.formula.steps import StepWriter
from revsite.solver.numbers.exact import TRUTHS, spend
from revsite.solver.numbers.formatting import Shown, show
from revsite.solver.numbers.values import Shape
from revsite.solver.numbers.word_values import Word
from revsite.solver.operations.array_functions import as_array, truth_of
from revsite.solver.statement_and_errors import SolveError, not_a_test
from revsite.solver.value_parentheses import set_formula_in, set_in
from revsite.solver.worksheet.printing import given_tex
from revsite.spelling import suggest

Round: TypeAlias = dict[str, "str | list[Round]"]
"""The cell of each name that a round set, and the rounds of each loop in it."""

_TRUTHS = {"false": Number(TRUTHS[0]), "true": Number(TRUTHS[1])}
_CHARACTERS_A_STEP = 4


class NoPreviousRoundError(SolveError):
    """`previous.x` is used where `x` has had no value yet."""


def split_style(val: re.Match[str]) -> tuple[str, str]:
    r"""The expression of a `\val`, and how it prints: `\val{x:3}` gives "x" and "3"."""
    if not val[1]:
        raise SolveError(r"\val has no expression", r"Write \val{NAME}.")
    styled = re.fullmatch(r"(.*):\s*([0-9]+s?)\s*", val[1])
    return (styled[1], styled[2]) if styled else (val[1], "")


class Scope:
    def __init__(self, writer: StepWriter, declared: Collection[str]) -> None:
        """`declared` are the inputs' names, with or without a value."""
        self.writer, self.declared = writer, declared
        self.cells: dict[str, str] = {}
        self.known: dict[str, Known] = {}
        self.loops: dict[str, list[Round]] = {}
        # The names' cells as the round in hand began.
        self.previous: dict[str, str] | None = None
        # Each cell's symbol without the marks of its round.
        self.plain_symbols: dict[str, str] = {}
        # The cells that a student is not shown, and so cannot name in a formula.
        self.hidden: set[str] = set()
        self._uses: Counter[str] = Counter()
        self._gathered: dict[str, str] = {}

    def new_cell(self, name: str) -> str:
        self._uses[name] += 1
        return name if self._uses[name] == 1 else f"{name}@{self._uses[name] - 1}"

    def declare(self, unknown: Unknown) -> None:
        self.writer.sheet.unknowns[unknown.name] = unknown
        self.writer.remember(
            self.new_cell(unknown.name), unknown.symbol, Known(as_formula(unknown))
        )
        self.bind(unknown.name, unknown.name)
        self.hidden.add(unknown.name)

    def bind(self, name: str, cell: str) -> None:
        self.cells[name], self.known[name] = cell, self._known(cell)

    @contextmanager
    def restoring(self, names: Collection[str]) -> Iterator[None]:
        """Afterwards, `names` mean what they did before."""
        before = {name: self.cells.get(name) for name in names}
        yield
        for name, cell in before.items():
            if cell is not None:
                self.bind(name, cell)
            elif name in self.cells:
                del self.cells[name], self.known[name]

    def read(self, text: str, unit: str = "") -> Expression:
        """`text` as an expression over cells."""
        spend(len(text) // _CHARACTERS_A_STEP)
        meanings: dict[str, Expression] = {}
        others: dict[str, Known] = {}
        for name in distinct_names(parse(text, marked=True)):
            if self.cells.get(name) == name:
                continue
            first, *rest = name.split(".")
            while rest[1:] and rest[-1] in PROPERTIES:
                rest.pop()
            if (meaning := self._special(first, rest)) is not None:
                name = ".".join([first, *rest])
                meanings[name] = meaning
                others[name] = (
                    self._known(meaning.cell) if isinstance(meaning, Name) else Known(meaning.value)
                )
            elif self.cells.get(first, first) != first:
                meanings[first] = Name(self.cells[first])
        known = ChainMap(others, self.known) if others else self.known
        expression = read(text, unit, known, self.writer.sheet.conventions)
        return substitute(expression, meanings) if meanings else expression

    def worked(self, text: str, unit: str = "") -> Known:
        return self.evaluated(self.read(text, unit), unit)

    def evaluated(self, expression: Expression, unit: str = "") -> Known:
        if self.writer.has_formulas(expression):
            return structs.replace(self.writer.algebra().worked(expression), unit=unit)
        value = finished(evaluate(expression, self.writer.values))
        if isinstance(value, Shape):
            value, expression = as_array(list(map(Fraction, value))), call("array", expression)
        return Known(value, unit or converted_unit(expression), expression)

    def value(self, text: str, outcome: Callable[[Any], Hashable] = exactly) -> Any:
        """A value that decides which steps there are. They depend only on its `outcome`."""
        known = self.worked(text)
        assert known.expression is not None
        self.writer.trace.decided(known.expression, known.value, outcome)
        return known.value

    def holds(self, test: str) -> bool:
        """A test on an array must hold for every entry."""
        if (outcome := truth_of(self.value(test, truth_of))) is None:
            raise not_a_test(test)
        return outcome

    def filled(self, text: str) -> str:
        r"""Text that has formulas between dollar signs, with a value for each `\val`."""
        if r"\val" not in text:
            return text
        pieces = enumerate(re.split(rf"(?<!\\){DOLLARS}", text))
        return "".join(
            f"${self._in_maths(piece)}$" if index % 2 else VAL.sub(self._in_text, piece)
            for index, piece in pieces
        )

    def filled_symbol(self, tex: str) -> str:
        r"""In a symbol, a `\val` is an index or a label, and never needs brackets."""
        return VAL.sub(lambda val: f"{{{self._shown(val).tex}}}", tex)

    def gathered(self, name: str, cells: list[Any], symbol_tex: str) -> str:
        """One array of the values in `cells`, which are in nested lists."""

        def listed(tree: Any) -> Expression:
            return Name(tree) if isinstance(tree, str) else call("list", *map(listed, tree))

        expression, cell = listed(cells), self.new_cell(name)
        unit = self.writer.known[names_in(expression)[0]].unit
        if self.writer.has_formulas(expression):
            from revsite.solver.kinds.formula.with_unknowns import formula_steps

            known, written = self.evaluated(expression, unit), formula_steps.AsWritten(expression)
            formula_steps.step(self.writer, cell, symbol_tex, known, written)
            return cell
        known = Known(evaluate(expression, self.writer.values), unit, expression)
        self.writer.step(cell, symbol_tex, known)
        return cell

    def _known(self, cell: str) -> Known:
        return structs.replace(self.writer.known[cell], earlier=self.writer.known)

    def _special(self, first: str, rest: list[str]) -> Name | Number | None:
        """The meaning of `true`, `given.x`, `inputs.x`, `previous.x` or a loop's `newton.x`."""
        if first in self.cells:
            return None
        if first in self.loops:
            return Name(self._of_loop(first, rest))
        name = ".".join(rest)
        if not rest:
            if first in self.declared and first not in self._uses:
                fix = f"Give it one, or use it only under `when: given.{first}`."
                raise SolveError(f'the input "{first}" has no value here', fix)
            return _TRUTHS.get(first)
        if first in ("given", "inputs"):
            if name not in self.declared:
                fix = suggest(name, self.declared, "Name one of the `inputs`.")
                raise SolveError(f'no input called "{name}"', fix)
            is_given = name in self.writer.known and self.writer.known[name].expression is None
            if first == "given":
                return Number(TRUTHS[is_given])
            return Name(name) if is_given else None
        if first == "previous" and self.previous is not None:
            if name not in self.previous:
                fix = "Give it a value before the loop, or use `when` to skip the first round."
                raise NoPreviousRoundError(f'"{name}" had no value before this round', fix)
            return Name(self.previous[name])
        return None

    def _of_loop(self, loop: str, path: list[str]) -> str:
        written = ".".join([loop, *path])

        def found(tree: Any, rest: list[str]) -> Any:
            if isinstance(tree, str) and not rest:
                return tree
            if not rest or isinstance(tree, str):
                fix = f"Write {loop}.NAME for a step's values in every round, or {loop}[0].NAME."
                raise SolveError(f'"{written}" is not a value', fix)
            if isinstance(tree, dict):
                if rest[0] not in tree:
                    fix = suggest(rest[0], tree, "Name a step that every round has.")
                    raise SolveError(f'a round of "{loop}" has no step called "{rest[0]}"', fix)
                return found(tree[rest[0]], rest[1:])
            if re.fullmatch("-?[0-9]{1,9}", rest[0]):
                if -len(tree) <= int(rest[0]) < len(tree):
                    return found(tree[int(rest[0])], rest[1:])
            elif tree:
                return [found(each, rest) for each in tree]
            fix = "Rounds count from 0. In a loop's first round, skip this step with `when`."
            raise SolveError(f'"{written}" is from a round that has not been worked', fix)

        cells = found(self.loops[loop], path)
        if isinstance(cells, str):
            return cells
        if (key := repr(cells)) not in self._gathered:
            self._gathered[key] = self.gathered(f"{path[-1]}@all", cells, symbol(path[-1]))
        return self._gathered[key]

    def _in_maths(self, tex: str) -> str:
        done, end = "", 0
        for val in VAL.finditer(tex):
            done, end, shown = done + tex[end : val.start()], val.end(), self._shown(val)
            placed = set_formula_in if shown.is_formula else set_in
            # A value that comes next stands as a letter would.
            done += placed(shown.tex, done, VAL.sub("x", tex[end:], count=1))
        return done + tex[end:]

    def _in_text(self, val: re.Match[str]) -> str:
        shown = self._shown(val)
        return f"${shown.tex}$" if shown.needs_maths else in_text(shown.text).replace("$", r"\$")

    def _shown(self, val: re.Match[str]) -> Shown:
        """An input is given in full."""
        text, style = split_style(val)
        worked, sheet = self.worked(text), self.writer.sheet
        shown = show(worked.value, style, sheet.places, sheet.conventions.figures)
        assert worked.expression is not None
        self.writer.trace.worded(worked.expression, worked.value)
        if isinstance(worked.value, Word):
            return structs.replace(shown, needs_maths=False)
        if not style and not self.writer.depends(worked.expression):
            tex = given_tex(worked.value)
            needs_maths = shown.needs_maths or tex != shown.tex
            return structs.replace(shown, tex=tex, needs_maths=needs_maths)
        return structs.replace(shown, needs_maths=shown.needs_maths or np.ndim(worked.value) > 0)
