"""Fills an Anki card template with a note's fields, leaving out what needs Anki to run.

With the front `{{Word}}` and the back `{{FrontSide}}<hr id=answer>{{Meaning}}`, the note
`{"Word": "Hund", "Meaning": "dog"}` gives the question "Hund" and the answer "dog".
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct

from revsite.importers.anki.collection import Template
from revsite.importers.rich_text.html_tokens import VOID, Tag, tokens

_REFERENCE = re.compile(r"\{\{([^{}]++)\}\}")
_ANSWER_RULE = re.compile(r"""<hr\s++id=["']?answer\b[^<>]*+>""", re.IGNORECASE)
_HIDING = re.compile(r"display\s*+:\s*+none|visibility\s*+:\s*+hidden")
_READING = re.compile(r" ?(?<![^ >\]])([^ >\[\]]++)\[(?!sound:)([^\[\]]++)\]")
_RUBY_FILTERS = {"kanji": r"\1", "kana": r"\2", "furigana": r"<ruby>\1<rt>\2</rt></ruby>"}
_CONTROLS = frozenset(["button", "canvas", "svg", "select", "textarea", "noscript", "audio"])


class Layout(Struct, frozen=True):
    """Each side alternates markup and references to fields.

    If the back `repeats` the front by naming its fields again, they are left out of the answer.
    """

    front: list[str]
    back: list[str]
    repeats: bool

    def fields(self) -> set[str]:
        return {_name(reference) for reference in self.front[1::2] + self.back[1::2]}

    def depends_on_gap(self) -> bool:
        """Whether a section such as `{{#c1}}` shows on only one of a cloze's cards."""
        return any(re.fullmatch(r"c\d+", name) for name in self.fields())


def layout(template: Template, css: str) -> Layout:
    hidden = {
        selector.strip()[1:]
        for rule in css.split("}")
        if _HIDING.search(rule)
        for selector in rule.partition("{")[0].split(",")
    }
    front = _REFERENCE.split(_visible_markup(template.qfmt, hidden))
    if all(reference.strip()[:1] in "#^/" for reference in front[1::2]):
        # Every field is hidden, so a script must reveal them in Anki. Keep the hidden parts.
        front = _REFERENCE.split(_visible_markup(template.qfmt, None))
    # Hidden parts of the back are usually revealed by a click, so they are kept.
    *before, after = _ANSWER_RULE.split(_visible_markup(template.afmt, None), maxsplit=1)
    back = _REFERENCE.split(" ".join([*map(_conditionals, before), after]))
    back += [each for part in front[1::2] if "hint:" in part for each in (part, "<br>")]
    return Layout(front, back, not before and "FrontSide" not in template.afmt)


def fill(layout: Layout, fields: Mapping[str, str]) -> tuple[Iterator[str], Iterator[str]]:
    """The parts of the question, and of the answer without the question. Read them in order."""
    shown: dict[str, set[str]] = defaultdict(set)  # The fields that showed each text.

    def front(name: str, filters: list[str]) -> str:
        if "type" in filters or "hint" in filters:
            return ""
        value = _filtered(fields.get(name, ""), filters)
        if layout.repeats:
            shown[_comparable(value)].add(name)
        return value

    def back(name: str, filters: list[str]) -> str:
        value = _filtered(fields.get(name, ""), filters)
        if "cloze" in filters:
            return ""
        if layout.repeats:
            # Skip a styled copy of a field, such as "WordColoured" with the text of "Word".
            text = _comparable(value)
            if any(name.startswith(other) for other in shown[text]):
                return ""
            shown[text].add(name)
        return value

    return _side(layout.front, fields, front), _side(layout.back, fields, back)


def _side(
    parts: list[str], fields: Mapping[str, str], value: Callable[[str, list[str]], str]
) -> Iterator[str]:
    shown = [True]  # For each open `{{#Field}}` or `{{^Field}}`.
    for index, part in enumerate(parts):
        reference = part.strip()
        if index % 2 == 0:
            yield part if shown[-1] else ""
        elif reference.startswith(("#", "^")):
            name = reference[1:].strip()
            filled = bool(_unformatted(fields.get(name, "")))
            shown.append(shown[-1] and filled == reference.startswith("#"))
        elif reference.startswith("/"):
            if len(shown) > 1:
                shown.pop()
        elif shown[-1]:
            yield value(_name(reference), [each.strip() for each in reference.split(":")[:-1]])


def _name(reference: str) -> str:
    return reference.rpartition(":")[2].strip().lstrip("#^/").strip()


def _filtered(value: str, filters: list[str]) -> str:
    if any(each.startswith(("tts", "cloze-only")) for each in filters):
        return ""
    for name, kept in _RUBY_FILTERS.items():
        if name in filters:
            value = _READING.sub(kept, value.replace("&nbsp;", " "))
    return re.sub(r"<[^<>]*+>", "", value) if "text" in filters else value


def _unformatted(value: str) -> str:
    """A field without its formatting; an image counts as content."""
    return re.sub(r"<(?!img)[^<>]*+>|&nbsp;|\s", "", value)


def _comparable(value: str) -> str:
    return _unformatted(value).strip(".。")


def _conditionals(markup: str) -> str:
    """Only the `{{#Field}}` and `{{/Field}}` marks of dropped markup, so that all still pair up."""
    return "".join(re.findall(r"\{\{\s*+[#^/][^{}]*+\}\}", markup))


def _visible_markup(template: str, hidden: set[str] | None) -> str:
    """A template without scripts and controls, and without the `hidden` classes and styles."""
    pieces = re.split(r"(?i)<script\b|</script\s*+>", template)
    kept: list[str] = []
    dropping, depth, is_button = "", 0, False
    for token in tokens("".join(pieces[::2]), any_tag=True):
        if isinstance(token, str):
            if not is_button or "{{" in token:
                kept.append(_conditionals(token) if depth else token)
            continue
        is_button = "onclick" in token.attributes
        if depth:
            depth += (token.name == dropping) * (-1 if token.closing else 1)
        elif not token.closing and token.name not in VOID and _is_left_out(token, hidden):
            dropping, depth = token.name, 1
        elif any(isinstance(each, Tag) for each in tokens(token.source)):
            kept.append(token.source)
    return "".join(kept)


def _is_left_out(tag: Tag, hidden: set[str] | None) -> bool:
    attributes = tag.attributes
    if tag.name in _CONTROLS or tag.name == "style":
        return True
    if tag.name == "a" and not attributes.get("href", "").startswith(("http", "{{")):
        return True
    return hidden is not None and bool(
        _HIDING.search(attributes.get("style", ""))
        or hidden.intersection([*attributes.get("class", "").split(), attributes.get("id")])
    )
