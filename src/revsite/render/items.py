"""Cards, clozes, MCQs, numeric and short answers as HTML with holes."""

import re
import zlib
from collections.abc import Collection

from markupsafe import Markup
from msgspec import Struct

from revsite.course.model import Gap, Item
from revsite.render import holes
from revsite.render.prose import Filler, hide, mark
from revsite.render.templates import macro

_NUMBER = re.compile(r"-?[\d.]+")


class RenderedItem(Struct, frozen=True):
    """`html` is for the page. `faces` are what is studied away from it: one for each gap number
    of a cloze, and otherwise the same HTML."""

    html: Markup
    faces: dict[str, Markup]


class ShownOption(Struct, frozen=True):
    """`key` comes from the text, so a remembered choice survives a change of order."""

    key: str
    letter: str
    html: Markup
    feedback: Markup
    correct: bool
    pinned: bool


def render_item(item: Item, filler: Filler, number: int) -> RenderedItem:
    if item.type == "cloze":
        return _cloze(item, filler, number)
    html = _article(item, item.id, filler, number, filler.html(item.question), _body(item, filler))
    return RenderedItem(html, {item.id: html})


def _article(
    item: Item,
    face: str,
    filler: Filler,
    number: int,
    question: Markup,
    body: dict[str, object],
) -> Markup:
    given = filler.html(item.given) if item.given else ""
    answer = filler.html(item.answer)
    article = macro("partials/item.html", "article")
    html: Markup = article(item, face, number, item.marks or 1, given, question, answer, **body)
    return html


def _body(item: Item, filler: Filler) -> dict[str, object]:
    """What this type of item has besides a question and an answer."""
    if item.type == "mcq":
        return {"options": _options(item, filler)}
    if item.type == "short":
        return {"points": [filler.html(point) for point in item.points]}
    if item.type == "numeric":
        from revsite.render.numeric import numeric_answer

        return {"form": numeric_answer(item, filler)}
    return {}


def _cloze(item: Item, filler: Filler, number: int) -> RenderedItem:
    def face(name: str, gaps: Collection[int] | None) -> Markup:
        question = filler.html(item.question, gap=hide(gaps))
        filled = filler.html(item.question, gap=mark(gaps))
        return _article(item, name, filler, number, question, {"filled": filled})

    found: set[int] = set()

    def note(gap: Gap, body: str, in_maths: bool) -> str:
        found.add(gap.number)
        return body

    filler.html(item.question, gap=note)
    html = face(item.id, None)
    if len(found) < 2:
        return RenderedItem(html, {item.id: html})
    first, *later = sorted(found)
    names = {item.id: first} | {f"{item.id}~{gap}": gap for gap in later}
    return RenderedItem(html, {name: face(name, {gap}) for name, gap in names.items()})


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
    text = holes.fill(html, _printed_formula, "").replace("−", "-")
    return text if "<pre" in text else " ".join(text.split())


def _printed_formula(formula: str) -> str:
    # TeX ignores spaces, except in text and after a backslash.
    tex = formula[1:]
    if "\\text" not in tex and "\\ " not in tex:
        tex = "".join(tex.split())
    return tex if _NUMBER.fullmatch(tex) else f"\0{tex}\0"
