"""Any subject: named inputs, then named steps and loops over numbers, words and arrays.

`inputs: {r: 2}` with `let: {area: pi*r^2}` gives the question "Let r = 2. Find area…", one step
and the result `area`. docs/problem-language.md describes the whole language.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import structs

from revsite.i18n import _
from revsite.message_formatting import quoted
from revsite.solver.expressions.nodes import Call, Name
from revsite.solver.expressions.to_scalars import entry_names
from revsite.solver.field_types import at
from revsite.solver.kinds.formula import question, show
from revsite.solver.kinds.formula.fields import PLAIN, Formula, FromKindFile, Line
from revsite.solver.kinds.formula.inferred_mistakes import MISTAKES
from revsite.solver.kinds.formula.inputs import add_inputs
from revsite.solver.kinds.formula.let_steps import Definer, Place
from revsite.solver.kinds.formula.loops import Block, Runner
from revsite.solver.kinds.formula.recorded_decisions import Trace
from revsite.solver.kinds.formula.scope import Scope
from revsite.solver.kinds.formula.steps import MOST_BOXES, StepWriter, fits_boxes
from revsite.solver.numbers.word_values import WordError, words_in
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.builder import WorksheetBuilder
from revsite.solver.worksheet.model import Step, Worksheet
from revsite.solver.worksheet.reworked_answers import asked_in
from revsite.spelling import suggest


def work(formula: Formula, sheet: WorksheetBuilder, trace: Trace | None = None) -> Worksheet:
    if not formula.let:
        raise SolveError("there are no steps", "Add one, such as `area: pi*r^2`.", ("let",))
    kind = formula if isinstance(formula, FromKindFile) else FromKindFile(let={})
    writer = StepWriter(sheet, trace := trace or Trace())
    scope = Scope(writer, formula.inputs)
    own = {name for _key, line in _lines(formula.let) for name in line.mistakes or ()}
    writer.own_mistakes = own
    definer, block = Definer(scope), Block()
    for name, unknown in formula.vars.items():
        if name in formula.inputs:
            fix = "An unknown has no value. Take it out of one of them."
            raise SolveError(f'"{name}" is in both `vars` and `inputs`', fix, ("vars", name))
        scope.declare(unknown)
    try:
        add_inputs(formula.inputs, scope)
        inputs = {name: writer.cells(name) for name in formula.inputs if name in scope.cells}
        prompt, shown = question.kind_prompt(kind.prompt, scope)
        runner = Runner(definer)
        for key, line in formula.let.items():
            # A kind that names its mistakes has no use for the ones that any formula invites.
            common = not (kind.let and own) or key in kind.added
            runner.run({key: line}, Place((), common_mistakes=common), block)
    except WordError as error:
        raise _on_its_input(error, formula, writer) from None
    wanted = _wanted(formula, block, scope)
    sheet.steps = _with_finals(block.steps, list(wanted), formula, scope)
    hidden = frozenset(name for name, each in formula.inputs.items() if each.hidden)
    # A figure is no part of the steps, and is drawn afresh for each variant.
    trace.is_open, trace.names = False, scope.cells
    trace.reusable &= not formula.show
    drawing, tabled = show.figures(formula.show, scope, hidden)
    trace.givens = partial(question.givens, formula, writer.symbols, shown=shown | tabled)
    givens = trace.givens(writer.values)
    if prompt:
        own_rules = [x for x in block.rules if any(x[0] is formula.let[key] for key in kind.added)]
        task = question.task(wanted, Block(rules=own_rules), scope) if kind.asks_more else []
        paragraphs = [*givens, *prompt, *task]
    else:
        paragraphs = [*givens, *question.task(wanted, block, scope)]
    mistakes = {
        name: (label or name.replace("_", " ").capitalize(), advice or _("Check this step's rule."))
        for name, (label, advice) in definer.mistakes.items()
    }
    inferred = MISTAKES
    if formula.vars:
        from revsite.solver.kinds.formula.with_unknowns import formula_mistakes

        inferred = formula_mistakes.MISTAKES
    mistakes |= {name: each for name, each in inferred.items() if name not in own}
    results = _results(block.names, writer)
    worked = sheet.finish(kind.title or _("Calculation"), paragraphs, results, inputs, mistakes)
    return structs.replace(
        worked,
        mistakes=tuple(
            structs.replace(each, id=f"{sheet.kind}.{each.name}") if each.name in own else each
            for each in worked.mistakes
        ),
        figures=formula.figures or sheet.conventions.figures,
        known=scope.known,
        hidden_inputs=hidden,
        drawing=drawing,
    )


def _lines(let: dict[str, Line]) -> Iterator[tuple[str, Line]]:
    """Every definition, with those in loops and cases."""
    for key, line in let.items():
        yield from ((key.partition("[")[0], each) for each in (*line.cases, line))
        yield from _lines(line.let or {})


def _results(tree: Any, writer: StepWriter) -> Any:
    if isinstance(tree, dict):
        return {name: _results(branch, writer) for name, branch in tree.items()}
    return (
        [_results(each, writer) for each in tree] if isinstance(tree, list) else writer.cells(tree)
    )


def _wanted(formula: Formula, block: Block, scope: Scope) -> dict[str, Line]:
    """The cell and the definition of each final answer. With no `ask`, that is the last step."""
    lines = {name: line for name, line in _lines(formula.let) if line.let is None}
    if not formula.ask:
        worked = [name for name in lines if isinstance(block.names.get(name), str)]
        boxes = {name for step in block.steps for name in asked_in(step)}
        asked = [
            name
            for name in worked
            if not boxes.isdisjoint(_sources(scope.cells[name], boxes, scope.writer))
            or not (lines[name].hidden or fits_boxes(scope.known[name].value))
        ]
        if not worked:
            raise SolveError("every step is left out", "Check each `when`.", ("let",))
        last = (asked or worked)[-1]
        return {scope.cells[last]: lines[last]}
    wanted: dict[str, Line] = {}
    for index, name in enumerate(formula.ask):
        with at("ask", index):
            if name in lines:
                # A step that `when` leaves out is not asked.
                wanted |= {scope.cells[name]: lines[name]} if name in block.names else {}
            elif name.replace("[", ".").partition(".")[0] in scope.loops:
                found = scope.read(name)
                if not isinstance(found, Name):
                    raise SolveError(f"{quoted(name)} is not a step", "Give it a name in `let`.")
                wanted[found.cell] = PLAIN
            else:
                fix = suggest(name, lines, "Ask for one of the steps of `let`.")
                raise SolveError(f'no step called "{name}"', fix)
    if not wanted:
        raise SolveError("every step that is asked is left out", "Check each `when`.", ("ask",))
    return wanted


def _with_finals(
    steps: list[Step], wanted: list[str], formula: Formula, scope: Scope
) -> list[Step]:
    """An array that only gathers answers, such as every round's `x`, makes each of them final."""
    writer, final = scope.writer, set[str]()
    asked = {name for step in steps for name in asked_in(step)}
    for cell in wanted:
        sources = _sources(cell, asked, writer)
        if formula.ask and asked.isdisjoint(sources):
            name = cell.partition("@")[0]
            path = ("ask", formula.ask.index(name) if name in formula.ask else 0)
            if fits_boxes(writer.values[cell]):
                fix = "Remove its `hidden` or `ask: false`. A word needs others to be chosen from."
                raise SolveError(f'the step "{name}" is not one that students answer', fix, path)
            fix = f"Ask for a number, or a vector or matrix of 1 to {MOST_BOXES} entries."
            raise SolveError(f'"{name}" does not fit in answer boxes', fix, path)
        final |= sources

    def marked(step: Step) -> Step:
        asks = [
            structs.replace(ask, final=True)
            if any(not final.isdisjoint(x) for x in ask.rows)
            else ask
            for ask in step.asks
        ]
        return structs.replace(step, asks=tuple(asks))

    return list(map(marked, steps))


def _sources(cell: str, asked: set[str], writer: StepWriter) -> set[str]:
    """Its entries, or for one that only copies an answer, that answer's."""
    if cell in writer.sheet.formulas:
        match writer.known[cell].expression:
            case Name() | Call("list") if cell not in asked:
                return {
                    x for each in writer.sheet.uses[cell] for x in _sources(each, asked, writer)
                }
        return {cell}
    found = set()
    for entry in entry_names(cell, getattr(writer.values[cell], "shape", ())):
        while entry not in asked and type(copied := writer.sheet.cells[entry].expression) is Name:
            entry = copied.cell
        found.add(entry)
    return found


def _on_its_input(error: WordError, formula: Formula, writer: StepWriter) -> SolveError:
    """An input that is a word by accident, such as `l0`, is at fault rather than the step."""
    for name, given in formula.inputs.items():
        is_plain = given.value and not given.words and not given.choices
        if is_plain and given.value and error.word in words_in(writer.values.get(name)):
            fix = "Write a number, such as 0.5, -3 or 1/3. To compute an input, write {expr: ...}."
            message = f'"{name}" cannot be {quoted(error.word.text)}: a number is needed'
            if error.path[:1] == ("let",):
                message += f' in the step "{error.path[1]}"'
            return SolveError(message, fix, given.value.path)
    return error
