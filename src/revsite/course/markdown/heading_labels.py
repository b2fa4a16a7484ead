"""A heading's own anchor and labels: `## Sums {#sec-sums}` can be linked to, or cited by name."""

from revsite.course.file_context import FileContext
from revsite.course.html.balanced_fragments import plain
from revsite.course.html.heading_slugs import slug
from revsite.course.markdown.to_html import phrase
from revsite.course.markdown.token_struct import Token
from revsite.course.model import Heading, Label
from revsite.patterns import regex

_ANCHOR = regex(r"\{: ?#([\w.:-]++) ?\}\Z|\{#([\w.:-]++)\}\Z")


def heading(opening: Token, source: str, line: int, context: FileContext) -> Heading:
    """One with no name or label gets its anchor once the whole page is read."""
    name = ""
    if named := _ANCHOR.search(source):
        source, name = source[: named.start()].rstrip(), named[1] or named[2]
    elif source.endswith("}"):
        from revsite.course.markdown.notes.attributes import split_heading

        source, attributes = split_heading(source)
        name = attributes.id
    html = phrase(source, line, context).html
    labels = list(filter(None, (name, opening.info, context.notes.heading_labels.get(line))))
    anchor = context.anchor(name or slug(plain(html))) if labels else ""
    for label in labels:
        context.notes.labels.setdefault(label.lower(), Label(anchor, title=plain(html)))
    return Heading(int(opening.tag[1]), anchor, html)
