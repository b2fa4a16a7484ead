"""The same problem with fresh numbers, seeded by its id."""

import math
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import structs

from revsite import limits
from revsite.solver import fields, solve
from revsite.solver.numbers.exact import LimitError, ends_within, metered, spend
from revsite.solver.statement import Conventions, SolveError, Statement
from revsite.solver.variants import vary_rules
from revsite.solver.worksheet import recompute
from revsite.solver.worksheet.model import Worksheet

_DRAWS_EACH = 12
_SOLVES_EACH = 4
_EASY_PLACES = 3
_CHARACTERS_A_STEP = 20
_ORDINARY = (0.2, 20.0)


def variants(statement: Statement, conventions: Conventions) -> list[Worksheet]:
    """Up to `statement.variants` worksheets, none with the written numbers or another's."""
    wanted = 20 if statement.variants is None else statement.variants
    statement = structs.replace(statement, variants=wanted)
    if not 0 <= wanted <= limits.VARIANTS:
        fix = f"Ask for 0 to {limits.VARIANTS}."
        raise LimitError(f"a problem cannot have {wanted} variants", fix, ("variants",))
    if not wanted or (statement.own_prompt and not statement.vary):
        return []
    with metered():
        written = solve.work(statement, statement.fields, conventions)
    with metered() as steps_left:
        found = _search(statement, conventions, written, steps_left)
    # An explanation that cites the written problem's shape must survive a variant that has none.
    missing = dict.fromkeys(written.results, "undefined")
    return [
        structs.replace(solve.with_enough_places(sheet), results=missing | sheet.results)
        for sheet in _balanced(found, wanted)
    ]


def _search(
    statement: Statement, conventions: Conventions, written: Worksheet, steps_left: list[int]
) -> list[Worksheet]:
    kind, wanted = solve.kind_of(statement), statement.variants or 0
    rules = vary_rules.rules(statement.vary, statement.fields, kind.fields)
    typed = fields.read(kind.fields, statement.fields)
    # A formula's other inputs may be constants of nature, so `vary` says all that changes.
    own = not statement.own_prompt and not (rules and statement.kind == "formula")
    random = Random(statement.id)
    drawn: set[str] = set()
    seen, awkwardness = {_identity(written)}, _awkwardness_beside(written)
    easy: list[Worksheet] = []
    awkward: list[Worksheet] = []
    tied: list[Worksheet] = []
    faults: list[SolveError] = []
    sides: set[tuple[str, bool]] = set()
    for _ in range(_DRAWS_EACH * wanted + 40):
        covered = all((choice, not side) in sides for choice, side in sides)
        effort = (_SOLVES_EACH if len(easy) < wanted else 2) * wanted + 20
        if (len(easy) >= wanted and covered) or len(drawn) >= effort or steps_left[0] < 0:
            break
        try:
            chosen = [(rule.path, rule.draw(random)) for rule in rules]
            data = vary_rules.changed(statement.fields, chosen)
            if own and kind.fresh:
                fresh = kind.fresh(fields.read(kind.fields, data) if rules else typed, random)
                data = vary_rules.changed(data | fresh, chosen)
            key = repr(_listed(data))
            spend(len(key) // _CHARACTERS_A_STEP)
            if key in drawn:
                continue
            drawn.add(key)
            sheet = solve.work(statement, data, conventions)
        except SolveError as error:
            faults.append(error)
            continue
        if (identity := _identity(sheet)) not in seen:
            seen.add(identity)
            pile = tied if sheet.tied else awkward if awkwardness(sheet) else easy
            pile.append(sheet)
            sides.update(() if sheet.tied else sheet.branches)
    if rules and len(seen) == 1 and len(faults) >= len(drawn):
        raise _impossible(faults[0], rules)
    have = {side for sheet in easy for side in sheet.branches}
    awkward.sort(key=awkwardness)
    needed = [sheet for sheet in awkward if not have.issuperset(sheet.branches)][:2]
    spare = [sheet for sheet in awkward if not any(sheet is other for other in needed)]
    return easy + needed + spare[: max(wanted - len(easy) - len(needed), 0)] or tied


def _impossible(fault: SolveError, rules: list[vary_rules.Rule]) -> SolveError:
    blamed = [rule for rule in rules if fault.path[: len(rule.path)] == rule.path]
    return SolveError(
        f"no numbers that `vary` allows will work: {fault.message}",
        f"Change the ranges or the choices. {fault.fix}",
        blamed[0].written if blamed else ("vary",),
    )


def _listed(data: Any) -> Any:
    """NumPy's own `repr` is slow, and shortens long arrays."""
    if isinstance(data, dict):
        return {key: _listed(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_listed(value) for value in data]
    return data.tolist() if hasattr(data, "tolist") else data


def _identity(sheet: Worksheet) -> object:
    given = (cell.value for cell in sheet.cells.values() if cell.expression is None)
    numbers = tuple([x.as_integer_ratio() for value in given for x in recompute.entries(value)])
    return sheet.question, numbers


def _answers(sheet: Worksheet) -> list[Any]:
    return [
        x for name in recompute.asked(sheet) for x in recompute.entries(sheet.cells[name].value)
    ]


def _awkwardness_beside(written: Worksheet) -> Callable[[Worksheet], int]:
    """Counts the answers that are harder on paper than the written problem's.

    Those are fractions that no short decimal gives, and sizes far outside its own, such as the
    gradients of a saturated sigmoid.
    """

    def fractions(answers: list[Any]) -> int:
        return sum([not isinstance(x, float) and not ends_within(x, _EASY_PLACES) for x in answers])

    def powers(answers: list[Any]) -> list[float]:
        ratios = [x.as_integer_ratio() for x in answers]
        return [math.log10(abs(top)) - math.log10(bottom) for top, bottom in ratios if top]

    allowed = fractions(_answers(written))
    usual = powers([*_answers(written), *_ORDINARY])
    low, high = min(usual) - 1, max(usual) + 1

    def awkwardness(sheet: Worksheet) -> int:
        answers = _answers(sheet)
        beyond = [math.ceil(max(low - power, power - high, 0)) for power in powers(answers)]
        return max(fractions(answers) - allowed, 0) + sum(beyond)

    return awkwardness


def _balanced(sheets: list[Worksheet], wanted: int) -> list[Worksheet]:
    """Each next variant is the one whose branches have been taken least so far."""
    taken: Counter[tuple[str, bool]] = Counter()
    chosen: list[Worksheet] = []

    def surplus(index: int) -> int:
        leads = [taken[x, side] - taken[x, not side] for x, side in sheets[index].branches]
        unseen = sum([not taken[branch] for branch in sheets[index].branches])
        return sum(leads) - unseen * limits.VARIANTS

    while sheets and len(chosen) < wanted:
        chosen.append(sheets.pop(min(range(len(sheets)), key=surplus)))
        taken.update(chosen[-1].branches)
    return chosen
