"""Wording for messages to authors: counts with plurals, quoted input, and single spaces."""

import unicodedata


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def squeezed(text: str) -> str:
    """`text` with single spaces between its words, and none round them."""
    # Of all white space, only the plain space is printable.
    return text.strip() if "  " not in text and text.isprintable() else " ".join(text.split())


def quoted(text: str) -> str:
    text = squeezed(text[:200])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def folded_space(text: str) -> str:
    """`text` in the one form that it has however it was wrapped or its accents were stored."""
    return unicodedata.normalize("NFC", squeezed(text))
