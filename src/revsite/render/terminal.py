"""A worksheet as plain text."""

from collections.abc import Iterator

from revsite.course.tex_as_text import readable
from revsite.phrases import squeezed
from revsite.solver.expressions.tex import Words
from revsite.solver.numbers.formatting import show
from revsite.solver.worksheet import citing, printing
from revsite.solver.worksheet.model import Worksheet


def _line(words: Words) -> str:
    text = "".join(part if isinstance(part, str) else readable(part.source) for part in words)
    return squeezed(text)


def worked(name: str, sheet: Worksheet, prompt: str) -> Iterator[str]:
    """The author's `prompt`, if any, stands in place of the kind's own question."""
    yield f"{name}: {sheet.title}"
    yield from (f"  {line}" for line in ([prompt] if prompt else map(_line, sheet.question)))
    lines = printing.lines(sheet)
    section = ""
    for number, step in enumerate(sheet.steps, 1):
        if step.section != section:
            section = step.section
            yield f"\n  {section}".rstrip(" ")
        yield f"  {number}. {_line(step.title)}"
        body = [_line(step.rule)]
        body += [squeezed(readable(" ".join(lines[cell]))) for cell in step.cells]
        if step.table:
            body += [" | ".join(map(_line, row)) for row in (step.table.header, *step.table.rows)]
        yield from (f"     {line}" for line in [*body, _line(step.remark)] if line)
    yield "\n  Names that \\val can cite"
    for path, value in citing.names(sheet).items():
        yield f"     {name}.{path}: {show(value, '', max(sheet.places, 4)).text}"
