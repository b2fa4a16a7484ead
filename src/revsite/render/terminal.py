"""A worksheet, or a table of its variants, as plain text."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from revsite.course.tex_as_text import readable
from revsite.marking import answer_types
from revsite.phrases import counted, squeezed
from revsite.solver.expressions.tex import Words
from revsite.solver.numbers.formatting import show
from revsite.solver.variants import varied_inputs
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


def variant_data(sheet: Worksheet) -> dict[str, Any]:
    """As JSON has it."""
    inputs = citing.plain(structs.replace(sheet, results=sheet.inputs))
    return {"inputs": inputs, "results": citing.plain(sheet)}


def variants_table(name: str, written: Worksheet, variants: list[Worksheet]) -> Iterator[str]:
    """A row for each set of numbers: the inputs that vary, then the final answers."""
    yield f"{name}: {counted(len(variants), 'variant')}"
    if not variants:
        return
    varied = [each.name for each in varied_inputs.varied(written, variants)]
    rows = []
    for number, sheet in enumerate([written, *variants]):
        row = {"": str(number or "written")}
        for each in varied_inputs.inputs(sheet).keys() & varied:
            row[each] = show(citing.evaluate(f"inputs.{each}", {}, sheet), "", 10).text
        rows.append(row | _final_answers(sheet))
    header = list(dict.fromkeys(["", *varied, *(key for row in rows for key in row)]))
    lines = [header, *([row.get(key, "") for key in header] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        yield "  " + "  ".join(map(str.ljust, line, widths)).rstrip()


def _final_answers(sheet: Worksheet) -> dict[str, str]:
    answers: dict[str, str] = {}
    for ask in (ask for step in sheet.steps for ask in step.asks if ask.final):
        values = (sheet.cells[name].value for row in ask.rows for name in row)
        texts = [show(value, "", sheet.places, sheet.figures).text for value in values]
        text = answer_types.of(ask, sheet).shown(texts)
        label = f"→ {_line(ask.label)}"
        answers[label] = f"{answers[label]}; {text}" if label in answers else text
    return answers
