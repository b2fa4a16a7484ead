"""The value of a formula's input: numbers, words, or yes and no.

`["red", "e"]` gives two words, `["2", "e"]` two numbers, and `["2", "1O"]` an error.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from revsite import limits
from revsite.fields import Path
from revsite.solver.expressions.parse_and_check import constant
from revsite.solver.field_types import at, numbers
from revsite.solver.numbers.exact import TRUTHS, with_typed_zeros
from revsite.solver.numbers.formatting import show
from revsite.solver.numbers.typo_hints import remedy
from revsite.solver.numbers.word_values import Word, word, words_in
from revsite.solver.operations.array_functions import as_array
from revsite.solver.statement_and_errors import SolveError

_WORD = re.compile(r"[^\W\d_][\w '’-]*")
_TRUTHS = {"false": TRUTHS[0], "true": TRUTHS[1]}
_DEEPEST = limits.NESTING // 2


def input_value(data: Any, path: Path, all_words: bool = False) -> Any:
    """With `all_words`, even `3` and `+` are words."""
    spelled = {x for x in _leaves(data) if type(x) is str and (all_words or _WORD.fullmatch(x))}
    if not spelled and not all_words:
        return numbers(_mapped(lambda leaf: with_typed_zeros(leaf, leaf), data), path)
    among_words = all_words or any(map(_is_only_a_word, spelled))

    def entry(leaf: Any) -> Any:
        if type(leaf) is not str:
            is_drawn_number = all_words and not isinstance(leaf, Word | dict | list)
            return word(show(leaf).text) if is_drawn_number else leaf
        if leaf not in spelled:
            return leaf
        return word(leaf.strip()) if among_words else _TRUTHS.get(leaf.lower(), leaf)

    with at(*path):
        value = numbers(_mapped(entry, data.tolist() if hasattr(data, "tolist") else data), path)
    _refuse_mixture(as_array(value), path)
    return value


def _leaves(data: Any, depth: int = 0) -> Iterator[Any]:
    if isinstance(data, list) and depth < _DEEPEST:
        for entry in data:
            yield from _leaves(entry, depth + 1)
    else:
        yield data


def _mapped(change: Callable[[Any], Any], data: Any, depth: int = 0) -> Any:
    if isinstance(data, list) and depth < _DEEPEST:
        return [_mapped(change, entry, depth + 1) for entry in data]
    return change(data)


def _is_only_a_word(text: str) -> bool:
    try:
        constant(text)
    except SolveError:
        return text.lower() not in _TRUTHS
    return False


def _refuse_mixture(array: Any, path: Path) -> None:
    """A word among numbers is more likely a typing slip. A table's columns may differ."""
    columns = array.T if array.ndim == 2 and len(array) > 1 else [array]
    for column in columns:
        if (found := words_in(column)) and any(type(x) is not Word for x in column.flat):
            fix = "Write a number here. If all are labels, give the input `words: true`."
            text = found[0].text
            raise SolveError(f'"{text}" is a word among numbers', remedy(text, fix), path)
