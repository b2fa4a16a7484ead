"""What one page gives the study plan and the search."""

import html
import re
from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup
from msgspec import Struct

from revsite.course.model import Item, Page, Problem
from revsite.course.outline import names_page
from revsite.course.settings import Draw, Exam
from revsite.course.tex_as_text import readable
from revsite.phrases import squeezed
from revsite.render import placeholders
from revsite.render.navigation import Navigation
from revsite.render.study.catalog import Share, members
from revsite.render.study.data_scripts import data_file

_INLINE_TAG = re.compile(r"</?(?:strong|em|code|span|a|b|i|sub|sup|mark)\b[^<>]*>")
_TAGS = re.compile(r"<[^<>]*+>(?>(?:<[^<>]*+>)*)")


class Studied(Struct, frozen=True):
    """A question, and the markup of each of its faces by id."""

    block: Item | Problem
    marks: int
    faces: dict[str, Markup]


class Passage(Struct):
    """A place that a search can lead to, with the markup found there."""

    anchor: str
    heading: str
    parts: list[str]


@lru_cache(5_000)
def _readable(formula: str) -> str:
    return html.escape(readable(formula[1:]), quote=False)


def plain(markup: str) -> str:
    """The words of filled markup, with the names and numbers of its formulas."""
    text = placeholders.fill(markup, _readable, "")
    return squeezed(html.unescape(_TAGS.sub(" ", _INLINE_TAG.sub("", text))))


def _named_by(draw: Draw, file: str) -> bool:
    return any(names_page(name, file) for name in draw.pages)


def _rows(page: Page, exam: Exam, studied: Sequence[Studied]) -> list[object]:
    """A paper draws only MCQs and problems, but the plan puts all that is named first."""
    draws = {"mcq": exam.mcqs, "problem": exam.problems}
    whole_page = {kind: _named_by(draw, page.file) for kind, draw in draws.items()}
    named_page = any(whole_page.values())
    named_tags = {*exam.mcqs.tags, *exam.problems.tags}
    rows: list[object] = []
    for each in studied:
        kind = each.block.type if isinstance(each.block, Item) else "problem"
        tags = list(dict.fromkeys(page.tags + each.block.tags))
        if draw := draws.get(kind):
            anywhere = not (draw.pages or draw.tags)
            examined = anywhere or whole_page[kind] or not set(draw.tags).isdisjoint(tags)
        else:
            examined = named_page or not named_tags.isdisjoint(tags)
        solved_as = (each.block.statement.kind,) if isinstance(each.block, Problem) else ()
        rows += [(face, kind, each.marks, tags, int(examined), *solved_as) for face in each.faces]
    return rows


def study_data(
    page: Page,
    place: Navigation,
    exam: Exam,
    studied: Sequence[Studied],
    passages: Sequence[Passage],
) -> tuple[Share, dict[str, bytes]]:
    """The page's share of the catalog, and the file that holds its questions."""
    search = members(
        [
            (
                f"{place.url}#{each.anchor}".rstrip("#"),
                page.title,
                plain(each.heading) or page.title,
                plain(" ".join(each.parts)),
            )
            for each in passages
        ]
    )
    if not studied:
        return Share(search=search), {}
    faces = {
        face: placeholders.for_browser(text)
        for each in studied
        for face, text in each.faces.items()
    }
    shard, data = data_file("items", faces)
    topic = {
        "url": place.url,
        "title": page.title,
        "section": place.section,
        "review": page.review,
        "sources": page.sources,
        "shard": shard,
        "items": _rows(page, exam, studied),
    }
    prints = [
        (face, each.block.wording, each.block.answer_hash)
        for each in studied
        if isinstance(each.block, Item)
        for face in each.faces
    ]
    return Share(members([topic]), members(prints), search), {shard: data}
