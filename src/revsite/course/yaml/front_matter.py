"""What a page says about itself: its front matter, or the top fields of a YAML page."""

import re
from typing import Annotated, Any

from msgspec import field

from revsite import limits
from revsite.course.file_context import FileContext
from revsite.course.html.fragments import plain
from revsite.course.markdown.to_html import phrase
from revsite.course.yaml.field_types import BLANK, Labels, Markdown, Tags, Words, markdown
from revsite.course.yaml.item_fields import EntryFields
from revsite.course.yaml.nodes import Node, line_at
from revsite.fields import About, Deferred, Fields, OtherFields
from revsite.phrases import quoted, squeezed

# Other generators' keys that only look like misspellings of ours.
_THEIRS = re.compile(r"preview|resources|reviewe(?:d|rs?)|(?:sub|link|nav)[_-]?title|stages?", re.I)


class PageFields(Fields, frozen=True):
    title: Markdown = BLANK
    description: Annotated[str, Words()] = ""
    draft: Annotated[bool, About("A draft is not published.")] = False
    published: bool = True
    tags: Tags = ()
    review: Annotated[tuple[str, ...], Labels(), About("Quizzes and homework to go over.")] = ()
    sources: Annotated[tuple[str, ...], Labels(), About("Where the material comes from.")] = ()


class FrontMatter(PageFields, frozen=True):
    """Notes bring fields from other tools, which are ignored."""

    ignored: Annotated[dict[str, Any], OtherFields()] = field(default_factory=dict)


class YamlPage(PageFields, frozen=True):
    items: Annotated[Node | None, Deferred(tuple[EntryFields, ...])] = None


def page_details(fields: PageFields) -> dict[str, Any]:
    """The page's own fields, by their names in `Page`."""
    typed = fields.title
    title = markdown(typed, FileContext(""), phrase)
    return {
        "title": plain(title.html) if re.search(r"\$|\\\(|`", typed) else squeezed(typed),
        "description": fields.description,
        "draft": fields.draft or not fields.published,
        "tags": fields.tags,
        "review": fields.review,
        "sources": fields.sources,
    }


def check_near_misses(fields: FrontMatter, root: Node, context: FileContext) -> None:
    """A misspelt `draft` must not be ignored as another tool's field."""
    for key in list(fields.ignored)[: limits.FAULTS]:
        if _THEIRS.fullmatch(key):
            continue
        from difflib import get_close_matches

        ours = [name for name in PageFields.__struct_fields__ if name != "published"]
        if near := get_close_matches(key.lower()[:200], ours, n=1, cutoff=0.75):
            fix = f'Did you mean "{near[0]}"?'
            context.fault(line_at(root, (key,)), f"no field called {quoted(key)}", fix)
