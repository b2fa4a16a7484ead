"""The lines above a table that say how to read it: Anki's `#key:value` and Excel's `sep=`."""

import re

from revsite import limits
from revsite.importers.notes import Unreadable
from revsite.importers.table.separators import SEPARATORS

_SETTING = re.compile(
    r"""\s*+"?(?:\#\ *+(separator|html|tags|columns|notetype|deck|if\ matches|match\ scope
    |(?:guid|notetype|deck|tags)\ column)\ *+:|(sep)=|\A(?-i:(tags)):)([^\n]*+)\n?""",
    re.IGNORECASE | re.VERBOSE,
)
_COMMENT = re.compile(r"\s*+#[^\n]*+\n")


def read_settings(text: str) -> tuple[dict[str, str], int]:
    """The settings, and where the last one ends. Comments and unknown keys may come between."""
    settings, at, end = {}, 0, 0
    for _ in range(limits.IMPORT_ENTRIES):
        if not (match := _SETTING.match(text, at) or _COMMENT.match(text, at)):
            break
        at = match.end()
        if match.re is _SETTING:
            key = match[1] or match[2] or match[3]
            settings[key.lower().replace("deck", "topic")], end = match[4], at
    return settings, end


def declared_separator(settings: dict[str, str]) -> str:
    value = settings.get("separator", settings.get("sep", ""))
    # A spreadsheet pads the line with empty cells: `#separator:Comma,,`.
    word = value.strip('",;|\t ').lower()
    if word and word not in SEPARATORS and len(word) > 1:
        fix = f"Use one of {', '.join(SEPARATORS)}, or give --separator."
        raise Unreadable(f'"{word[:40]}" is not a separator', fix, 1)
    return SEPARATORS.get(word) or word or value.strip(" ")[:1] or value[:1]
