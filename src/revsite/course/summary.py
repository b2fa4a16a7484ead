"""What the rest of a course needs to know of a page, without its text."""

import re
from collections import Counter

from msgspec import Struct

from revsite.course.diagnostics import Diagnostic
from revsite.course.model import Item, Link, Page, Problem, walk
from revsite.solver.statement import Statement

_NAME = re.compile(r"\w+")


class Question(Struct, frozen=True, array_like=True, gc=False):
    id: str
    type: str
    line: int
    named: bool
    answer_hash: str


class Summary(Struct, frozen=True):
    """`mentions` has every word of the page's expressions, so every problem that they cite."""

    file: str
    title: str
    description: str = ""
    draft: bool = False
    review: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    anchors: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    mentions: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    statements: tuple[Statement, ...] = ()
    counts: dict[str, int] = {}
    diagnostics: tuple[Diagnostic, ...] = ()


def summarise(page: Page) -> Summary:
    blocks = [block for block in walk(page.body) if isinstance(block, Item | Problem)]
    questions = tuple(
        Question(block.id, block.type, block.line, block.named, block.answer_hash)
        if isinstance(block, Item)
        else Question(block.statement.id, "problem", block.line_of(("id",)), True, "")
        for block in blocks
    )
    expressions = [val.expression for val in page.vals] + [
        block.numeric.expression for block in blocks if isinstance(block, Item) and block.numeric
    ]
    return Summary(
        file=page.file,
        title=page.title,
        description=page.description,
        draft=page.draft,
        review=page.review,
        sources=page.sources,
        tags=tuple(sorted({*page.tags, *(tag for block in blocks for tag in block.tags)})),
        anchors=page.anchors,
        links=page.links,
        mentions=tuple(sorted(set(_NAME.findall(" ".join(expressions))))),
        questions=questions,
        statements=tuple(block.statement for block in blocks if isinstance(block, Problem)),
        counts=dict(Counter(question.type for question in questions)),
        diagnostics=page.diagnostics,
    )
