"""Suggestions for a mistyped name."""

from collections.abc import Iterable


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """The remedy for an unknown name: its nearest neighbour, or else `otherwise`."""
    import difflib

    spellings = {candidate.lower(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name.lower()[:200], spellings, n=1)
    return f'Did you mean "{spellings[nearest[0]]}"?' if nearest else otherwise
