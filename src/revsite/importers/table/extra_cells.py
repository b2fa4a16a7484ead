"""Rows with too many cells, because a cell holds the separator and has no quotes around it."""

import re
from collections import Counter
from itertools import pairwise

from revsite.importers.notes import Remark
from revsite.importers.table.separators import Row
from revsite.message_formatting import quoted

_BEFORE_COMMA = re.compile(r"(?<![\d.])\d{1,3}\Z")
_THOUSANDS = re.compile(r"\d{3}(?!\d)")
_QUOTE = "put quotes around a cell that holds one"


def rejoined(
    rows: list[Row], names: list[str], separator: str
) -> tuple[list[Row], dict[int, str], list[Remark]]:
    """The rows, why any cannot be imported (by index), and remarks on those in doubt.

    In a table of two columns, whatever follows the first separator is the answer.
    """
    if separator == "\t":
        return rows, {}, []
    numbers = [_split_numbers(row) if separator == "," else {} for row in rows]
    widths = Counter(
        len(row.cells) - len(split.keys() - {0})
        for row, split in zip(rows, numbers, strict=True)
        if row.filled() > 1
    )
    two = len(names) == 2 if names else widths[2] * 2 >= widths.total()
    width = 2 if two else len(names) or widths.most_common(1)[0][0]
    longer = {at for at, row in enumerate(rows) if "".join(row.cells[width:]).strip()}
    result, refused, remarks = list(rows), {}, []
    for at, (row, split) in enumerate(zip(rows, numbers, strict=True)):
        if at not in longer:
            if number := _doubtful_number(row, split, bool(names)) if separator == "," else "":
                message = f"took {quoted(number)} for two cells; put quotes around a number"
                remarks.append(Remark(row.line, message))
        elif split and (0 in split or not two):
            refused[at] = f"the comma in {quoted(split[min(split)])} may not end a cell; {_QUOTE}"
        elif two and row.filled() > 2:
            result[at] = Row(row.line, [row.cells[0], separator.join(row.cells[1:])])
            message = f'this row has more than one "{separator}"; the question ends at the first'
            remarks.append(Remark(row.line, message))
        elif names and not two and len(longer) * 2 <= len(rows):
            refused[at] = f'it has more of "{separator}" than the header; {_QUOTE}'
    return result, refused, remarks


def _split_numbers(row: Row) -> dict[int, str]:
    """What looks like 5,000 across two cells, by the index of the first."""
    return {
        at: f"{before[0]},{right[:3]}"
        for at, (left, right) in enumerate(pairwise(row.cells))
        if _THOUSANDS.match(right) and (before := _BEFORE_COMMA.search(left[-4:]))
    }


def _doubtful_number(row: Row, split: dict[int, str], has_header: bool) -> str:
    """In a row of the usual width: 5,000, or 2,5 as the whole answer where no header says."""
    if not has_header and len(row.cells) == 3:
        answer = ",".join(row.cells[1:])
        if re.fullmatch(r"[-+−]?\d++,\d++(?: ?[^\d,]{0,12})", answer):
            return answer
    return next((number for number in split.values() if ",0" in number), "")
