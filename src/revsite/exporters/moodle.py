"""A course as Moodle XML.

A page is a category, and so is each problem. A variant with the answer 0.393 is an embedded-answers
(cloze) question with `{1:NUMERICAL:=0.393:0.005}` in its text.
"""

import base64
import html
import math
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from revsite.builder.atomic_write import replacing
from revsite.exporters.portable.content import TEMPLATE, box, directed, filled, media_in
from revsite.exporters.quiz.bank import report
from revsite.exporters.quiz.model import Bank, Box, Loss, Pool, Question, Report, Topic
from revsite.exporters.quiz.xml_values import encoded, number, with_extensions
from revsite.i18n import ngettext
from revsite.marking.exported import EXACTLY, Choice, Numbers, Options, Span, Words
from revsite.render.templates import macro

_TEMPLATE = "exports/moodle.xml"
# Moodle refuses an MCQ whose fractions are not on its list, which has one part in 1 to 10.
_MOST_SHARES = 10
# Its column for a question's marks ends at 99,999.
_MOST_WEIGHT = 10_000
# It stores a key with this many.
_FIGURES = 14
# In TeX: the start of an embedded answer, and a brace that may have no partner. Moodle's MathJax
# filter escapes every tag between two braces.
_BRACE_IN_TEX = re.compile(r"\{(?=[0-9]*:|#)|(?<=\\)\{")
_IN_FEEDBACK = re.compile(r"[{}~]|(?<=\\)#")
_IN_ANSWER = re.compile(r"[&<>{}~#%=\\\"]")


class Text(NamedTuple):
    """HTML, with each file that it shows in base 64."""

    html: str
    files: dict[str, str]


class Answer(NamedTuple):
    percent: str
    text: Text
    feedback: Text
    tolerance: str = ""


def write_moodle(bank: Bank, out: Path) -> Report:
    losses: list[Loss] = []
    entries: list[str] = []
    for topic in bank.topics:
        path = [bank.title, *topic.path]
        # A category lasts until the next, so the page's own questions come first.
        pools = sorted(topic.pools, key=lambda pool: pool.is_drawn)
        for at, pool in enumerate(pools):
            if pool.is_drawn:
                marks = ngettext("{count} mark", "{count} marks", pool.marks)
                name = f"{pool.title} [{pool.id}, {marks.format(count=pool.marks)}]"
                entries.append(_category([*path, name]))
            elif not at:
                entries.append(_category(path))
            entries += _questions(pool, topic, losses)
    with replacing(out) as file:
        file.write(encoded(macro(_TEMPLATE, "quiz")(entries)))
    return report(bank.topics, losses)


def _category(titles: list[str]) -> str:
    # A slash is doubled. The spaces part one at a title's end from the one after it.
    names = [f" {_name(title).replace('/', '//')} " for title in titles]
    return macro(_TEMPLATE, "category")("/".join(["$course$", "top", *names]))


def _name(title: str) -> str:
    """Moodle takes out of a name all that looks like a tag."""
    return re.sub(r"<(?!\s)", "< ", title)


def _questions(pool: Pool, topic: Topic, losses: list[Loss]) -> Iterator[str]:
    def text(markup: str, embedded: list[str] | None = None) -> Text:
        files = {name: base64.b64encode(topic.media[name]).decode() for name in media_in(markup)}
        return Text(directed(_html(markup, embedded)), files)

    for count, question in enumerate(pool.questions, 1):
        question = _embedded_if_needed(question, pool.marks)
        numbers = [each.blank for each in question.boxes if isinstance(each.blank, Numbers)]
        if any(_tolerance(each) != each.tolerance for each in numbers):
            reason = f"Marked to {_FIGURES} significant figures, which is all that Moodle keeps"
            losses.append(Loss(reason, topic.file, pool.line))
        kind, answers, embedded = "essay", [], None
        if question.choices:
            kind = "multichoice"
            answers = [
                Answer(percent, text(choice.label), text(choice.feedback))
                for choice, percent in _percents(Options(question.choices))
            ]
        elif len(question.boxes) == 1 and isinstance(blank := question.boxes[0].blank, Numbers):
            kind = "numerical"
            answers = [
                Answer(percent, Text(value, {}), text(advice), tolerance)
                for percent, value, tolerance, advice in _numbers(blank)
            ]
        elif question.boxes:
            kind, weights = "cloze", _weights(question.boxes)
            embedded = list(map(_embedded, question.boxes, weights))
            if sum(weights) != pool.marks:
                reason = (
                    "Set its marks when you add it to a quiz. Moodle adds up whole-number weights "
                    "for its boxes, which are in the right proportion but come to more"
                )
                losses.append(Loss(reason, topic.file, pool.line))
        yield macro(_TEMPLATE, "question")(
            kind,
            _name(f"{pool.title} [{pool.id}] {count}" if pool.is_drawn else pool.title),
            pool,
            text(question.text, embedded),
            text(question.solution),
            answers,
            not Options(question.choices).several,
            question.shuffle,
        )


def _embedded_if_needed(question: Question, marks: int) -> Question:
    """An embedded answer's options may have any fractions."""
    right = sum(choice.correct for choice in question.choices)
    if right < 2 or max(right, len(question.choices) - right) <= _MOST_SHARES:
        return question
    options = [(Markup(x.label), x.correct, Markup(x.feedback)) for x in question.choices]
    letters = [Choice(chr(ord("A") + at), x.correct) for at, x in enumerate(question.choices)]
    listed = macro(TEMPLATE, "part")("", 0, "", [label for label, *_rest in options], box(0))
    return replace(
        question,
        text=question.text + str(listed),
        solution=str(macro(TEMPLATE, "item_answer")(options, None, None, "")) + question.solution,
        boxes=[Box(Options(letters), Fraction(marks))],
        choices=[],
    )


def _html(markup: str, embedded: list[str] | None = None) -> str:
    return filled(
        markup,
        "@@PLUGINFILE@@/",
        lambda prose: prose.replace("{", "&#123;").replace("@@", "@&#64;"),
        lambda tex: _BRACE_IN_TEX.sub("&#123;", with_extensions(tex)),
        lambda index: embedded[index] if embedded else "",
    )


def _weights(boxes: list[Box]) -> list[int]:
    scale = math.lcm(*(each.marks.denominator for each in boxes))
    most = _MOST_WEIGHT / sum(each.marks for each in boxes)
    return [max(1, round(each.marks * min(scale, most))) for each in boxes]


def _percents(options: Options) -> Iterator[tuple[Choice, str]]:
    """As on the site, wrong ticks count against right ones, so ticking everything earns nothing."""
    for choice in options.choices:
        alike = sum(other.correct == choice.correct for other in options.choices)
        share = (100 if choice.correct else -100 * options.several) / alike
        yield choice, number(round(Decimal(share), 5))


def _tolerance(blank: Numbers) -> Decimal:
    """Wide enough for the right answer to stay right when Moodle rounds the key."""
    is_rounded = len(blank.key.normalize().as_tuple().digits) > _FIGURES
    return max(blank.tolerance, Decimal(is_rounded).scaleb(blank.key.adjusted() + 1 - _FIGURES))


def _numbers(blank: Numbers) -> Iterator[tuple[str, str, str, str]]:
    """Each answer's percentage, value, tolerance and feedback. The first that fits counts."""

    def centred(span: Span) -> tuple[str, str]:
        middle = EXACTLY.divide(EXACTLY.add(*span), 2)
        return number(middle), number(EXACTLY.subtract(span.high, middle))

    yield "100", number(blank.key), number(_tolerance(blank)), ""
    yield from (("100", *centred(span), "") for span in blank.others)
    yield from (("0", *centred(span), slip.advice) for slip in blank.slips for span in slip.spans)


def _embedded(each: Box, weight: int) -> str:
    match each.blank:
        case Numbers():
            kind = "NUMERICAL"
            answers = [
                (p, f"{value}:{margin}", why) for p, value, margin, why in _numbers(each.blank)
            ]
        case Options():
            kind = "MULTIRESPONSE_H" if each.blank.several else "MULTICHOICE"
            answers = [
                (percent, _answer(html.escape(choice.label)), choice.feedback)
                for choice, percent in _percents(each.blank)
            ]
        case Words(spellings):
            kind = "SHORTANSWER"
            # A star would stand for any text, and Moodle takes one backslash from `\}` and `\#`.
            answers = [
                ("100", _answer(re.sub(r"\*|\\(?=[}#])", r"\\\g<0>", x)), "") for x in spellings
            ]
    written = [
        f"{'=' if percent == '100' else f'%{percent}%'}{answer}{_feedback(why)}"
        for percent, answer, why in answers
    ]
    return f"{{{weight}:{kind}:{'~'.join(written)}}}"


def _reference(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def _answer(text: str) -> str:
    """Moodle decodes references after it has found where an embedded answer's pieces end."""
    return _IN_ANSWER.sub(_reference, text)


def _feedback(markup: str) -> str:
    """This is HTML, so its references have to outlast that decoding."""
    written = _IN_FEEDBACK.sub(_reference, _html(markup))
    return f"#{html.escape(written, quote=False)} " if markup else ""
