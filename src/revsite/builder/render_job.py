"""Rendering one page. Only a build that has one to render imports this, and with it Jinja.

A build reaches templates only through here, so that they are compiled once and kept.
"""

from functools import lru_cache
from importlib import import_module

import msgspec
from msgspec.structs import replace

from revsite.builder.cache import Cache, maths_key
from revsite.builder.records import RenderJob, WrittenFiles
from revsite.builder.template_cache import Bytecode
from revsite.course.checks.ids import told_apart
from revsite.course.html.unlinking import without_links
from revsite.course.model import Page
from revsite.render import theme_assets
from revsite.render.navigation import Navigation
from revsite.render.pages import render_not_found_page, render_page, render_study_page
from revsite.render.problems.solved_problems import Sheets
from revsite.render.prose import Filler
from revsite.render.site_context import Frame, Topic
from revsite.render.templates import environment
from revsite.solver.statement_and_errors import Statement

_USUAL = ("base.html", "page.html", "partials/", "stars/", "study/")

environment().bytecode_cache = Bytecode()


def prepare() -> None:
    """Loads what most builds need, for a caller who is waiting for the pages to be read."""
    theme_assets.assets()
    for name in environment().list_templates(filter_func=lambda name: name.startswith(_USUAL)):
        environment().get_template(name)


def prepare_for_problems() -> None:
    """Loads the solver once, for workers that are yet to be forked."""
    import_module("revsite.render.problems.article")


def decoded(page: bytes, twins: set[str], links: dict[str, str]) -> Page:
    unreleased = {path for path, address in links.items() if not address}
    whole = without_links(msgspec.msgpack.decode(page, type=Page), unreleased)
    return replace(whole, body=told_apart(whole.body, twins)) if twins else whole


@lru_cache(1)
def _statements(encoded: bytes) -> dict[str, Statement]:
    return msgspec.msgpack.decode(encoded, type=dict[str, Statement])


def render(job: RenderJob) -> WrittenFiles:
    page = decoded(job.page, job.twins, job.links)
    conventions = job.frame.settings.conventions
    sheets = Sheets(_statements(job.statements), conventions, job.with_variants)
    filler = Filler(page.file, job.links, sheets, conventions)
    cache = Cache(job.cache_folder)
    name = maths_key(page.file, job.frame.settings.macros)
    known = cache.get(name, dict[str, str]) or {}
    rendered = render_page(page, job.frame, job.place, filler, sheets, known)
    if rendered.typeset.keys() != known.keys():
        cache.put(name, rendered.typeset)
    files = job.staging.write(rendered.files) if job.staging else {}
    return WrittenFiles(files, rendered.share, rendered.diagnostics)


def study_pages(frame: Frame, home: Navigation, topics: list[Topic]) -> dict[str, bytes]:
    return {
        url: render_study_page(frame, replace(home, url=url), topics)
        for url in theme_assets.study_pages()
    }


def not_found_page(frame: Frame) -> dict[str, bytes]:
    return {theme_assets.NOT_FOUND: render_not_found_page(frame)}
