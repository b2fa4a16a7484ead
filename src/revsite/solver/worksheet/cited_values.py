r"""A problem's values by name, for `\val`, `expect` and the terminal."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from msgspec import structs

from revsite.solver.expressions import evaluation
from revsite.solver.expressions.nodes import Call, Expression, Name
from revsite.solver.expressions.parse_and_check import Known, in_force, read
from revsite.solver.expressions.parsing import PROPERTIES, parse
from revsite.solver.expressions.symbolic import Symbolic, Unknown, as_formula
from revsite.solver.numbers.exact import metered, whole
from revsite.solver.numbers.values import Shape
from revsite.solver.numbers.word_values import Word
from revsite.solver.operations.array_functions import as_array
from revsite.solver.operations.table import ALGEBRA_ROWS, apply
from revsite.solver.statement_and_errors import Conventions, SolveError
from revsite.solver.worksheet import reworked_answers
from revsite.solver.worksheet.model import Cell, Flag, Mistake, Worksheet
from revsite.spelling import suggest


def evaluate(
    expression: str,
    sheets: Mapping[str, Worksheet],
    local: Worksheet | None = None,
    conventions: Conventions | None = None,
    unit: str = "",
    change: Callable[[Expression], Expression] = lambda tree: tree,
) -> Any:
    """A number, array, shape, formula, yes or no, or text. `local`'s names may be cited bare.

    `change` rewrites the expression before it is worked out.
    """
    tree = parse(expression, marked=True)
    values = _looked_up(tree, sheets, local, local.unknowns if local else {})
    is_cited = isinstance(tree, Name) and tree.cell not in evaluation.CONSTANTS
    if is_cited and isinstance(tree, Name) and tree.cell in values and not unit:
        return values[tree.cell]
    known = _all_known(values, sheets, local)
    with metered():
        return _worked(change(read(expression, unit, known, conventions or in_force())), known)


def evaluator(expression: str, written: Worksheet) -> Callable[[Worksheet], Any]:
    """What `expression` comes to in any variant of a problem. It is read only once."""
    cited = parse(expression, marked=True)
    with metered():
        tree, _names = read_cited(expression, {}, written, in_force(), written.unknowns)

    def value(variant: Worksheet) -> Any:
        values = _looked_up(cited, {}, variant, variant.unknowns)
        with metered():
            return _worked(tree, {name: Known(_number(each)) for name, each in values.items()})

    return value


def _worked(tree: Expression, known: Mapping[str, Known]) -> Any:
    values = {name: each.value for name, each in known.items()}
    if any(isinstance(value, Symbolic) for value in values.values()):
        from revsite.solver.algebra.symbolic_evaluation import Algebra

        return Algebra(known).worked(tree).value
    return evaluation.finished(evaluation.evaluate(tree, values))


def _number(value: Any) -> Any:
    return whole(value) if isinstance(value, bool) else value


def read_cited(
    expression: str,
    sheets: Mapping[str, Worksheet],
    local: Worksheet | None,
    conventions: Conventions,
    unknowns: Mapping[str, Unknown],
) -> tuple[Expression, dict[str, Known]]:
    """The expression, checked but not worked out, and what each of its names stands for."""
    values = _looked_up(parse(expression, marked=True), sheets, local, unknowns)
    known = _all_known(values, sheets, local)
    return read(expression, "", known, conventions), known


def _looked_up(
    tree: Expression,
    sheets: Mapping[str, Worksheet],
    local: Worksheet | None,
    unknowns: Mapping[str, Unknown],
) -> dict[str, Any]:
    """A formula that is cited brings its unknowns, as in `at(p.f, x=2)`."""
    values: dict[str, Any] = {}
    for name in evaluation.distinct_names(tree):
        stem = name.removesuffix(".T")
        # A graph's unknowns are its inputs, and are cited for their numbers.
        if stem in unknowns and not (local and stem in local.inputs and stem in local.unknowns):
            values[stem] = as_formula(unknowns[stem])
            continue
        try:
            value = _look_up(name, sheets, local)
        except SolveError:
            if stem != name and isinstance(value := _look_up(stem, sheets, local), Symbolic):
                name = stem
            elif "." not in name and (unknowns or _has_algebra(tree)):
                fix = suggest(name, unknowns, "If it is an unknown, name it in `vars`.")
                if len(name) > 1 and all(letter in unknowns for letter in name):
                    fix = f"For a product, write {'*'.join(name)}."
                raise SolveError(f'nothing is called "{name}"', fix) from None
            else:
                raise
        if isinstance(value, Symbolic):
            # Its general form names its own problem's cells.
            value = structs.replace(value, general=value.expression)
            unknowns = {each.name: each for each in value.unknowns} | dict(unknowns)
        values[name] = value
    return values


def _has_algebra(tree: Expression) -> bool:
    return any(isinstance(x, Call) and x.operation in ALGEBRA_ROWS for x in evaluation.parts(tree))


def _all_known(
    values: Mapping[str, Any], sheets: Mapping[str, Worksheet], local: Worksheet | None
) -> dict[str, Known]:
    return {
        name: _known(name, _number(value), sheets, local)
        for name, value in values.items()
        if name not in evaluation.CONSTANTS
        or isinstance(value, Symbolic)
        or (local and (name in local.cells or name in local.grids))
    }


def names(sheet: Worksheet) -> dict[str, Any]:
    """Every name that can be cited after the problem's id, with its value."""
    found = dict(_leaves("", results(sheet)))
    found.update(_leaves("inputs.", _resolve(sheet.inputs, sheet.cells)))
    for mistake in sheet.mistakes:
        tree = _resolve(*_mistaken(sheet, mistake))
        found.update(_leaves(f"mistakes.{mistake.name}.", tree))
    return found


def results(sheet: Worksheet) -> Any:
    return _resolve(sheet.results, sheet.cells)


def plain(sheet: Worksheet) -> Any:
    """The results as JSON has them."""
    return as_json(results(sheet))


def _mistaken(sheet: Worksheet, mistake: Mistake) -> tuple[Any, dict[str, Cell]]:
    """The results and cells after a mistake, less those that it cannot be followed into.

    A perceptron's later epochs, for one, are reported without their working.
    """

    def worked(tree: Any) -> Any:
        if isinstance(tree, dict):
            return {key: worked(branch) for key, branch in tree.items()}
        if isinstance(tree, list):
            return [worked(branch) for branch in tree]
        return tree if isinstance(tree, Name | Flag | Shape) else None

    values = reworked_answers.mistaken(sheet, mistake).items()
    cells = {name: structs.replace(sheet.cells[name], value=value) for name, value in values}
    return worked(sheet.results), {name: cell for name, cell in cells.items() if cell.expression}


def _resolve(tree: Any, cells: Mapping[str, Cell]) -> Any:
    """The tree with values for its cells, lists of numbers as arrays, and None for no value."""
    if type(tree) is Name:
        return cells[tree.cell].value if tree.cell in cells else None
    match tree:
        case Flag(cell):
            return bool(cells[cell].value) if cell in cells else None
        case dict():
            return {key: _resolve(branch, cells) for key, branch in tree.items()}
        case list() | tuple():
            members = [_resolve(branch, cells) for branch in tree]
            if any(member is None for member in members):
                return None
            if isinstance(tree, Shape):
                return Shape(int(size) for size in members)
            numeric = all(isinstance(m, Fraction | float | np.ndarray) for m in members)
            return as_array(members) if numeric else members
        case int() if not isinstance(tree, bool):
            return whole(tree)
    return tree


def _branches(tree: Any) -> dict[str, Any] | None:
    if isinstance(tree, list):
        return {str(index): branch for index, branch in enumerate(tree)}
    return tree if isinstance(tree, dict) else None


def _leaves(prefix: str, tree: Any) -> Iterator[tuple[str, Any]]:
    if (branches := _branches(tree)) is not None:
        for key, branch in branches.items():
            yield from _leaves(f"{prefix}{key}.", branch)
    elif tree is not None:
        yield prefix[:-1], tree


def _look_up(name: str, sheets: Mapping[str, Worksheet], local: Worksheet | None) -> Any:
    first, *rest = name.split(".")
    if local is not None:
        # `gd.w` is another problem's, even if this one has a number called `gd`.
        bare = not (rest and first in sheets) or isinstance(local.results.get(first), dict | list)
        if bare and (first in local.results or first in ("inputs", "mistakes")):
            return _cited(local, "", [first, *rest])
        if bare and first in local.inputs:
            return _cited(local, "", ["inputs", first, *rest])
    if name in evaluation.CONSTANTS:
        return evaluation.evaluate(evaluation.CONSTANTS[name], {})
    if first in sheets:
        return _cited(sheets[first], first + ".", rest)
    known = [*sheets, *([*local.results, *local.inputs] if local else [])]
    otherwise = "Cite a result as the problem's id, a dot and the result's name."
    otherwise += "" if rest else " Name an unknown in `vars`."
    what = "problem" if rest else "result"
    raise SolveError(f'no {what} called "{first}"', suggest(first, known, otherwise))


def _known(
    name: str, value: Any, sheets: Mapping[str, Worksheet], local: Worksheet | None
) -> Known:
    """Only a `formula` has units, and it knows them by the names that are cited."""
    first, *rest = name.split(".")
    sheet, path = (sheets[first], rest) if rest and first in sheets else (local, [first, *rest])
    known = sheet.known if sheet else {}
    found = next((known[part] for part in path if part in known), None)
    if found is None or path[-1] in ("shape", "size", "ndim"):
        return Known(value)
    return Known(value, found.unit, found.expression, found.earlier or known)


def _cited(sheet: Worksheet, prefix: str, path: list[str]) -> Any:
    match path:
        case ["inputs", *rest]:
            tree, cells = sheet.inputs, sheet.cells
        case ["mistakes", which, *rest] if made := [x for x in sheet.mistakes if x.name == which]:
            tree, cells = _mistaken(sheet, made[0])
        case _:
            tree, cells, rest = sheet.results, sheet.cells, path
    while rest and rest[0] in (branches := _branches(tree) or {}):
        tree, rest = branches[rest[0]], rest[1:]
    if rest and isinstance(tree, list) and (column := _of_every_round(tree, rest[0])):
        tree, rest = column, rest[1:]
    found = _resolve(tree, cells)
    name = prefix + ".".join(path)
    if found is None:
        raise SolveError(f'"{name}" has no value', "That mistake cannot be followed this far.")
    while rest and isinstance(found, np.ndarray | Shape):
        if rest[0] in PROPERTIES:
            found = apply(PROPERTIES[rest[0]], [found])
        elif rest[0].isdecimal() and len(rest[0]) < 9:
            found = apply("index", [found, whole(int(rest[0]))])
        else:
            break
        rest = rest[1:]
    if rest or _branches(found) is not None:
        known = list(names(sheet))
        otherwise = f"The results are {', '.join(prefix + key for key in sheet.results)}."
        fix = suggest(".".join(path), known, otherwise).replace('mean "', f'mean "{prefix}')
        raise SolveError(f'no result called "{name.rstrip(".")}"', fix)
    return found


def _of_every_round(rounds: list[Any], name: str) -> list[Any]:
    return [each[name] for each in rounds if isinstance(each, dict) and name in each]


def as_json(tree: Any) -> Any:
    if isinstance(tree, dict):
        return {key: as_json(branch) for key, branch in tree.items()}
    if isinstance(tree, list | tuple | np.ndarray):
        return [as_json(branch) for branch in tree]
    if isinstance(tree, Word | Symbolic):
        return tree.text
    if isinstance(tree, Fraction):
        return round(tree) if tree.denominator == 1 or abs(tree) > 1e300 else float(tree)
    return float(tree) if isinstance(tree, float) else tree
