"""Which `%%` opens one of Obsidian's private remarks, and which is the remainder operator.

In `5 %% 2 is odd %%ask Sam%%`, the first is an operator and the other two enclose a remark.
"""

import re
from bisect import bisect_left
from functools import cached_property

MARK = re.compile(r"(?<![%\\])%%%?(?!%)")

_MARK_OR_CODE = re.compile(rf"`[^`\n]{{0,200}}`|({MARK.pattern})")
_OPERAND_BEFORE = r"(?:[0-9)\]]|\b[^\W\d_])"
_OPERAND_AFTER = r"(?:-?[0-9(]|[^\W\d_]\b)"
_OPERATOR = re.compile(
    rf"(?<={_OPERAND_BEFORE})%%(?={_OPERAND_AFTER})"
    rf"|(?<={_OPERAND_BEFORE} )%%(?= {_OPERAND_AFTER})"
    r"|(?<=\w )%%(?= [0-9])"
    r"|(?<=[0-9])%%(?![^\s.,;:)])"  # A doubled percent sign, as in a format string.
)
_BETWEEN_WORDS = re.compile(r"(?<=\S )%%(?= \S)")
_ONLY_OPENS = re.compile(r"(?<=\S )%%(?=[^\W\d])")
# How far along a line to look for the mark that would close a doubtful one.
_REACH = 1_000


class Remarks:
    def __init__(self, source: str) -> None:
        self._source = source

    def end(self, start: int, limit: int) -> int | None:
        """Where the remark that opens at `start` ends, if one does and it ends by `limit`."""
        index = bisect_left(self._marks, start + 1)
        if not self._opens(start) or index == len(self._marks):
            return None
        closer = MARK.match(self._source, self._marks[index], limit)
        first = bisect_left(self._plain_marks, start)
        unpaired = (bisect_left(self._plain_marks, stop) - first) % 2 == 1
        return (
            unpaired
            and self._plain_marks[first] == self._marks[bisect_left(self._marks, start + 1)]
        )

    @cached_property
    def _marks(self) -> list[int]:
        return [found.start() for found in MARK.finditer(self._source)]

    @cached_property
    def _plain_marks(self) -> list[int]:
        """Those that are neither in code nor like an operator."""
        starts = (found.start() for found in _MARK_OR_CODE.finditer(self._source) if found[1])
        return [start for start in starts if not _OPERATOR.match(self._source, start)]
