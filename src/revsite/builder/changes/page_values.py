r"""The answers and cited numbers of one page.

A page with the problem `net` and the sentence "It is \val{net.loss}." has, under `net`, each of
that problem's results, and under its own file's name the citation `("net.loss", 0.25)`.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import astuple, replace

from revsite.course.model import Block, Container, Fragment, Item, Page, Problem, Record, Val, walk
from revsite.render import placeholders
from revsite.render.problems.solved_problems import Sheets
from revsite.render.prose import Filler, mark
from revsite.render.study.page_data import plain


class Values(Struct, frozen=True):
    """As JSON has them. `cited` is in reading order. None is for what cannot be worked out."""

    answers: dict[str, Any] = {}
    cited: list[tuple[str, Any]] = []


def page_values(page: Page, filler: Filler, sheets: Sheets) -> dict[str, Values]:
    """By each question's id, and by the page's file for the text between questions."""
    found, text = {}, []
    for block in walk(page.body):
        if isinstance(block, Item):
            found[block.id] = _item(block, filler)
        elif isinstance(block, Problem):
            found[block.statement.id] = _problem(block, filler, sheets)
        else:
            text.append(block)
    titles = [block.title for block in _containers(page.body)]
    return {page.file: Values(cited=_cited((*text, *titles), filler))} | found


def _containers(blocks: Iterable[Block]) -> Iterator[Container]:
    for block in blocks:
        if isinstance(block, Container):
            yield block
            yield from _containers(block.body)


def _problem(problem: Problem, filler: Filler, sheets: Sheets) -> Values:
    from revsite.solver.worksheet import cited_values

    sheet, faults = sheets.work(filler.file, problem)
    # An `expect` that no longer holds is the very thing that an author wants listed.
    if sheet is None:
        filler.faults += faults
        return Values()
    answers = dict(_results(cited_values.plain(sheet)))
    own = filler.with_variant(problem.statement.id, sheet)
    cited = _cited((problem.title, problem.given, problem.prompt, problem.explain), own)
    for place, part in enumerate(problem.parts):
        values = _item(part.item, own) if part.item else Values(cited=_cited(part.question, own))
        answers |= {f"({chr(ord('a') + place)}) {x}": value for x, value in values.answers.items()}
        cited += values.cited
    return Values(answers, [(name, value) for name, value in cited if name not in answers])


def _results(tree: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """By the names that cite them, such as `grad.x` and `newton[0].x`."""
    if isinstance(tree, dict):
        for key, branch in tree.items():
            yield from _results(branch, f"{name}.{key}" if name else key)
    elif isinstance(tree, list) and any(isinstance(branch, dict) for branch in tree):
        for index, branch in enumerate(tree):
            yield from _results(branch, f"{name}[{index}]")
    else:
        yield name, tree


def _item(item: Item, filler: Filler) -> Values:
    """A citation inside the answer is not listed a second time."""
    answers: dict[str, Any]
    if numeric := item.numeric:
        if numeric.vars:
            value = (formula := filler.formula(numeric)) and formula.value.text
        else:
            value = _value(numeric.expression, numeric.line, filler, numeric.unit)
        tolerance = numeric.tolerance + "%" * numeric.relative
        answers = {"answer": value, "unit": numeric.unit or None, "tolerance": tolerance or None}
    elif item.type == "mcq":
        right = sorted(_text(each.html, filler) for each in item.options if each.correct)
        answers = {"answer": right[0] if len(right) == 1 else right}
        options = (replace(each, html=()) if each.correct else each for each in item.options)
        item = replace(item, options=tuple(options))
    elif item.type == "cloze":
        answers, item = {"answer": _text(item.question, filler)}, replace(item, question=())
    else:
        answers, item = {"answer": _text(item.answer, filler)}, replace(item, answer=(), points=())
    return Values(answers, _cited(item, filler))


def _text(fragment: Fragment, filler: Filler) -> str:
    """Maths stays TeX, since an edit to it may be one that words would not show."""
    html = filler.html(fragment, gap=mark(()))
    return plain(placeholders.fill(html, lambda formula: Markup.escape(f"${formula[1:]}$"), ""))


def _value(expression: str, line: int, filler: Filler, unit: str = "") -> Any:
    from revsite.solver.worksheet.cited_values import as_json

    return as_json(filler.value(expression, line, unit))


def _vals(tree: Any) -> Iterator[Val]:
    if isinstance(tree, Val):
        yield tree
    elif isinstance(tree, Record | tuple):
        for branch in astuple(tree) if isinstance(tree, Record) else tree:
            yield from _vals(branch)


def _cited(tree: Any, filler: Filler) -> list[tuple[str, Any]]:
    return [(val.expression, _value(val.expression, val.line, filler)) for val in _vals(tree)]
