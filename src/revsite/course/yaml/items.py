"""The `items` of a YAML page."""

from functools import partial

from msgspec.structs import replace

from revsite import limits
from revsite.course.file_context import FileContext, folded_space
from revsite.course.items import Choice, Question, Text, make_item
from revsite.course.markdown.body import Body
from revsite.course.markdown.to_html import passage, phrase
from revsite.course.model import Block
from revsite.course.yaml.fields import Fields, markdown, scalar
from revsite.course.yaml.forms import EntryForm, OptionForm
from revsite.course.yaml.nodes import Mapping, Node, Scalar, Sequence
from revsite.course.yaml.problems import problem
from revsite.phrases import quoted

_ANY_ITEM = ("a", "id", "given", "marks", "tags")
_BESIDE = {
    "q": (*_ANY_ITEM, "n", "unit", "options", "correct", "shuffle"),
    "cloze": _ANY_ITEM,
    "problem": ("given", "tags"),
    "text": (),
}
_OTHER_TOOLS = {"question": "q", "front": "q", "answer": "a", "back": "a", "choices": "options"}


def entries(node: Node, context: FileContext) -> list[Block]:
    if not isinstance(node, Sequence):
        context.fault(
            node.line, "items should be a list", 'Start each with "- ", as in "- q: ...".'
        )
        return []
    body = Body(context)
    blocks: list[Block] = []
    for entry in node.entries:
        fields = Fields(entry, "an item", context)
        lead = _lead(fields) if isinstance(entry, Mapping) else None
        if lead == "text":
            blocks += fields.markdown("text", body.read)
        elif lead == "problem":
            given = fields.markdown("given", partial(passage, context=context))
            tags = fields.labels("tags", commas=True)
            for each in problem(fields.node.entries[lead], fields.line(lead), given, context):
                blocks.append(replace(each, tags=tuple(dict.fromkeys(each.tags + tags))))
        elif lead:
            blocks.append(make_item(_question(fields, lead), context))
    return blocks


def _lead(fields: Fields) -> str | None:
    """The field that says what sort of entry this is."""
    context, keys = fields.context, fields.node.entries
    foreign = [key for key in keys if key in _OTHER_TOOLS]
    for key in foreign:
        fix = f'Here it is called "{_OTHER_TOOLS[key]}".'
        context.fault(fields.line(key), f"an item has no field {quoted(key)}", fix)
    if foreign or not fields.allow(EntryForm.__struct_fields__):
        return None
    lead = next((key for key in _BESIDE if key in keys), None)
    if lead is None:
        fix = 'Give it q, cloze, problem or text. Only an item\'s first field has a "- ".'
        context.fault(fields.node.line, "this item has no question", fix)
        return None
    for key in keys:
        if key != lead and key not in _BESIDE[lead]:
            fix = "Indent it under problem." if lead == "problem" else 'Start a new item with "- ".'
            context.fault(fields.line(key), f'"{key}" does not go with "{lead}"', fix)
    return lead


def _question(fields: Fields, lead: str) -> Question:
    context, cloze = fields.context, lead == "cloze"
    return Question(
        line=fields.node.line,
        cloze=cloze,
        id=fields.text("id").removeprefix("#"),
        given=fields.markdown("given", partial(passage, context=context)),
        question=fields.markdown(lead, partial(passage, context=context, cloze=cloze)),
        choices=_choices(fields),
        answer=fields.markdown("a", partial(passage, context=context)),
        number=(fields.text("n"), fields.line("n")) if "n" in fields else None,
        unit=fields.text("unit"),
        marks=fields.whole("marks", 1, limits.MARKS),
        tags=fields.labels("tags", commas=True),
        shuffle=fields.truth("shuffle"),
    )


def _short(source: str, line: int, context: FileContext) -> Text:
    """One line is never a list or a heading: an option may well be "-" or "1."."""
    source = source.rstrip()
    return passage(source, line, context) if "\n" in source else phrase(source, line, context)


def _choices(item: Fields) -> list[Choice]:
    context = item.context
    read = partial(_short, context=context)
    right = {}
    for node in item.entries("correct"):
        right[folded_space(scalar(node, "correct", context).text)] = node.line
    choices, texts = [], {}
    for node in item.entries("options"):
        correct, why, typed = None, Text(), node
        if isinstance(node, Mapping):
            option = Fields(node, "an option", context)
            known = option.allow(OptionForm.__struct_fields__)
            typed = option.get("text") or Scalar("" if known else "?", node.line)
            correct, why = option.truth("correct"), option.markdown("why", read)
        typed = scalar(typed, "an option", context, prose=True)
        text = folded_space(typed.text)
        texts[text] = node
        if correct is False and text in right:
            fix = 'Remove its "correct: false", or take it out of the item\'s "correct".'
            context.fault(node.line, "this option is marked both right and wrong", fix)
        choices.append(
            Choice(markdown(typed, context, read), correct or text in right, why, node.line)
        )
    for text in [text for text in right if text not in texts]:
        fix = context.suggest(text, texts, "Copy the right option's text exactly.")
        context.fault(right[text], f"no option reads {quoted(text)}", fix)
        if choices:  # So that the one slip is not also reported as having no right option.
            choices[0] = replace(choices[0], correct=True)
    return choices
