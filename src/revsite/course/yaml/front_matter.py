"""What a page says about itself: its front matter, or the top fields of a YAML page."""

import re
from functools import partial
from typing import Any

from revsite import limits
from revsite.course.file_context import FileContext
from revsite.course.html.fragments import plain
from revsite.course.markdown.to_html import phrase
from revsite.course.yaml.fields import Fields
from revsite.course.yaml.forms import FrontForm
from revsite.phrases import quoted, squeezed

_OURS = FrontForm.__struct_fields__
# Other generators' keys that only look like slips.
_THEIRS = re.compile(r"preview|resources|reviewe(?:d|rs?)|(?:sub|link|nav)[_-]?title|stages?", re.I)


def front(fields: Fields) -> dict[str, Any]:
    """The page's own fields, by their names in `Page`."""
    typed = fields.text("title", prose=True)
    title = fields.markdown("title", partial(phrase, context=FileContext("")))
    return {
        "title": plain(title.html) if re.search(r"\$|\\\(|`", typed) else squeezed(typed),
        "description": fields.text("description", prose=True),
        # Jekyll's way to hold a page back must not publish it here.
        "draft": bool(fields.truth("draft")) or fields.truth("published") is False,
        "tags": fields.labels("tags", commas=True),
        "review": fields.labels("review"),
        "sources": fields.labels("sources"),
    }


def check_near_misses(fields: Fields) -> None:
    """Notes bring keys from other tools, which are ignored. A misspelt `draft` must not be."""
    for key in list(fields.node.entries)[: limits.FAULTS]:
        if key in _OURS or _THEIRS.fullmatch(key):
            continue
        from difflib import get_close_matches

        if near := get_close_matches(key.lower()[:200], _OURS, n=1, cutoff=0.75):
            message = f"front matter has no field {quoted(key)}"
            fields.context.fault(fields.line(key), message, f'Did you mean "{near[0]}"?')
