"""The anchor of a heading: "Chain rule?" has `chain-rule`."""

import unicodedata


def slug(words: str) -> str:
    """As GitHub makes them, so that links in existing notes still land."""
    words = unicodedata.normalize("NFC", words[:200]).lower().replace(" ", "-")
    kept = (each for each in words if each in "-_" or unicodedata.category(each)[0] in "LNM")
    return "".join(kept) or "section"
