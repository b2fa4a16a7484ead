"""A problem as quiz questions: one for each variant, with a box for each final answer.

A part that no quiz system can mark, such as a short answer, is a pool of essays of its own.
"""

from collections.abc import Iterator
from fractions import Fraction
from string import ascii_uppercase

from markupsafe import Markup

from revsite.course.model import Problem
from revsite.exporters.portable.content import TEMPLATE, Content, box, media_in, plain_text
from revsite.exporters.portable.problem_text import PartText, ProblemText
from revsite.exporters.quiz import items
from revsite.exporters.quiz.items import BY_HAND, Note
from revsite.exporters.quiz.marker import Marker
from revsite.exporters.quiz.model import Box, Pool, Question
from revsite.exporters.variants import draw
from revsite.i18n import _, ngettext
from revsite.marking import exported
from revsite.marking.answer_types import ChoiceAnswer, NumberAnswer, ShapeAnswer
from revsite.marking.exported import Choice, Numbers, Options
from revsite.render.problems.problem_parts import part_marks, problem_marks
from revsite.render.prose import Filler
from revsite.render.templates import macro, words
from revsite.solver.expressions.evaluation import names_in
from revsite.solver.worksheet import reworked_answers
from revsite.solver.worksheet.model import Ask, Step, Worksheet


def pools(
    problem: Problem,
    filler: Filler,
    content: Content,
    seed: str,
    count: int,
    note: Note,
) -> Iterator[Pool]:
    id = problem.statement.id
    written = filler.sheets[id]
    worth = part_marks(problem, written, filler) or [problem_marks(problem, written, [])]
    variants = [
        _Variant(ProblemText(problem, sheet, filler, content, f"{seed} {at}"), worth, note)
        for at, sheet in enumerate(_sheets(problem, filler, seed, count, note))
    ]
    # Every variant of a pool has to be worth the same.
    by_hand = {at for variant in variants for at in variant.parts_marked_by_hand()}
    title = plain_text(variants[0].text.filler.html(problem.title) or words((written.title,)))
    if marks := sum(marks for at, marks in enumerate(worth) if at not in by_hand):
        questions = [variant.with_boxes(by_hand) for variant in variants]
        yield Pool(id, title, problem.line, marks, questions, problem.tags, True)
    for at in sorted(by_hand):
        letter = variants[0].text.parts[at].letter
        if len(worth) > 1:
            note("A part that is marked by hand is drawn apart, so its numbers may be other ones")
        name, essays = f"{title} ({letter})" if letter else title, [x.essay(at) for x in variants]
        yield Pool(f"{id}~{letter}", name, problem.line, worth[at], essays, problem.tags, True)


def _sheets(problem: Problem, filler: Filler, seed: str, count: int, note: Note) -> list[Worksheet]:
    unpublished, published = draw(problem, filler, seed, count)
    if not unpublished:
        note("The site shows the same numbers and their solution, since no others were found")
    elif len(unpublished) < count:
        note("Fewer variants than were asked for, since the site shows all others that were found")
    return unpublished or published[:count]


def _open_ended(sheet: Worksheet) -> set[str]:
    """The cells that have many right values: those with `accept`, and all that follow from them."""
    asks = [ask for step in sheet.steps for ask in step.asks if ask.accept]
    cells = {name for ask in asks for row in ask.rows for name in row}
    for name, cell in sheet.cells.items() if cells else ():
        if cell.expression and not cells.isdisjoint(names_in(cell.expression)):
            cells.add(name)
    return cells


class _Variant:
    def __init__(self, text: ProblemText, worth: list[int], note: Note) -> None:
        self.text, self._worth, self._note = text, worth, note
        self._marker = Marker(text.sheet)
        self._boxes: list[Box] = []

    def parts_marked_by_hand(self) -> Iterator[int]:
        for at, part in enumerate(self.text.parts):
            if self._worth[at] and (reason := self._why_by_hand(part)):
                self._note(f"{BY_HAND}: {reason}")
                yield at

    def _why_by_hand(self, part: PartText) -> str:
        if item := part.item:
            if item.options or items.typed_number(item, self.text.filler, 0, self._note):
                return ""
            return "a formula" if item.numeric else "a short answer"
        asks, open_ended = [ask for _step, ask in part.final], _open_ended(self.text.sheet)
        if any(name in open_ended for ask in asks for row in ask.rows for name in row):
            return "many answers are right (`accept`)"
        if not all(exported.can_be_marked(self._marker.answer(ask)) for ask in asks):
            return "a formula"
        return "" if asks else "a problem with no answer box"

    def essay(self, at: int) -> Question:
        """The earlier parts are shown too, since this one may refer to them."""
        part = self.text.parts[at]
        earlier = [self._part(each, 0) for each in self.text.parts[:at]]
        labels = Markup(", ").join(words(ask.label) for _step, ask in part.final)
        notes = [
            _("Answer only part ({letter}).").format(letter=part.letter) if at else "",
            Markup(_("Give these answers: {labels}")).format(labels=labels) if labels else "",
        ]
        asked = self._part(part, self._worth[at], Markup().join(map(_remark, notes)))
        text = Markup().join([self.text.stem(), *earlier, asked])
        return Question(text, self.text.solution([part]))

    def with_boxes(self, by_hand: set[int]) -> Question:
        sheet = self.text.sheet
        parts = {at: part for at, part in enumerate(self.text.parts) if at not in by_hand}
        asks = [ask for part in parts.values() for _step, ask in part.final]
        blanks = self._marker.blanks(asks) if asks else {}
        if len(blanks) > 1 or (blanks and reworked_answers.asked(sheet) != blanks.keys()):
            self._note("Only final answers are asked, with no marks for steps or follow-through")
        if any(ask.form == "yes_no" and ask is not asks[-1] for ask in asks):
            self._note("The boxes after a yes-or-no question may give its answer away")
        shown = []
        for at, part in enumerate(self.text.parts):
            marks = self._worth[at]
            if at in by_hand:
                shown.append(self._part(part, 0, _remark(_("Do not answer this part here."))))
            else:
                boxes = self._item(part, marks) if part.item else self._answers(part, marks, blanks)
                shown.append(self._part(part, marks, boxes))
        text = Markup().join([self.text.stem(), *shown, _remark(self._precision(asks, blanks))])
        return Question(text, self.text.solution(list(parts.values())), self._boxes)

    def _part(self, part: PartText, marks: int, boxes: str = "") -> Markup:
        options = [self.text.filler.html(option.html) for option in part.options]
        return macro(TEMPLATE, "part")(part.letter, marks, part.question, options, boxes)

    def _add(self, blank: exported.Blank, marks: Fraction, label: str) -> Markup:
        self._boxes.append(Box(blank, marks, label))
        return box(len(self._boxes) - 1)

    def _item(self, part: PartText, marks: int) -> str:
        label, filler = f"({part.letter})", self.text.filler
        if part.options:
            # An embedded answer has no files of its own. The solution shows all the feedback too.
            feedback = [self.text.content.portable(filler.html(x.feedback)) for x in part.options]
            choices = [
                Choice(letter, option.correct, "" if media_in(why) else why)
                for letter, option, why in zip(
                    ascii_uppercase, part.options, feedback, strict=False
                )
            ]
            added = self._add(Options(choices), Fraction(marks), label)
            return macro(TEMPLATE, "answer")("", [[added]], "", "")
        if part.item and (
            typed := items.typed_number(part.item, filler, len(self._boxes), self._note)
        ):
            self._add(typed[1], Fraction(marks), label)
            return typed[0]
        return _remark(_("This part is not marked."))

    def _answers(self, part: PartText, marks: int, blanks: dict[str, exported.Blank]) -> Markup:
        """The steps share the marks by their weights, and a step's answers and boxes equally."""

        def weight(step: Step) -> Fraction:
            share = Fraction(step.marks).limit_denominator(100) or Fraction(1, 100)
            return share / sum(other is step for other, _ask in part.final)

        total = sum(weight(step) for step, _ask in part.final)
        shown = []
        for step, ask in part.final:
            answer, label = self._marker.answer(ask), words(ask.label)
            each = marks * weight(step) / total / sum(map(len, ask.rows))
            rows = [[self._add(blanks[name], each, label) for name in row] for row in ask.rows]
            unit = answer.unit if isinstance(answer, NumberAnswer) else ""
            items.note_unit(unit, self._note)
            own = {
                items.precision(blank, as_figures=True)
                for row in ask.rows
                for name in row
                if isinstance(blank := blanks[name], Numbers)
                if blank.tolerance and blank.places != self.text.sheet.places
                if not self.text.sheet.figures
            }
            between = " × " if isinstance(answer, ShapeAnswer) else " "
            shown.append(macro(TEMPLATE, "answer")(label, rows, between, unit, sorted(own)))
        return Markup().join(shown)

    def _precision(self, asks: list[Ask], blanks: dict[str, exported.Blank]) -> str:
        measured = [
            blank
            for ask in asks
            if not isinstance(self._marker.answer(ask), ShapeAnswer | ChoiceAnswer)
            for row in ask.rows
            for name in row
            if isinstance(blank := blanks[name], Numbers)
        ]
        sheet = self.text.sheet
        if sheet.figures and measured:
            return items.in_figures(sheet.figures)
        usual = [blank for blank in measured if blank.places == sheet.places]
        if all(blank.key == blank.key.to_integral_value() for blank in usual):
            return ""
        if len(usual) == len(measured):
            return items.in_places(sheet.places)
        return ngettext(
            "Round the other answers to {count} decimal place.",
            "Round the other answers to {count} decimal places.",
            sheet.places,
        ).format(count=sheet.places)


def _remark(text: str) -> Markup:
    return macro(TEMPLATE, "remark")(text)
