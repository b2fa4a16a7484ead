"""A problem on paper, with one variant's numbers: its boxes, its marked steps and its mistakes."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from string import ascii_lowercase

from markupsafe import Markup
from msgspec.structs import replace

from revsite.course.model import Item, Problem
from revsite.exporters.paper.items import item_mistakes, item_part, room_for
from revsite.exporters.paper.records import Answer, Box, KnownMistake, MarkedStep, Part, Question
from revsite.exporters.portable.figures import pruned
from revsite.exporters.problem_answers import final_asks, needs_figure, written
from revsite.i18n import _, ngettext
from revsite.marking import answer_types, browser_scheme
from revsite.render import figures
from revsite.render.figures.author_figures import with_question
from revsite.render.placeholders import maths
from revsite.render.problems.article import shown_step
from revsite.render.problems.problem_parts import part_marks, problem_marks
from revsite.render.prose import Filler
from revsite.render.templates import words
from revsite.solver.expressions import tex
from revsite.solver.numbers.values import Scalar
from revsite.solver.worksheet import printing, reworked_answers
from revsite.solver.worksheet.model import Ask, Step, Worksheet

_Labelled = list[tuple[Markup, Ask]]


def problem_question(
    problem: Problem, sheet: Worksheet, page: Filler, order: Callable[[Item], list[int]]
) -> Question:
    """`order` gives that of an MCQ's options."""
    name = problem.statement.id
    filler, original = page.with_variant(name, sheet), page.sheets[name]
    worth = part_marks(problem, original, filler)
    marks = problem_marks(problem, original, worth)
    rounded, lines = browser_scheme.rounded_route(sheet), printing.lines(sheet)

    def worked(index: int, marks: int) -> Part:
        numbered = [pair for pair in enumerate(sheet.steps, 1) if pair[1].part == index]
        steps = [step for _number, step in numbered]
        shares = shared_out(marks, [step.marks if step.asks else 0 for step in steps])
        finals = _labelled(final_asks(steps))
        return Part(
            marks=marks,
            precision=_precision(finals, sheet),
            # From the written problem, so that every version has the same.
            room=room_for(max(marks, sum(step.part == index for step in original.steps))),
            boxes=_boxes(finals, sheet),
            answers=tuple(_answer(label, ask, sheet, rounded) for label, ask in finals),
            steps=tuple(
                MarkedStep(_section(step), shown_step(sheet, number, step, lines, rounded), share)
                for (number, step), share in zip(numbered, shares, strict=True)
            ),
        )

    parts = [
        replace(item_part(part.item, own, order(part.item), filler), letter=letter)
        if part.item
        else replace(worked(index, own), letter=letter, text=filler.html(part.question))
        for index, (letter, part, own) in enumerate(
            zip(ascii_lowercase, problem.parts, worth, strict=False)
        )
    ]
    figure, items = figures.draw(sheet), [part.item for part in problem.parts if part.item]
    return Question(
        id=name,
        marks=marks,
        given=filler.html(problem.given),
        prompt=filler.html(problem.prompt),
        paragraphs=[] if problem.prompt else list(map(words, sheet.question)),
        data=with_question(sheet),
        parts=parts or [worked(0, marks)],
        figure=Markup(pruned(figure, hide_answers=False)),
        blank_figure=Markup(pruned(figure, True) if needs_figure(problem, sheet) else ""),
        explanation=filler.html(problem.explain),
        mistakes=_mistakes(sheet)
        + [each for item in items for each in item_mistakes(item, filler)],
    )


def shared_out(marks: int, weights: Sequence[float]) -> list[float]:
    """`marks` in proportion to `weights`, in half marks that add up: 2 over 3 is ½, ½ and 1."""
    exact = [Fraction(weight).limit_denominator() for weight in weights]
    if not any(exact):
        exact = [Fraction(1)] * len(exact)
    halves = [math.floor(2 * marks * sofar / sum(exact)) for sofar in accumulate(exact)]
    return [(after - before) / 2 for before, after in pairwise([0, *halves])]


def _section(step: Step) -> Markup:
    return words(tex.words(step.section))


def _labelled(asks: Sequence[tuple[Step, Ask]]) -> _Labelled:
    """A label that is used twice is told apart by its section."""
    uses = Counter(ask.label for _step, ask in asks)
    return [
        (
            Markup(_("{section}: {answer}")).format(section=_section(step), answer=words(ask.label))
            if uses[ask.label] > 1 and step.section
            else words(ask.label),
            ask,
        )
        for step, ask in asks
    ]


def _boxes(finals: _Labelled, sheet: Worksheet) -> tuple[Box, ...]:
    """An array or a shape has one box, since a box for each entry would tell its size."""
    boxes = []
    for label, ask in finals:
        answer, unit = answer_types.of(ask, sheet), _unit(ask, sheet)
        is_single = sum(map(len, ask.rows)) == 1
        options = [each.label for each in getattr(answer, "options", ())] if is_single else []
        box = Box(label, maths(unit) if unit else Markup(), tuple(options))
        if ask.form == "formula":
            box = replace(box, size="formula")
        elif not is_single and ask.form != "shape":
            box = replace(box, size="matrix" if ask.rows[1:] else "wide")
        boxes.append(box)
        # Which boxes follow these depends on their answer.
        if ask.form == "yes_no":
            return (*boxes, Box(words((_("Other answers, if any"),)), size="wide"))
        if ask.form == "shape" and sheet.kind in ("conv", "pool"):
            return (*boxes, Box(words((_("Output"),)), size="matrix"))
    return tuple(boxes)


def _precision(finals: _Labelled, sheet: Worksheet) -> str:
    forms = {ask.form for _label, ask in finals}
    values = [sheet.cells[name].value for _label, ask in finals for row in ask.rows for name in row]
    is_counting = "shape" in forms and not any(value % 1 for value in values)
    if is_counting or forms.isdisjoint({"number", "array"}):
        return ""
    to_figures = ngettext(
        "Where an answer is not exact, give {count} significant figure or more, or a fraction.",
        "Where an answer is not exact, give {count} significant figures or more, or a fraction.",
        sheet.figures,
    )
    to_places = ngettext(
        "Where an answer is not exact, give {count} decimal place or more, or a fraction.",
        "Where an answer is not exact, give {count} decimal places or more, or a fraction.",
        sheet.places,
    )
    return (to_figures if sheet.figures else to_places).format(count=sheet.figures or sheet.places)


def _unit(ask: Ask, sheet: Worksheet) -> str:
    return printing.unit_tex(sheet.cells[ask.rows[0][0]].unit)


def _answer(label: Markup, ask: Ask, sheet: Worksheet, rounded: Mapping[str, Scalar]) -> Answer:
    drifts = rounded and any(
        browser_scheme.drifts(sheet.cells[name].value, rounded[name], sheet)
        for row in ask.rows
        for name in row
        if ask.form != "formula"
    )
    right = written(ask, sheet)
    other = written(ask, sheet, rounded) if drifts else right
    return Answer(label, right, other if other != right else Markup(), bool(ask.accept))


def _mistakes(sheet: Worksheet) -> list[KnownMistake]:
    """With the final answers that each changes, or else with the first step that it does."""
    finals = _labelled(final_asks(sheet.steps))
    asked = _labelled([(step, ask) for step in sheet.steps for ask in step.asks])

    def changed(asks: _Labelled, values: Mapping[str, Scalar]) -> list[Answer]:
        return [
            Answer(label, value)
            for label, ask in asks
            if (value := written(ask, sheet, values)) and value != written(ask, sheet)
        ]

    found = []
    for mistake in sheet.mistakes:
        outcomes = []
        for cells in (mistake.cells, *mistake.alternatives):
            values = reworked_answers.mistaken(sheet, replace(mistake, cells=cells))
            outcome = changed(finals, values) or changed(asked, values)[:1]
            if outcome and outcome not in outcomes:
                outcomes.append(outcome)
        found.append(KnownMistake(mistake.label, words(mistake.advice), outcomes))
    return found
