r"""A formula as a line of plain text, for titles and search: `\frac{1}{\sigma}` is `1/σ`."""

import re
from html.entities import html5

_COMMAND = re.compile(r"\\(?:begin|end)\{[^{}]*\}|\\([A-Za-z]+|.)")
_FRACTION = re.compile(r"\\[dt]?frac" + r"\{((?:[^{}]|\{[^{}]*\})*+)\}" * 2)
_LAYOUT = re.compile(r"left|right|[bB]igg?[lr]?|math[a-z]+|text[a-z]*|operatorname|boldsymbol")
_BRACES = str.maketrans({"{": None, "}": None, "&": None})
# HTML has an entity of the same name for most of TeX's symbols, and these are the rest.
_SYMBOLS = {"cdot": "·", "infty": "∞", "sqrt": "√", "to": "→", "top": "T", "partial": "∂"}
_SYMBOLS |= {"dots": "…", "ldots": "…", "cdots": "…", "neq": "≠", "|": "‖", "%": "%"}
_SYMBOLS |= {"lVert": "‖", "rVert": "‖", "lvert": "|", "rvert": "|", "quad": " ", "qquad": " "}


def _symbol(command: re.Match[str]) -> str:
    name = command[1] or ""
    if symbol := _SYMBOLS.get(name) or html5.get(f"{name};"):
        return symbol
    if _LAYOUT.fullmatch(name):
        return ""
    return f" {name} " if name.isalpha() else " "


def _quotient(fraction: re.Match[str]) -> str:
    return "/".join(
        part if part.lstrip("\\").isalnum() else f"({part})" for part in fraction.groups()
    )


def readable(tex: str) -> str:
    return _COMMAND.sub(_symbol, _FRACTION.sub(_quotient, tex)).translate(_BRACES)
