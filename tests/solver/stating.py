"""Problems as an author types them."""

from functools import cache
from pathlib import Path

import yaml

from revsite.solver import solve as problems
from revsite.solver.statement_and_errors import Conventions, Statement
from revsite.solver.variants import generate
from revsite.solver.worksheet import cited_values

EXAMPLES = yaml.load(Path(__file__).with_name("examples.yaml").read_text("utf-8"), yaml.BaseLoader)
# The conventions under which expressions mean what they do in NumPy.
AS_NUMPY = Conventions(log="e", spread="population", angles="radians")


def as_typed(data):
    if isinstance(data, dict):
        return {key: as_typed(value) for key, value in data.items()}
    return [as_typed(value) for value in data] if isinstance(data, list) else str(data)


def state(problem, **options):
    """`problem` is YAML, or the mapping that it gives."""
    data = as_typed(yaml.load(problem, yaml.BaseLoader) if isinstance(problem, str) else problem)
    name, kind = data.pop("id", "p"), data.pop("kind")
    vary, expect = data.pop("vary", {}), data.pop("expect", {})
    require = tuple(data.pop("require", ()))
    options["parts"] = tuple(map(tuple, data.pop("parts", ())))
    return Statement(name, kind, data, vary, expect, require=require, **options)


def solve(problem, conventions=None, **options):
    return problems.solve(state(problem, **options), conventions or AS_NUMPY)


def results(problem, conventions=None):
    return cited_values.plain(solve(problem, conventions))


def fresh(problem, **options):
    return generate.variants(state(problem, **options), AS_NUMPY)


def value(expression, **sheets):
    return cited_values.evaluate(expression, sheets, None, AS_NUMPY)


@cache
def every_version(name):
    return [solve(EXAMPLES[name]), *fresh(EXAMPLES[name])]
