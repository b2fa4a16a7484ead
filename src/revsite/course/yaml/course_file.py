"""`course.yaml`."""

import re
from typing import Any, get_args, get_type_hints

from revsite import limits
from revsite.course import scalars
from revsite.course.settings import Draw, Exam, Settings
from revsite.course.yaml.dates import date
from revsite.course.yaml.fields import Fields
from revsite.course.yaml.macros import macros
from revsite.course.yaml.nodes import Scalar
from revsite.phrases import quoted, squeezed
from revsite.solver.statement import Conventions

_RANGE = re.compile(r"([0-9]{1,9}) ?(?:\.\.|-|–|to) ?([0-9]{1,9})")
_DURATION = re.compile(
    r"(?:([0-9]{1,2}) ?h(?:ours?|rs?)? ?)?(?:([0-9]{1,4}) ?(?:m|mins?|minutes?)?)?", re.I
)


def settings(fields: Fields) -> Settings:
    context = fields.context
    fields.allow(Settings.__struct_fields__)
    for name, example in (("id", "id: ml-spring"), ("title", "title: Machine learning")):
        if not fields.text(name):
            context.fault(fields.line(name), f"the course has no {name}", f'Add "{example}".')
    language = fields.text("language").replace("_", "-") or None
    if language and not re.fullmatch(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8})*", language):
        fix = "Write its code, such as en, de or pt-BR."
        context.fault(fields.line("language"), f"{quoted(language)} is not a language code", fix)
    written = fields.get("macros")
    return Settings(
        id=fields.text("id"),
        title=squeezed(fields.text("title", prose=True)),
        macros=macros(written, context) if written else {},
        conventions=_conventions(fields.fields("conventions")),
        exam=_exam(fields.fields("exam")),
        **_given(language=language),
    )


def _given(**values: Any) -> dict[str, Any]:
    """Those that were written, so that the rest keep the record's defaults."""
    return {name: value for name, value in values.items() if value is not None}


def _conventions(fields: Fields) -> Conventions:
    fields.allow(Conventions.__struct_fields__)
    chosen = {}
    for name, hint in get_type_hints(Conventions).items():
        if (choices := get_args(hint)) and (text := fields.text(name)):
            chosen[name] = next((each for each in choices if each.lower() == text.lower()), None)
            if chosen[name] is None:
                fix = f"Write {' or '.join(choices)}."
                fields.context.fault(fields.line(name), f"{name} cannot be {quoted(text)}", fix)
    counts = {name: fields.whole(name, 0, limits.PLACES) for name in ("places", "figures")}
    return Conventions(**_given(**chosen, **counts))


def _exam(fields: Fields) -> Exam:
    fields.allow(Exam.__struct_fields__)
    day, minutes, usual = fields.text("date"), fields.text("minutes"), Exam()
    if minutes and (found := _DURATION.fullmatch(minutes)):
        minutes = str(60 * int(found[1] or 0) + int(found[2] or 0))
    line, context = fields.line("minutes"), fields.context
    return Exam(
        date=date(day, fields.line("date"), context) if day else None,
        minutes=(minutes and scalars.whole(minutes, "minutes", range(1, 1441), line, context))
        or usual.minutes,
        mcqs=_draw(fields, "mcqs", usual.mcqs),
        problems=_draw(fields, "problems", usual.problems),
    )


def _draw(exam: Fields, name: str, usual: Draw) -> Draw:
    if isinstance(exam.get(name), Scalar):
        return Draw(*_counts(exam, name, usual))
    fields = exam.fields(name)
    fields.allow(Draw.__struct_fields__)
    count, up_to = _counts(fields, "count", usual)
    if "up_to" in fields:
        up_to = fields.whole("up_to", count, limits.EXAM_QUESTIONS)
    pages = tuple(page.replace("\\", "/") for page in fields.labels("pages", commas=True))
    return Draw(count, up_to, pages, fields.labels("tags", commas=True))


def _counts(fields: Fields, name: str, usual: Draw) -> tuple[int, int | None]:
    most, line, context = limits.EXAM_QUESTIONS, fields.line(name), fields.context
    if found := _RANGE.fullmatch(fields.text(name)):
        count = scalars.whole(found[1], name, range(most + 1), line, context) or 0
        return count, scalars.whole(
            found[2], f"the end of {name}", range(count, most + 1), line, context
        )
    written = fields.whole(name, 0, most)
    return usual.count if written is None else written, None
