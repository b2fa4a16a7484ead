"""Typed text as the number, truth value or labels that its field calls for."""

import re
from collections.abc import Iterable

from revsite.course.file_context import FileContext, folded_space
from revsite.phrases import quoted

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def whole(text: str, name: str, within: range, line: int, context: FileContext) -> int | None:
    found = re.fullmatch(r"\+?([0-9]{1,9})(?:\.0{1,2})?", text.strip())
    if found and int(found[1]) in within:
        return int(found[1])
    fix = f"Write a whole number from {within[0]} to {within[-1]}."
    context.fault(line, f"{name} cannot be {quoted(text)}", fix)
    return None


def truth(text: str, name: str, line: int, context: FileContext) -> bool | None:
    value = _TRUTH.get(text.strip().lower())
    if value is None:
        context.fault(line, f"{name} cannot be {quoted(text)}", "Write true or false.")
    return value


def labels(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(folded_space, texts))))
