"""What the solver is given, and how it refuses. Importing this does not load NumPy."""

from typing import Any, Literal

from msgspec import Struct


class Conventions(Struct, frozen=True, forbid_unknown_fields=True):
    """How a course writes its maths. Significant `figures`, unless 0, replace `places`."""

    product: Literal["XW", "Wx"] = "XW"
    bias: Literal["folded", "separate", "none"] = "folded"
    places: int = 2
    figures: int = 0


class Statement(Struct, frozen=True):
    """A problem's data. Every scalar in `fields`, `vary` and `expect` is the text as typed."""

    id: str
    kind: str
    fields: dict[str, Any]
    vary: dict[str, Any] = {}
    expect: dict[str, Any] = {}
    places: int | None = None
    variants: int | None = None
    own_prompt: bool = False
    require: tuple[str, ...] = ()


class SolveError(Exception):
    """A fault in a problem or an expression.

    `path` leads to the value at fault as it was written: `("inputs", "y")`, `("vary", "x")`.
    """

    def __init__(self, message: str, fix: str = "", path: tuple[str | int, ...] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.fix = fix
        self.path = path
