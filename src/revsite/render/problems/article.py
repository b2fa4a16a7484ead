"""A problem as HTML with placeholders, and its variants as a file that loads on demand."""

from collections.abc import Callable, Mapping
from itertools import count, groupby
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from revsite import decimal_marks, i18n
from revsite.course.model import Problem
from revsite.marking import browser_scheme, printed_tables
from revsite.render import figures, placeholders
from revsite.render.figures import author_figures as shown_figures
from revsite.render.problems.packed_variants import LABEL, pack
from revsite.render.problems.problem_parts import ShownPart, part_marks, problem_marks, shown_parts
from revsite.render.problems.shared_markup import Gaps, Layouts
from revsite.render.problems.variant_checks import checked_variants
from revsite.render.prose import Filler
from revsite.render.study.data_scripts import data_file, json_attribute
from revsite.render.templates import macro, words
from revsite.solver.expressions import tex
from revsite.solver.numbers import formatting
from revsite.solver.numbers.values import Scalar
from revsite.solver.worksheet import printing, reworked_answers
from revsite.solver.worksheet.model import Step, Worksheet

_TEMPLATE = "partials/problem.html"
_DRIFTS_SHOWN = 3
_NOTHING = Markup()
_PLACE, _IS_FOLDED = attrgetter("part", "section"), attrgetter("folded")
_MISTAKE_WORDS = attrgetter("id", "label", "advice")


class RenderedProblem(Struct, frozen=True):
    """`html` serves the page and the item's shard alike. `files` are by their path in the site.

    `mistakes` has the label of each known mistake, in any variant, by its id.
    """

    html: Markup
    marks: int
    files: dict[str, bytes]
    mistakes: dict[str, str]
    parts: list[ShownPart]


class ShownStep(NamedTuple):
    """`table` starts with its header. `drift` pairs a rounded route's answer with the exact one."""

    number: int
    title: Markup
    rule: Markup
    lines: list[Markup]
    table: list[list[Markup]]
    remark: Markup
    drift: list[tuple[str, str]]
    labels: list[Markup]
    marks: int


def render_problem(
    problem: Problem, sheet: Worksheet, filler: Filler, with_variants: bool = True
) -> RenderedProblem:
    name = problem.statement.id
    others = checked_variants(problem, sheet, filler) if with_variants else []
    worth = part_marks(problem, sheet, filler)
    layouts, fresh = Layouts(macro(_TEMPLATE, "sheet")), []
    labels: list[list[str]] = []
    schemes: dict[int, browser_scheme.Scheme] = {}
    has_own_text = any((problem.given, problem.prompt, problem.explain, problem.parts))
    for each in others:
        gaps = Gaps()
        variant = filler.with_variant(name, each) if has_own_text else filler
        drawn = figures.draw_apart(each)
        figure = Markup(LABEL.join(drawn.between))
        arguments = _sheet(problem, each, figure, worth, variant, schemes, gaps.marker)
        labels.append(drawn.labels)
        fresh.append(layouts.stretches(arguments, gaps))
    files = dict([data_file(f"variants-{name}", pack(fresh, labels))]) if fresh else {}
    distinct = {id(each.steps or each): each for each in (*others, sheet)}.values()
    asked = [step for step in sheet.steps if step.asks]
    final = any(ask.final for step in asked for ask in step.asks)
    tools = macro(_TEMPLATE, "tools")(bool(sheet.steps), bool(asked or worth), final, bool(fresh))
    marks = problem_marks(problem, sheet, worth)
    written = filler.with_variant(name, sheet)
    html = macro(_TEMPLATE, "article")(
        problem,
        written.html(problem.title) or sheet.title,
        marks,
        next(iter(files), ""),
        len(fresh),
        macro(_TEMPLATE, "sheet")(
            *_sheet(problem, sheet, figures.draw(sheet), worth, written, {}, tools=tools)
        ),
        any(map(printed_tables.uses_distributions, distinct)),
        any(map(reworked_answers.asks_formula, (sheet, *others))),
    )
    mistakes = {each.id: each.label for one in distinct for each in one.mistakes}
    return RenderedProblem(html, marks, files, mistakes, shown_parts(problem, worth, written))


def _in_place(html: Markup) -> Markup:
    return html


def _sheet(
    problem: Problem,
    sheet: Worksheet,
    figure: Markup,
    worth: list[int],
    filler: Filler,
    schemes: dict[int, browser_scheme.Scheme],
    gap: Callable[[Markup], Markup] = _in_place,
    tools: str = "",
) -> tuple[object, ...]:
    """The template's arguments. What differs between variants goes through `gap`.

    `schemes` has those of the variants so far, by the identity of their steps.
    """
    rounded = browser_scheme.rounded_route(sheet)
    lines = printing.lines(sheet)
    parts: list[ShownPart | None] = [
        ShownPart(part.letter, part.marks, gap(part.question), gap(part.item))
        for part in (shown_parts(problem, worth, filler) if problem.parts else ())
    ] or [None]
    sections: list[list[object]] = [[] for _part in parts]
    numbers = count(1)
    for (part, section), members in groupby(sheet.steps, _PLACE):
        runs = [
            (folded, [shown_step(sheet, next(numbers), step, lines, rounded, gap) for step in run])
            for folded, run in groupby(members, _IS_FOLDED)
        ]
        sections[part].append((words(tex.words(section)), runs))
    like = schemes.get(id(sheet.steps)) if sheet.steps else None
    scheme = like and browser_scheme.renumbered(like, sheet, rounded)
    schemes[id(sheet.steps)] = scheme = scheme or browser_scheme.scheme(
        sheet, rounded, filler.conventions
    )
    # What comes before its inputs seldom differs between variants.
    before, inputs, after = str.partition(json_attribute(scheme), '"inputs":{')
    return (
        Markup("".join([gap(Markup(before)), gap(Markup(inputs + after))])),
        gap(filler.html(problem.given)) if problem.given else "",
        gap(filler.html(problem.prompt)) if problem.prompt else "",
        [] if problem.prompt else [gap(words(paragraph)) for paragraph in sheet.question],
        gap(shown_figures.with_question(sheet)),
        tools,
        problem.practice,
        gap(figure),
        list(zip(parts, sections, strict=True)),
        gap(filler.html(problem.explain)) if problem.explain else "",
        list(map(_MISTAKE_WORDS, sheet.mistakes)),
    )


def shown_step(
    sheet: Worksheet,
    number: int,
    step: Step,
    lines: Mapping[str, tuple[str, ...]],
    rounded: Mapping[str, Scalar],
    gap: Callable[[Markup], Markup] = _in_place,
) -> ShownStep:
    drift = _drift(sheet, step, rounded) if rounded else []
    rows = (step.table.header, *step.table.rows) if step.table else ()
    return ShownStep(
        number,
        words(step.title),
        words(step.rule),
        [gap(_line(lines[name])) for name in step.cells],
        [[gap(words(entry)) for entry in row] for row in rows] if rows else [],
        gap(words(step.remark)) if step.remark else _NOTHING,
        [(gap(Markup(carried)), gap(Markup(exact))) for carried, exact in drift] if drift else [],
        [words(ask.label) for ask in step.asks],
        0 if step.marks % 1 or not step.asks else int(step.marks),
    )


@i18n.cached(1_000)
def _line(pieces: tuple[str, ...]) -> Markup:
    """A formula per piece, so that a narrow screen breaks the line before an equals sign."""
    return Markup("".join(map(_piece_of_line, pieces)))


@i18n.cached(1_000)
def _piece_of_line(tex: str) -> str:
    formula = placeholders.formula(rf"\displaystyle {decimal_marks.in_tex(tex)}", False)
    return placeholders.placeholder(formula)


def _drift(sheet: Worksheet, step: Step, rounded: Mapping[str, Scalar]) -> list[tuple[str, str]]:
    """The step's answers that print differently on the rounded route."""
    pairs = []
    for name in reworked_answers.asked_in(step):
        exact, carried = sheet.cells[name].value, rounded[name]
        if carried is not exact and browser_scheme.drifts(exact, carried, sheet):
            shown = [
                formatting.show(float(v), "", sheet.places, sheet.figures) for v in (carried, exact)
            ]
            pairs.append(
                (decimal_marks.in_text(shown[0].text), decimal_marks.in_text(shown[1].text))
            )
    return pairs and list(dict.fromkeys(pairs))[:_DRIFTS_SHOWN]
