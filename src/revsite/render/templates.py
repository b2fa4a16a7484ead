"""The Jinja environment. Content reaches templates as values and is never itself a template."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from revsite.render import theme
from revsite.render.holes import ROOT, maths

if TYPE_CHECKING:
    from revsite.solver.worksheet import Words


@lru_cache(5_000)
def words(parts: "Words") -> Markup:
    return Markup(
        "".join([escape(part) if isinstance(part, str) else maths(part.source) for part in parts])
    )


def asset(name: str) -> Markup:
    return ROOT + theme.assets()[name].path


def script(name: str) -> Markup:
    return macro("partials/script.html", "script")(asset(name))


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(theme.TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals.update(maths=maths, ROOT=ROOT, asset=asset, script=script)
    jinja.filters["words"] = words
    return jinja


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    return cast(Callable[..., Markup], getattr(environment().get_template(template).module, name))
