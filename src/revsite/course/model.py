"""What a page is once it has been read, whether it was Markdown or YAML.

`It is $x$.` becomes `Prose(("<p>It is ", Maths(("x",), display=False, line=1), ".</p>"))`.
"""

import datetime
from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from revsite.course.diagnostics import Diagnostic
from revsite.solver.statement_and_errors import Statement


class Record(Struct, frozen=True, tag_field="record", array_like=True):
    """Tagged and compact, so that a page survives the cache as it is."""


class Val(Record, frozen=True):
    r"""`\val{expression:style}`; the style is "", places ("3") or significant figures ("3s")."""

    expression: str
    style: str
    line: int


class Gap(Record, frozen=True):
    """`{{c1::body::hint}}`. Inside maths, the strings of `body` are TeX and `hint` is plain."""

    number: int
    body: "Fragment"
    hint: "Fragment" = ()


class Maths(Record, frozen=True):
    parts: tuple[str | Val | Gap, ...]
    display: bool
    line: int


class Link(Record, frozen=True):
    """The value of an `href` or `src` that points into the course, or else words about its target.

    `path` is as written, percent-decoded, and empty for the page itself. Found `by` "name", it is
    a wiki link's; by "label", it names an equation or the like. `words` are two texts: one for a
    target that is found, such as "({number})" with the fields of `Label`, and one for any other.
    """

    path: str
    anchor: str
    line: int
    image: bool = False
    by: Literal["path", "name", "label"] = "path"
    words: tuple[str, str] | None = None

    @property
    def key(self) -> str:
        """Under this, the course's outline gives the address or the words."""
        if self.by == "path" and not (self.anchor or self.words):
            return self.path
        return "\0".join([self.path, self.anchor, self.by, *(self.words or ())])


class Label(Struct, frozen=True, array_like=True):
    """What a reference leads to, such as `Label("thm-a", "2", "Theorem 2", "Pythagoras")`."""

    anchor: str
    number: str = ""
    caption: str = ""
    title: str = ""


Fragment: TypeAlias = tuple[str | Maths | Val | Gap | Link, ...]
"""Safe HTML, with placeholders that are filled when the page is rendered. It has no NUL."""


class Prose(Record, frozen=True):
    html: Fragment


class Heading(Record, frozen=True):
    level: int
    anchor: str
    html: Fragment


class Option(Record, frozen=True):
    """A `pinned` option, such as "None of the above", keeps its place in a shuffle."""

    html: Fragment
    correct: bool
    feedback: Fragment
    line: int
    pinned: bool = False


class Numeric(Record, frozen=True):
    """`tolerance` is the number as typed, or ""; it is a percentage if `relative`.

    `vars` names the unknowns of a formula, as text or as YAML gave them. The solver reads it.
    """

    expression: str
    line: int
    tolerance: str = ""
    relative: bool = False
    unit: str = ""
    vars: Any = ""


class Item(Record, frozen=True):
    """A question other than a problem. A cloze's gaps are in `question`.

    `id` is the author's if `named`, and otherwise a hash of the question and options as written,
    with white space folded. `wording` is that text without its private comments.
    It ends with the sorted options, and `option_words` has the number of words in each.
    `answer_hash` tells twins apart. A short answer's mark
    `points` are the bold phrases of its answer.
    """

    id: str
    type: Literal["card", "cloze", "mcq", "numeric", "short"]
    line: int
    named: bool
    wording: str
    answer_hash: str
    question: Fragment
    answer: Fragment
    given: Fragment = ()
    tags: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    shuffle: bool = True
    numeric: Numeric | None = None
    marks: int | None = None
    points: tuple[Fragment, ...] = ()
    option_words: tuple[int, ...] = ()


class Part(Record, frozen=True):
    """One of a problem's parts. It asks for results, or else it is an `item` of its own."""

    question: Fragment
    marks: int | None
    ask: tuple[str, ...] = ()
    item: Item | None = None


class Problem(Record, frozen=True):
    """`like` is already applied. `lines` maps dotted paths, such as `inputs.y`, to lines."""

    statement: Statement
    line: int
    lines: dict[str, int]
    title: Fragment = ()
    source: str = ""
    prompt: Fragment = ()
    explain: Fragment = ()
    given: Fragment = ()
    marks: int | None = None
    tags: tuple[str, ...] = ()
    practice: bool = False
    parts: tuple[Part, ...] = ()

    def line_of(self, path: tuple[str | int, ...]) -> int:
        """The line of the value at `path`, or of the nearest one that holds it."""
        paths = (".".join(map(str, path[:end])) for end in range(len(path), 0, -1))
        return next((self.lines[each] for each in paths if each in self.lines), self.line)


class Container(Record, frozen=True):
    """A call-out or a fold. A `given` leaves none: its text is on each of its items."""

    kind: Literal["method", "trap", "note", "reveal"]
    title: Fragment
    body: "tuple[Block, ...]"


Block: TypeAlias = Prose | Heading | Item | Problem | Container


class Publication(Record, frozen=True):
    """`draft` is the field that marks a page as private, such as "hidden: true", or else empty."""

    draft: str = ""
    release: datetime.date | None = None
    release_line: int = 0


class Page(Record, frozen=True):
    """`title` is plain text. `anchors` has every id that a link may point to.

    `links` and `vals` list every such placeholder on the page, wherever it stands.
    """

    file: str
    title: str
    body: tuple[Block, ...]
    publication: Publication = Publication()
    description: str = ""
    tags: tuple[str, ...] = ()
    review: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    anchors: tuple[str, ...] = ()
    labels: dict[str, Label] = {}
    links: tuple[Link, ...] = ()
    vals: tuple[Val, ...] = ()
    # The other pages whose problems it is `like`, with a line for each.
    lenders: dict[str, int] = {}
    diagnostics: tuple[Diagnostic, ...] = ()
    # An index that revsite supplies has no file to edit.
    generated: bool = False


def walk(blocks: tuple[Block, ...]) -> Iterator[Prose | Heading | Item | Problem]:
    """Every block in reading order, those in containers included."""
    for block in blocks:
        if isinstance(block, Container):
            yield from walk(block.body)
        else:
            yield block


def with_parts(
    blocks: Iterable[Prose | Heading | Item | Problem],
) -> Iterator[Prose | Heading | Item | Problem]:
    """Each problem is followed by those of its parts that are items."""
    for block in blocks:
        yield block
        if isinstance(block, Problem):
            yield from (part.item for part in block.parts if part.item)
