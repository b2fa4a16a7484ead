"""A problem, from a fence or a YAML page. The solver checks its kind and that kind's fields.

    {id: net, kind: dense, sizes: [7, 3], marks: 2}

becomes `Problem(Statement("net", "dense", {"sizes": ["7", "3"]}), marks=2)`.
"""

from typing import Any

from revsite.course.file_context import FileContext
from revsite.course.items import Text
from revsite.course.kinds import merging
from revsite.course.kinds.like_lookup import lent_problem
from revsite.course.markdown.to_html import passage, phrase
from revsite.course.model import Problem
from revsite.course.yaml import nodes
from revsite.course.yaml.comment_stripping import published
from revsite.course.yaml.item_fields import ProblemFields
from revsite.course.yaml.nodes import Mapping, Node, Scalar, is_blank
from revsite.course.yaml.parser import parse
from revsite.course.yaml.parts import parts
from revsite.course.yaml.records import markdown, read_record
from revsite.message_formatting import quoted
from revsite.solver.statement_and_errors import Statement, with_degree_units

# These describe one problem's own numbers or origin.
_NOT_INHERITED = ("id", "like", "title", "source", "explain", "expect", "practice")


def fenced_problem(source: str, line: int, given: Text, context: FileContext) -> list[Problem]:
    node = parse(source, line + 1, context)
    return [] if node is None else problem(node, line, given, context)


def problem(written: Node, line: int, given: Text, context: FileContext) -> list[Problem]:
    """The problem, or none if it is too broken to solve."""
    node = _with_inherited(Mapping(line) if is_blank(written) else written, context)
    if node is None:
        return []
    if isinstance(node, Mapping):
        node.line = line  # A missing field is reported where the problem opens.
    fields = read_record(ProblemFields, node, context)
    if fields is None:
        return []
    if not fields.kind:
        context.fault(line, '"kind" is missing', "Add a line such as `kind: graph`.")
        return []
    context.problems[fields.id] = node
    context.take_id(fields.id, line)
    divided = parts(fields, node, context) if isinstance(node, Mapping) else ()
    if divided is None:
        return []
    data = published(fields.kind_fields, "", context)
    if fields.kind == "formula" and "inputs" in data:
        data["inputs"] = with_degree_units(data["inputs"])
    statement = Statement(
        id=fields.id,
        kind=fields.kind,
        fields=data,
        vary=nodes.data(fields.vary),
        expect=nodes.data(fields.expect),
        places=fields.places,
        own_prompt=bool(fields.prompt),
        variants=fields.variants,
        require=fields.require,
        parts=tuple(part.ask for part in divided),
    )
    read = Problem(
        statement,
        line,
        nodes.lines(node),
        title=markdown(fields.title, context, phrase).html,
        source=fields.source,
        prompt=markdown(fields.prompt, context, passage).html,
        explain=markdown(fields.explain, context, passage).html,
        given=given.html,
        marks=fields.marks,
        tags=fields.tags,
        practice=fields.practice,
        parts=divided,
    )
    return merging.with_its_kind(read, context)


def _with_inherited(node: Node, context: FileContext) -> Node | None:
    """With `like`, the earlier problem's fields and then this one's. Mappings merge by name."""
    if not isinstance(node, Mapping) or not isinstance(like := node.get("like"), Scalar):
        return node
    name, line = like.strip(), node.line_of("like")
    if not name:
        return node
    base: Any = context.problems.get(name)
    if base is None and (lent := lent_problem(name, line, context)):
        base = lent[0]
        context.lenders.setdefault(lent[1], line)
    if base is None:
        otherwise = "Name one further up the page, or on another page."
        fix = context.suggest(name, context.problems, otherwise)
        context.fault(line, f"no earlier problem on this page is called {quoted(name)}", fix)
        return None
    inherited = {key: value for key, value in base.items() if key not in _NOT_INHERITED}
    # Each value costs far more than its characters do.
    if not context.may_repeat(10 * len(str(inherited)), line):
        return None
    merged = Mapping(node.line)
    merged.update(inherited)
    merged.key_lines = base.key_lines | node.key_lines
    for key, value in node.items():
        old = merged.pop(key, None)
        if isinstance(old, Mapping) and isinstance(value, Mapping) and value:
            merged[key] = both = Mapping(value.line)
            both.update(old | value)
            both.key_lines = old.key_lines | value.key_lines
        elif not is_blank(value):
            merged[key] = value
    return merged
