"""The Jinja environment. Content reaches templates as values and is never itself a template."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from revsite import i18n
from revsite.render import bundles, theme_assets
from revsite.render.placeholders import ROOT, maths

if TYPE_CHECKING:
    from revsite.solver.expressions.tex import Words


@lru_cache(5_000)
def words(parts: "Words") -> Markup:
    return Markup(
        "".join([escape(part) if isinstance(part, str) else maths(part.source) for part in parts])
    )


def asset(name: str) -> Markup:
    return ROOT + theme_assets.assets()[name].path


def scripts(*wanted: str) -> list[Markup]:
    """The addresses of the scripts that these bundles need, in order."""
    return [asset(name) for name in bundles.needed(theme_assets.STATIC, *wanted)]


def inline(*modules: str) -> Markup:
    """These modules and their imports, to stand inside a <script>."""
    return Markup(bundles.standalone(theme_assets.STATIC, *modules))


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(theme_assets.TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.i18n"],
    )
    # The extension adds this method when it is loaded.
    jinja.install_gettext_callables(i18n._, i18n.ngettext, newstyle=True)  # type: ignore[attr-defined]
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.globals.update(maths=maths, ROOT=ROOT, asset=asset, scripts=scripts, inline=inline)
    jinja.filters["words"] = words
    return jinja


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    return cast(Callable[..., Markup], getattr(environment().get_template(template).module, name))
