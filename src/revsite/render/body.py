"""A page's blocks as HTML, and what is met on the way: headings, questions and passages."""

from collections import Counter

from markupsafe import Markup
from msgspec import Struct

from revsite.course.model import Block, Container, Heading, Item, Problem, Prose
from revsite.render import placeholders
from revsite.render.items import render_item
from revsite.render.problems.solved_problems import Sheets
from revsite.render.prose import Filler
from revsite.render.study.page_data import Passage, Studied
from revsite.render.templates import macro, words

_BLOCKS = "partials/headings-and-callouts.html"


class Section(Struct, frozen=True):
    anchor: str
    title: Markup


class Body:
    def __init__(self, filler: Filler, sheets: Sheets) -> None:
        self.sections: list[Section] = []
        self.studied: list[Studied] = []
        self.passages = [Passage("", "", [], is_section=True)]
        self.files: dict[str, bytes] = {}
        self.counts: Counter[str] = Counter()
        self._numbered = 0
        self._filler = filler
        self._sheets = sheets
        self._prose = self.passages[0]

    def render(self, blocks: tuple[Block, ...]) -> Markup:
        return Markup("\n".join([self._block(block) for block in blocks]))

    def _block(self, block: Block) -> str:
        match block:
            case Item():
                return self._item(block)
            case Prose():
                html = self._filler.html(block.html)
                self._prose.parts.append(html)
                return html
            case Heading():
                return self._heading(block)
            case Container():
                title = self._filler.html(block.title)
                self._prose.parts.append(title)
                return macro(_BLOCKS, "container")(block.kind, title, self.render(block.body))
            case Problem():
                return self._problem(block) + macro(_BLOCKS, "pause")()

    def _heading(self, heading: Heading) -> str:
        title = self._filler.html(heading.html)
        if heading.level <= 2:
            self.sections.append(Section(heading.anchor, title))
        self._prose = Passage(heading.anchor, title, [], is_section=True)
        self.passages.append(self._prose)
        # The page's title is its only first-level heading.
        return macro(_BLOCKS, "heading")(max(heading.level, 2), heading.anchor, title)

    def _item(self, item: Item) -> str:
        self.counts[item.type] += 1
        self._numbered += 1
        rendered = render_item(item, self._filler, self._numbered)
        self.studied.append(Studied(item, item.marks or 1, rendered.faces, rendered.mistakes))
        passage = Passage(item.id, rendered.question, rendered.answer, rendered.wrong_options)
        self.passages.append(passage)
        return rendered.html

    def _problem(self, problem: Problem) -> str:
        from revsite.render.problems.article import render_problem

        statement = problem.statement
        sheet, faults = self._sheets.work(self._filler.file, problem)
        self._filler.faults += faults
        if sheet is None:
            return ""
        rendered = render_problem(problem, sheet, self._filler, self._sheets.with_variants)
        for formula in placeholders.formulas(rendered.html):
            self._filler.formula_lines.setdefault(formula, {problem.line})
        self.counts["problem"] += 1
        self.files |= rendered.files
        faces = {statement.id: rendered.html}
        self.studied.append(Studied(problem, rendered.marks, faces, rendered.mistakes))
        html = self._filler.with_variant(statement.id, sheet).html
        parts = [text for part in rendered.parts for text in (part.question, *part.answer)]
        texts = [html(problem.prompt), *map(words, sheet.question), *parts, html(problem.explain)]
        wrong = [option for part in rendered.parts for option in part.wrong_options]
        title = html(problem.title) or words((sheet.title,))
        self.passages.append(Passage(statement.id, title, list(texts), wrong))
        return rendered.html
