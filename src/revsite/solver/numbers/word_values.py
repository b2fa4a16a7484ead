"""A word as a value. It is held as a number made from its letters, so that arrays, `==`, `where`
and the browser's marking need no case for it. Arithmetic on one is refused.

`word("pear") == word("pear")`, and `word("pear").text` is "pear".
"""

from fractions import Fraction
from functools import lru_cache
from typing import Any
from zlib import crc32

import numpy as np

from revsite import limits
from revsite.solver.numbers.exact import LimitError
from revsite.solver.statement_and_errors import SolveError

# Keeps every word's number clear of the small ones that problems use.
_OFFSET = 2**32


class Word(Fraction):
    __slots__ = ("text",)

    text: str


class WordError(SolveError):
    """A word stands where a number is needed."""

    def __init__(self, found: Word, message: str, fix: str) -> None:
        super().__init__(message, fix)
        self.word = found


@lru_cache(maxsize=4096)
def word(text: str) -> Word:
    if len(text) > limits.WORD_CHARACTERS:
        message = f"this word is longer than {limits.WORD_CHARACTERS} characters"
        raise LimitError(message, "Shorten it.")
    made = Word(_OFFSET + crc32(text.encode(errors="replace")))
    made.text = text
    return made


def has_words(value: Any) -> bool:
    return Word in map(type, value.flat) if type(value) is np.ndarray else type(value) is Word


def words_in(value: Any) -> list[Word]:
    """The distinct words of a value, in the order in which they first appear."""
    if isinstance(value, np.ndarray) and has_words(value):
        return list({x.text: x for x in value.flat if type(x) is Word}.values())
    return [value] if type(value) is Word else []
