r"""The words of a library kind that a student reads: found for the catalogues, and translated.

In `{say: The decision, tex: '\text{decision}'}` the messages are "The decision" and "decision".
"""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from msgspec import structs

from revsite import i18n
from revsite.course.kinds.kind_files import KindFields, KindFile, library_kind
from revsite.course.yaml.comment_stripping import NAMED_BY_AUTHOR
from revsite.latex import VAL, text_tex

Translate: TypeAlias = Callable[[str, str, str], str]
"""Takes a message's context, the message, and the field that it stands in."""

_SENTENCES = ("title", "prompt", "text", "say", "remark", "label", "caption")
_PLOT_LABELS = ("x_label", "y_label", "by_label", "crosses_label", "arrows_label")
_HEADINGS = (*_PLOT_LABELS, "row_heading", "columns[]", "rows[]", "names[]")
_TEXT = re.compile(r"\\text\{( ?)([^{}\\]+?)( ?)\}")
_MATHS = re.compile(rf"\$[^$]*\$|{VAL.pattern}")
# A word that an expression gives, and not one that it tests for.
_QUOTED_WORD = re.compile(r'[=!]= *"[^"]*"|"([^"]*)"')


def _has_words(text: str) -> bool:
    return bool(re.search(r"[A-Za-z]{2}\b(?!\()", _MATHS.sub("", text)))


def _mapped(node: Any, field: str, translate: Translate) -> Any:
    if field in ("check", "example", "value", "vary"):
        return node
    if isinstance(node, dict):
        named = field in NAMED_BY_AUTHOR
        return {key: _mapped(each, "*" if named else key, translate) for key, each in node.items()}
    if isinstance(node, list | tuple):
        inner = f"{field}[]" if f"{field}[]" in _HEADINGS else field
        return type(node)(_mapped(each, inner, translate) for each in node)
    if not isinstance(node, str):
        return node
    if field in ("*", "expr", "columns", "rows"):
        # Such a word is a value that a page may test for, so it is translated only as it prints.
        for word in filter(_has_words, _QUOTED_WORD.findall(node)):
            translate("word", word, "expr")
        return node
    is_sentence = field in _SENTENCES or (field == "rule" and "$" in node)
    if (is_sentence or field in _HEADINGS) and _has_words(node):
        node = translate("" if is_sentence else "heading", node, field.removesuffix("[]"))
    return _TEXT.sub(
        lambda found: text_tex(found[1] + translate("formula", found[2], field) + found[3]), node
    )


def with_words(fields: KindFields, translate: Translate) -> KindFields:
    read = ("title", "prompt", "inputs", "let", "show")
    return structs.replace(fields, **{x: _mapped(getattr(fields, x), x, translate) for x in read})


@i18n.cached(64)
def translated_kind(name: str) -> KindFile:
    kind = library_kind(name)
    fields = with_words(kind.fields, lambda context, text, _field: i18n.pgettext(context, text))
    return structs.replace(kind, fields=fields)
