r"""A formula as a line of plain text, for titles and search: `\frac{1}{\sigma}` is `1/σ`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html.entities import html5

from revsite import limits

_TOKEN = re.compile(r"\\(?:begin|end)\{[^{}]*\}|\\(?:[A-Za-z]+|.)|[{}^]|[^\\{}^]+", re.S)
_LAYOUT = re.compile(r"left|right|[bB]igg?[lr]?|math[a-z]+|text[a-z]*|operatorname|boldsymbol")
_ONE_THING = re.compile(r"-?[\w.°]*")
# HTML has an entity of the same name for most of TeX's symbols, and these are the rest.
_SYMBOLS = {"cdot": "·", "infty": "∞", "sqrt": "√", "to": "→", "top": "T", "partial": "∂"}
_SYMBOLS |= {"dots": "…", "ldots": "…", "cdots": "…", "neq": "≠", "|": "‖", "%": "%", "circ": "∘"}
_SYMBOLS |= {"lVert": "‖", "rVert": "‖", "lvert": "|", "rvert": "|", "quad": " ", "qquad": " "}
_FRACTIONS = (r"\frac", r"\dfrac", r"\tfrac")


def readable(tex: str) -> str:
    return _group(iter(_TOKEN.findall(tex)), 0).replace("^∘", "°")


def _group(tokens: Iterator[str], depth: int) -> str:
    """The text up to the closing brace, with brackets where braces held something together."""
    read: list[tuple[str, str]] = []
    for token in tokens:
        if token == "}" and depth:
            break
        if token != "{":
            read.append((token, _text(token)))
            continue
        read.append((token, _group(tokens, depth + 1) if depth < limits.NESTING else ""))
        match read[-3:]:
            case [(command, _), ("{", top), ("{", bottom)] if command in _FRACTIONS:
                read[-3:] = [("", f"{_held(top)}/{_held(bottom)}")]
            case [(r"\binom", _), ("{", n), ("{", k)]:
                read[-3:] = [("", f"C({n}, {k})")]
            case [*_, ("^" | r"\sqrt", sign), ("{", inside)]:
                read[-2:] = [("", sign + (inside if len(inside) == 1 else _held(inside)))]
    return "".join([text for _, text in read])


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
