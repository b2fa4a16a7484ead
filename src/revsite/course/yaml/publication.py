"""The fields that keep a page private: ours, and those that other tools' users already write."""

import datetime
import re
from typing import Annotated, Any

from revsite.course.file_context import FileContext
from revsite.course.model import Publication
from revsite.course.yaml.dates import Date, time_of_day
from revsite.course.yaml.nodes import Mapping, is_blank
from revsite.fields import About, FieldError, Fields, Path, Source
from revsite.message_formatting import quoted, squeezed
from revsite.patterns import regex

_PRIVATE_IF_TRUE = ("draft", "hidden", "private", "unlisted", "unpublished")
_PRIVATE_IF_FALSE = ("publish", "published", "public", "visible")
_PRIVATE_STATE = regex(
    r"(?i)\b(?:drafts?|hidden|private|secret|internal|unlisted|unpublished|unreleased|wip)\b"
)
_OTHER_NAMES = {"dgpublish": "publish", "pubdate": "publishDate", "hide": "hidden", "tag": "tags"}


class _Release(Date):
    def read(self, data: Any, path: Path, source: Source) -> datetime.date:
        day = super().read(data, path, source)
        if time_of_day(data):
            fix = f"Write {day} for the start of that day, or the next day's date."
            raise FieldError(f"a release is a day, but {quoted(data)} has a time", fix, path)
        return day


class _PublishDate(Date):
    """Hugo's has a time of day. The page waits for the first day that starts after it."""

    def read(self, data: Any, path: Path, source: Source) -> datetime.date:
        day = super().read(data, path, source)
        return day + datetime.timedelta(days=bool(time_of_day(data)) and day < datetime.date.max)


class PublicationFields(Fields, frozen=True):
    draft: Annotated[bool, About("A draft is not published. On an index, nor is its folder.")] = (
        False
    )
    release: Annotated[
        datetime.date | None, _Release(), About("The first day on which it is published.")
    ] = None
    hidden: bool = False
    private: bool = False
    unlisted: bool = False
    unpublished: bool = False
    publish: bool = True
    published: bool = True
    public: bool = True
    visible: bool = True
    status: Any = ""
    visibility: Any = ""
    publishDate: Annotated[datetime.date | None, _PublishDate()] = None


def _plain_name(name: str) -> str:
    return re.sub(r"[-_ ]", "", name).lower()


# A misspelling of one of our own two is an error instead.
_NAMES = _OTHER_NAMES | {
    _plain_name(name): name
    for name in PublicationFields.__struct_fields__
    if name not in ("draft", "release")
}


def with_usual_names(written: Mapping, context: FileContext) -> Mapping:
    """`written` with `Status`, `publish_date` and the like under the names declared above."""
    renamed = Mapping(written.line)
    for key, value in written.items():
        name = _NAMES.get(_plain_name(key), key)
        if key == "hide" and str(value).lower() not in ("true", "yes", "on"):
            name = key  # MkDocs lists here the parts of a page to hide.
        if name in renamed:
            message = f"{quoted(key)} means the same as line {renamed.line_of(name)}"
            context.fault(written.line_of(key), message, "Keep one.")
        renamed.put(name, value, written.line_of(key))
    return renamed


def publication(fields: PublicationFields, written: Mapping, context: FileContext) -> Publication:
    markers = [f"{name}: true" for name in _PRIVATE_IF_TRUE if getattr(fields, name)]
    markers += [f"{name}: false" for name in _PRIVATE_IF_FALSE if not getattr(fields, name)]
    for name in ("status", "visibility"):
        if state := _PRIVATE_STATE.search(squeezed(str(getattr(fields, name)))):
            markers.append(f"{name}: {state[0]}")
    line = written.key_lines.get("release", 0)
    if line and is_blank(written["release"]):
        context.fault(line, '"release" cannot be empty', "Write a date, such as 2027-03-25.")
    release = max(filter(None, (fields.release, fields.publishDate)), default=None)
    return Publication(markers[0] if markers else "", release, line)
