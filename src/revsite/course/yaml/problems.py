"""A problem, from a fence or a YAML page. The solver checks its kind and that kind's fields."""

import re
from functools import partial

from revsite import limits
from revsite.course.file_context import FileContext
from revsite.course.items import Text
from revsite.course.markdown.to_html import passage, phrase
from revsite.course.model import Problem
from revsite.course.yaml import nodes
from revsite.course.yaml.fields import Fields, scalar
from revsite.course.yaml.forms import ProblemForm
from revsite.course.yaml.nodes import Mapping, Node, Scalar, Sequence
from revsite.course.yaml.parser import parse
from revsite.phrases import quoted
from revsite.solver.statement import Statement

_COMMON = ProblemForm.__struct_fields__
# These speak of one problem's own numbers or origin.
_NOT_INHERITED = ("id", "like", "title", "source", "explain", "expect", "practice")


def fenced_problem(source: str, line: int, given: Text, context: FileContext) -> list[Problem]:
    node = parse(source, line + 1, context)
    return problem(node, line, given, context) if node else []


def problem(node: Node, line: int, given: Text, context: FileContext) -> list[Problem]:
    """The problem, or none if it is too broken to solve."""
    fields = Fields(node, "a problem", context)
    name = fields.text("id")
    if "like" in fields:
        start = _inherit(fields)
        if start is None:
            return []
        fields = Fields(start, "a problem", context)
    if not _is_named(fields, name, line):
        return []
    context.problems[name] = fields.node
    context.take_id(name, line)
    own = {key: value for key, value in fields.node.entries.items() if key not in _COMMON}
    _check_sayings(Mapping(own, line), context)
    statement = Statement(
        id=name,
        kind=fields.text("kind"),
        fields={key: nodes.data(value) for key, value in own.items()},
        vary=nodes.data(fields.fields("vary").node),
        expect=nodes.data(fields.fields("expect").node),
        places=fields.whole("places", 0, limits.PLACES),
        own_prompt="prompt" in fields,
        variants=fields.whole("variants", 0, limits.VARIANTS),
        require=tuple(scalar(test, "require", context).text for test in fields.entries("require")),
    )
    return [
        Problem(
            statement,
            line,
            nodes.lines(fields.node),
            title=fields.markdown("title", partial(phrase, context=context)).html,
            source=fields.text("source", prose=True),
            prompt=fields.markdown("prompt", partial(passage, context=context)).html,
            explain=fields.markdown("explain", partial(passage, context=context)).html,
            given=given.html,
            marks=fields.whole("marks", 1, limits.MARKS),
            tags=fields.labels("tags", commas=True),
            practice=bool(fields.truth("practice")),
        )
    ]


def _is_named(fields: Fields, name: str, line: int) -> bool:
    context = fields.context
    for needed, example in (("id", "id: review"), ("kind", "kind: graph")):
        if needed not in fields:
            context.fault(line, f"this problem has no {needed}", f'Add a line like "{example}".')
            return False
    if not (name.isidentifier() and len(name) <= 200):
        usable = re.sub(r"\W+", "_", name[:50])
        usable = usable if usable.isidentifier() else f"p{usable}"
        fix = f'Use letters, digits and underscores, with a letter first, as in "{usable}".'
        context.fault(fields.line("id"), f"{quoted(name)} cannot be a problem's id", fix)
        return False
    return True


def _inherit(fields: Fields) -> Mapping | None:
    """The earlier problem's fields, then this one's. `inputs` and the like merge name by name."""
    context, name, line = fields.context, fields.text("like"), fields.line("like")
    if name not in context.problems:
        fix = context.suggest(name, context.problems, "Name one further up the page.")
        context.fault(line, f"no earlier problem on this page is called {quoted(name)}", fix)
        return None
    base: Mapping = context.problems[name]
    entries = {key: value for key, value in base.entries.items() if key not in _NOT_INHERITED}
    # Each value costs far more than its characters do.
    if not context.may_repeat(10 * len(str(nodes.data(Mapping(entries, line)))), line):
        return None
    for key, value in fields.node.entries.items():
        old = entries.pop(key, None)
        if isinstance(old, Mapping) and isinstance(value, Mapping) and value.entries:
            value = Mapping(
                old.entries | value.entries, value.line, old.key_lines | value.key_lines
            )
        if key in fields:
            entries[key] = value
    return Mapping(entries, fields.node.line, base.key_lines | fields.node.key_lines)


def _check_sayings(node: Node, context: FileContext) -> None:
    """A step's `say` is prose, where " #" is no comment."""
    if isinstance(node, Mapping) and isinstance(say := node.entries.get("say"), Scalar):
        scalar(say, "say", context, prose=True)
    if not isinstance(node, Scalar):
        for child in node.entries if isinstance(node, Sequence) else node.entries.values():
            _check_sayings(child, context)
