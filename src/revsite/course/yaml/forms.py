"""The fields that an author may write. The readers check names against these records, and the
JSON Schemas are generated from them."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from revsite import limits

# An editor's YAML parser sees numbers and truth values where we see text.
Typed: TypeAlias = str | float | bool
Labels: TypeAlias = list[Typed] | Typed
Marks: TypeAlias = Annotated[int, Meta(ge=1, le=limits.MARKS, description="Its worth in an exam.")]
Tags: TypeAlias = Annotated[Labels, Meta(description="Labels to filter by, or draw an exam from.")]


def _says(description: str) -> Meta:
    return Meta(description=description)


class Form(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class OptionForm(Form):
    text: Typed
    correct: bool = False
    why: Annotated[Typed, _says("Shown to a student who picks this option.")] = ""


class ProblemForm(Form):
    """The fields of every problem. Its kind adds more."""

    id: Annotated[str, Meta(pattern=r"^[^\W\d]\w*$", description=r"The name that \val cites.")]
    kind: str = ""
    like: Annotated[str, _says("The id of an earlier problem on the page to start from.")] = ""
    title: Typed = ""
    source: Annotated[Typed, _says('A label such as "Homework 2".')] = ""
    prompt: Annotated[Typed, _says("The question, in your own words.")] = ""
    explain: Annotated[Typed, _says("Remarks after the solution.")] = ""
    places: Annotated[int, Meta(ge=0, le=limits.PLACES, description="Decimal places.")] = 2
    marks: Marks = 1
    tags: Tags = []
    practice: Annotated[bool, _says("Answer boxes first, with the solution folded.")] = False
    vary: Annotated[dict[str, Any], _says("For each input, a range (1..6) or a list.")] = {}
    require: Annotated[Labels, _says("Tests that every variant must pass.")] = []
    variants: Annotated[int, Meta(ge=0, le=limits.VARIANTS, description="How many.")] = 20
    expect: Annotated[dict[str, Any], _says("Figures for the build to confirm.")] = {}


class EntryForm(Form):
    """Prose, a question, a cloze or a problem."""

    text: Annotated[Typed, _says("Markdown between the items.")] = ""
    q: Annotated[Typed, _says("The question.")] = ""
    cloze: Annotated[str, _says("Text with {{c1::gaps}}.")] = ""
    problem: ProblemForm | None = None
    a: Annotated[Typed, _says("The answer, or the reason for it.")] = ""
    n: Annotated[Typed, _says("A number to type, as in sqrt(2) +- 0.01.")] = ""
    options: list[Typed | OptionForm] = []
    correct: Annotated[Labels, _says("The text of the right option, or a list of them.")] = []
    id: Annotated[Typed, _says("Keeps a student's history through any edit.")] = ""
    given: Annotated[Typed, _says("Shown with the item wherever it appears.")] = ""
    marks: Marks = 1
    unit: Annotated[Typed, _says("Shown beside the box for n.")] = ""
    tags: Tags = []
    shuffle: bool = True


class FrontForm(Form):
    title: Typed = ""
    description: Typed = ""
    draft: Annotated[bool, _says("A draft is not published.")] = False
    tags: Tags = []
    review: Annotated[Labels, _says("Quizzes and homework to go back over.")] = []
    sources: Annotated[Labels, _says("Where the page's material comes from.")] = []


class PageForm(FrontForm):
    items: list[EntryForm] = []
