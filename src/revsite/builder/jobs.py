"""The work on one page. Only a build that has some imports this, and with it the parsers."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from revsite.builder.cache import Cache
from revsite.builder.records import Read, ReadJob, RenderJob, Written
from revsite.course.arithmetic import check_page
from revsite.course.ids import told_apart
from revsite.course.model import Page
from revsite.course.reading import read_page
from revsite.course.summary import summarise
from revsite.render.pages import render_page
from revsite.render.prose import Filler
from revsite.render.sheets import Sheets
from revsite.solver.statement import Statement


def read(job: ReadJob) -> Read:
    page = read_page(job.file, job.data)
    page = replace(page, diagnostics=(*page.diagnostics, *check_page(page)))
    result = Read(summarise(page), msgspec.msgpack.encode(page))
    Cache(job.cache_folder).put(job.key, result)
    return result


def decoded(page: bytes, twins: set[str]) -> Page:
    whole = msgspec.msgpack.decode(page, type=Page)
    return replace(whole, body=told_apart(whole.body, twins)) if twins else whole


@lru_cache(1)
def _statements(encoded: bytes) -> dict[str, Statement]:
    return msgspec.msgpack.decode(encoded, type=dict[str, Statement])


def render(job: RenderJob) -> Written:
    page = decoded(job.page, job.twins)
    conventions = job.frame.settings.conventions
    sheets = Sheets(_statements(job.statements), conventions)
    filler = Filler(page.file, job.links, sheets, conventions)
    cache = Cache(job.cache_folder)
    known = cache.get(job.maths_key, dict[str, str]) or {}
    rendered = render_page(page, job.frame, job.place, filler, sheets, known)
    if rendered.typeset.keys() != known.keys():
        cache.put(job.maths_key, rendered.typeset)
    files = job.staging.write(rendered.files) if job.staging else {}
    return Written(files, rendered.share, rendered.diagnostics)
