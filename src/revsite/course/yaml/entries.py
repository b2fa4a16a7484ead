"""The `items` of a YAML page."""

from functools import partial

from msgspec.structs import replace

from revsite import limits
from revsite.course.items import Choice, Question, Text, make_item
from revsite.course.ledger import Ledger, folded_space
from revsite.course.markdown.body import Body
from revsite.course.markdown.prose import passage, phrase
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


def entries(node: Node, ledger: Ledger) -> list[Block]:
    if not isinstance(node, Sequence):
        ledger.fault(node.line, "items should be a list", 'Start each with "- ", as in "- q: ...".')
        return []
    body = Body(ledger)
    blocks: list[Block] = []
    for entry in node.entries:
        fields = Fields(entry, "an item", ledger)
        lead = _lead(fields) if isinstance(entry, Mapping) else None
        if lead == "text":
            blocks += fields.markdown("text", body.read)
        elif lead == "problem":
            given = fields.markdown("given", partial(passage, ledger=ledger))
            tags = fields.labels("tags", commas=True)
            for each in problem(fields.node.entries[lead], fields.line(lead), given, ledger):
                blocks.append(replace(each, tags=tuple(dict.fromkeys(each.tags + tags))))
        elif lead:
            blocks.append(make_item(_question(fields, lead), ledger))
    return blocks


def _lead(fields: Fields) -> str | None:
    """The field that says what sort of entry this is."""
    ledger, keys = fields.ledger, fields.node.entries
    foreign = [key for key in keys if key in _OTHER_TOOLS]
    for key in foreign:
        fix = f'Here it is called "{_OTHER_TOOLS[key]}".'
        ledger.fault(fields.line(key), f"an item has no field {quoted(key)}", fix)
    if foreign or not fields.allow(EntryForm.__struct_fields__):
        return None
    lead = next((key for key in _BESIDE if key in keys), None)
    if lead is None:
        fix = 'Give it q, cloze, problem or text. Only an item\'s first field has a "- ".'
        ledger.fault(fields.node.line, "this item has no question", fix)
        return None
    for key in keys:
        if key != lead and key not in _BESIDE[lead]:
            fix = "Indent it under problem." if lead == "problem" else 'Start a new item with "- ".'
            ledger.fault(fields.line(key), f'"{key}" does not go with "{lead}"', fix)
    return lead


def _question(fields: Fields, lead: str) -> Question:
    ledger, cloze = fields.ledger, lead == "cloze"
    return Question(
        line=fields.node.line,
        cloze=cloze,
        id=fields.text("id").removeprefix("#"),
        given=fields.markdown("given", partial(passage, ledger=ledger)),
        question=fields.markdown(lead, partial(passage, ledger=ledger, cloze=cloze)),
        choices=_choices(fields),
        answer=fields.markdown("a", partial(passage, ledger=ledger)),
        number=(fields.text("n"), fields.line("n")) if "n" in fields else None,
        unit=fields.text("unit"),
        marks=fields.whole("marks", 1, limits.MARKS),
        tags=fields.labels("tags", commas=True),
        shuffle=fields.truth("shuffle"),
    )


def _short(source: str, line: int, ledger: Ledger) -> Text:
    """One line is never a list or a heading: an option may well be "-" or "1."."""
    source = source.rstrip()
    return passage(source, line, ledger) if "\n" in source else phrase(source, line, ledger)


def _choices(item: Fields) -> list[Choice]:
    ledger = item.ledger
    read = partial(_short, ledger=ledger)
    right = {}
    for node in item.entries("correct"):
        right[folded_space(scalar(node, "correct", ledger).text)] = node.line
    choices, texts = [], {}
    for node in item.entries("options"):
        correct, why, typed = None, Text(), node
        if isinstance(node, Mapping):
            option = Fields(node, "an option", ledger)
            known = option.allow(OptionForm.__struct_fields__)
            typed = option.get("text") or Scalar("" if known else "?", node.line)
            correct, why = option.truth("correct"), option.markdown("why", read)
        typed = scalar(typed, "an option", ledger, prose=True)
        text = folded_space(typed.text)
        texts[text] = node
        if correct is False and text in right:
            fix = 'Remove its "correct: false", or take it out of the item\'s "correct".'
            ledger.fault(node.line, "this option is marked both right and wrong", fix)
        choices.append(
            Choice(markdown(typed, ledger, read), correct or text in right, why, node.line)
        )
    for text in [text for text in right if text not in texts]:
        fix = ledger.suggest(text, texts, "Copy the right option's text exactly.")
        ledger.fault(right[text], f"no option reads {quoted(text)}", fix)
        if choices:  # So that the one slip is not also reported as having no right option.
            choices[0] = replace(choices[0], correct=True)
    return choices
