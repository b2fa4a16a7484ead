"""A worksheet's words as the small numbers by which the browser marks them.

The words "reject" and "keep" become 1 and 2, which no rounding changes.
"""

from collections.abc import Mapping

from msgspec import structs

from revsite.solver.expressions.evaluation import parts, rewrite
from revsite.solver.expressions.nodes import Expression, Number
from revsite.solver.numbers.exact import whole
from revsite.solver.numbers.values import Scalar
from revsite.solver.numbers.word_values import Word
from revsite.solver.worksheet.model import Step, Worksheet


def numbered(
    sheet: Worksheet, rounded: Mapping[str, Scalar]
) -> tuple[Worksheet, Mapping[str, Scalar]]:
    """The sheet, and the values of its `rounded` route, with no words left in them."""
    found: list[Scalar] = [cell.value for cell in sheet.cells.values() if type(cell.value) is Word]
    if not found:
        return sheet, rounded
    found += [x for step in sheet.steps for ask in step.asks for x, _label in ask.options]
    forms = [cell.expression for cell in sheet.cells.values() if cell.expression]
    forms += [form for mistake in sheet.mistakes for form in mistake.cells.values()]
    found += [part.value for form in forms for part in parts(form) if type(part) is Number]
    ordered = sorted({each for each in found if type(each) is Word})
    numbers: dict[Scalar, Scalar] = {each: whole(count) for count, each in enumerate(ordered, 1)}

    def value(each: Scalar) -> Scalar:
        return numbers.get(each, each) if type(each) is Word else each

    def form(expression: Expression) -> Expression:
        return rewrite(expression, lambda x: Number(value(x.value)) if type(x) is Number else x)

    def step(each: Step) -> Step:
        asks = [
            structs.replace(ask, options=tuple([(value(x), label) for x, label in ask.options]))
            for ask in each.asks
        ]
        return structs.replace(each, asks=tuple(asks))

    cells = {
        name: structs.replace(
            x, value=value(x.value), expression=x.expression and form(x.expression)
        )
        for name, x in sheet.cells.items()
    }
    mistakes = [
        structs.replace(each, cells={name: form(x) for name, x in each.cells.items()})
        for each in sheet.mistakes
    ]
    unfollowed = [structs.replace(x, expression=form(x.expression)) for x in sheet.unfollowed]
    plain = structs.replace(
        sheet,
        cells=cells,
        steps=tuple(map(step, sheet.steps)),
        mistakes=tuple(mistakes),
        unfollowed=tuple(unfollowed),
    )
    return plain, {name: value(each) for name, each in rounded.items()}
