"""A worksheet, or a table of its variants, as plain text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import structs

from revsite.course.tex_as_text import readable
from revsite.marking import answer_types
from revsite.marking.word_codes import numbered
from revsite.message_formatting import counted, squeezed
from revsite.render.problems.problem_parts import ShownPart
from revsite.render.study.page_data import plain
from revsite.solver.expressions.tex import Words, words
from revsite.solver.numbers.formatting import show
from revsite.solver.variants import varied_inputs
from revsite.solver.worksheet import cited_values, printing
from revsite.solver.worksheet.author_figures import DataTable, ShownFigures
from revsite.solver.worksheet.model import Worksheet


def _line(words: Words) -> str:
    text = "".join(part if isinstance(part, str) else readable(part.source) for part in words)
    return squeezed(text)


def worked(name: str, sheet: Worksheet, prompt: str, parts: Sequence[ShownPart]) -> Iterator[str]:
    """The author's `prompt`, if any, stands in place of the kind's own question."""
    yield f"{name}: {sheet.title}"
    yield from (f"  {line}" for line in ([prompt] if prompt else map(_line, sheet.question)))
    for figure in sheet.drawing.question if isinstance(sheet.drawing, ShownFigures) else ():
        yield from _table(figure) if isinstance(figure, DataTable) else ()
    lines = printing.lines(sheet)
    for index, part in enumerate(parts):
        yield f"\n  ({part.letter}) {plain(part.question)} [{counted(part.marks, 'mark')}]"
        yield from (f"     {plain(text)}" for text in part.answer if text)
        yield from _steps(sheet, lines, index)
    yield from () if parts else _steps(sheet, lines, 0)
    yield "\n  Names that \\val can cite"
    for path, value in cited_values.names(sheet).items():
        yield f"     {name}.{path}: {show(value, '', max(sheet.places, 4)).text}"


def _table(table: DataTable) -> Iterator[str]:
    rows = [list(map(_line, table.columns))]
    rows += [[show(entry, "", 10).text for entry in row] for row in table.entries]
    for row, heading in zip(
        rows, (table.row_heading, *table.rows) * bool(table.rows), strict=False
    ):
        row.insert(0, _line(heading))
    return (f"    {' | '.join(row)}" for row in rows)


def _steps(sheet: Worksheet, lines: Mapping[str, tuple[str, ...]], part: int) -> Iterator[str]:
    section = ""
    for number, step in enumerate(sheet.steps, 1):
        if step.part != part:
            continue
        if step.section != section:
            section = step.section
            yield f"\n  {_line(words(section))}".rstrip(" ")
        yield f"  {number}. {_line(step.title)}"
        body = [_line(step.rule)]
        body += [squeezed(readable(" ".join(lines[cell]))) for cell in step.cells]
        if step.table:
            body += [" | ".join(map(_line, row)) for row in (step.table.header, *step.table.rows)]
        yield from (f"     {line}" for line in [*body, _line(step.remark)] if line)


def variant_data(sheet: Worksheet) -> dict[str, Any]:
    """As JSON has it."""
    inputs = cited_values.plain(structs.replace(sheet, results=sheet.inputs))
    return {"inputs": inputs, "results": cited_values.plain(sheet)}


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
            row[each] = show(cited_values.evaluate(f"inputs.{each}", {}, sheet), "", 10).text
        rows.append(row | _final_answers(sheet))
    header = list(dict.fromkeys(["", *varied, *(key for row in rows for key in row)]))
    lines = [header, *([row.get(key, "") for key in header] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        yield "  " + "  ".join(map(str.ljust, line, widths)).rstrip()


def _final_answers(sheet: Worksheet) -> dict[str, str]:
    answers: dict[str, str] = {}
    sheet = numbered(sheet, {})[0]
    for ask in (ask for step in sheet.steps for ask in step.asks if ask.final):
        values = (sheet.cells[name].value for row in ask.rows for name in row)
        texts = [show(value, "", sheet.places, sheet.figures).text for value in values]
        text = answer_types.of(ask, sheet).shown(texts)
        label = f"→ {_line(ask.label)}"
        answers[label] = f"{answers[label]}; {text}" if label in answers else text
    return answers
