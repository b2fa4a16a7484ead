"""A problem's variants, checked against the text that stands over them.

With `vary: {m: near}`, the prompt "A 1200 kg car…" is a fault, and "A \\val{m} kg car…" is not.
"""

import html
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec import Struct, structs

from revsite.course.diagnostics import Diagnostic
from revsite.course.kinds.error_locations import located
from revsite.course.model import Fragment, Maths, Problem
from revsite.course.tex_as_text import readable
from revsite.message_formatting import quoted, squeezed
from revsite.render.problems.problem_parts import can_be_asked
from revsite.render.prose import Filler
from revsite.solver.expressions.evaluation import evaluate, names_in
from revsite.solver.expressions.nodes import Expression, Name
from revsite.solver.expressions.parse_and_check import under
from revsite.solver.numbers import formatting
from revsite.solver.operations.array_functions import as_array
from revsite.solver.solve import kind_of
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.variants import generate, typed_values, varied_inputs, vary_rules
from revsite.solver.variants.varied_inputs import Input
from revsite.solver.worksheet.author_figures import ShownFigures
from revsite.solver.worksheet.figure_data import Graph
from revsite.solver.worksheet.model import Worksheet

# An entry counts as shown if any of this many other values of it changes the text.
_TRIES = 3
# Of a larger array, this many entries are tried, spread from its first to its last.
_MOST_ENTRIES = 40
_VAL = "\N{OBJECT REPLACEMENT CHARACTER}"


def checked_variants(problem: Problem, sheet: Worksheet, filler: Filler) -> list[Worksheet]:
    """Adds faults to `filler`, and a note if there are fewer variants than the author expects."""
    statement = problem.statement
    try:
        variants = generate.variants(statement, filler.conventions)
        variants = [each for each in variants if can_be_asked(problem, each, filler)]
        if variants:
            _check_text(problem, sheet, variants, filler)
    except SolveError as error:
        filler.faults.append(located(error, problem, filler.file))
        return []
    message = fix = ""
    is_symbolic = sheet.unknowns and sheet.inputs.keys() <= sheet.formulas.keys()
    if not variants and statement.variants is None and not is_symbolic:
        reason, fix = generate.why_none(statement)
        message = f'"{statement.id}" has no fresh numbers: {reason}'
    elif len(variants) < (statement.variants or 0):
        message = f'"{statement.id}" has {len(variants)} of its {statement.variants} variants'
        fix = f"Give `vary` more to choose from, or write `variants: {len(variants)}`."
    if message:
        note = Diagnostic(filler.file, problem.line, message, fix, warning=True, note=True)
        filler.faults.append(note)
    return variants


def _check_text(
    problem: Problem, written: Worksheet, variants: list[Worksheet], filler: Filler
) -> None:
    # The page reports the faults of these fragments when it shows them.
    scratch = Filler(filler.file, filler.links, filler.sheets, filler.conventions)

    def filled(fragment: Fragment, sheet: Worksheet) -> str:
        return scratch.with_variant(problem.statement.id, sheet).html(fragment)

    texts = {path: text for path, text in _texts(problem) if re.search("[0-9]", text)}
    varied = varied_inputs.varied(written, variants) if texts or problem.prompt else []
    varied = [each for each in varied if each.name not in written.hidden_inputs]
    if texts:
        _refuse_typed_values(problem, written, varied, texts)
    if problem.title and len({filled(problem.title, each) for each in (written, *variants)}) > 1:
        fix = "A title stands over every variant. Move that number to the prompt."
        raise SolveError("the title cites a number that varies", fix, ("title",))
    if not problem.prompt:
        return

    question = sum((part.question for part in problem.parts), problem.given + problem.prompt)

    def posed(sheet: Worksheet) -> tuple[str, object]:
        stated = sheet.drawing.stated if isinstance(sheet.drawing, ShownFigures) else ()
        return filled(question, sheet), tuple(_entries(each, sheet) for each in stated)

    usual = posed(written)
    # A graph is part of the answer, so a student who is trying the problem does not see it.
    is_seen = not isinstance(written.drawing, ShownFigures | Graph)
    drawn = set(_strings(written.drawing) if is_seen else ())
    for each in varied:
        entries = [x for x in each.entries if not (isinstance(x, Name) and x.cell in drawn)]
        for entry in entries[:: len(entries) // _MOST_ENTRIES + 1] + entries[-1:]:
            changes = list(
                islice(varied_inputs.one_change_each(written, variants, each, entry), _TRIES)
            )
            if changes and all(posed(sheet) == usual for sheet in changes):
                what = "all of " * (len(each.entries) > 1)
                message = f'"{each.name}" varies, but the prompt does not show {what}it'
                fix = f"Write {_citation(each, written)} in the prompt, or take it out of `vary`."
                raise SolveError(message, fix, ("prompt",))
    with under(filler.conventions):
        _refuse_uncitable(problem, written)
    answers: dict[object, list[str]] = {}
    for sheet in (written, *variants):
        shown = [
            Name(x) for x in sorted(drawn) if x in sheet.cells and not sheet.cells[x].expression
        ]
        seen = (posed(sheet), *varied_inputs.values(sheet, shown))
        if answers.setdefault(seen, answer := _final_answers(sheet)) != answer:
            fix = r"In the prompt, write each input that varies as \val{NAME}, with all its digits."
            raise SolveError(
                "`vary` changes the answer without changing the prompt", fix, ("vary",)
            )


def _refuse_typed_values(
    problem: Problem, written: Worksheet, varied: list[Input], texts: dict[tuple[str, ...], str]
) -> None:
    fixed = typed_values.fixed_numbers(written, varied)
    for path, text in texts.items():
        for each in varied:
            if typed := typed_values.find(text, each, written, fixed, readable):
                place = "part" if path[0] == "parts" else path[-1]
                owner = problem.statement.id if place == "given" else ""
                fix = f"Write {_citation(each, written, owner)} in place of the value."
                if place in ("title", "say"):
                    fix = "Leave the value out of these words."
                fix += " To keep the written numbers, write `variants: 0`."
                message = f'the {place} says {quoted(typed)}, but "{each.name}" varies'
                raise SolveError(message, fix, path)


def _refuse_uncitable(problem: Problem, written: Worksheet) -> None:
    """A field such as `loss` is stated only by the question that the prompt replaces."""
    statement, names = problem.statement, varied_inputs.inputs(written)
    for rule in vary_rules.rules(statement.vary, statement.fields, kind_of(statement).fields):
        varies = ".".join(map(str, rule.path)).removeprefix("inputs.") + "."
        if not any(varies.startswith(f"{name}.") or name.startswith(varies) for name in names):
            message = f'"{varies[:-1]}" varies, but a prompt cannot show it'
            raise SolveError(message, "Take it out of `vary`, or remove the prompt.", rule.written)


def _citation(varied: Input, sheet: Worksheet, owner: str = "") -> str:
    if owner:
        return rf"\val{{{owner}.inputs.{varied.name}}}"
    is_result = varied.name.partition(".")[0] in sheet.results
    return rf"\val{{{'inputs.' * is_result}{varied.name}}}"


def _texts(problem: Problem) -> Iterator[tuple[tuple[str, ...], str]]:
    """The author's words that show with every variant, as plain text, by their path."""
    for name in ("prompt", "given", "title", "explain"):
        yield (name,), _plain(getattr(problem, name))
    for index, part in enumerate(problem.parts):
        yield ("parts", str(index), "q"), _plain(part.question)
    for group in ("inputs", "let"):
        for name, entry in problem.statement.fields.get(group, {}).items():
            if isinstance(entry, dict) and isinstance(entry.get("say"), str):
                pieces = enumerate(entry["say"].split("$"))
                yield (group, name, "say"), "".join(readable(x) if i % 2 else x for i, x in pieces)


def _plain(fragment: Fragment) -> str:
    """With a placeholder for each `\\val`."""
    text = ""
    for part in fragment:
        if isinstance(part, Maths):
            tex = "".join(x if isinstance(x, str) else _VAL for x in part.parts)
            text += html.escape(readable(tex.replace("{,}", "")))
        else:
            text += part if isinstance(part, str) else _VAL
    return squeezed(html.unescape(re.sub("<[^<>]*>", "", text)))


def _entries(expression: Expression, sheet: Worksheet) -> tuple[object, ...]:
    """Worked from the sheet's cells, since one of them may have been changed."""

    def value(name: str) -> Any:
        if (grid := sheet.grids.get(name)) is None:
            return sheet.cells[name].value
        return as_array([sheet.cells[cell].value for cell in grid.cells]).reshape(grid.shape)

    try:
        return tuple(
            as_array(evaluate(expression, {x: value(x) for x in names_in(expression)})).flat
        )
    except SolveError:
        return ()


def _strings(tree: Any) -> Iterator[str]:
    """All the names in a figure's data, among which are the cells that it shows."""
    if isinstance(tree, str):
        yield tree
    elif isinstance(tree, Struct | tuple):
        for branch in structs.astuple(tree) if isinstance(tree, Struct) else tree:
            yield from _strings(branch)


def _final_answers(sheet: Worksheet) -> list[str]:
    final = (ask for step in sheet.steps for ask in step.asks if ask.final)
    cells = (sheet.cells[name] for ask in final for row in ask.rows for name in row)
    return [formatting.show(cell.value, "3s").text for cell in cells]
