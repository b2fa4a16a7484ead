"""gettext for templates. Jinja would take a translation for markup and for a format string.

Jinja writes a parameter as `%(name)s`. The catalogues have it as `{name}`, like any other.
"""

from markupsafe import Markup, escape

from revsite import decimal_marks, i18n
from revsite.patterns import regex

_PERCENT = regex(r"%\((\w+)\)[sd]|%%")
_PARAMETER = regex(r"\{(\w+)\}")
_MARKUP = regex(rf"({i18n.TAG}|&#?\w+;)")


@i18n.cached(2_000)
def in_catalogue(message: str) -> str:
    return _PERCENT.sub(lambda found: f"{{{found[1]}}}" if found[1] else "%", message)


@i18n.cached(2_000)
def _pieces(text: str, *sources: str) -> list[str]:
    """HTML and names of parameters, in turn. Only the English `sources` can give it markup."""
    if text not in sources:
        own = {tag for source in sources for tag in _MARKUP.findall(source)}
        text = "".join(each if each in own else escape(each) for each in _MARKUP.split(text))
    return _PARAMETER.split(text)


def _filled(pieces: list[str], values: dict[str, object]) -> Markup:
    def shown(name: str) -> str:
        value = values.get(name, f"{{{name}}}")
        return decimal_marks.in_text(f"{value:g}") if isinstance(value, float) else escape(value)

    return Markup("".join([shown(x) if index % 2 else x for index, x in enumerate(pieces)]))


def pgettext(meaning: str, message: str, /, **values: object) -> Markup:
    source = in_catalogue(message)
    return _filled(_pieces(i18n.pgettext(meaning, source), source), values)


@i18n.cached(2_000)
def _plain(message: str) -> Markup:
    return pgettext("", message)


def gettext(message: str, /, **values: object) -> Markup:
    return pgettext("", message, **values) if values else _plain(message)


def ngettext(one: str, many: str, count: float, /, **values: object) -> Markup:
    sources = in_catalogue(one), in_catalogue(many)
    return _filled(_pieces(i18n.ngettext(*sources, count), *sources), {"num": count} | values)
