"""Writes imported text as blocks of Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from revsite.importers.markdown_writer.inline import (
    BLOCKS,
    backticks,
    one_line,
    tidy,
    trimmed,
    write_line,
)
from revsite.importers.rich_text.model import BREAK, Code, Element, Formula, Piece, Text, is_element

_WIDTH = 90


def write_text(text: Text) -> str:
    return "\n\n".join(write_blocks(text))


def write_blocks(text: Text, styles: tuple[Element, ...] = ()) -> Iterator[str]:
    """`styles` are the inline elements that the source put around whole blocks."""
    for is_block, run in groupby(text, _is_block):
        if is_block:
            for piece in run:
                yield from filter(None, _block(piece, styles))
            continue
        line = tuple(run)
        for style in reversed(styles):
            line = (Element(style.tag, line, style.value),)
        yield from _paragraphs(tidy(line))


def indented(marker: str, text: str) -> str:
    return marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), text)


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _is_block(piece: Piece) -> bool:
    match piece:
        case Formula(display=block) | Code(block=block):
            return block
        case Element(tag, children) if tag != "gap":
            return tag in BLOCKS or any(map(_is_block, children))
    return False


def _paragraphs(run: list[Piece]) -> Iterator[str]:
    """One break starts a line, and two start a paragraph."""
    lines: list[list[Piece]] = [[]]
    for piece in run:
        if piece == BREAK:
            lines.append([])
        else:
            lines[-1].append(piece)
    for filled, group in groupby(map(trimmed, lines), bool):
        if filled:
            yield "\\\n".join(map(write_line, group))


def _block(piece: Piece, styles: tuple[Element, ...]) -> Iterator[str]:
    match piece:
        case Formula(tex):
            yield _display(one_line(tex))
        case Code():
            yield _fence(piece)
        case Element("ul" | "ol"):
            yield _list(piece)
        case Element("table", rows) if table := _table(rows):
            yield from write_blocks(tuple(each for each in rows if not is_element(each, "tr")))
            yield table
        case Element("blockquote", children):
            if inner := write_text(children):
                yield quoted(inner)
        case Element(tag, children):
            yield from write_blocks(children, styles if tag in BLOCKS else (*styles, piece))


def _display(tex: str) -> str:
    # A dollar sign inside the formula could end `$$` early, so use a fence.
    if "$" in tex:
        ticks = backticks(tex).ljust(3, "`")
        return f"{ticks}math\n{tex}\n{ticks}"
    if len(tex) > _WIDTH:
        return "$$\n{}\n$$".format(tex.replace("\\\\ ", "\\\\\n"))
    return f"$${tex}$$" if tex else ""


def _fence(code: Code) -> str:
    source = code.text.lstrip("\n").rstrip()
    ticks = backticks(source).ljust(3, "`")
    # A fence labelled "problem" or "math" would not be shown as code.
    harmless = re.fullmatch(r"(?i)(?!problem|math)[\w+-]+", code.language)
    return f"{ticks}{code.language if harmless else ''}\n{source}\n{ticks}" if source else ""


def _list(element: Element) -> str:
    """Bullets are stars, so that a list in a question never runs on into its options."""
    items: list[list[str]] = []
    for is_item, run in groupby(element.children, lambda piece: is_element(piece, "li")):
        if is_item:
            items += [list(write_blocks((piece,))) for piece in run]
        elif stray := list(write_blocks(tuple(run))):  # Editors put a sub-list beside its item.
            items[-1:] = [[*(items[-1] if items else []), *stray]]
    first = int(element.value) if re.fullmatch(r"[0-9]{1,6}", element.value) else 1
    return "\n".join(
        indented(f"{number}. " if element.tag == "ol" else "* ", "\n\n".join(blocks))
        for number, blocks in enumerate(filter(None, items), first)
    )


def _table(children: Text) -> str:
    """A pipe table, or "" where the table only lays things out."""
    rows = [
        [_cell(cell) for cell in row.children if not isinstance(cell, str) or cell.strip()]
        for row in children
        if isinstance(row, Element) and row.tag == "tr"
    ]
    while rows and not any(rows[-1]):
        rows.pop()
    width = max(map(len, rows), default=0)
    if len(rows) < 2 or not 2 <= width <= 50:
        return ""
    rows[0] += [""] * (width - len(rows[0]))
    rows.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row)} |" for row in rows if row)


def _cell(cell: Piece) -> str:
    line = trimmed(tidy((cell,)))
    return write_line(line, in_table=True) if line else ""
