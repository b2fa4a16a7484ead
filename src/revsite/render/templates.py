"""The Jinja environment. Content reaches templates as values and is never itself a template."""

import re
from collections.abc import Callable, MutableMapping
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from revsite import decimal_marks, i18n
from revsite.render import bundles, theme_assets
from revsite.render.placeholders import ROOT, maths
from revsite.render.template_messages import gettext, ngettext, pgettext

if TYPE_CHECKING:
    from revsite.solver.expressions.tex import Tex, Words


@i18n.cached(2_000)
def words(parts: "Words") -> Markup:
    return Markup("".join(map(_word, parts)))


@i18n.cached(2_000)
def _word(part: "str | Tex") -> Markup:
    """Variants' sentences differ, but most of their parts do not."""
    if not isinstance(part, str):
        return maths(part.source)
    return escape(decimal_marks.in_prose(full_width_punctuated(part)))


def full_width_punctuated(text: str) -> str:
    """Sentences are joined with a space, which Chinese and Japanese do not write after punctuation.

    A stop at the start of `text` ends a formula. It is full-width if Chinese follows.
    """
    if text.isascii():
        return text
    text = re.sub(r"\A\. (?=[\u4e00-\u9fff])", "。", text)
    return re.sub("(?<=[。，、；：！？）]) +", "", text)


def asset(name: str) -> Markup:
    return ROOT + theme_assets.assets()[name].path


def scripts(*wanted: str) -> list[Markup]:
    """The addresses of the scripts that these bundles need, in order."""
    return [asset(name) for name in bundles.needed(theme_assets.STATIC, *wanted)]


def inline(*modules: str) -> Markup:
    """These modules and their imports, to stand inside a <script>."""
    return Markup(bundles.standalone(theme_assets.STATIC, *modules))


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Each rendering copies these, which is slow from Jinja's own chain of maps."""
        return {**self.globals, **(d or {})}


@cache
def environment() -> Environment:
    jinja = _Environment(
        loader=FileSystemLoader(theme_assets.TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.i18n"],
    )
    # The extension adds this option, which passes a message's parameters to the functions below.
    jinja.newstyle_gettext = True  # type: ignore[attr-defined]
    jinja.globals.update(_=gettext, gettext=gettext, ngettext=ngettext, pgettext=pgettext)
    jinja.globals.update(language=i18n.current, decimal=decimal_marks.in_text)
    # A template that others import keeps the messages that it made at its top level.
    if jinja.cache is not None:
        i18n.when_changed(jinja.cache.clear)
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.globals.update(maths=maths, ROOT=ROOT, asset=asset, scripts=scripts, inline=inline)
    jinja.filters.update(words=words, full_width_punctuated=full_width_punctuated)
    return jinja


@i18n.cached(200)
def macro(template: str, name: str) -> Callable[..., Markup]:
    return cast(Callable[..., Markup], getattr(environment().get_template(template).module, name))
