"""The numbers that an export gives a problem.

With `vary: {x: 1..30}` the site shows the written `x` and 20 others. `draw(problem, filler,
"spring", 5)` gives 5 of the 9 that are left, and the same 5 whenever the seed is "spring".
"""

from random import Random
from typing import NamedTuple

from revsite.course.diagnostics import CourseError
from revsite.course.model import Problem
from revsite.render.problems.problem_parts import shown_parts
from revsite.render.problems.variant_checks import checked_variants
from revsite.render.prose import Filler
from revsite.solver.variants import generate
from revsite.solver.worksheet.model import Worksheet

# Where some numbers cannot be set, about this many times as many are drawn.
_SPARE = 4


class Drawn(NamedTuple):
    """`published` are the site's, in the seed's order with the written one last."""

    unpublished: list[Worksheet]
    published: list[Worksheet]


def draw(problem: Problem, filler: Filler, seed: str, count: int) -> Drawn:
    """Up to `count` different worksheets that the site does not show, and those that it does.

    Raises CourseError for a fault in the site's variants.
    """
    statement = problem.statement
    written, scratch = filler.sheets[statement.id], _scratch(filler)
    on_site = checked_variants(problem, written, scratch)
    if any(not fault.warning for fault in scratch.faults):
        raise CourseError(scratch.faults)
    if not on_site:
        return Drawn([], [written])

    def unpublished(wanted: int) -> tuple[list[Worksheet], bool]:
        drawn = generate.unpublished(
            statement, filler.conventions, [written, *on_site], seed, wanted
        )
        usable = [sheet for sheet in drawn if _can_be_set(problem, sheet, filler)]
        return usable[:count], len(usable) < len(drawn)

    fresh, has_unusable = unpublished(count)
    if has_unusable:
        fresh = unpublished(_SPARE * count + _SPARE)[0]
    Random(f"{statement.id} {seed}").shuffle(on_site)
    return Drawn(fresh, [*on_site, written])


def _scratch(filler: Filler) -> Filler:
    """One whose faults are its own."""
    return Filler(filler.file, filler.links, filler.sheets, filler.conventions)


def _can_be_set(problem: Problem, sheet: Worksheet, filler: Filler) -> bool:
    """No build has seen these numbers, so one of the values that its text cites may not exist."""
    scratch = _scratch(filler).with_variant(problem.statement.id, sheet)
    shown_parts(problem, [0] * len(problem.parts), scratch)
    scratch.html(problem.given + problem.prompt + problem.explain)
    return not scratch.faults
