"""A course as a QTI 1.2 archive, in the dialect that Canvas writes and reads.

A page is a quiz, and a problem is a group from which one variant is drawn. Canvas has no question
with several numeric boxes, so such a variant has blanks that list what may be typed: for 0.3932 to
2 places, "0.39", ".39", "0.393" and so on.
"""

import zipfile
from collections.abc import Callable, Iterator
from decimal import ROUND_CEILING, ROUND_HALF_UP, Decimal, localcontext
from pathlib import Path

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from revsite import decimal_marks, i18n, limits
from revsite.builder.atomic_write import replacing
from revsite.digests import digest
from revsite.exporters.portable.content import TEMPLATE, filled
from revsite.exporters.quiz.bank import report
from revsite.exporters.quiz.items import Note, precision
from revsite.exporters.quiz.model import Bank, Loss, Question, Report
from revsite.exporters.quiz.xml_values import encoded, number, with_extensions
from revsite.i18n import _
from revsite.marking.exported import EXACTLY, Blank, Choice, Numbers, Options, Words, covers
from revsite.render import placeholders
from revsite.render.templates import macro

_TEMPLATE = "exports/canvas.xml"
_MEDIA = "images/"
# A numeric box rounds what is typed into it to this many places.
_BOX_PLACES = 4
# A blank also takes the exact answer with up to this many more places than were asked for.
_EXTRA_PLACES = 4
_MOST_VALUES = 200


class Item(Struct, frozen=True):
    """`ranges` are right in a numeric box, and the first is centred on `exact`.

    `responses` has the choices of each blank by its name, or those of an MCQ under "".
    """

    type: str
    text: str
    solution: str
    if_wrong: str = ""
    responses: dict[str, list[Choice]] = {}
    exact: str = ""
    ranges: list[tuple[str, str]] = []


def write_canvas(bank: Bank, out: Path) -> Report:
    losses: list[Loss] = []
    files: dict[str, bytes] = {}
    quizzes: list[str] = []
    images: dict[str, bytes] = {}
    for topic in bank.topics:
        groups = []
        for pool in topic.pools:
            reasons: list[str] = []
            with localcontext(EXACTLY):
                items = [_item(question, reasons.append) for question in pool.questions]
            losses += [Loss(reason, topic.file, pool.line) for reason in reasons]
            if any(len(item.text) > limits.CANVAS_QUESTION_CHARACTERS for item in items):
                reason = f"Longer than the {limits.CANVAS_QUESTION_CHARACTERS:,} characters that"
                losses.append(Loss(f"{reason} Canvas imports", topic.file, pool.line, True))
            groups.append((_ident(bank.id, pool.id, bank.seed), pool, items))
        gone = {loss.line for loss in losses if loss.left_out and loss.file == topic.file}
        if groups := [group for group in groups if group[1].line not in gone]:
            ident = _ident(bank.id, topic.file, bank.seed)
            title = ": ".join(topic.path) or bank.title
            marks = sum(pool.marks for _ident, pool, _items in groups)
            quizzes.append(ident)
            files[f"{ident}/{ident}.xml"] = encoded(macro(_TEMPLATE, "quiz")(ident, title, groups))
            settings = macro(_TEMPLATE, "settings")(ident, title, marks)
            files[f"{ident}/assessment_meta.xml"] = encoded(settings)
            images |= {_MEDIA + name: data for name, data in topic.media.items()}
    manifest = macro(_TEMPLATE, "manifest")(_ident(bank.id, bank.seed), quizzes, images)
    with replacing(out) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in {"imsmanifest.xml": encoded(manifest), **files, **images}.items():
            # With no time on its entries, the same seed gives the same archive.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return report(bank.topics, losses)


def _ident(*parts: str) -> str:
    """Importing the same ident again replaces the quiz, so another seed has other idents."""
    return f"g{digest(*parts)}"


def _html(markup: str, answer_box: Callable[[int], str] = lambda _index: "") -> str:
    return filled(
        markup,
        f"%24IMS-CC-FILEBASE%24/{_MEDIA}",
        tex=with_extensions,
        answer_box=answer_box,
    )


def _remark(text: str) -> str:
    return str(macro(TEMPLATE, "remark")(text))


def _item(question: Question, note: Note) -> Item:
    text, solution = question.text, _html(question.solution)
    blanks = [box.blank for box in question.boxes]
    if question.choices:
        right = sum(choice.correct for choice in question.choices)
        if right > 1 and 2 * right != len(question.choices):
            note("A wrong tick costs as much as a right one earns, which is Canvas's own rule")
        if question.shuffle:
            note("One order of options for every student, unless you shuffle the whole quiz's")
        choices = [Choice(_html(x.label), x.correct, _html(x.feedback)) for x in question.choices]
        kind = "multiple_answers_question" if right > 1 else "multiple_choice_question"
        return Item(kind, _html(text), solution, responses={"": choices})
    if not blanks:
        return Item("essay_question", _html(text), solution)
    if_wrong = _html(macro(TEMPLATE, "wrong_numbers")(list(_slips(question, note))))
    if len(blanks) == 1 and isinstance(blank := blanks[0], Numbers):
        if power := _power_needed(blank):
            note("Asked times a power of 10, since Canvas rounds an entry to 4 decimal places")
            wanted = _("This box keeps only 4 decimal places. Multiply your answer by {factor}.")
            text += _remark(Markup(wanted).format(factor=placeholders.maths(f"10^{{{power}}}")))
        ranges = [(number(x.low.scaleb(power)), number(x.high.scaleb(power))) for x in blank.spans]
        exact = number(blank.key.scaleb(power))
        return Item("numerical_question", _html(text), solution, if_wrong, {}, exact, ranges)
    if len({box.marks for box in question.boxes}) > 1:
        note("Its boxes share its marks equally, since Canvas cannot weight them")
    # No text of the author's can be taken for one of these.
    names = [f"a{at + 1}x{digest(text)[:6]}" for at in range(len(blanks))]
    menus = [x.choices for x in blanks if isinstance(x, Options) and not x.several]
    if len(menus) == len(blanks):
        written = _html(text, lambda at: f"[{names[at]}]")
        choices_by_name = dict(zip(names, menus, strict=True))
        return Item("multiple_dropdowns_question", written, solution, if_wrong, choices_by_name)
    if numbers := [each for each in blanks if isinstance(each, Numbers)]:
        note("Its numbers are compared as text, so each must be typed as it is asked for")
        text += _remark(_("Type each number in digits, rounded as asked."))
        if any(each.key and not -7 < each.key.adjusted() < 16 for each in numbers):
            text += _remark(_("Type a power of 10 as in 4e-7."))
    if any(isinstance(each, Options) and each.several for each in blanks):
        note("A part with several right options earns all its marks or none")
    responses = {
        name: [Choice(typed, True) for typed in dict.fromkeys(_spellings(each, note))]
        for name, each in zip(names, blanks, strict=True)
    }
    written = _html(text, lambda at: f"[{names[at]}]{_how_to_type(blanks[at])}")
    return Item("fill_in_multiple_blanks_question", written, solution, if_wrong, responses)


def _slips(question: Question, note: Note) -> Iterator[tuple[Markup, str, Markup]]:
    """The first answer that each known mistake changes: its label, its value and the advice."""
    seen: set[str] = set()
    for box in question.boxes:
        found = []
        if isinstance(blank := box.blank, Numbers):
            for slip in blank.slips:
                rounded = _rounded(slip.value, max(3 - slip.value.adjusted(), 0))
                found.append((decimal_marks.in_text(number(rounded)), slip.advice))
        elif isinstance(blank, Options):
            found = [(x.label, x.feedback) for x in blank.choices if x.feedback and not x.correct]
        for value, advice in found:
            if advice not in seen:
                seen.add(advice)
                note("Known mistakes are listed after any wrong answer, not matched to it")
                yield Markup(box.label), value, Markup(advice)


def _power_needed(blank: Numbers) -> int:
    """The power of 10 at which the box's rounding does no harm."""
    finest = (2 * blank.tolerance).adjusted() if blank.tolerance else _last_place(blank.key)
    is_tiny = blank.key and blank.key.adjusted() < -_BOX_PLACES
    if finest >= -_BOX_PLACES and not is_tiny:
        return 0
    return max(-blank.key.adjusted() if blank.key else 0, -finest - _BOX_PLACES)


def _last_place(value: Decimal) -> int:
    return int(value.normalize().as_tuple().exponent)


def _rounded(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def _how_to_type(blank: Blank) -> str:
    hint = ""
    if isinstance(blank, Options):
        labels = " / ".join(choice.label for choice in blank.choices)
        one = _("Type one of: {options}").format(options=labels)
        hint = _("Type every right letter, in order.") if blank.several else one
    elif isinstance(blank, Numbers) and blank.tolerance and blank.places is None:
        hint = precision(replace(blank, places=_places(blank)))
    return _html(macro(TEMPLATE, "gap")("", hint))


def _spellings(blank: Blank, note: Note) -> Iterator[str]:
    match blank:
        case Words(spellings):
            yield from spellings
        case Options(choices):
            right = [choice.label for choice in choices if choice.correct]
            yield from (between.join(right) for between in ("", ", ", ",", " "))
        case Numbers():
            for value, places in _values(blank, note):
                for typed in _numerals(value, places):
                    yield typed
                    yield typed.replace(".", i18n.current().decimal_mark)


def _places(blank: Numbers) -> int:
    """Within an author's own tolerance there are from 20 to 200 numbers with these places."""
    if blank.places is not None:
        return blank.places
    return 1 - blank.tolerance.adjusted() if blank.tolerance else -_last_place(blank.key)


def _values(blank: Numbers, note: Note) -> Iterator[tuple[Decimal, int]]:
    """The right numbers that have the places asked for, and the key with more."""
    places = _places(blank)
    unit = Decimal(1).scaleb(-places)
    for extra in range(_EXTRA_PLACES + 1 if blank.tolerance else 1):
        if covers(blank.spans, value := _rounded(blank.key, places + extra)):
            yield value, places + extra
    yield blank.key, places
    for low, high in blank.spans:
        first = low.quantize(unit, ROUND_CEILING)
        count = int((high - first) // unit) + 1 if first <= high else 0
        if count > _MOST_VALUES:
            note(f"Only {_MOST_VALUES} of a box's right numbers are listed")
        yield from ((first + at * unit, places) for at in range(min(count, _MOST_VALUES)))


def _numerals(value: Decimal, places: int) -> Iterator[str]:
    """With and without the zeros that change nothing."""
    value = value or Decimal(0)
    needed = max(-_last_place(value), 0)
    if -20 < value.adjusted() < 30:
        for shown in range(needed, max(needed, places) + 1):
            yield (typed := f"{value:.{shown}f}")
            if shown and abs(value) < 1:
                yield typed.replace("0.", ".", 1)
    if value and not -4 < value.adjusted() < 6:
        digits = len(value.normalize().as_tuple().digits)
        for shown in range(digits - 1, max(digits - 1, places + value.adjusted()) + 1):
            yield f"{value:.{shown}e}".replace("e+", "e")
