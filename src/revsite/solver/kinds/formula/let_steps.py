"""One definition of `let` as a step of the worksheet: its title, rule, answer and mistakes.

`p: {expr: a/b, marks: 2}` becomes the cell `p` and a step "Find p" that is worth 2 marks.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from msgspec import Struct, structs

from revsite import limits
from revsite.fields import Path
from revsite.i18n import _
from revsite.latex import VAL
from revsite.message_formatting import quoted
from revsite.solver.expressions.array_notation import counts_from_zero
from revsite.solver.expressions.evaluation import evaluate, parts
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, call
from revsite.solver.expressions.parse_and_check import Known
from revsite.solver.expressions.symbolic import Symbolic
from revsite.solver.expressions.tex import symbol, words
from revsite.solver.expressions.to_scalars import entry_names
from revsite.solver.field_types import at
from revsite.solver.kinds.formula.constant_folding import with_positions
from revsite.solver.kinds.formula.fields import ENTRY_KEY, PLAIN, Line
from revsite.solver.kinds.formula.inferred_mistakes import mistaken_forms
from revsite.solver.kinds.formula.recorded_decisions import choosing_parts, exactly, ways_taken
from revsite.solver.kinds.formula.scope import Scope
from revsite.solver.kinds.formula.steps import fits_boxes
from revsite.solver.numbers.exact import TRUTHS, Truth, whole
from revsite.solver.numbers.formatting import show
from revsite.solver.numbers.word_values import Word, words_in
from revsite.solver.operations.array_functions import as_array
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.model import Ask, Step


class Place(Struct, frozen=True):
    """Where a definition stands. `labels` has the TeX that names each round around it."""

    path: Path
    labels: tuple[str, ...] = ()
    ask: bool = True
    hidden: bool = False
    common_mistakes: bool = True


class Defined(Struct, frozen=True):
    """`line` is the case that was used, and `expression` is as its author wrote it."""

    cell: str
    line: Line
    expression: Expression
    step: Step | None


def _is_literal(expression: Expression) -> bool:
    """Whether it is a number, a word or a list of them, with nothing to work out."""
    if isinstance(expression, Call) and expression.operation in ("list", "negative"):
        return all(map(_is_literal, expression.operands))
    return isinstance(expression, Number)


class Definer:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.writer = scope, scope.writer
        self.mistakes: dict[str, tuple[str, str]] = {}

    def define(self, key: str, line: Line, place: Place) -> Defined:
        """Works it, and gives its name the result."""
        scope, writer = self.scope, self.writer
        line, path = self._case(line, place.path)
        with at(*path):
            source = scope.read(line.expr, line.unit)
            written = scope.evaluated(source, line.unit)
            assert written.expression is not None
            is_formula = isinstance(written.value, Symbolic)
            known = Known(written.value, written.unit, self._placed(written.expression, place))
            entry = ENTRY_KEY.fullmatch(key)
            name = entry[1] if entry else key
            if is_formula and (entry or line.accept):
                what = "have `accept`" if line.accept else "be one entry of an array"
                raise SolveError(f"a formula cannot {what}", "Make it a plain step of its own.")
            target = self._target(key, name) if entry else None
            tex, plain = self._symbols(name, line, place, target)
            cell, is_shown = scope.new_cell(name), not (line.hidden or place.hidden)
            options = self._options(known, written.expression)
            asked = is_shown and line.ask and place.ask and fits_boxes(known.value)
            asked = asked and len(options) != 1
            title = scope.filled(line.say) or _("Find {result}").format(result=f"${tex}$")
            is_algebra = writer.has_formulas(source)
            infers = asked and not options and place.common_mistakes
            mistakes = self._mistakes(line, known, place, path, infers and not is_algebra)
            is_algebra = is_algebra or any(writer.has_formulas(form) for _name, form in mistakes)
            if is_algebra or line.equals or line.constant:
                from revsite.solver.kinds.formula.with_unknowns import formula_steps

                with at(*path, "check"):
                    check = scope.read(line.equals, line.unit) if line.equals else None
                own = None if is_formula and infers and line.mistakes is None else mistakes
                names = self._typable_names()
                as_written = formula_steps.AsWritten(source, check, line.constant, own, names, path)
                working = formula_steps.step(writer, cell, tex, known, as_written, asked, is_shown)
            else:
                working = writer.step(cell, tex, known, asked, is_shown, mistakes)
            scope.plain_symbols[cell] = plain
            rule = self._rule(line, working.rule, known) if is_shown else ""
            if not is_formula:
                self._note_choices(cell, known, options)
            if target:
                self._set_entry(name, target, cell, place)
            else:
                scope.bind(name, cell)
            if not is_shown:
                scope.hidden.add(cell)
                return Defined(cell, line, written.expression, None)
            asks = (self._ask(cell, tex, line, options, path),) if asked else ()
            others = _("Other answers are also right.") if line.accept and not line.remark else ""
            remark = " ".join(filter(None, [working.remark, scope.filled(line.remark), others]))
            step = Step(
                words(title),
                words(rule),
                working.lines,
                asks,
                words(remark),
                follows=working.follows,
                marks=line.marks or 1,
            )
            return Defined(cell, line, source if is_algebra else written.expression, step)

    def _typable_names(self) -> dict[str, str]:
        """The inputs and the earlier steps that a student's formula may name."""
        return {
            name: cell
            for name, cell in self.scope.cells.items()
            if cell not in self.scope.hidden and not words_in(self.writer.values[cell])
        }

    def _case(self, line: Line, path: Path) -> tuple[Line, Path]:
        """The first case whose `when` holds, with the step's other fields."""
        for index, case in enumerate(line.cases):
            with at(*path, "cases", index, "when"):
                if case.when and not self.scope.holds(case.when):
                    continue
            own = {x: v for x, v in structs.asdict(case).items() if v != getattr(PLAIN, x)}
            return structs.replace(line, **own), (*path, "cases", index)
        if line.cases and not line.expr:
            raise SolveError("none of its cases holds", "End with a case that has no `when`.", path)
        return line, path

    def _placed(self, expression: Expression, place: Place) -> Expression:
        if not place.labels:
            return expression
        writer = self.writer
        return with_positions(expression, writer.values, writer.depends, writer.trace)

    def _symbols(self, name: str, line: Line, place: Place, target: Call | None) -> tuple[str, str]:
        """Its symbol in this round, and in any round."""
        scope = self.scope
        if line.tex:
            tex = line.tex.strip("$ ")
            plain = VAL.sub(lambda val: symbol(val[1]) if str(val[1]).isidentifier() else "", tex)
            return scope.filled_symbol(tex), plain.replace("^{()}", "")
        if target:
            placed = self._placed(target, place)
            array = self._symbols(name, PLAIN, place, None)[0]
            tex = self.writer.notation(placed, {scope.cells[name]: array})
            return tex, self.writer.notation(target, scope.plain_symbols)
        plain = symbol(name)
        if name in scope.cells:
            plain = scope.plain_symbols.get(
                scope.cells[name], self.writer.symbols[scope.cells[name]]
            )
        return with_labels(plain, place.labels), plain

    def _rule(self, line: Line, generated: str, known: Known) -> str:
        if line.rule:
            return self.scope.filled(line.rule_text)
        if known.expression and _is_literal(known.expression):
            # A rule shows before its step is answered, and this one would be the answer.
            return ""
        if known.expression and counts_from_zero(known.expression):
            return _("{rule}, with the first position as 0").format(rule=f"${generated}$")
        return generated and f"${generated}$"

    def _options(self, known: Known, expression: Expression) -> tuple[tuple[Any, str], ...]:
        """What a word, or a yes or no, is chosen from. A number has none."""
        if type(known.value) is Truth:
            return (TRUTHS[1], _("Yes")), (TRUTHS[0], _("No"))
        if not words_in(known.value):
            return ()
        found = self.writer.possible_words(expression)
        if len(found) > limits.OPTIONS or any(
            type(x) is not Word for x in as_array(known.value).flat
        ):
            return ((found[0], ""),)
        return tuple([(each, show(each).text) for each in found])

    def _mistakes(
        self, line: Line, known: Known, place: Place, path: Path, infers: bool
    ) -> list[tuple[str, Expression]]:
        assert known.expression is not None
        if line.mistakes is None:
            found = mistaken_forms(known.expression) if infers else []
            return [(name, form) for name, form in found if name not in self.writer.own_mistakes]
        forms = []
        for name, mistake in line.mistakes.items():
            with at(*path, "mistakes", name):
                forms.append((name, self._placed(self.scope.read(mistake.expr, line.unit), place)))
                label, advice = self.mistakes.get(name, ("", ""))
                self.mistakes[name] = (
                    label or mistake.label,
                    advice or self.scope.filled(mistake.say),
                )
        return forms

    def _ask(
        self, cell: str, tex: str, line: Line, options: tuple[tuple[Any, str], ...], path: Path
    ) -> Ask:
        if cell in self.writer.sheet.formulas:
            return Ask(words(f"${tex}$"), ((cell,),), "formula")
        shape = getattr(self.writer.values[cell], "shape", ())
        boxes, width = entry_names(cell, shape), shape[-1] if shape else 1
        rows = tuple([boxes[start : start + width] for start in range(0, len(boxes), width)])
        form: Any = "choice" if options else "array" if shape else "number"
        accept = ""
        if line.accept:
            with at(*path, "accept"):
                accept = self._accept(cell, line.accept)
        return Ask(words(f"${tex}$"), rows, form, options=options, accept=accept)

    def _accept(self, cell: str, test: str) -> str:
        with self.scope.restoring(["entry"]):
            self.scope.bind("entry", cell)
            if not self.scope.holds(test):
                fix = (
                    "Correct the test or the step. Allow for rounding, as in abs(entry - x) < 0.01."
                )
                raise SolveError(f"the step's own answer fails {quoted(test)}", fix)
            expression = self.scope.read(test)
        if Name(cell) not in parts(expression):
            raise SolveError("`accept` does not test the answer", "Call the answer `entry`.")
        name = f"{cell}@accept"
        if not self.writer.step(name, "", Known(TRUTHS[1], "", call("all", expression))).follows:
            fix = "Test it with arithmetic and comparisons that keep their shapes."
            raise SolveError(f"{quoted(test)} cannot be worked out as a student answers", fix)
        return name

    def _target(self, key: str, name: str) -> Call:
        match target := self.scope.read(key):
            case Call("index", (Name(), *_)) if name in self.scope.cells:
                return target
        raise SolveError(f"{quoted(key)} is not an entry of an array", f"Write {name}[i, j].")

    def _set_entry(self, name: str, target: Call, cell: str, place: Place) -> None:
        """A new array, which is the old one with `cell` in the place that `target` names."""
        scope, writer = self.scope, self.writer
        old, keys = scope.cells[name], target.operands[1:]
        shape, value = np.shape(writer.values[old]), writer.values[cell]
        positions = as_array(list(map(whole, range(math.prod(shape))))).reshape(shape)
        chosen = as_array(evaluate(call("index", Name(""), *keys), writer.values | {"": positions}))
        if chosen.shape != np.shape(value):
            message = f"this has shape {np.shape(value)}, but its place has shape {chosen.shape}"
            raise SolveError(message, "Give one value for each entry that is set.")
        expression: Expression
        if any(map(writer.depends, keys)):
            if chosen.ndim:
                fix = "Set one entry at a time, or use where(...) on the whole array."
                raise SolveError("a student's own answer can pick only a single entry to set", fix)
            numbered = _listed(np.frompyfunc(Number, 1, 1)(positions).tolist())
            is_chosen = call("equal", numbered, call("index", numbered, *keys))
            expression = call("where", is_chosen, Name(cell), Name(old))
        else:
            for key in keys:
                writer.trace.decided(key, evaluate(key, writer.values), exactly)
            entries = as_array(list(_entries(old, shape)))
            entries[list(map(int, chosen.flat))] = list(_entries(cell, chosen.shape))
            expression = _listed(entries.reshape(shape).tolist())
        tex, plain = self._symbols(name, PLAIN, place, None)
        known = Known(evaluate(expression, writer.values), writer.known[old].unit, expression)
        writer.step(new := scope.new_cell(name), tex, known)
        scope.plain_symbols[new] = plain
        scope.bind(name, new)

    def _note_choices(self, cell: str, known: Known, options: tuple[tuple[Any, str], ...]) -> None:
        """Fresh numbers should take each way in turn, and avoid a dead heat."""
        writer = self.writer
        assert known.expression is not None
        first = options[0][0] if len(options) > 1 and not np.ndim(known.value) else None
        if first is not None or choosing_parts(known.expression):
            writer.trace.choices.append((cell, known.expression, first))
            ways, tied = ways_taken(cell, known.expression, first, writer.values)
            writer.sheet.branches += ways
            writer.sheet.tied |= tied


def with_labels(tex: str, labels: tuple[str, ...]) -> str:
    r"""`x` in round 2 is x^{(2)}, and `p` for the word pear is p_{\text{pear}}."""
    if named := [label for label in labels if not label.isdecimal()]:
        tex = f"{{{tex}}}" if "_" in tex else tex
        tex = f"{tex}_{{{','.join(named)}}}"
    if numbered := [label for label in labels if label.isdecimal()]:
        tex = f"{{{tex}}}" if "^" in tex or "'" in tex else tex
        tex = f"{tex}^{{({','.join(numbered)})}}"
    return tex


def _entries(cell: str, shape: tuple[int, ...]) -> Iterator[Expression]:
    for position in np.ndindex(shape):
        yield call("index", Name(cell), *position) if position else Name(cell)


def _listed(tree: Any) -> Any:
    return call("list", *map(_listed, tree)) if isinstance(tree, list) else tree
