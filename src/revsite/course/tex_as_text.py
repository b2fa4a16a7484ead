r"""A formula as a line of plain text, for titles and search: `\frac{1}{\sigma}` is `1/σ`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html.entities import html5

from revsite import limits

_TOKEN = re.compile(r"\\(?:begin|end)\{[^{}]*\}|\\(?:[A-Za-z]+|.)|[{}^]|[^\\{}^]+", re.S)
_EMPTY_COMMENT = re.compile(r"(?<!\\)%\n")
_LAYOUT = re.compile(
    r"left|right|[bB]igg?[lr]?|math[a-z]+|text[a-z]*|operatorname|boldsymbol"
    r"|(?:under|over)brace|displaystyle|boxed"
)
_ONE_THING = re.compile(r"-?[\w.°]*")
# HTML has an entity of the same name for most of TeX's symbols, and these are the rest.
_SYMBOLS = {"cdot": "·", "infty": "∞", "sqrt": "√", "to": "→", "top": "T", "partial": "∂"}
_SYMBOLS |= {"dots": "…", "ldots": "…", "cdots": "…", "neq": "≠", "|": "‖", "%": "%", "circ": "∘"}
_SYMBOLS |= {"lVert": "‖", "rVert": "‖", "lvert": "|", "rvert": "|", "quad": " ", "qquad": " "}
_ROW_GAP = re.compile(r"(?<=\\\\)\[[0-9.]+[a-z]{2}\]")
_FRACTIONS = (r"\frac", r"\dfrac", r"\tfrac")


def readable(tex: str) -> str:
    tex = _ROW_GAP.sub("", tex)
    return _group(iter(_TOKEN.findall(_EMPTY_COMMENT.sub(" ", tex))), 0).replace("^∘", "°")


def _group(tokens: Iterator[str], depth: int) -> str:
    """The text up to the closing brace, with brackets where braces held something together."""
    read: list[str] = []
    # The tokens behind the last two entries of `read`, with "{" for a group.
    earlier = last = ""
    for token in tokens:
        if token == "}" and depth:
            break
        if token != "{":
            read.append(_text(token))
        else:
            inside = _group(tokens, depth + 1) if depth < limits.NESTING else ""
            if last == "{" and earlier in _FRACTIONS:
                read[-2:], token = [f"{_held(read[-1])}/{_held(inside)}"], ""
            elif last == "{" and earlier == r"\binom":
                read[-2:], token = [f"C({read[-1]}, {inside})"], ""
            elif last in ("^", r"\sqrt"):
                read[-1], token = read[-1] + (inside if len(inside) == 1 else _held(inside)), ""
            else:
                read.append(inside)
        earlier, last = last, token
    return "".join(read)


def _held(text: str) -> str:
    return text if _ONE_THING.fullmatch(text) else f"({text})"


@lru_cache(2_000)
def _text(token: str) -> str:
    if token[0] != "\\":
        return "" if token in "{}" else token.replace("&", "")
    name = token[1:]
    if symbol := _SYMBOLS.get(name) or html5.get(f"{name};"):
        return symbol
    if _LAYOUT.fullmatch(name):
        return ""
    return f" {name} " if name.isalpha() else " "
