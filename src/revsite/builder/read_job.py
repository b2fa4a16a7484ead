"""Reading one page. Only a build that has one to read imports this, and with it the parsers."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import astuple, replace

from revsite.builder.cache import Cache, maths_key
from revsite.builder.records import ReadJob, ReadResult
from revsite.course.checks.arithmetic import check_page
from revsite.course.model import Maths, Page, Record
from revsite.course.reader import read_page
from revsite.course.summary import summarise
from revsite.render import placeholders
from revsite.render.maths import katex


def read(job: ReadJob) -> ReadResult:
    page = read_page(job.file, job.data, job.dialect, job.included, job.borrowed)
    page = replace(page, diagnostics=(*page.diagnostics, *check_page(page)))
    result = ReadResult(summarise(page), msgspec.msgpack.encode(page))
    Cache(job.cache_folder).put(job.key, result)
    return result


def _plain_formulas(parts: tuple[object, ...]) -> Iterator[str]:
    """The formulas with no `\\val` or gap, which can be typeset before any problem is solved."""
    for part in parts:
        if isinstance(part, Maths):
            if all(isinstance(each, str) for each in part.parts):
                yield placeholders.formula("".join(map(str, part.parts)), part.display)
        elif isinstance(part, Record):
            yield from _plain_formulas(astuple(part))
        elif part and isinstance(part, tuple):
            yield from _plain_formulas(part)


def typeset_ahead(read: ReadResult, macros: dict[str, str], cache: Cache) -> None:
    if not read.summary.publication.draft:
        known = cache.get(maths_key(read.summary.file, macros), dict[str, str]) or {}
        formulas = _plain_formulas(msgspec.msgpack.decode(read.page, type=Page).body)
        if new := [formula for formula in formulas if formula not in known]:
            katex.typeset_later(new, macros)
