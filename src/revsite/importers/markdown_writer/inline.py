"""Writes a line of imported text as Markdown, escaping what would be read as syntax."""

import re
from itertools import groupby
from urllib.parse import quote

from revsite.course.markdown.dollar_signs import is_formula
from revsite.course.tex_comments import is_comment
from revsite.importers.rich_text.model import BREAK, Code, Element, Formula, Media, Piece, Text
from revsite.message_formatting import squeezed

BLOCKS = frozenset(["p", "ul", "ol", "li", "table", "tr", "td", "blockquote"])

_STARS = {"b": "**", "i": "*"}
_SPECIAL = re.compile(
    r"\\(?=[(\[]|val|begin|\Z)|\](?=\()|\xa0"  # Their escapes would be maths.
    r"|(?P<plain>[\\`*$<{}~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!\Z|:(?=:)|(?<=:):|%(?=%)|(?<=%)%"
    r"|(?<![A-Za-z0-9])=(?==[^\s=])|@(?=[A-Za-z]{2,3}-\w)|\^(?=\[|\w{6}\Z))"
)
_LINE_START = re.compile(
    r"(?:\d++(?=[.)](?:\s|$))|[QACN](?=\s*:)|(?=[-+=#>|:]|[!?]{3}|\(\S*\)=))", re.IGNORECASE
)
_BOX_OR_LABEL = re.compile(r"\[(?![^\[\]]{4,}\](?!:))")
_PERCENT = re.compile(r"\\.|%", re.DOTALL)


def tidy(text: Text) -> list[Piece]:
    """Single spaces, no empty elements, and breaks in place of blocks."""
    flat: list[Piece] = []
    for piece in text:
        if isinstance(piece, Element) and piece.tag != "br":
            flat += _tidy_element(piece)
        elif isinstance(piece, Code) and "\n" in piece.text.strip():
            flat += [each for line in piece.text.split("\n") for each in (Code(line), BREAK)]
        else:
            flat.append(piece)
    result: list[Piece] = []
    for is_words, run in groupby(filter(_shows, flat), lambda piece: isinstance(piece, str)):
        if not is_words:
            result += run
            continue
        said = "".join(map(str, run))
        indent = len(said) - len(said.lstrip("\xa0")) if result[-1:] == [BREAK] else 0
        kept = indent if indent > 1 and said.strip() else 0
        result.append("\xa0" * kept + re.sub(r"\s+", " ", said[kept:]))
    return result


def _shows(piece: Piece) -> bool:
    if isinstance(piece, Formula):
        return bool(one_line(piece.tex))
    return bool(piece.text.strip() if isinstance(piece, Code) else piece)


def _tidy_element(element: Element) -> list[Piece]:
    inner = tidy(element.children)
    if element.tag == "group":
        return inner
    core = trimmed(inner)
    if element.tag in BLOCKS:
        return [BREAK, *core, BREAK] if core else []
    if not core:
        return [] if element.tag == "hint" else inner
    # Markdown's emphasis cannot start or end with a space.
    edges = [
        [BREAK] if edge == BREAK else [" "] * (isinstance(edge, str) and edge[side].isspace())
        for side, edge in ((0, inner[0]), (-1, inner[-1]))
    ]
    if element.tag == "hint":
        edges = [[], []]
    return [*edges[0], Element(element.tag, tuple(core), element.value), *edges[1]]


def trimmed(line: list[Piece]) -> list[Piece]:
    solid = [at for at, each in enumerate(line) if each != BREAK and each != " "]
    if not solid:
        return []
    core = line[solid[0] : solid[-1] + 1]
    if isinstance(core[0], str):
        core[0] = core[0].lstrip(" ")
    if isinstance(core[-1], str):
        core[-1] = core[-1].rstrip(" ")
    return core


def write_line(line: list[Piece], in_table: bool = False) -> str:
    """`line` is tidy and trimmed."""
    written = _write(tuple(line), "|" if in_table else "")
    if isinstance(line[0], str):
        if _BOX_OR_LABEL.match(written):
            return f"&#91;{written[1:]}"
        if start := _LINE_START.match(written):
            at = written.index(":") if start[0].isalpha() else start.end()
            return f"{written[:at]}\\{written[at:]}"
    return written


def one_line(tex: str) -> str:
    """TeX without its comments. A % on the last line is a percent sign, as it is on a page."""
    kept: list[str] = []
    taken, last_line_end = 0, tex.rfind("\n")
    for found in _PERCENT.finditer(tex):
        if found[0] == "%" and (at := found.start()) >= taken:
            comment = at < last_line_end and is_comment(tex, at)
            kept += tex[taken:at], "" if comment else r"\%"
            taken = tex.index("\n", at) if comment else at + 1
    tex = squeezed("".join([*kept, tex[taken:]]))
    return tex[:-1].rstrip() if (len(tex) - len(tex.rstrip("\\"))) % 2 else tex


def backticks(code: str) -> str:
    """A longer run than any in `code`."""
    return "`" + max(re.findall("`+", code), default="")


def _write(line: Text, also: str) -> str:
    """`also` holds the signs that have a meaning in this place only."""
    parts: list[str] = []
    for at, piece in enumerate(line):
        before = parts[-1][-1] if parts else " "
        following = line[at + 1] if at + 1 < len(line) else " "
        after = following[0] if isinstance(following, str) else "*"
        if isinstance(piece, str):
            parts.append(_escape(piece, also))
        elif isinstance(piece, Formula):
            tex = r"\displaystyle " * piece.display + one_line(piece.tex)
            plain = "$" not in tex + before and is_formula(before, tex, after)
            parts.append(f"${tex}$" if plain and not after.isdigit() else rf"\({tex}\)")
        elif isinstance(piece, Code):
            parts.append(" " * (before == "`") + _code(piece.text, also))
        elif isinstance(piece, Media):
            label = _escape(squeezed(piece.label), "[]" + also)
            parts.append(f"{'!' * piece.image}[{label}]({_address(piece.name)})")
        else:
            parts.append(_element(piece, also, before, after))
    return "".join(parts)


def _element(element: Element, also: str, before: str, after: str) -> str:
    tag = element.tag
    if tag == "br":
        return "<br>"
    if tag == "a":
        return f"[{_write(element.children, '[]' + also)}]({_address(element.value)})"
    inner = _write(element.children, also + ":" * (tag in ("gap", "hint")))
    if tag == "gap":
        return f"{{{{c{element.value}::{inner}}}}}"
    if tag == "hint":
        return f"::{inner}"
    flanked = (inner[0].isalnum() or before == " ") and (inner[-1].isalnum() or after in " .,;:?")
    if tag in _STARS and flanked and before != "*" and "*" not in inner:
        return f"{_STARS[tag]}{inner}{_STARS[tag]}"
    return f"<{tag}>{inner}</{tag}>"


def _escape(text: str, also: str) -> str:
    def escaped(sign: re.Match[str]) -> str:
        return f"\\{sign[0]}" if sign["plain"] else f"&#{ord(sign[0])};"

    text = _SPECIAL.sub(escaped, text)
    if ":" in also:  # At the edge of a gap, a colon would join the two that mark the hint.
        text = re.sub(r"^:|(?<!\\):$", r"\\:", text)
    if "[" in also:
        text = text.replace("[", "&#91;").replace("]", "&#93;")
    return text.replace("|", "&#124;") if "|" in also else text


def _code(text: str, also: str) -> str:
    text = text.strip()
    ticks = backticks(text)
    pad = " " * ("`" in text)
    return f"{ticks}{pad}{text.replace('|', chr(92) + '|') if '|' in also else text}{pad}{ticks}"


def _address(address: str) -> str:
    return quote(address, safe="/:?#=&%+@,;~!")
