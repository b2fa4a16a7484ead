"""The fields of a `formula`: the problem language as an author writes it."""

import re
from typing import Annotated, Any

from msgspec import Struct, field

from revsite import limits
from revsite.fields import (
    About,
    Custom,
    FieldError,
    Fields,
    FieldType,
    JsonSchema,
    ListOf,
    Path,
    Shorthand,
    Source,
    Text,
    Whole,
    read_as,
    schema_of,
)
from revsite.latex import VAL
from revsite.solver.expressions.symbolic import Unknown
from revsite.solver.field_types import Between, check_name
from revsite.solver.numbers.exact import LimitError

# The key of a step that sets one entry, such as `Q[s, a]`.
ENTRY_KEY = re.compile(r"([^\[\]]+)\[.+\]")
# The fields that say what a figure is, each with the others that may go with it.
_HEADINGS = ("rows", "columns", "row_heading")
_AXES = (
    "points",
    "curve",
    "crosses",
    "arrows",
    "x_label",
    "y_label",
    "crosses_label",
    "arrows_label",
)
_TYPES = {
    "table": _HEADINGS,
    "bars": (*_HEADINGS, "shade"),
    "points": (*_AXES, "by", "by_label"),
    "curve": (*_AXES, "start", "to", "shade"),
    "arrows": _AXES,
}


class Typed(Struct, frozen=True):
    """A value as written, and where. Its input's other fields say how to read it."""

    data: Any
    path: Path


class _Value(FieldType):
    def read(self, data: Any, path: Path, source: Source) -> Typed:
        return Typed(data, path)

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"type": ["string", "number", "boolean", "array"]}


class Check(Shorthand, frozen=True):
    test: str
    say: Annotated[str, About("What to tell an author whose value fails the test.")] = ""


class Input(Shorthand, frozen=True):
    value: Annotated[Typed | None, _Value()] = None
    expr: Annotated[str, About("Computes it from other inputs.")] = ""
    say: str = ""
    tex: str = ""
    unit: str = ""
    hidden: Annotated[bool, About("Left out of the question.")] = False
    optional: Annotated[bool, About("May have no value. Test with given.NAME.")] = False
    words: Annotated[bool, About("Every entry is a word, even 3 or +.")] = False
    choices: Annotated[tuple[str, ...], About("The words that it may be.")] = ()
    shape: Annotated[tuple[str, ...], About("A name or a number for the size of each axis.")] = ()
    tests: Annotated[tuple[Check, ...], About("Tests that its value must pass.")] = field(
        default=(), name="check"
    )

    def check(self, path: Path) -> None:
        if self.value and self.expr:
            raise FieldError('an input cannot have both "value" and "expr"', "Keep one.", path)
        if not (self.value or self.expr or self.optional):
            raise FieldError('"value" is missing', "Add `value:`, or `expr:` to compute it.", path)


class KnownMistake(Shorthand, frozen=True):
    expr: Annotated[str, About("What a student who makes it works out instead.")]
    say: Annotated[str, About("Advice for that student.")] = ""
    label: Annotated[str, About("Its heading, if its name will not do.")] = ""


class _Steps(FieldType):
    """Steps by name. A problem's variants share one `let`, so the last is kept once read."""

    def __init__(self) -> None:
        self.last: tuple[Any, dict[str, Line]] = (self, {})

    def read(self, data: Any, path: Path, source: Source) -> "dict[str, Line]":
        if data is (last := self.last)[0]:
            return last[1]
        if not isinstance(data, dict):
            fix = "Write names with their expressions, such as `area: pi*r^2`."
            raise FieldError('"let" must have named steps', fix, path)
        if path.count("let") > limits.LOOP_DEPTH + 1:
            message = f"these loops are more than {limits.LOOP_DEPTH} deep"
            raise LimitError(message, "Use arrays for the inner ones.", path)
        source.check(list(data), path)
        for key in data:
            entry = ENTRY_KEY.fullmatch(key)
            check_name(entry[1] if entry else key, (*path, key))
        steps = {key: read_as(Line, each, (*path, key), source) for key, each in data.items()}
        self.last = data, steps
        return steps

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"type": "object", "additionalProperties": schema_of(Line, definitions)}


class _Worked(Whole):
    def parse(self, data: Any, path: Path) -> int | None:
        return limits.ROUNDS if data == "all" else super().parse(data, path)

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"anyOf": [super().schema(definitions), {"const": "all"}]}


class Line(Shorthand, frozen=True):
    """An entry of `let`: a step, or with a `let` of its own, a loop."""

    expr: str = ""
    say: Annotated[str, About("The title of the step, or of each round.")] = ""
    tex: Annotated[str, About("Its symbol.")] = ""
    unit: str = ""
    rule: Annotated[str, About("TeX, or text with $formulas$, in place of the generated rule.")] = (
        ""
    )
    remark: Annotated[str, About("Shown after the result, or the last round.")] = ""
    marks: Annotated[int | None, Whole(1, limits.MARKS)] = None
    ask: Annotated[bool, About("With false, it is shown but not asked.")] = True
    hidden: Annotated[bool, About("Neither shown nor asked.")] = False
    when: Annotated[str, About("A test. If it fails, this is left out.")] = ""
    accept: Annotated[str, About("A test of the student's `entry`.")] = ""
    equals: Annotated[str, About("Another expression, which the build confirms it equals.")] = (
        field(default="", name="check")
    )
    constant: Annotated[bool | None, About("Whether a formula may differ by a constant.")] = None
    mistakes: dict[str, KnownMistake] | None = None
    cases: Annotated["tuple[Line, ...]", About("The first whose `when` holds is used.")] = ()
    each: Annotated[tuple[dict[str, str], ...], About("Names, and the lists they run through.")] = (
        field(default=(), name="for")
    )
    let: Annotated["dict[str, Line] | None", _Steps()] = None
    repeat: Annotated[str, About("The number of rounds.")] = ""
    until: Annotated[str, About("A test, made after each round.")] = ""
    limit: Annotated[int | None, Whole(1, limits.ROUNDS), About("The most rounds.")] = None
    count: Annotated[str, About("A name for the round's number, from 1.")] = ""
    worked: Annotated[int | None, _Worked(0, limits.ROUNDS), About("Rounds shown in full.")] = None

    @property
    def rule_text(self) -> str:
        """Its rule as text with `$formulas$`."""
        is_tex = "$" not in self.rule and not _SENTENCE.fullmatch(VAL.sub("1", self.rule))
        return f"${self.rule}$" if is_tex else self.rule

    def check(self, path: Path) -> None:
        if self.rule_text != self.rule and _WORDS.search(_TEX_NAME.sub(";", self.rule)):
            fix = r"Put each formula between dollar signs, as in `Divide by $\sigma^2$ first.`"
            raise FieldError("this rule mixes words and maths", fix, (*path, "rule"))
        if self.let is None:
            self._refuse(_LOOP_ONLY, "is for a loop", "Put the loop's steps under `let`.", path)
            if not self.expr and not self.cases and "cases" not in path[-2:-1]:
                raise FieldError('"expr" is missing', "Add `expr:` and an expression.", path)
            for index, case in enumerate(self.cases):
                fix, place = "Put it beside `cases`.", (*path, "cases", index)
                case._refuse(("cases", "each", "let"), "cannot be in a case", fix, place)
                if not (case.expr or self.expr):
                    raise FieldError('"expr" is missing', "Add `expr:` to this case.", place)
            return
        self._refuse(_STEP_ONLY, "is for a step, not a loop", "Put it on one of its steps.", path)
        if [bool(self.repeat), bool(self.each), bool(self.until)].count(True) != 1:
            fix = "Write `repeat: 3`, `for: {x: xs}` or `until: abs(f) < 0.001`."
            raise FieldError("a loop needs one of repeat, for and until", fix, path)
        if len(self.each) > 1:
            fix = "Write `for: {x: xs, y: ys}` to take them together, or put a loop in the loop."
            raise FieldError("a loop has one `for`", fix, (*path, "for"))
        if not self.until:
            self._refuse(("limit",), "is for `until`", "Remove it.", path)
        if self.count:
            check_name(self.count, (*path, "count"))

    def _refuse(self, names: tuple[str, ...], why: str, fix: str, path: Path) -> None:
        for name in names:
            if getattr(self, name) != getattr(PLAIN, name):
                written = {"each": "for", "equals": "check"}.get(name, name)
                raise FieldError(f'"{written}" {why}', fix, (*path, written))


# A rule with no dollar sign is a sentence if it has a word, a space or a full stop, and no sign
# of maths. Otherwise it is TeX, in which a run of words would lose its spaces.
_SENTENCE = re.compile(r"(?=.*[^\W\d]{3})(?=.*[ .。])(?!.* [-−] )[^\\^_{}=<>+*/]*", re.DOTALL)
_WORDS = re.compile(r"\b[^\W\d_]{2,} [^\W\d_]{3,}|\b[^\W\d_]{4,} [^\W\d_]{2,}")
_TEX_NAME = re.compile(r"\\[A-Za-z]+(?:\{[^{}]*\})?")
PLAIN = Line()
_LOOP_ONLY = ("repeat", "until", "limit", "count", "worked")
_STEP_ONLY = ("expr", "tex", "unit", "rule", "accept", "equals", "constant", "mistakes", "cases")


class _Vars(FieldType):
    """Its reader is loaded only for a problem that has unknowns."""

    def read(self, data: Any, path: Path, source: Source) -> dict[str, Unknown]:
        from revsite.solver.algebra import unknowns

        return unknowns.read(data, path, source)

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        from revsite.solver.algebra import unknowns

        return unknowns.schema(definitions)


def _headings(data: Any, path: Path, source: Source) -> Any:
    return (ListOf(Text()) if isinstance(data, list) else Text()).read(data, path, source)


_Headings = Annotated[
    Any,
    Custom(_headings, {"type": ["string", "array"]}),
    About("A list of headings, or an expression that gives them."),
]


class FigureFields(Fields, frozen=True):
    table: Annotated[tuple[str, ...], About("A matrix, or vectors to set side by side.")] = ()
    bars: Annotated[tuple[str, ...], About("Vectors, with a bar for each entry.")] = ()
    points: Annotated[tuple[str, ...], About("Rows of two numbers, or [xs, ys].")] = ()
    curve: Annotated[tuple[str, ...], About("Formulas in x.")] = ()
    arrows: Annotated[tuple[str, ...], About("Vectors to draw from the origin.")] = ()
    crosses: Annotated[tuple[str, ...], About("More points, such as centroids.")] = ()
    by: Annotated[str, About("The class of each point.")] = ""
    start: Annotated[str, About("Where the curve starts.")] = field(default="", name="from")
    to: Annotated[str, About("Where the curve ends.")] = ""
    shade: Annotated[str, About("A test of x, or of each bar.")] = ""
    rows: _Headings = None
    columns: _Headings = None
    row_heading: str = ""
    x_label: str = ""
    y_label: str = ""
    by_label: Annotated[str, About("What the legend calls `by`.")] = ""
    crosses_label: Annotated[str, About("What the legend calls `crosses`.")] = ""
    arrows_label: Annotated[str, About("What the legend calls `arrows`.")] = ""
    caption: str = ""
    when: Annotated[str, About("A test. The figure is left out if it fails.")] = ""

    def check(self, path: Path) -> None:
        given = [name for name in self.__struct_fields__ if getattr(self, name)]
        types = [name for name in _TYPES if name in given]
        if not types:
            raise FieldError("this figure is empty", f"Give it one of {', '.join(_TYPES)}.", path)
        plotted = [name for name in types if name in _AXES]
        allowed = {types[0], "caption", "when"}
        for name in plotted if types[0] in plotted else types[:1]:
            allowed.update(_TYPES[name])
        for name in (name.replace("start", "from") for name in given if name not in allowed):
            fix = 'Remove it, or start a new figure with "- ".'
            raise FieldError(f'"{name}" does not go with "{types[0]}"', fix, (*path, name))
        if bool(self.start) != bool(self.to) or not (self.to or set(types) != {"curve"}):
            raise FieldError("this curve has no range", "Give it both `from` and `to`.", path)


class Formula(Fields, frozen=True):
    let: Annotated[dict[str, Line], _Steps(), About("Named steps and loops.", "{area: pi*r^2}")]
    inputs: dict[str, Input] = field(default_factory=dict)
    vars: Annotated[dict[str, Unknown], _Vars(), About("The unknowns of its formulas.")] = field(
        default_factory=dict
    )
    ask: Annotated[tuple[str, ...], About("The final answers.")] = ()
    show: Annotated[tuple[FigureFields, ...], About("Tables, bars and plots.")] = ()
    figures: Annotated[int, Between(1, limits.PLACES)] | None = None


class Paragraph(Shorthand, frozen=True):
    text: str
    when: str = ""
    task: Annotated[bool, About("It only says what to find, so a problem with parts drops it.")] = (
        False
    )


class FromKindFile(Formula, frozen=True):
    """`added` names the steps that are the problem's own, and not its kind's.

    With `asks_more`, the problem has its own `ask`, which the kind's `prompt` does not state.
    """

    title: str = ""
    prompt: tuple[Paragraph, ...] = ()
    added: tuple[str, ...] = ()
    asks_more: bool = False
