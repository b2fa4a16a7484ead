"""The work on one page. Only a build that has some imports this, and with it the parsers."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec
from msgspec.structs import astuple, replace

from revsite.builder.bytecode import Bytecode
from revsite.builder.cache import Cache, maths_key
from revsite.builder.records import Read, ReadJob, RenderJob, Written
from revsite.course.arithmetic import check_page
from revsite.course.ids import told_apart
from revsite.course.model import Maths, Page, Record
from revsite.course.reading import read_page
from revsite.course.summary import summarise
from revsite.render import holes, katex
from revsite.render.pages import render_page
from revsite.render.prose import Filler
from revsite.render.sheets import Sheets
from revsite.render.templates import environment
from revsite.solver.statement import Statement

environment().bytecode_cache = Bytecode()


def read(job: ReadJob) -> Read:
    page = read_page(job.file, job.data)
    page = replace(page, diagnostics=(*page.diagnostics, *check_page(page)))
    result = Read(summarise(page), msgspec.msgpack.encode(page))
    Cache(job.cache_folder).put(job.key, result)
    return result


def decoded(page: bytes, twins: set[str]) -> Page:
    whole = msgspec.msgpack.decode(page, type=Page)
    return replace(whole, body=told_apart(whole.body, twins)) if twins else whole


def _plain_formulas(parts: tuple[object, ...]) -> Iterator[str]:
    """Those that have no value or gap to wait for."""
    for part in parts:
        if isinstance(part, Maths):
            if all(isinstance(each, str) for each in part.parts):
                yield from holes.formulas(holes.maths("".join(map(str, part.parts)), part.display))
        elif isinstance(part, Record | tuple):
            yield from _plain_formulas(astuple(part) if isinstance(part, Record) else part)


def typeset_ahead(read: Read, macros: dict[str, str], cache: Cache) -> None:
    if not read.summary.draft:
        known = cache.get(maths_key(read.summary.file, macros), dict[str, str]) or {}
        formulas = _plain_formulas(decoded(read.page, set()).body)
        katex.typeset_later([formula for formula in formulas if formula not in known], macros)


@lru_cache(1)
def _statements(encoded: bytes) -> dict[str, Statement]:
    return msgspec.msgpack.decode(encoded, type=dict[str, Statement])


def render(job: RenderJob) -> Written:
    page = decoded(job.page, job.twins)
    conventions = job.frame.settings.conventions
    sheets = Sheets(_statements(job.statements), conventions)
    filler = Filler(page.file, job.links, sheets, conventions)
    cache = Cache(job.cache_folder)
    name = maths_key(page.file, job.frame.settings.macros)
    known = cache.get(name, dict[str, str]) or {}
    rendered = render_page(page, job.frame, job.place, filler, sheets, known)
    if rendered.typeset.keys() != known.keys():
        cache.put(name, rendered.typeset)
    files = job.staging.write(rendered.files) if job.staging else {}
    return Written(files, rendered.share, rendered.diagnostics)
