"""The types of field that hold numbers, and the reading of a kind's record.

`{"rate": "1/3", "x": ["1", "0.5"]}` is read as a `Fraction` and an array of them.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, NoReturn, TypeAlias

import numpy as np

from revsite import fields, limits
from revsite.fields import FieldError, FieldType, JsonSchema, Path, Source, Whole, wrong_value
from revsite.patterns import regex
from revsite.solver.expressions.parse_and_check import constant
from revsite.solver.expressions.parsing import NAME, RESERVED
from revsite.solver.numbers.exact import LimitError, check_entries, decimal, spend, whole
from revsite.solver.numbers.typo_hints import remedy
from revsite.solver.numbers.values import Scalar, Shape, Value
from revsite.solver.operations.array_functions import Array, as_array
from revsite.solver.statement_and_errors import AmbiguityError, SolveError

# What parsing and printing a character of an expression costs, in steps of arithmetic.
_CHARACTER_STEPS = 3
_NAME = regex(NAME)


@dataclass(eq=False)
class Rank(FieldType):
    """Numbers, with from `least` to `most` axes."""

    least: int
    most: int
    example: str

    def read(self, data: Any, path: Path, source: Source) -> Any:
        value = numbers(data, path)
        axes = getattr(value, "ndim", 0)
        if not self.least <= axes <= self.most or (axes and not value.size):
            raise wrong_value(data, self.example, path)
        return value

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"type": ["string"] + ["number"] * (not self.least) + ["array"] * bool(self.most)}


class Between(Whole):
    """A whole number, which may be written as an expression such as 28*28."""

    def parse(self, data: Any, path: Path) -> int | None:
        value = numbers(data, path)
        return int(value) if isinstance(value, Fraction | int) and value.denominator == 1 else None

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"anyOf": [super().schema(definitions), {"type": "string"}]}


Real: TypeAlias = Annotated[Scalar, Rank(0, 0, "one number, such as 0.5")]
Vector: TypeAlias = Annotated[Array, Rank(1, 1, "a list of numbers, such as [1, 2]")]
Rows: TypeAlias = Annotated[Array, Rank(1, 2, "a list of rows, such as [[1, 2], [3, 4]]")]
Numbers: TypeAlias = Annotated[Value, Rank(0, 8, "a number or a list of numbers")]
Count: TypeAlias = Annotated[int, Between(1)]
Margin: TypeAlias = Annotated[int, Between(0)]


class _KindSource(Source):
    """Stops at the first error, and holds the fields to the solver's limits."""

    def report(self, error: FieldError) -> NoReturn:
        if isinstance(error, SolveError):
            raise error
        raise SolveError(error.message, error.fix, error.path) from None

    def check(self, data: Any, path: Path) -> None:
        if not isinstance(data, list | dict):
            spend(_CHARACTER_STEPS * len(str(data)))
        elif len(data) > limits.CELLS:
            raise LimitError(f"there are over {limits.CELLS:,} entries here", "Use fewer.", path)
        elif isinstance(data, dict):
            for name in data:
                check_name(name, (*path, name))


def read(record: type, data: Any) -> Any:
    return fields.read(record, data, _KindSource())


class at:
    """Gives `path` to a fault raised inside that has none. A class is quicker than a generator."""

    def __init__(self, *path: str | int) -> None:
        self.path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, SolveError):
            error.path = error.path or self.path


def numbers(data: Any, path: Path) -> Any:
    """A number, a constant expression such as 1/3, or nested lists of them."""
    if type(data) is int:
        return whole(data)
    if isinstance(data, list):
        if len(path) > limits.NESTING // 2:
            raise LimitError("these lists are nested too deeply", "Use fewer axes.", path)
        rows, count = [], 0
        for index, entry in enumerate(data):
            rows.append(row := numbers(entry, (*path, index)))
            shape = getattr(row, "shape", ())
            if shape != getattr(rows[0], "shape", ()):
                fix = "Give every row the same number of entries."
                raise SolveError("this row is not the same size as the first", fix, (*path, index))
            if (count := count + (row.size if shape else 1)) > limits.ARRAY_ENTRIES:
                with at(*path):
                    check_entries(count)
        return as_array(rows)
    if isinstance(data, np.ndarray | Fraction):
        return data
    if isinstance(data, str | float):
        try:
            exact = decimal(text := str(data).strip())
            spend(_CHARACTER_STEPS * len(text) if exact is None else 0)
            value = constant(text) if exact is None else exact
        except LimitError as error:
            raise LimitError(error.message, error.fix, path) from None
        except SolveError as error:
            if isinstance(error, AmbiguityError) or error.message == "division by zero":
                raise SolveError(error.message, error.fix, path) from None
        else:
            return numbers(list(value), path) if isinstance(value, Shape) else value
    wrong = wrong_value(data, "a number, such as 0.5, -3 or 1/3", path)
    raise SolveError(
        wrong.message, remedy(data, wrong.fix) if type(data) is str else wrong.fix, path
    )


def check_name(name: str, path: Path) -> None:
    if not _NAME.fullmatch(name) or name in (*RESERVED, "inputs", "mistakes"):
        fix = "Choose another, of letters, digits and underscores, that starts with a letter."
        if "(" in name or "'" in name:
            fix += " In a `formula`, `tex` sets how it prints."
        if name[:1].isdigit():
            fix = "If this is the end of a number, write the number with a point and no commas."
        raise SolveError(f'"{name}" cannot be a name', fix, path)
