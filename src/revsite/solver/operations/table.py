"""The table of operations, and the one way to apply a row of it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NoReturn

import numpy as np

from revsite.solver.numbers.exact import Padded, Truth, checked, spend, whole
from revsite.solver.numbers.formatting import show
from revsite.solver.numbers.values import Scalar, Shape
from revsite.solver.numbers.word_values import Word, WordError, has_words, words_in
from revsite.solver.operations.array_functions import as_array, each, sizes
from revsite.solver.operations.array_operations import ARRAY_ROWS, JOINS, SETTINGS
from revsite.solver.operations.distribution_operations import DISTRIBUTION_ROWS
from revsite.solver.operations.internal_operations import ENTRY_ROWS
from revsite.solver.operations.operation import MANY, Operation
from revsite.solver.operations.scalar_operations import SCALAR_ROWS
from revsite.solver.statement_and_errors import SolveError


def _without_unknowns(*_operands: object) -> NoReturn:
    raise SolveError(
        "this function is for a formula, but there is no unknown here",
        "Name the unknown in `vars`, and not among the inputs.",
    )


# These give the same formula in another form.
REARRANGING = ("simplify", "factor", "expand")
# These take formulas, and `solver/algebra` works them out and prints them. From the parser, `at`
# has each unknown and then its value, and `limit` has a side of -1, 0 or 1.
ALGEBRA_ROWS = {
    name: Operation(_without_unknowns, operands, unexpanded="it is worked out before expanding")
    for name, operands in {
        "derivative": (2, 3),
        "integral": (2, 4),
        "limit": (3, 3),
        "taylor": (4, 4),
        "roots-in": (2, 2),
        "at": (1, MANY),
        **dict.fromkeys(REARRANGING, (1, 1)),
    }.items()
}
OPERATIONS: dict[str, Operation] = (
    SCALAR_ROWS | DISTRIBUTION_ROWS | ENTRY_ROWS | ARRAY_ROWS | ALGEBRA_ROWS
)

_PLAIN = frozenset((Fraction, Truth, Padded))
# These only move, count or compare entries. The slice says which operands may hold words.
_TAKE_WORDS = {
    **dict.fromkeys(("equal", "not_equal", "list", *JOINS), slice(None)),
    **dict.fromkeys(("where", "kth-entry"), slice(1, None)),
    **dict.fromkeys(("index", "array", "shape", "size", "ndim", "len", "distinct"), slice(1)),
    **dict.fromkeys(("flip", "reshape", "flatten", "transpose", "squeeze"), slice(1)),
    **dict.fromkeys(("expand_dims", "mode", "roll"), slice(1)),
    "commonest-entry": slice(None),
}


def browser_spellings() -> dict[str, str]:
    """The scalar rows as JavaScript. They may call `tie(a, b)`: true within 1e-9."""
    return {name: row.browser for name, row in OPERATIONS.items() if row.browser}


def apply(name: str, operands: Sequence[Any], keywords: tuple[str, ...] = ()) -> Any:
    """The result is a finite real number, an array of them, or a shape."""
    row = OPERATIONS[name]
    try:
        if not row.browser:
            _check_words(name, operands)
            return _on_arrays(name, row, operands, keywords)
        for operand in operands:
            if type(operand) not in _PLAIN and not isinstance(operand, float):
                _refuse_inverse(name, operands)
                _check_words(name, operands)
                result = each(row.function, *map(_numbers, operands))
                return result if result.ndim else result.item()
        return checked(row.function(*operands))
    except ZeroDivisionError:
        raise SolveError(
            "division by zero", "Change the numbers so that no divisor is 0."
        ) from None
    except OverflowError:
        raise SolveError(
            f"{name} gives a number too large to hold", "Use smaller numbers."
        ) from None
    except (ValueError, TypeError, IndexError) as error:
        raise _refusal(name, row, operands, error) from None


def broadcast_shape(shapes: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        raise SolveError(
            f"shapes {' and '.join(map(str, shapes))} do not broadcast",
            "From the right, sizes must be equal or 1. For a matrix product, write @.",
        ) from None


def _check_words(name: str, operands: Sequence[Any]) -> None:
    if not any(map(has_words, operands)):
        return
    found = list(map(words_in, operands))
    allowed = range(len(found))[_TAKE_WORDS.get(name, slice(0))]
    for index, words in enumerate(found):
        if words and index not in allowed:
            fix = "A word can be compared with == and !=, or picked with where or an index."
            if name in ("unique", "sort"):
                fix = "Write distinct(...) for the words in the order in which they first appear."
            message = f'"{words[0].text}" is a word, but {name} needs a number'
            raise WordError(words[0], message, fix)
    if name in ("equal", "not_equal") and not all(found):
        [first, *_] = found[0] or found[1]
        other = as_array(operands[0 if found[1] else 1])
        # A table may have a column of numbers beside its words.
        if other.size and all(type(x) is Word for x in as_array(operands[bool(found[1])]).flat):
            message = f'the word "{first.text}" is compared with a number'
            raise WordError(first, message, 'Put a word in quotes, as in y == "1".')


def _refuse_inverse(name: str, operands: Sequence[Any]) -> None:
    """It would print as A⁻¹ beside numbers that are not the inverse."""
    if name == "power" and not np.ndim(operands[1]) and operands[1] == -1:
        shape = np.shape(operands[0])
        if len(shape) == 2 and shape[0] == shape[1]:
            fix = "Write inv(A) for the inverse, or 1/A for each entry's reciprocal."
            raise SolveError("a power of a matrix is taken entry by entry", fix)


def _on_arrays(
    name: str, row: Operation, operands: Sequence[Any], keywords: tuple[str, ...]
) -> Any:
    if name in SETTINGS:
        return row.function()
    count = len(operands) - len(keywords)
    given = [(as_array if name in ("index", "slice") else _numbers)(x) for x in operands[:count]]
    if name == "index":
        given[0] = _numbers(operands[0])
    spend(sum(array.size for array in given))
    options = {key: as_option(value) for key, value in zip(keywords, operands[count:], strict=True)}
    with np.errstate(all="ignore"):
        result = row.function(*given, **options)
    return result if isinstance(result, Shape | slice) else _settled(as_array(result))


def _numbers(operand: Any) -> Any:
    if isinstance(operand, Shape):
        return as_array([whole(size) for size in operand])
    if not isinstance(operand, (np.ndarray, float, Fraction)):
        raise TypeError("it needs numbers")
    return as_array(operand)


def as_option(value: Any) -> Any:
    """The value of `axis`, `ddof` and the like, as NumPy takes it."""
    if isinstance(value, np.ndarray):
        return sizes(value)
    return int(value) if isinstance(value, Fraction) and value.denominator == 1 else value


def _settled(array: Any) -> Any:
    """NumPy's own integers and floats become ours, and an array of no axes a number."""
    result = each(_scalar, array)
    return result if result.ndim else result.item()


def _scalar(entry: Any) -> Scalar:
    if isinstance(entry, (float, Fraction)) and not isinstance(entry, np.floating):
        return entry
    return float(entry) if isinstance(entry, float) else whole(int(entry))


def _refusal(name: str, row: Operation, operands: Sequence[Any], error: Exception) -> SolveError:
    shapes = [np.shape(operand) for operand in operands]
    if row.browser and isinstance(error, ValueError):
        broadcast_shape(shapes)
        given = (
            ""
            if any(shapes) or np.inf in operands
            else f", not {', '.join(show(x).text for x in operands)}"
        )
        return SolveError(
            f"{name} needs {row.domain or 'other numbers'}{given}",
            "Check the numbers that go into it.",
        )
    what = {"list": "make an array of this list", "index": "take this index"}
    return SolveError(
        f"cannot {what.get(name, f'work out {name}')}: {error}",
        "Check the shapes and the arguments. Axes and indices count from 0.",
    )
