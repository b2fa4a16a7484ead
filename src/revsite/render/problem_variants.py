"""A problem's variants, checked against the text that stands over them."""

from revsite.course.model import Problem
from revsite.render.prose import Filler
from revsite.solver.numbers import formatting
from revsite.solver.statement import SolveError
from revsite.solver.variants import generate
from revsite.solver.worksheet.model import Worksheet


def checked_variants(problem: Problem, sheet: Worksheet, filler: Filler) -> list[Worksheet]:
    others = _variants(problem, filler)
    if problem.prompt and others and sheet.drawing is None:
        _check_prompt(problem, [sheet, *others], filler)
    return others


def _variants(problem: Problem, filler: Filler) -> list[Worksheet]:
    try:
        return generate.variants(problem.statement, filler.conventions)
    except SolveError as error:
        filler.fault(problem.line_of(error.path), error.message, error.fix)
        return []


def _check_prompt(problem: Problem, sheets: list[Worksheet], filler: Filler) -> None:
    """A prompt with a number typed into it would ask one question and mark another."""
    answers: dict[str, list[str]] = {}
    for sheet in sheets:
        prompt = filler.with_variant(problem.statement.id, sheet).html(problem.prompt)
        final = (ask for step in sheet.steps for ask in step.asks if ask.final)
        cells = (sheet.cells[name] for ask in final for row in ask.rows for name in row)
        answer = [formatting.show(cell.value, "3s").text for cell in cells]
        if answers.setdefault(prompt, answer) != answer:
            filler.fault(
                problem.line_of(("vary",)),
                "`vary` changes the answer without changing the prompt",
                r"In the prompt, write each input that varies as \val{NAME}.",
            )
            return
