r"""The macros that a folder of notes gives to MathJax or KaTeX, in whatever form it keeps them.

A script with `macros: {R: "\\mathbb{R}"}` gives `\R` the text `\mathbb{R}`.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from revsite.course.projects.includes import text_of
from revsite.course.tex.definitions import definitions, group_end
from revsite.course.tex_comments import macro_without_comments

_TABLE = re.compile(r"\b[Mm]acros['\"]?\s*+:\s*+\{")
_ENTRY = re.compile(
    r"""(?<![\w\\])["']?\\*+(?P<name>[A-Za-z]++)["']?\s*+:\s*+\[?\s*+"""
    r"""(?P<quote>["'])(?P<body>(?>(?:(?!(?P=quote))[^\\\n]|\\.)*))(?P=quote)"""
)
# In hashcards' macros.tex, each line is a name and its text.
_PAIR = re.compile(r"(?m)^(\\[A-Za-z]++)[ \t]++(\S.*)")


def configured_macros(table: Any) -> dict[str, str]:
    """From YAML, where a value is the text, a list that starts with it, or `{macro: text}`."""
    found = {}
    for name, value in table.items() if isinstance(table, dict) else ():
        if isinstance(value, dict):
            value = value.get("macro")
        elif isinstance(value, list) and value:
            value = value[0]
        if isinstance(value, str):
            found["\\" + name.lstrip("\\")] = macro_without_comments(value)
    return found


def macros_in_files(course: Path, names: Iterable[str]) -> dict[str, str]:
    """Quarto may give the text itself where a file's name could stand."""
    found: dict[str, str] = {}
    for name in names:
        text = name if "\n" in name else text_of(course, name) or ""
        if table := _TABLE.search(text):
            for entry in _ENTRY.finditer(text, table.end(), group_end(text, table.end()) or 0):
                found[f"\\{entry['name']}"] = re.sub(r"\\([\\'\"])", r"\1", entry["body"])
            continue
        text = macro_without_comments(text)
        defined = {each.name: each.body for each in definitions(text) if each.body}
        found |= defined or (dict(_PAIR.findall(text)) if name == "macros.tex" else {})
    return found
