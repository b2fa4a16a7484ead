"""Splits delimited text into rows, and works out which separator it uses."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from msgspec import Struct

from revsite.importers.notes import Unreadable
from revsite.importers.rich_text.model import GAP_OPENING

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}

MOST_COLUMNS = 1000
"""A longer row is cut, for the caller to refuse."""

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 200_000
_CHOOSE = "Choose one with --separator, such as --separator semicolon."


class Row(Struct, frozen=True):
    line: int
    cells: list[str]

    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


def split_rows(text: str, separator: str, ending: str = "\n", line: int = 1) -> Iterator[Row]:
    """The rows that are not blank.

    A cell is quoted only if its quote closes where the cell ends. Quizlet quotes nothing, and the
    `csv` module would let a cell that merely starts with a quotation swallow the rows after it.
    """
    stop = "|".join(map(re.escape, sorted({separator, ending}, key=len, reverse=True)))
    pad = "" if " " in separator else " *+"
    cell = re.compile(rf'(?:{pad}"((?>(?:[^"]++|"")*))"{pad}|(.*?))({stop}|\Z)', re.DOTALL)
    cells: list[str] = []
    start = line
    for match in cell.finditer(text):
        cells.append(match[2] if match[1] is None else match[1].replace('""', '"'))
        line += match[0].count("\n")
        if match[3] != separator or len(cells) > MOST_COLUMNS:
            if (row := Row(start, cells)).filled():
                yield row
            cells, start = [], line


def choose_separator(text: str, ending: str = "\n") -> str:
    """The separator that gives regular rows and is least like punctuation."""
    samples = {
        name: list(
            islice(split_rows(text[:_SAMPLE_CHARACTERS], SEPARATORS[name], ending), _SAMPLE_ROWS)
        )
        for name in ("tab", "semicolon", "comma", "pipe")
    }
    split = {name: sum(row.filled() > 1 for row in rows) for name, rows in samples.items()}
    most = max(split.values())
    if not most and not GAP_OPENING.search(text) and len(text) <= _SAMPLE_CHARACTERS:
        raise Unreadable("no tab, comma or semicolon separates questions from answers", _CHOOSE)
    if split["tab"] * 2 >= most or _only_clozes(samples["tab"]):
        return "\t"
    ranked = sorted(
        (_bad_split_score(samples[name], SEPARATORS[name]), name)
        for name in split
        if split[name] * 2 >= most
    )
    if len(ranked) > 1 and ranked[1][0] - ranked[0][0] < 0.1:
        question = f"cannot tell whether the separator is a {ranked[0][1]} or a {ranked[1][1]}"
        raise Unreadable(question, _CHOOSE)
    return SEPARATORS[ranked[0][1]]


def _only_clozes(rows: list[Row]) -> bool:
    """Sentences with gaps, one to a line, whose commas are all followed by a space."""
    lines = [row.cells[0] for row in rows]
    return all(GAP_OPENING.search(line) and not re.search(r'[,;|](?! )|^"', line) for line in lines)


def _bad_split_score(rows: list[Row], separator: str) -> float:
    """How many signs of a wrong split there are in the average row."""
    usual = Counter(len(row.cells) for row in rows if row.filled() > 1).most_common(1)[0][0]
    signs = 0.0
    for row in rows:
        joints = list(pairwise(row.cells))
        signs += row.filled() < 2
        signs += 0.5 * (len(row.cells) != usual)
        signs += any(right.startswith(" ") for _, right in joints)
        signs += any(re.search(r'[,;|]"|"[,;|]\S', cell) for cell in row.cells)
        if separator == ",":
            signs += 0.5 * any(
                left[-1:].isdigit() and right[:1].isdigit() for left, right in joints
            )
        elif separator == ";":
            signs += any(re.search(r"&#?\w{2,8}$", left[-10:]) for left, _ in joints)
    return signs / len(rows)
