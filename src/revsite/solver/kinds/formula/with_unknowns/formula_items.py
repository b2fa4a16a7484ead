"""An `N:` item whose answer is a formula.

`N: derivative(x^3, x)` with `vars=x` gives the value `3*x^2`, its key and its known mistakes.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from revsite.i18n import _
from revsite.solver import field_types
from revsite.solver.algebra.symbolic_evaluation import Algebra
from revsite.solver.expressions.parse_and_check import under
from revsite.solver.expressions.symbolic import Symbolic, Unknown
from revsite.solver.expressions.tex import words
from revsite.solver.kinds.formula.fields import Formula
from revsite.solver.kinds.formula.steps import MOST_BOXES, fits_boxes
from revsite.solver.kinds.formula.with_unknowns import formula_mistakes
from revsite.solver.kinds.formula.with_unknowns.formula_steps import formula_key
from revsite.solver.numbers.exact import metered
from revsite.solver.statement_and_errors import Conventions, SolveError
from revsite.solver.worksheet import cited_values
from revsite.solver.worksheet.model import FormulaKey, Mistake, Worksheet


class FormulaItem(Struct, frozen=True):
    unknowns: dict[str, Unknown]
    value: Symbolic
    key: FormulaKey
    mistakes: tuple[Mistake, ...]


def formula_item(
    expression: str,
    declared: Any,
    sheets: Mapping[str, Worksheet],
    local: Worksheet | None,
    conventions: Conventions,
) -> FormulaItem:
    """`declared` is its `vars` as written, if any. It may also cite a problem's formulas."""
    with metered(), under(conventions):
        unknowns = dict(local.unknowns if local else {})
        if declared:
            unknowns |= field_types.read(Formula, {"let": {}, "vars": declared}).vars
        source, known = cited_values.read_cited(expression, sheets, local, conventions, unknowns)
        algebra = Algebra(known)
        value = algebra.formula(source, algebra.free(source))
        if not fits_boxes(value):
            fix = f"Ask for one formula, or a vector or matrix of at most {MOST_BOXES}."
            raise SolveError(f"a formula of shape {list(value.shape)} cannot be typed", fix)
        forms = list(formula_mistakes.inferred(algebra, source, None, value))
        wrong = formula_mistakes.distinct(algebra, value, forms)
        mistakes = [
            Mistake(name, _(label), words(_(advice)), {}, name, formulas={"answer": wrong[name]})
            for name in wrong
            for label, advice in [formula_mistakes.MISTAKES[name]]
        ]
        key = formula_key(algebra, value, wrong)
        return FormulaItem(algebra.unknowns | unknowns, value, key, tuple(mistakes))
