"""A `vary` that builds an input from hidden draws, so that its answer comes out tidy.

`A: {expr: L @ L.T, draw: {L: {like: A, from: -2..2}}}` draws an `L` of the written `A`'s shape.
"""

from collections.abc import Callable
from random import Random
from typing import Annotated, Any

import numpy as np
from msgspec import field

from revsite.fields import About, Fields, Path, Shorthand
from revsite.message_formatting import quoted
from revsite.solver import field_types
from revsite.solver.expressions.evaluation import evaluate, finished
from revsite.solver.expressions.parse_and_check import Known, in_force, read
from revsite.solver.input_values import input_value
from revsite.solver.operations.array_functions import as_array
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.variants.vary_presets import Draw

# Draws are far cheaper than working the problem, so a rare `require` is met here.
_TRIES = 60


class Drawn(Shorthand, frozen=True):
    rule: Annotated[Any, About("A range, a list of choices or a word.")] = field(name="from")
    like: Annotated[str, About("Gives its shape, and what `near` and the like start from.")] = ""


class Built(Fields, frozen=True):
    expr: str
    draw: dict[str, Drawn] = field(default_factory=dict)
    let: dict[str, str] = field(default_factory=dict)
    require: tuple[str, ...] = ()


def is_built(spec: Any) -> bool:
    return isinstance(spec, dict) and "expr" in spec


def builder(
    spec: Any, path: Path, make_draw: Callable[[Any, Any, Path], Draw]
) -> Callable[[Random, dict[str, Any]], Any]:
    """What builds the input from `values`, the inputs so far, and adds its draws to them."""
    try:
        built: Built = field_types.read(Built, spec)
    except SolveError as error:
        raise SolveError(error.message, error.fix, (*path, *error.path)) from None

    def value(text: str, values: dict[str, Any], *place: str | int) -> Any:
        known = {name: Known(each) for name, each in values.items()}
        with field_types.at(*path, *place):
            return finished(evaluate(read(text, "", known, in_force()), values))

    def build(random: Random, values: dict[str, Any]) -> Any:
        failed = 0
        for _ in range(_TRIES):
            trial = dict(values)
            for name, drawn in built.draw.items():
                place = (*path, "draw", name)
                like = drawn.like and as_array(value(drawn.like, trial, "draw", name)).tolist()
                draw = make_draw(drawn.rule, like if drawn.like else None, place)
                trial[name] = input_value(draw(random), place)
            for name, text in built.let.items():
                trial[name] = value(text, trial, "let", name)
            tests = enumerate(built.require)
            failing = (i for i, test in tests if not np.all(value(test, trial, "require", i)))
            if (failed := next(failing, -1)) < 0:
                values.update({name: trial[name] for name in built.draw})
                return value(built.expr, trial, "expr")
        message = f"no draws pass {quoted(built.require[failed])}"
        raise SolveError(message, "", (*path, "require", failed))

    return build
