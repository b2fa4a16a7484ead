"""What a student gets who looks a distribution up in a printed table.

`normal_cdf(x, 153, 7.67)` is read as `round(normal_cdf(round((x - 153)/7.67, 2)), 4)`.
Answers that follow from any of these readings are right.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec import Struct

from revsite.solver.expressions.evaluation import rewrite
from revsite.solver.expressions.nodes import Call, Expression, call, number
from revsite.solver.operations.distribution_operations import DISTRIBUTION_ROWS
from revsite.solver.worksheet.model import Worksheet


class _Table(Struct, frozen=True):
    """The places of its probabilities and of its critical values. Every z has 2."""

    probability: int
    critical: int


# Books differ: the 95% point of a normal is 1.645 in one and 1.64 in another.
_TABLES = (_Table(4, 3), _Table(4, 2), _Table(3, 2))
_TABULATED = ("normal", "t", "chi2", "f", "binomial", "poisson")


def _is_distribution(part: Expression) -> bool:
    return isinstance(part, Call) and part.operation in DISTRIBUTION_ROWS


@lru_cache(maxsize=4096)
def _has_distribution(expression: Expression | None) -> bool:
    return isinstance(expression, Call) and (
        _is_distribution(expression) or any(map(_has_distribution, expression.operands))
    )


def _using_distributions(sheet: Worksheet) -> dict[str, Expression]:
    cells = sheet.cells.items()
    return {
        x: each.expression
        for x, each in cells
        if each.expression and _has_distribution(each.expression)
    }


def uses_distributions(sheet: Worksheet) -> bool:
    mistaken = (form for mistake in sheet.mistakes for form in mistake.cells.values())
    return bool(_using_distributions(sheet)) or any(map(_has_distribution, mistaken))


def readers(text: str) -> list[Callable[[Expression], Expression]]:
    """What each kind of table makes of an expression. None if `text` has nothing to look up."""
    is_looked_up = any(name in text for name in DISTRIBUTION_ROWS)
    return [partial(_as_read, table=table) for table in _TABLES if is_looked_up]


def replacements(sheet: Worksheet) -> list[dict[str, Expression]]:
    """For each kind of table, the cells that are worked differently with it."""
    cells = _using_distributions(sheet)
    found: list[dict[str, Expression]] = []
    for table in _TABLES if cells else ():
        read = {name: _as_read(expression, table) for name, expression in cells.items()}
        if read != cells and read not in found:
            found.append(read)
    return found


def _as_read(expression: Expression, table: _Table) -> Expression:
    def looked_up(part: Expression) -> Expression:
        if not isinstance(part, Call) or not _is_distribution(part):
            return part
        family, ending = part.operation.split("_")
        if family not in _TABULATED or ending == "pdf":
            return part
        places = table.critical if ending == "quantile" else table.probability
        if family != "normal":
            return call("round", part, places)
        x, *given = part.operands
        mean, sd = given + [number(0), number(1)][len(given) :]
        if ending == "quantile":
            return call("round", call(part.operation, x), places) * sd + mean
        return call("round", call(part.operation, call("round", (x - mean) / sd, 2)), 4)

    return rewrite(expression, looked_up)
