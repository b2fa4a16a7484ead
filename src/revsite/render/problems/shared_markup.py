"""Markup that a problem's variants share, so that it goes through Jinja once.

A variant's texts that may hold numbers go into `Gaps`, which gives a marker for each. With only
markers in them, the template's arguments are the same for most variants, and so is its HTML.
"""

from collections.abc import Callable, Sequence
from functools import cache

from markupsafe import Markup

from revsite.render import placeholders

_GAP = "#"


class Gaps(list[str]):
    def marker(self, html: Markup) -> Markup:
        """Empty text stays as it is, since a template leaves out the markup around it."""
        if not html:
            return html
        self.append(html)
        return _marker(len(self))


@cache
def _marker(number: int) -> Markup:
    return Markup(placeholders.placeholder(f"{_GAP}{number - 1}"))


class Layouts:
    def __init__(self, template: Callable[..., str]) -> None:
        self._template = template
        self._rendered: list[tuple[Sequence[object], list[str], list[int]]] = []
        self._for_browser = cache(placeholders.for_browser)

    def stretches(self, arguments: Sequence[object], gaps: Gaps) -> list[str]:
        """Joined, they are the HTML that the browser takes."""
        found = next((each for each in self._rendered if each[0] == arguments), None)
        if found is None:
            self._rendered.append(found := (arguments, *self._render(arguments)))
        _arguments, shared, order = found
        stretches = shared.copy()
        stretches[1::2] = map(self._for_browser, map(gaps.__getitem__, order))
        return stretches

    def _render(self, arguments: Sequence[object]) -> tuple[list[str], list[int]]:
        """The HTML, with every other stretch left for a gap, and which gap goes in each."""
        stretches, order = [""], []
        for index, part in enumerate(str.split(self._template(*arguments), "\0")):
            if index % 2 and part.startswith(_GAP):
                order.append(int(part.removeprefix(_GAP)))
                stretches += ["", ""]
            else:
                stretches[-1] += placeholders.placeholder(part) if index % 2 else part
        return list(map(self._for_browser, stretches)), order
