"""Merges a problem's fields with its YAML kind, giving one `formula` for the solver.

With the kind `flight`, `{id: ball, kind: flight, v: 20}` gets the kind's `let` and `vary`, and
`inputs: {v: {value: 20, unit: m/s}, g: {value: 9.81, unit: m/s^2}}`.
"""

from pathlib import PurePosixPath
from typing import Any

from msgspec import structs

from revsite import i18n
from revsite.course.file_context import FileContext
from revsite.course.kinds.kind_files import (
    FORMULA_FIELDS,
    KindFile,
    library_kind,
    library_names,
    read_kind,
)
from revsite.course.kinds.page_dependencies import is_kind
from revsite.course.model import Problem
from revsite.message_formatting import quoted
from revsite.solver.statement_and_errors import KindSource, with_degree_units


def with_its_kind(problem: Problem, context: FileContext) -> list[Problem]:
    """A course's own kind comes first, so that a new release never changes its problems."""
    name = problem.statement.kind
    for file, data in context.borrowed.items():
        if is_kind(file) and PurePosixPath(file).stem == name:
            if file not in context.lent:
                context.lent[file] = read_kind(file, data)
            kind, faults = context.lent[file]
            context.diagnostics += faults
            return _merged(problem, kind, context) if kind else []
    if name not in library_names():
        return [problem]
    # Faults are told in the kind's English.
    merged = _merged(problem, library_kind(name), context)
    if merged and i18n.current().messages:
        from revsite.course.kinds.library_messages import translated_kind

        return _merged(problem, translated_kind(name), context)
    return merged


def needs_value(declared: dict[str, Any]) -> bool:
    optional = str(declared.get("optional")).lower() in ("true", "yes", "on")
    return not (optional or "value" in declared or "expr" in declared)


def _merged(problem: Problem, kind: KindFile, context: FileContext) -> list[Problem]:
    """The problem with its kind's fields, or none if its own do not fit them."""
    statement, declared, faults = problem.statement, kind.fields, len(context.diagnostics)
    own = statement.fields
    _check_fields(problem, kind, context)
    if len(context.diagnostics) > faults:
        return []
    given = with_degree_units({name: own[name] for name in declared.inputs if name in own})
    inputs = with_degree_units(own.get("inputs", {})) | {
        name: _input(each, given.get(name)) for name, each in declared.inputs.items()
    }
    added = own.get("let", {})
    show = own.get("show", list(declared.show))
    fields = {
        "title": declared.title,
        "prompt": list(declared.prompt),
        "inputs": inputs,
        "let": declared.let | added,
        "added": list(added),
        "ask": own.get("ask") or [*declared.ask, *list(added)[-1:]],
        "asks_more": str(bool(added or "ask" in own)),
        **({"show": show} if show else {}),
    }
    added_vars = "" if "vars" in declared.inputs else own.get("vars")
    if declared.vars and added_vars:
        fields["vars"] = [*_listed(declared.vars), *_listed(added_vars)]
    elif declared.vars or added_vars:
        fields["vars"] = declared.vars or added_vars
    if figures := own.get("figures") or (statement.places is None and declared.figures):
        fields["figures"] = str(figures)
    # Fresh numbers could contradict the words of a prompt, so it varies only what it names.
    varies = {} if statement.own_prompt else declared.vary
    vary = {
        name: rule
        for name, rule in varies.items()
        if name not in declared.inputs or _can_change(rule, inputs[name].get("value"))
    }
    source = KindSource(kind.file, _kind_lines(kind, len(statement.require)))
    statement = structs.replace(
        statement,
        fields=fields,
        vary={x: rule for x, rule in vary.items() if x not in statement.vary} | statement.vary,
        require=(*statement.require, *(declared.require if vary or statement.vary else ())),
        places=declared.places if statement.places is None else statement.places,
        kind_source=source,
    )
    return [structs.replace(problem, statement=statement, lines=_lines(problem, kind))]


def _listed(unknowns: Any) -> list[Any]:
    return unknowns if isinstance(unknowns, list) else [unknowns]


def _can_change(rule: Any, value: Any) -> bool:
    """A kind's rule passes over what it cannot vary, such as `probabilities` over `[1, 0]`."""
    entries = [value]
    while entries and all(isinstance(each, list) for each in entries):
        entries = [entry for row in entries for entry in row]
    if rule == "probabilities" and all(entry in ("0", "1", "0.0", "1.0") for entry in entries):
        return False
    return value is not None and (len(entries) > 1 or rule not in ("shuffle", "resample"))


def _check_fields(problem: Problem, kind: KindFile, context: FileContext) -> None:
    own, inputs = problem.statement.fields, kind.fields.inputs
    unknown = [name for name in own if name not in inputs and name not in FORMULA_FIELDS]
    for name in unknown:
        fix = context.suggest(name, inputs, f"The fields of {kind.name} are {', '.join(inputs)}.")
        context.fault(problem.line_of((name,)), f"no field called {quoted(name)}", fix)
    for name, declared in {} if unknown else inputs.items():
        if name not in own and needs_value(declared):
            meaning = f": {declared['say']}" if "say" in declared else ""
            fix = f"Add `{name}:`{meaning}. `revsite kinds {kind.name}` prints an example."
            context.fault(problem.line, f'"{name}" is missing', fix)
    for group, taken in (("inputs", inputs), ("let", kind.fields.let)):
        if not isinstance(entries := own.get(group, {}), dict):
            fix = "Write names with their values, such as {x: 3}."
            context.fault(problem.line_of((group,)), f'"{group}" must have named entries', fix)
            continue
        for name in entries.keys() & taken:
            fix = "Give this one another name."
            if group == "inputs":
                fix = f"Write `{name}:` beside `kind`, not under `inputs`."
            message = f"the kind {kind.name} already has {quoted(name)}"
            context.fault(problem.line_of((group, name)), message, fix)


def _input(declared: dict[str, Any], given: Any) -> dict[str, Any]:
    fields = {name: value for name, value in declared.items() if name != "example"}
    if given is None:
        return fields
    given = given if isinstance(given, dict) else {"value": given}
    if "value" in given or "expr" in given:
        fields = {name: value for name, value in fields.items() if name not in ("value", "expr")}
    return {**fields, **given}


def _lines(problem: Problem, kind: KindFile) -> dict[str, int]:
    """With a line for each input under the path that it has in the formula."""
    lines = dict(problem.lines)
    for path, line in problem.lines.items():
        name, dot, rest = path.partition(".")
        if name in kind.fields.inputs:
            lines[f"inputs.{path}"] = line
            if not isinstance(problem.statement.fields[name], dict):
                lines[f"inputs.{name}.value{dot}{rest}"] = line
    return lines


def _kind_lines(kind: KindFile, own_tests: int) -> dict[str, int]:
    """The kind's tests come after the problem's own."""
    lines = {path: line for path, line in kind.lines.items() if not path.startswith("require.")}
    for index in range(len(kind.fields.require) if kind.file else 0):
        lines[f"require.{own_tests + index}"] = kind.lines.get(f"require.{index}", lines["require"])
    return lines
