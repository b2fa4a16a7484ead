"""Text that a student reads. Each message is whole, so that gettext can extract and translate it.

    _("Find {name}.").format(name="$x$")
    ngettext("{count} mark", "{count} marks", 2).format(count=2)

A table of messages marks each with `N_`, and passes it through `_` when it is shown. Messages to
authors are plain strings, and stay in English.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def N_(message: str) -> str:
    return message
