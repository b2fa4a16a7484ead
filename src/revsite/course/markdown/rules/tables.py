"""Tables in which a bar inside a formula or code does not end the cell."""

from collections.abc import Callable

from revsite.course.markdown.closing_delimiters import Spans
from revsite.course.markdown.parser_state import Blocks
from revsite.patterns import regex

_RULE = regex(r"(?!- )\|?[ \t]*+:?-++:?[ \t]*+(?>(?:\|[ \t]*+:?-++:?[ \t]*+)*)\|?[ \t]*+")
_BAR = regex(r"\\.|\|")
_ALIGNMENTS = {(True, True): "center", (False, True): "right", (True, False): "left"}


def is_table(state: Blocks, line: int, end: int) -> bool:
    below = line + 1
    if below >= end or not 0 <= state.sCount[below] - state.blkIndent < 4:
        return False
    rule = state.text(below)
    if "|" not in rule or not _RULE.fullmatch(rule):
        return False
    header, columns = state.text(line), len(_cells(rule, 0))
    return "|" in header and len(_cells(header, columns)) == columns


def table(
    state: Blocks, start: int, end: int, interrupts: Callable[[Blocks, int, int], bool]
) -> None:
    rule = _cells(state.text(start + 1), 0)
    alignments = [_ALIGNMENTS.get((cell[0] == ":", cell[-1] == ":")) for cell in rule]
    state.add("table_open", start, "table", 1)
    state.push("thead_open", "thead", 1)
    _row(state, start, "th", alignments)
    state.push("thead_close", "thead", -1)
    line = start + 2
    while line < end and 0 <= state.sCount[line] - state.blkIndent < 4:
        if "|" not in state.text(line) or interrupts(state, line, line + 1):
            break
        if line == start + 2:
            state.push("tbody_open", "tbody", 1)
        _row(state, line, "td", alignments)
        line += 1
    if line > start + 2:
        state.push("tbody_close", "tbody", -1)
    state.push("table_close", "table", -1)
    state.line = line


def _row(state: Blocks, line: int, tag: str, alignments: list[str | None]) -> None:
    cells = _cells(state.text(line), len(alignments))
    if len(cells) > len(alignments):
        state.context.warn(
            state.first_line + line,
            f"this row has {len(cells)} cells, but its table has {len(alignments)} columns",
            r"Write a bar that is text as \|.",
        )
    state.push("tr_open", "tr", 1)
    for column, content in enumerate(cells):
        cell = state.add("cell", line, tag)
        cell.content = content
        if column < len(alignments) and (alignment := alignments[column]):
            cell.attrs["style"] = f"text-align:{alignment}"
    if len(cells) < len(alignments):
        state.add("cell", line, tag).attrs["colspan"] = len(alignments) - len(cells)
    state.push("tr_close", "tr", -1)


def _cells(row: str, columns: int) -> list[str]:
    row = row.strip()
    bars = [found.start() for found in _BAR.finditer(row) if found[0] == "|"]
    every = _split(row, bars)
    if len(every) == columns:
        return every  # Even if "$" in two cells could have been a formula.
    inside: set[int] = set()
    for span in Spans(row).between(0, len(row), len(row)):
        inside.update(range(span.start, span.end))
    return _split(row, [bar for bar in bars if bar not in inside])


def _split(row: str, bars: list[int]) -> list[str]:
    edges = zip([-1, *bars], [*bars, len(row)], strict=True)
    cells = [row[left + 1 : right].strip() for left, right in edges]
    return cells[0 if cells[0] else 1 : len(cells) if cells[-1] else -1]
