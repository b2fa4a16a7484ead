"""Pandoc's and MkDocs' `{#id .class width=50%}`, and the conditions that hide what has them."""

import re

from msgspec import Struct

from revsite.course.file_context import FileContext

_PART = (
    r"([#.])([\w:.-]++)"
    r"""|([A-Za-z][\w.-]*+) ?= ?(?:"((?:\\"|[^"\n]){0,500}?)(?<!\\)"|'([^'\n]*+)'|([^\s"'{},]++))"""
)
GROUP = re.compile(rf"\{{:?\s*+(?>(?:(?:{_PART}|-)[\s,]*+){{1,30}})\}}")
# As against a set, such as {a=1, b=2}.
_SURELY = re.compile(r"""\A\{:|[{\s][#.][^\W\d]|= ?["']|\b(?:width|height|align|fig-\w+)=|\{-\}""")
_HTML = ("html", "html4", "html5", "html:js")
_PRIVATE = {"hidden", "notes", "d-none", "remove-cell"}


class Attributes(Struct, frozen=True):
    id: str = ""
    classes: tuple[str, ...] = ()
    values: dict[str, str] = {}


def parse(text: str) -> Attributes:
    parts = re.findall(_PART, text)
    return Attributes(
        next((name for sign, name, *_ in parts if sign == "#"), ""),
        tuple(name for sign, name, *_ in parts if sign == "."),
        {key: "".join(value) for _, _, key, *value in parts if key},
    )


def group_at(source: str, start: int, end: int) -> re.Match[str] | None:
    found = GROUP.match(source, start, end)
    return found if found and _SURELY.search(found[0]) else None


def split_heading(text: str) -> tuple[str, Attributes]:
    """`Sums {#sec-sums .unnumbered}` is `Sums` and its attributes."""
    for brace in re.finditer(r"(?<![\\^_])\{", text[-500:]):
        start = len(text) - min(len(text), 500) + brace.start()
        if (found := group_at(text, start, len(text))) and found.end() == len(text):
            return text[:start].rstrip(), parse(found[0])
    return text, Attributes()


def is_hidden(attributes: Attributes, line: int, context: FileContext) -> bool:
    """As Quarto decides for HTML. What depends on a profile may be for teachers, so is left out."""
    classes, values = attributes.classes, attributes.values
    if "content-hidden" not in classes and "content-visible" not in classes:
        unseen = re.search(r"display: *none", values.get("style", ""))
        return bool(unseen) or not _PRIVATE.isdisjoint(classes)
    if any(re.fullmatch(r"(?:when|unless)-(?!format).*", name) for name in values):
        fix = "Remove its condition to publish it."
        context.warn_once(line, "text that depends on a Quarto profile or setting is left out", fix)
        return True
    holds = values.get("when-format", "html") in _HTML and values.get("unless-format") not in _HTML
    return holds == ("content-hidden" in classes)
