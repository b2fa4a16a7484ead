"""The solver's input, and the errors that it raises. Importing this does not load NumPy."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from revsite import limits
from revsite.fields import FieldError, Whole
from revsite.message_formatting import quoted
from revsite.patterns import regex

_DEGREES = regex(r"[-+−]?[0-9.]+ ?[°º]")


class Conventions(Struct, frozen=True, forbid_unknown_fields=True):
    """How a course writes its maths. Significant `figures`, unless 0, replace `places`."""

    product: Literal["XW", "Wx"] = "XW"
    bias: Literal["folded", "separate", "none"] = "folded"
    places: Annotated[int, Whole(0, limits.PLACES)] = 2
    figures: Annotated[int, Whole(0, limits.PLACES)] = 0
    log: Literal["e", "10", "2"] | None = None
    spread: Literal["sample", "population"] | None = None
    angles: Literal["degrees", "radians"] | None = None


class KindSource(Struct, frozen=True):
    """Where a kind is written in YAML, with a line for each dotted path. The library's has none."""

    file: str = ""
    lines: dict[str, int] = {}


class Statement(Struct, frozen=True):
    """A problem's data. Every scalar in `fields`, `vary` and `expect` is the text as typed.

    With a `kind_source`, the fields are a formula's: the kind's and its own, merged.
    """

    id: str
    kind: str
    fields: dict[str, Any]
    vary: dict[str, Any] = {}
    expect: dict[str, Any] = {}
    places: int | None = None
    variants: int | None = None
    own_prompt: bool = False
    require: tuple[str, ...] = ()
    kind_source: KindSource | None = None
    # The results that each part asks for. A part that is a card or the like asks for none.
    parts: tuple[tuple[str, ...], ...] = ()


class SolveError(FieldError):
    """A fault in a problem or an expression."""


class AmbiguityError(SolveError):
    """The text has two common readings, and its author must say which is meant."""


class FalseCheckError(SolveError):
    """A step differs from its `check`. This fails the build even in a variant."""


def with_degree_units(inputs: Any) -> Any:
    """A formula's inputs, with `theta: 30°` written out as `{value: 30, unit: deg}`."""

    def written_out(given: Any) -> Any:
        full = given if isinstance(given, dict) else {"value": given}
        value = full.get("value")
        if not isinstance(value, str) or "unit" in full or not _DEGREES.fullmatch(value):
            return given
        return full | {"value": value[:-1].strip(), "unit": "deg"}

    if not isinstance(inputs, dict):
        return inputs
    return {name: written_out(given) for name, given in inputs.items()}


def not_a_test(written: str) -> SolveError:
    fix = "Write a comparison, such as `x > 0` or `a != b`."
    return SolveError(f"{quoted(written)} is not a test", fix)
