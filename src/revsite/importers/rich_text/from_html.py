"""Reads one field, HTML or plain, finding its maths, clozes and sounds."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from revsite import limits
from revsite.importers.rich_text.from_latex import read_latex
from revsite.importers.rich_text.html_tokens import Tag, tokens, unescape
from revsite.importers.rich_text.model import GAP_OPENING, Element, Formula, Media, Text, printable
from revsite.importers.rich_text.nesting import Tree
from revsite.latex import DOLLARS


class Dialect(Struct, frozen=True):
    r"""What has a meaning in a field.

    `maths` is which delimiters count: "anki" has `\( \)`, `\[ \]` and Anki's older ones, "moodle"
    adds `$$`, and "dollars" adds `$` too. With `lines`, a line end is a line break.
    With `own_ids`, the source gives each entry an id, so none is made from its text.
    """

    html: bool = False
    lines: bool = True
    maths: Literal["none", "anki", "moodle", "dollars"] = "anki"
    gaps: bool = False
    own_ids: bool = False


# opener: closer, whether it is a display
_DELIMITERS = {
    r"\(": (r"\)", False),
    r"\[": (r"\]", True),
    "[$]": ("[/$]", False),
    "[$$]": ("[/$$]", True),
    "[latex]": ("[/latex]", True),
    "$$": ("$$", False),
}
_EVENT = re.compile(
    rf"\0|{GAP_OPENING.pattern}|::|\}}\}}|[{{}}]|\\[(\[$]|\[\$\$?\]|\[latex\]|\$\$?"
    r"|\[sound:(?P<sound>[^\[\]\0]++)\]"
)
_DOLLARS = re.compile(DOLLARS)
_LINE = Tag("br", False, "", {})
_TABULAR = re.compile(r"\\begin\{tabular\}\s*+\{([^{}]*+)\}(.*)\\end\{tabular\}", re.DOTALL)


def read_field(source: str, dialect: Dialect) -> Text:
    """Each tag becomes a NUL, so that a formula or a gap is found across the tags inside it."""
    if len(source) > limits.PAGE_BYTES:
        return (printable(source),)  # Too long for a page: it will be skipped later.
    tags: list[Tag] = []
    parts = []
    source = printable(source)
    for token in tokens(source) if dialect.html else [source]:
        if isinstance(token, Tag):
            tags.append(token)
            parts.append("\0")
        else:
            parts.append(printable(unescape(token)) if dialect.html else token)
    flat = "".join(parts)
    text, closed = _scan(flat, iter(tags), dialect, balanced=True)
    return text if closed else _scan(flat, iter(tags), dialect, balanced=False)[0]


def _scan(flat: str, tags: Iterator[Tag], dialect: Dialect, balanced: bool) -> tuple[Text, bool]:
    """The text, and whether every gap closed. If `balanced`, `{{c1::x^{2}}}` keeps its brace."""
    tree = Tree()
    braces: list[int] = []  # For each open gap, how many braces are open in it.
    hinted: set[int] = set()
    unclosed: set[str] = set()
    added_up_to = at = 0

    def flush(end: int) -> None:
        nonlocal added_up_to
        _add_words(tree, flat[added_up_to:end], dialect.lines and not tree.inside("pre", "code"))
        added_up_to = at

    while event := _EVENT.search(flat, at):
        sign, at = event[0], event.end()
        if sign == "\0":
            flush(event.start())
            tree.tag(next(tags))
        elif event["sound"]:
            if dialect.maths != "none":
                flush(event.start())
                tree.add(Media(event["sound"], image=False))
        elif event[1]:
            if dialect.gaps and int(event[1]) > 0:
                flush(event.start())
                if tree.open_gap(int(event[1])):
                    braces.append(0)
        elif sign in ("{", "}", "}}", "::"):
            if not braces:
                continue
            if sign == "{":
                braces[-1] += balanced
            elif braces[-1] and sign != "::":
                braces[-1] -= 1
                at = event.start() + 1
            elif sign == "}}":
                flush(event.start())
                hinted.discard(len(braces))
                braces.pop()
                tree.close_gap()
            elif sign == "::" and len(braces) not in hinted:
                flush(event.start())
                hinted.add(len(braces))
                tree.open_hint()
        elif _opens_maths(sign, dialect, tree) and (span := _maths_at(flat, event, unclosed)):
            tex, at = span
            flush(event.start())
            inner = [next(tags) for _ in range(tex.count("\0"))]
            tree.add(*_formulas(sign, _without_tags(tex, inner), dialect))
            for tag in _unpaired(inner):
                tree.tag(tag)
    flush(len(flat))
    return tree.finish(), not braces


def _add_words(tree: Tree, text: str, lines: bool) -> None:
    first, *rest = text.split("\n") if lines else [text]
    tree.add(first)
    for line in rest:
        tree.tag(_LINE)
        tree.add("\xa0" * (len(line) - len(line.lstrip(" "))) + line.lstrip(" "))


def _opens_maths(sign: str, dialect: Dialect, tree: Tree) -> bool:
    if dialect.maths == "none" or sign == r"\$":
        return False
    if sign.startswith("["):
        return True  # Anki replaces these before a browser sees the code around them.
    wanted = {"$": ("dollars",), "$$": ("dollars", "moodle")}.get(sign, (dialect.maths,))
    return dialect.maths in wanted and not tree.inside("pre", "code")


def _maths_at(flat: str, opening: re.Match[str], unclosed: set[str]) -> tuple[str, int] | None:
    """A formula's TeX and its end. Remembering what never closes keeps the search linear."""
    if opening[0] == "$":
        match = _DOLLARS.match(flat, opening.start())
        return (match[1], match.end()) if match else None
    closer = _DELIMITERS[opening[0]][0]
    end = -1 if closer in unclosed else flat.find(closer, opening.end())
    if end < 0:
        unclosed.add(closer)
        return None
    return flat[opening.end() : end], end + len(closer)


def _without_tags(tex: str, tags: list[Tag]) -> str:
    first, *rest = tex.split("\0")
    ends = ("\n" if tag.name in ("br", "div", "p", "pre") else "" for tag in tags)
    return first + "".join(end + part for end, part in zip(ends, rest, strict=True))


def _unpaired(tags: list[Tag]) -> list[Tag]:
    """The tags in a formula whose other half is outside it."""
    left: list[Tag] = []
    for tag in tags:
        if tag.closing and left and left[-1].name == tag.name and not left[-1].closing:
            left.pop()
        elif tag.name != "br":
            left.append(tag)
    return left


def _formulas(opener: str, tex: str, dialect: Dialect) -> Text:
    if opener == "[latex]":
        text = read_latex(tex.replace("\xa0", " "), dialect.gaps)
        return (Element("group", text, for_id=None if dialect.own_ids else _latex_for_id(tex)),)
    display = opener in _DELIMITERS and _DELIMITERS[opener][1]
    return (Formula(tex, display or bool(re.match(r"\s*\\begin\{(align|gather|equ)", tex))),)


def _latex_for_id(tex: str) -> Text:
    """A rough reading of a `[latex]` block. Items' ids are made from it, so it must not change."""
    tex = re.sub(r"\\(?:begin|end)\{center\}", "", tex).strip()
    if table := _TABULAR.fullmatch(tex):
        cells = re.sub(r"(?:\\hline|\\\\|&)|((?>(?:\\(?!hline|\\)|[^\\&])+))", _text_cell, table[2])
        return (Formula(rf"\begin{{array}}{{{table[1].strip()}}}{cells}\end{{array}}", True),)
    if tex.startswith(r"\begin") or not re.search(r"\$|\\[(\[]", tex):
        return (Formula(tex, True),) if re.search(r"[\\^_]", tex) else (tex,)
    return read_field(tex, Dialect(lines=False, maths="dollars"))


def _text_cell(cell: re.Match[str]) -> str:
    return rf" \text{{{cell[1].strip()}}} " if cell[1] and cell[1].strip() else cell[0]
