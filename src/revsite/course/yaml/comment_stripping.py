"""A kind's fields as plain data, without the private comments in the words that students read."""

from typing import Any

from revsite.course.file_context import FileContext
from revsite.course.markdown.public_text import public_text
from revsite.course.tex_comments import without_comments
from revsite.course.yaml import quoting_errors
from revsite.course.yaml.nodes import Scalar

_WORDS = ("say", "remark", "label", "text", "caption", "row_heading", "x_label", "y_label")
NAMED_BY_AUTHOR = ("inputs", "let", "mistakes", "for")
_TEX = ("tex", "rule")


def published(node: Any, field: str, context: FileContext) -> Any:
    """`field` is the name that `node` stands under."""
    if isinstance(node, dict):
        # Here the keys are the author's own names, which may be those of fields.
        named = field in NAMED_BY_AUTHOR
        return {
            key: published(value, "*" if named else key, context) for key, value in node.items()
        }
    if isinstance(node, list):
        return [published(entry, field, context) for entry in node]
    if field in _WORDS or (field == "rule" and "$" in node):
        if isinstance(node, Scalar):
            quoting_errors.check_comment(node, context)
        return public_text(str(node))
    return without_comments(str(node)) if field in _TEX else str(node)
