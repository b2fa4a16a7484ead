"""Cards, clozes, MCQs, numeric and short answers as HTML, with placeholders for maths."""

import zlib
from collections.abc import Collection

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from revsite.course.model import Gap, Item
from revsite.message_formatting import squeezed
from revsite.patterns import regex
from revsite.render import placeholders
from revsite.render.prose import Filler, hide, mark
from revsite.render.templates import macro

_TEMPLATE = "partials/item.html"
_NUMBER = regex(r"-?[\d.]+")


class RenderedItem(Struct, frozen=True):
    """`html` is for the page. `faces` are what is studied away from it: one for each gap number
    of a cloze, and otherwise the same HTML. A search looks in the rest, but shows none of the
    `wrong_options`, which would read as facts. `mistakes` has labels by their ids."""

    html: Markup
    faces: dict[str, Markup]
    question: Markup
    answer: list[str]
    wrong_options: list[str] = []
    mistakes: dict[str, str] = {}


class ShownOption(Struct, frozen=True):
    """`key` comes from the text, so a remembered choice survives a change of order."""

    key: str
    letter: str
    html: Markup
    feedback: Markup
    correct: bool
    pinned: bool


def render_item(item: Item, filler: Filler, number: int | None) -> RenderedItem:
    """A part of a problem has no `number`."""
    given = filler.html(item.given) if item.given else ""
    answer = filler.html(item.answer)
    if item.type == "cloze":
        return _cloze(item, filler, number, given, answer)
    question = filler.html(item.question)
    options = _options(item, filler) if item.type == "mcq" else []
    points = [filler.html(point) for point in item.points] if item.type == "short" else None
    form = None
    mistakes: dict[str, str] = {}
    if item.type == "numeric":
        from revsite.render.numeric import numeric_answer

        form, mistakes = numeric_answer(item, filler)
    article = macro(_TEMPLATE, "article")
    html = article(item, item.id, number, given, question, answer, options, points, form, None)
    right: list[str] = [each.html for each in options if each.correct]
    wrong: list[str] = [each.html for each in options if not each.correct]
    return RenderedItem(html, {item.id: html}, question, [*right, answer], wrong, mistakes)


def _cloze(
    item: Item, filler: Filler, number: int | None, given: str, answer: Markup
) -> RenderedItem:
    def face(name: str, gaps: Collection[int] | None) -> RenderedItem:
        question = filler.html(item.question, gap=hide(gaps))
        filled = filler.html(item.question, gap=mark(gaps))
        article = macro(_TEMPLATE, "article")
        html = article(item, name, number, given, question, answer, filled=filled)
        return RenderedItem(html, {name: html}, question, [filled, answer])

    found: set[int] = set()

    def note(gap: Gap, body: str, in_maths: bool) -> str:
        found.add(gap.number)
        return body

    filler.html(item.question, gap=note)
    whole = face(item.id, None)
    if len(found) < 2:
        return whole
    first, *later = sorted(found)
    names = {item.id: first} | {f"{item.id}~{gap}": gap for gap in later}
    return replace(whole, faces={name: face(name, {gap}).html for name, gap in names.items()})


def _options(item: Item, filler: Filler) -> list[ShownOption]:
    shown = []
    lines: dict[str, int] = {}
    for place, option in enumerate(item.options):
        html = filler.html(option.html)
        printed = _printed(html)
        if printed in lines:
            filler.fault(
                option.line,
                f"this option prints the same as the one on line {lines[printed]}",
                r"Change or remove one of them. If they use \val, more places may tell them apart.",
            )
        lines.setdefault(printed, option.line)
        key = f"{zlib.crc32(printed.encode()):x}"
        feedback = filler.html(option.feedback)
        pinned = option.pinned or not item.shuffle
        shown.append(
            ShownOption(key, chr(ord("A") + place), html, feedback, option.correct, pinned)
        )
    return shown


def _printed(html: str) -> str:
    """`html` without the differences that a reader cannot see."""
    text = placeholders.fill(html, _printed_formula, "").replace("−", "-")
    return text if "<pre" in text else squeezed(text)


def _printed_formula(formula: str) -> str:
    # TeX ignores spaces, except in text and after a backslash.
    tex = formula[1:]
    if "\\text" not in tex and "\\ " not in tex:
        tex = "".join(tex.split())
    return tex if _NUMBER.fullmatch(tex) else f"\0{tex}\0"
