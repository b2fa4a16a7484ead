"""The bundled course as the reader sees it, and the code on its cards."""

from functools import cache
from html.parser import HTMLParser
from pathlib import Path

import numpy as np

from revsite.course.model import Fragment, Item, Page, Problem, walk
from revsite.course.reader import read_page

CONTENT = Path(__file__).parents[2] / "content"


@cache
def pages() -> dict[str, Page]:
    files = (path for path in sorted(CONTENT.rglob("*")) if path.suffix in (".md", ".yaml"))
    names = (path.relative_to(CONTENT).as_posix() for path in files)
    return {
        name: read_page(name, (CONTENT / name).read_bytes())
        for name in names
        if name != "course.yaml"
    }


def blocks(under: str) -> list:
    """Everything on the pages whose path starts with `under`."""
    chosen = (page for name, page in pages().items() if name.startswith(under))
    return [block for page in chosen for block in walk(page.body)]


def items(kind: str, under: str = "") -> list[Item]:
    return [each for each in blocks(under) if isinstance(each, Item) and each.type == kind]


def problems(under: str = "") -> list[Problem]:
    return [each for each in blocks(under) if isinstance(each, Problem)]


class Markup(HTMLParser):
    """The text of some HTML, with its code blocks and inline code listed apart."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.text = ""
        self.listings: list[str] = []
        self.snippets: list[str] = []
        self._inside = ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        if tag in ("pre", "code") and not self._inside:
            self._inside, self._start = tag, len(self.text)

    def handle_endtag(self, tag):
        if tag == self._inside:
            (self.listings if tag == "pre" else self.snippets).append(self.text[self._start :])
            self._inside = ""

    def handle_data(self, data):
        self.text += data


def markup(fragment: Fragment) -> Markup:
    return Markup("".join(part for part in fragment if isinstance(part, str)))


class Card:
    """Runs a card's code exactly as the card prints it."""

    def __init__(self, item: Item) -> None:
        self.question, self.answer = markup(item.question), markup(item.answer)
        self.answer_was_run = False

    def run(self, **given) -> dict:
        """The variables after the answer's code block has run."""
        self.answer_was_run = True
        return self._execute(self.answer, given)

    def run_question(self, **given) -> dict:
        return self._execute(self.question, given)

    def evaluate(self, snippet: str, **given):
        """The value of a piece of inline code, which the card must contain."""
        assert snippet in self.question.snippets + self.answer.snippets
        return eval(snippet, {"np": np, **given})

    @staticmethod
    def _execute(side: Markup, given: dict) -> dict:
        (code,) = side.listings
        names = {"np": np, **given}
        exec(code, names)
        return names
