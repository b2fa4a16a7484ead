"""Removes private comments from text that is not read as Markdown, such as a description."""

from revsite.course.markdown.closing_delimiters import Spans
from revsite.course.tex_comments import without_comments


def public_text(text: str) -> str:
    """`Speed %%ask Sam%%<!-- old -->` is `Speed`. Formulas lose their TeX comments."""
    if "%" not in text and "<!--" not in text:
        return text
    pieces: list[str] = []
    taken = 0
    for span in Spans(text).between(0, len(text), len(text)):
        whole = text[span.start : span.end]
        if span.opener in ("%%", "<!--"):
            whole = ""
        elif span.opener[0] in "$\\":
            whole = without_comments(whole)
        pieces += text[taken : span.start], whole
        taken = span.end
    return ("".join(pieces) + text[taken:]).strip()
