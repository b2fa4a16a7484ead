"""Whole pages: the body in its frame, with its maths typeset."""

from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import asdict

from revsite.course.diagnostics import Diagnostic
from revsite.course.model import Page
from revsite.message_formatting import squeezed
from revsite.patterns import regex
from revsite.render import placeholders, theme_assets
from revsite.render.body import Body
from revsite.render.maths import katex
from revsite.render.navigation import Navigation
from revsite.render.problems.solved_problems import Sheets
from revsite.render.prose import Filler
from revsite.render.site_context import Frame, Topic
from revsite.render.study.catalog import Share
from revsite.render.study.offline_files import with_version
from revsite.render.study.page_data import study_data
from revsite.render.templates import environment

# Chromium parses a page this long sooner if it is all ASCII, as the maths is already.
_LONG = 200_000
_FEW = 0.02
# As references, HTML would read these control codes as other characters.
_NO_REFERENCE = regex("[\x80-\x9f]")


class Rendered(Struct, frozen=True):
    """`typeset` has the page's formulas, to spare the next rendering of it the work."""

    files: dict[str, bytes]
    share: Share
    typeset: dict[str, str]
    diagnostics: list[Diagnostic]


def _framed(template: str, frame: Frame, place: Navigation, **context: object) -> str:
    page = environment().get_template(template)
    return page.render(frame=frame, settings=frame.settings, place=place, **context)


def _is_nearly_ascii(html: str) -> bool:
    return len(html.encode()) - len(html) < _FEW * len(html) and not _NO_REFERENCE.search(html)


def _finished(html: str, url: str, typeset: Mapping[str, str]) -> bytes:
    parts = placeholders.filled_parts(
        with_version(html), lambda placeholder: typeset.get(placeholder, ""), "../" * url.count("/")
    )
    encoding = "ascii" if sum(map(len, parts)) > _LONG and _is_nearly_ascii(html) else "utf-8"
    return b"".join([part.encode(encoding, "xmlcharrefreplace") for part in parts])


def _tex_faults(filler: Filler, formula: str, error: katex.TexError) -> Iterator[Diagnostic]:
    below = formula.count("\n", 0, error.offset + 1)
    if error.message.startswith("Undefined control sequence"):
        fix = 'Check its spelling, or define it under "macros" in course.yaml.'
    else:
        near = squeezed(formula[1:][max(0, error.offset - 30) : error.offset + 30])
        fix = f"Mend the formula near: {near}"
    for line in filler.formula_lines.get(formula, {1}):
        yield Diagnostic(filler.file, line + below, f"bad TeX: {error.message}", fix)


def render_page(
    page: Page,
    frame: Frame,
    place: Navigation,
    filler: Filler,
    sheets: Sheets,
    known: Mapping[str, str],
) -> Rendered:
    """`known` has formulas that are already typeset."""
    body = Body(filler, sheets)
    content = body.render(page.body)
    # A cloze's several faces are typeset only in the browser, but their faults belong here.
    faces = (face for each in body.studied if len(each.faces) > 1 for face in each.faces.values())
    formulas = dict.fromkeys(placeholders.formulas("".join([content, *faces])))
    typeset = {formula: known[formula] for formula in formulas if formula in known}
    new = [formula for formula in formulas if formula not in known]
    faults = filler.faults
    for formula, result in zip(new, katex.typeset(new, frame.settings.macros), strict=True):
        if isinstance(result, str):
            typeset[formula] = result
        else:
            faults += _tex_faults(filler, formula, result)
    html = _framed(
        "page.html",
        frame,
        place,
        page=asdict(page) | {"url": place.url},
        title=page.title,
        content=content,
        has_maths=bool(formulas),
        numbered=any("eqn-num" in html for tex, html in typeset.items() if tex[0] == "D"),
        sections=body.sections,
        counts=dict(body.counts),
    )
    share, files = study_data(page, place, frame.settings.exam, body.studied, body.passages)
    files[unquote(place.url)] = _finished(html, place.url, typeset)
    return Rendered(files | body.files, share, typeset, faults)


def render_study_page(frame: Frame, place: Navigation, topics: Sequence[Topic]) -> bytes:
    return _finished(_framed(place.url, frame, place, topics=topics), place.url, {})


def render_not_found_page(frame: Frame) -> bytes:
    styles = Markup(theme_assets.assets()["site.css"].data.decode())
    template = environment().get_template(theme_assets.NOT_FOUND)
    return template.render(frame=frame, settings=frame.settings, styles=styles).encode()
