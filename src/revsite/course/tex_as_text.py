r"""A formula as a line of plain text, for titles and search: `\frac{1}{\sigma}` is `1/σ`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html.entities import html5

from revsite import limits
from revsite.patterns import regex

# Most groups hold only plain text, and such a group is one token.
_TOKEN = regex(r"[^\\{}^]+|\{[^\\{}^&]*+\}|[{}^]|\\(?:(?:begin|end)\{[^{}]*\}|[A-Za-z]+|.)", re.S)
_EMPTY_COMMENT = regex(r"(?<!\\)%\n")
_LAYOUT = regex(
    r"left|right|[bB]igg?[lr]?|math[a-z]+|text[a-z]*|operatorname|boldsymbol"
    r"|(?:under|over)brace|displaystyle|boxed"
)
_ONE_THING = regex(r"-?[\w.°]*")
# HTML has an entity of the same name for most of TeX's symbols, and these are the rest.
_SYMBOLS = {"cdot": "·", "infty": "∞", "sqrt": "√", "to": "→", "top": "T", "partial": "∂"}
_SYMBOLS |= {"dots": "…", "ldots": "…", "cdots": "…", "neq": "≠", "|": "‖", "%": "%", "circ": "∘"}
_SYMBOLS |= {"lVert": "‖", "rVert": "‖", "lvert": "|", "rvert": "|", "quad": " ", "qquad": " "}
_ROW_GAP = regex(r"(?<=\\\\)\[[0-9.]+[a-z]{2}\]")
_BARE_FRACTION = regex(r"(\\[dt]?frac) ?([0-9]) ?([0-9A-Za-z])")
# The innermost ones, so a row of matrices is a list of them.
_GRID = regex(
    r"\\begin\{(?:([A-Za-z]*matrix|[dr]?cases)\*?|array\} ?\{[^{}]*)\}"
    r"((?>(?:[^\\]++|\\(?!begin|end).)*))\\end\{[^{}]*\}",
    re.S,
)
_FRACTIONS = (r"\frac", r"\dfrac", r"\tfrac")


def readable(tex: str) -> str:
    if "frac" in tex and _BARE_FRACTION.search(tex):
        tex = _BARE_FRACTION.sub(r"\1{\2}{\3}", tex)
    if "\\\\" in tex or "\\begin" in tex:
        tex = _GRID.sub(_grid, _ROW_GAP.sub("", tex))
    if "%" in tex:
        tex = _EMPTY_COMMENT.sub(" ", tex)
    return _group(iter(_TOKEN.findall(tex)), 0).replace("^∘", "°")


def _grid(found: re.Match[str]) -> str:
    """Entries between commas and rows between semicolons, as in [1, 2; 3, 4]."""
    rows = (re.split(r"(?<!\\)&", row) for row in found[2].split("\\\\") if row.strip())
    text = "; ".join(", ".join(entry.strip().rstrip(",") for entry in row) for row in rows)
    return f"|{text}|" if found[1] == "vmatrix" else f"[{text}]"


def _group(tokens: Iterator[str], depth: int) -> str:
    """The text up to the closing brace, with brackets where braces held something together."""
    read: list[str] = []
    # The tokens behind the last two entries of `read`, with "{" for a group.
    earlier = last = ""
    for token in tokens:
        first = token[0]
        if first == "\\":
            read.append(_command(token[1:]))
        elif first == "}":
            if depth:
                break
            read.append("")
        elif first != "{":
            # Nor may the 2 of `x^{1}2` join the 1.
            joins = last in ("", "{") and first.isdigit() and read and read[-1][-1:].isdigit()
            read.append((f" {token}" if joins else token).replace("&", " "))
        else:
            is_nested = token == "{" and depth < limits.NESTING
            inside, token = _group(tokens, depth + 1) if is_nested else token[1:-1], "{"
            if last == "{" and earlier in _FRACTIONS:
                # 2½ must not read as 21/2.
                gap = " " * any(before[-1:].isdigit() for before in read[-3:-2])
                read[-2:], token = [f"{gap}{_held(read[-1])}/{_held(inside)}"], ""
            elif last == "{" and earlier == r"\binom":
                read[-2:], token = [f"C({read[-1]}, {inside})"], ""
            elif last in ("^", r"\sqrt"):
                read[-1], token = read[-1] + (inside if len(inside) == 1 else _held(inside)), ""
            else:
                read.append(inside)
        earlier, last = last, token
    return "".join(read)


def _held(text: str) -> str:
    return text if text.isalnum() or _ONE_THING.fullmatch(text) else f"({text})"


@lru_cache(2_000)
def _command(name: str) -> str:
    if name == "\\":
        return "; "
    if symbol := _SYMBOLS.get(name) or html5.get(f"{name};"):
        return symbol
    if _LAYOUT.fullmatch(name):
        return ""
    return f" {name} " if name.isalpha() else " "
