"""Ids across a whole course. One that an author writes must be unique.

Twins are questions with the same wording but different answers. Each has its answer's hash added
to its id: `q1a2b` becomes `q1a2b-9f8e`.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from revsite.course.diagnostics import Diagnostic
from revsite.course.model import Block, Container, Item
from revsite.course.summary import Question, Summary


def duplicates(pages: Iterable[Summary]) -> Iterator[Diagnostic]:
    first: dict[str, tuple[str, int]] = {}
    for page in pages:
        for question in page.questions:
            if not question.named:
                continue
            if question.id in first:
                file, line = first[question.id]
                message = f'the id "{question.id}" is already used at {file}:{line}'
                yield Diagnostic(page.file, question.line, message, "Give one of them another id.")
            else:
                first[question.id] = (page.file, question.line)


def twins(pages: Sequence[Summary]) -> set[str]:
    """The ids that questions with the same wording and different answers would share."""
    answers: dict[str, str] = {}
    return {
        question.id
        for page in pages
        for question in page.questions
        if not question.named
        and answers.setdefault(question.id, question.answer_hash) != question.answer_hash
    }


def course_id(question: Question | Item, shared: set[str]) -> str:
    return f"{question.id}-{question.answer_hash}" if question.id in shared else question.id


def told_apart(blocks: tuple[Block, ...], shared: set[str]) -> tuple[Block, ...]:
    """`blocks` with each twin under its course-wide id."""
    return tuple(
        replace(block, body=told_apart(block.body, shared))
        if isinstance(block, Container)
        else replace(block, id=course_id(block, shared))
        if isinstance(block, Item) and block.id in shared
        else block
        for block in blocks
    )
