r"""What the rest of a course needs to know of a page, without its text.

A page with two cards and `\val{net.loss}` has `counts={"card": 2}` and mentions "net" and "loss".
"""

import re
from collections import Counter

from msgspec import Struct

from revsite.course.diagnostics import Diagnostic
from revsite.course.model import Item, Label, Link, Page, Problem, Publication, walk, with_parts
from revsite.solver.statement_and_errors import Statement

_NAME = re.compile(r"\w+")
_CITED = re.compile(r"(?<![\w.])([^\W\d]\w*+)\.")


class Question(Struct, frozen=True, array_like=True, gc=False):
    id: str
    type: str
    line: int
    named: bool
    answer_hash: str


class Summary(Struct, frozen=True):
    """`mentions` has every word of the page's expressions, so every problem that they cite.

    `cited` has a line for each word that comes before a dot, as a problem's id does.
    """

    file: str
    title: str
    description: str = ""
    publication: Publication = Publication()
    review: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    anchors: tuple[str, ...] = ()
    labels: dict[str, Label] = {}
    links: tuple[Link, ...] = ()
    mentions: tuple[str, ...] = ()
    cited: dict[str, int] = {}
    lenders: dict[str, int] = {}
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
    numbers = [
        block.numeric for block in with_parts(blocks) if isinstance(block, Item) and block.numeric
    ]
    expressions = {val.expression: val.line for val in page.vals}
    expressions |= {number.expression: number.line for number in numbers}
    return Summary(
        file=page.file,
        title=page.title,
        description=page.description,
        publication=page.publication,
        review=page.review,
        sources=page.sources,
        tags=tuple(sorted({*page.tags, *(tag for block in blocks for tag in block.tags)})),
        anchors=page.anchors,
        labels=page.labels,
        links=page.links,
        mentions=tuple(sorted(set(_NAME.findall(" ".join(expressions))))),
        cited={name: line for text, line in expressions.items() for name in _CITED.findall(text)},
        lenders=page.lenders,
        questions=questions,
        statements=tuple(block.statement for block in blocks if isinstance(block, Problem)),
        counts=dict(Counter(question.type for question in questions)),
        diagnostics=page.diagnostics,
    )
