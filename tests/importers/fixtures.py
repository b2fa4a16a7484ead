import html
import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner

from revsite.builder.build import check
from revsite.cli import main
from revsite.course.model import Gap, Item, Link, Maths, walk
from revsite.course.reader import read_page


def marked_up(fragment):
    """A fragment's HTML, with maths as ⟦TeX⟧ and gaps as ⟨number|body|hint⟩."""
    parts = []
    for part in fragment:
        if isinstance(part, Maths):
            parts.append(f"⟦{html.escape(''.join(map(tex_of, part.parts)).strip())}⟧")
        elif isinstance(part, Gap):
            hint = f"|{marked_up(part.hint)}" if part.hint else ""
            parts.append(f"⟨{part.number}|{marked_up(part.body)}{hint}⟩")
        else:
            parts.append(part.path if isinstance(part, Link) else part)
    return "".join(parts)


def tex_of(part):
    return f"⟨{part.number}|{''.join(map(tex_of, part.body))}⟩" if isinstance(part, Gap) else part


def shown(fragment):
    """What a reader sees, on one line."""
    spaced = re.sub(r"<(?:br|/?p|li|t[dh]|pre)\b[^>]*>", " ", marked_up(fragment))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())


@dataclass
class Imported:
    code: int
    output: str
    course: Path

    @property
    def pages(self):
        paths = sorted(self.course.rglob("*.md"))
        return [read_page(p.relative_to(self.course).as_posix(), p.read_bytes()) for p in paths]

    @property
    def items(self):
        return [each for page in self.pages for each in walk(page.body) if isinstance(each, Item)]

    @property
    def cards(self):
        return [(shown(item.question), shown(item.answer)) for item in self.items]

    def options(self, index):
        options = self.items[index].options
        return [(shown(each.html), each.correct, shown(each.feedback)) for each in options]

    def answer_html(self, index=0):
        return marked_up(self.items[index].answer).replace("\n", "")


@pytest.fixture(name="shown")
def shown_fixture():
    return shown


@pytest.fixture
def revsite():
    def run(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    return run


@pytest.fixture
def imported(tmp_path, revsite):
    """Imports a file, and holds whatever is written to building without a fault."""

    def run(name, content, *options, into="content"):
        path, course = tmp_path / name, tmp_path / into
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        result = revsite("import", path, "-o", course, *options)
        if result.exit_code == 0:
            assert list(check(course).diagnostics) == []
        return Imported(result.exit_code, result.output, course)

    return run


@pytest.fixture
def collection(tmp_path):
    """An empty collection of the real Anki."""
    from anki.collection import Collection

    (tmp_path / "anki").mkdir()
    opened = Collection(str(tmp_path / "anki" / "collection.anki2"))
    yield opened
    opened.close()
