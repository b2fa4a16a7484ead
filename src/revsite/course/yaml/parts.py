"""A problem's `parts`.

    - {q: Find the loss., ask: [loss], marks: 2}
    - {q: Why is it positive?, a: It is **minus the log of a probability**., marks: 1}

becomes a `Part` that asks for `loss`, and one that holds a short answer as its `item`.
"""

from string import ascii_lowercase

from msgspec.structs import replace

from revsite import limits
from revsite.course.file_context import FileContext
from revsite.course.items import make_item
from revsite.course.markdown.to_html import passage
from revsite.course.model import Part
from revsite.course.yaml.item_fields import PartFields, ProblemFields
from revsite.course.yaml.nodes import Mapping, Node
from revsite.course.yaml.questions import question
from revsite.course.yaml.records import markdown, read_record


def parts(problem: ProblemFields, node: Mapping, context: FileContext) -> tuple[Part, ...] | None:
    """None if one of them cannot be read."""
    if len(problem.parts) > limits.PARTS:
        message = f"this problem has more than {limits.PARTS} parts"
        context.fault(node.line_of("parts"), message, "Split it into several problems.")
        return None
    if problem.parts and "ask" in problem.kind_fields:
        fix = "Move each result to the `ask` of its part."
        context.fault(node.line_of("ask"), '"ask" does not go with "parts"', fix)
    read = [
        _part(written, f"{problem.id}.{letter}", context)
        for letter, written in zip(ascii_lowercase, problem.parts, strict=False)
    ]
    found = tuple(filter(None, read))
    return found if len(found) == len(read) else None


def _part(node: Node, name: str, context: FileContext) -> Part | None:
    fields = read_record(PartFields, node, context)
    if fields is None or not isinstance(node, Mapping):
        return None
    others = [key for key in node if key not in ("q", "marks", "ask")]
    if not fields.q.strip():
        context.fault(node.line, "this part has no question", "Add `q` with its words.")
    elif not fields.ask and not others:
        fix = "Add `ask` with the results to find, `a` with the answer, or `options`."
        context.fault(node.line, "this part has no answer", fix)
    elif not fields.ask:
        item = replace(make_item(question(fields, node, context), context), id=name, named=True)
        return Part(item.question, fields.marks, item=item)
    elif not others:
        return Part(markdown(fields.q, context, passage).html, fields.marks, fields.ask)
    elif others[0] in PartFields.__struct_fields__:
        fix = 'The steps are its answer. Remove it, or start a new part with "- ".'
        context.fault(node.line_of(others[0]), f'"{others[0]}" does not go with "ask"', fix)
    return None
