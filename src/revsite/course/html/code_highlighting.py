"""Code listings, coloured by CSS classes."""

from functools import cache, lru_cache
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING, Any

from revsite import limits

if TYPE_CHECKING:
    from pygments.lexer import Lexer


def highlight(code: str, language: str) -> str:
    """`code` as HTML, with Pygments' short class names if it knows the language."""
    plain = language in ("", "text", "txt") or len(code) > limits.HIGHLIGHTED_CHARACTERS
    lexer = None if plain else _lexer(language.lower())
    if lexer is None:
        return escape(code, quote=False)
    tokens = list(lexer.get_tokens_unprocessed(code))
    if "".join([text for _, _, text in tokens]) != code:
        return escape(code, quote=False)  # A few lexers drop what they do not understand.
    spans = []
    for name, run in groupby(tokens, key=lambda token: _class_name(token[1])):
        text = escape("".join([token[2] for token in run]), quote=False)
        spans.append(f'<span class="{name}">{text}</span>' if name else text)
    return "".join(spans)


def is_language(name: str) -> bool:
    return _lexer(name) is not None


@lru_cache(maxsize=100)
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import LEXERS, get_lexer_by_name

    # Asking for an unknown name would search every installed package for plug-ins.
    known = any(language in entry[2] for entry in LEXERS.values())
    return get_lexer_by_name(language) if known else None


@cache
def _class_name(kind: Any) -> str:
    from pygments.token import STANDARD_TYPES

    while kind not in STANDARD_TYPES:
        kind = kind.parent
    # Plain names, punctuation and spaces are most of a listing, and no theme colours them.
    return "" if STANDARD_TYPES[kind] in ("n", "p", "w", "err") else STANDARD_TYPES[kind]
