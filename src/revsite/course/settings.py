"""What `course.yaml` says.

    exam: {minutes: 1h30, problems: 2..3}

is read as `Exam(minutes=90, problems=Draw(count=2, up_to=3))`.
"""

import datetime
import re
from typing import Annotated, Any, Literal

from msgspec import field

from revsite import limits
from revsite.course.repository import Repository, parse_repository
from revsite.course.yaml.dates import Date
from revsite.course.yaml.field_types import Labels, Tags, Words
from revsite.fields import (
    About,
    Custom,
    FieldError,
    Fields,
    FieldType,
    JsonSchema,
    Path,
    Shorthand,
    Source,
    Text,
    Whole,
    wrong_value,
)
from revsite.message_formatting import quoted, squeezed
from revsite.solver.statement_and_errors import Conventions

_RANGE = r"([0-9]{1,9}) ?(?:\.\.|-|–|to) ?([0-9]{1,9})"
_DURATION = r"(?i)(?:([0-9]{1,2}) ?h(?:ours?|rs?)? ?)?(?:([0-9]{1,4}) ?(?:m|mins?|minutes?)?)?"
_PAPER_NAME = r"\w[\w-]{0,59}"
_LANGUAGE = r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8})*"


class _OrText(Whole):
    """A whole number that has other spellings too."""

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"anyOf": [super().schema(definitions), {"type": "string"}]}


class _Minutes(_OrText):
    def parse(self, data: Any, path: Path) -> int | None:
        if found := re.fullmatch(_DURATION, str(data).strip()):
            return 60 * int(found[1] or 0) + int(found[2] or 0)
        return super().parse(data, path)


class _Paths(Labels):
    def read(self, data: Any, path: Path, source: Source) -> tuple[str, ...]:
        return tuple(each.replace("\\", "/") for each in super().read(data, path, source))


class _Title(Words):
    def read(self, data: Any, path: Path, source: Source) -> str:
        return squeezed(super().read(data, path, source))


class _Macros(FieldType):
    def read(self, data: Any, path: Path, source: Source) -> dict[str, str]:
        from revsite.course.yaml.macros import macros

        return macros(data, path, source)

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        by_name = {"type": "object", "additionalProperties": Text().schema(definitions)}
        return {"anyOf": [by_name, {"type": ["string", "array"]}]}


def _language(data: Any, path: Path, source: Source) -> str:
    code = Text().read(data, path, source).replace("_", "-")
    if not re.fullmatch(_LANGUAGE, code):
        fix = "Write its code, such as en, de or pt-BR."
        raise FieldError(f"{quoted(code)} is not a language code", fix, path)
    return code


def _repository(data: Any, path: Path, source: Source) -> Repository:
    address = Text().read(data, path, source)
    if len(address) > limits.REPOSITORY_CHARACTERS:
        message = f"this address has over {limits.REPOSITORY_CHARACTERS} characters"
    elif found := parse_repository(address):
        return found
    else:
        message = "this is not the address of a repository on GitHub or GitLab"
    fix = (
        "Open the course's folder there and copy its address, such as "
        "https://github.com/OWNER/NAME/tree/main/content."
    )
    raise FieldError(message, fix, path)


class Draw(Shorthand, frozen=True):
    """How many questions a paper has, and where they come from: anywhere, if nothing is named.

    `pages` are source files or folders, as paths from the course folder. With `up_to`, papers
    have from `count` to that many.
    """

    count: Annotated[
        int, _OrText(0, limits.EXAM_QUESTIONS), About("A number, or a range such as 2..3.")
    ] = 0
    up_to: Annotated[int | None, Whole(0, limits.EXAM_QUESTIONS)] = None
    pages: Annotated[tuple[str, ...], _Paths(commas=True), About("Files or folders.")] = ()
    tags: Tags = ()

    @classmethod
    def expand(cls, data: dict[str, Any], path: Path) -> dict[str, Any]:
        found = re.fullmatch(_RANGE, str(data.get("count")).strip())
        return {**data, "count": found[1], "up_to": found[2]} if found else data

    def check(self, path: Path) -> None:
        if self.up_to is not None and self.up_to < self.count:
            raise wrong_value(f"{self.count}..{self.up_to}", "the smaller number first", path)


class Exam(Fields, frozen=True):
    date: Annotated[datetime.date | None, Date(), About("2027-03-25 or 25 March 2027.")] = None
    minutes: Annotated[int, _Minutes(1, 1440), About("Such as 90 or 1h30.")] = 60
    mcqs: Draw = Draw(10)
    problems: Draw = Draw(2)


class Paper(Exam, frozen=True):
    """A paper to print. It has the `questions` that it lists, or else draws them as `exam` does."""

    title: Annotated[str, _Title(), About("Its name, if left out.")] = ""
    instructions: Annotated[str, _Title(), About("Plain text, such as: No calculators.")] = ""
    questions: Annotated[tuple[str, ...], About("Ids, in the order to print them.")] = ()

    @classmethod
    def expand(cls, data: dict[str, Any], path: Path) -> dict[str, Any]:
        if "questions" not in data:
            return data
        if drawn := next((name for name in ("mcqs", "problems") if name in data), None):
            fix = "List every question, or draw them all."
            raise FieldError(f'a paper cannot have both "questions" and "{drawn}"', fix, path)
        listed = data["questions"]
        if not listed or (isinstance(listed, list) and len(listed) > limits.EXAM_QUESTIONS):
            message = f"a paper lists from 1 to {limits.EXAM_QUESTIONS} questions"
            raise FieldError(message, "Write ids, as in [sleep, root].", (*path, "questions"))
        return data

    def check(self, path: Path) -> None:
        for place, name in enumerate(self.questions):
            if name in self.questions[:place]:
                where = (*path, "questions", place)
                raise FieldError(f"{quoted(name)} is listed twice", "Remove one.", where)


class Settings(Fields, frozen=True):
    """`macros` maps a command, with its backslash, to what it stands for."""

    id: Annotated[str, About("Keys students' progress, so never change it.", "ml-spring")]
    title: Annotated[str, _Title(), About(example="Machine learning")]
    language: Annotated[str, Custom(_language, {"type": "string"})] = "en"
    macros: Annotated[
        dict[str, str], _Macros(), About(r"Names and their TeX, or pasted \newcommand lines.")
    ] = field(default_factory=dict)
    conventions: Conventions = Conventions()
    exam: Exam = Exam()
    papers: Annotated[dict[str, Paper], About("Papers to print, by name.")] = field(
        default_factory=dict
    )
    decimal_mark: Annotated[
        Literal["point", "comma"] | None, About("The language's own, if left out.")
    ] = None
    repository: Annotated[
        Repository | None,
        Custom(_repository, {"type": "string"}),
        About("Its address on GitHub or GitLab, for links to edit a page and report a mistake."),
    ] = None

    def check(self, path: Path) -> None:
        if len(self.papers) > limits.PAPERS:
            message = f"a course can have at most {limits.PAPERS} papers"
            raise FieldError(message, "Remove those of earlier years.", (*path, "papers"))
        for name in self.papers:
            if not re.fullmatch(_PAPER_NAME, name):
                fix = 'It names files, so use up to 60 letters, digits, "-" and "_". Add a "title".'
                message = f"{quoted(name)} cannot be a paper's name"
                raise FieldError(message, fix, (*path, "papers", name))
