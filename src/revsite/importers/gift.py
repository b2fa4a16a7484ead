"""Moodle's GIFT format."""

import io
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from revsite.importers.notes import (
    Choice,
    Note,
    QuestionBank,
    Remark,
    bank,
    excerpt,
    flashcard,
    skip,
    within_limit,
)
from revsite.importers.rich_text.from_html import Dialect, read_field
from revsite.importers.rich_text.from_markdown import read_markdown
from revsite.importers.rich_text.html_tokens import looks_like_html
from revsite.importers.rich_text.model import Text, bullets, paragraphs, printable, words

# While a question is parsed, control characters are placeholders for its escaped signs.
_SIGNS, _STAND_INS = "\\:#={}~>", "\x01\x02\x03\x04\x05\x06\x07\x08"
_HIDE = str.maketrans(_SIGNS[1:], _STAND_INS[1:])
_RESTORE = str.maketrans(_STAND_INS, _SIGNS)
_AFTER_N = "(?:abla|eq|e|u|ot|otin|eg|leq|geq|mid)(?![a-z])"  # As in \nabla and \nu.
_ESCAPE = re.compile(rf"\\([\\:#={{}}~]|n(?!{_AFTER_N}))")
_BARE_COMMAND = re.compile(rf"\\n(?={_AFTER_N})")
_MATHS = re.compile(r"\$\$[^$]++\$\$|\\\((?:(?!\\\().)*?\\\)|\\\[(?:(?!\\\[).)*?\\\]", re.DOTALL)
_FORMAT = re.compile(r"\s*+\[(html|moodle|plain|markdown)\]")
# The start of one of Moodle's embedded answers, which people carry over into GIFT.
_EMBEDDED = re.compile(r"\s*+\d*+:(?:MC|MULTICHOICE|SA|SHORTANSWER):")
_WEIGHT = re.compile(r"\s*+%(-?\d{1,3}(?:[.,]\d++)?)%")
_NUMBER = r"[-+]?(?:\d{1,30}(?:\.(?!\.)\d{0,30})?|\.\d{1,30})(?:[eE][-+]?\d{1,2})?"
_NUMERIC = re.compile(rf"({_NUMBER})(?:\s*+(:|\.\.)\s*+({_NUMBER}))?")
_SIGNATURE = re.compile(
    r"^\s?\$CATEGORY:|^::[^\n]{0,300}?::|(?<![{\\^_])\{\s*+(?:[=~]|#\s*+[-=\d.]|(?:TRUE|FALSE|T|F)\s*+[#}])",
    re.MULTILINE,
)


class _Answer(Struct, frozen=True):
    weight: float
    text: str
    feedback: str


class _Refused(Exception):
    """Why one question cannot be imported."""


def is_gift(text: str) -> bool:
    start = text[:20_000]
    lines = [line for line in start.split("\n") if line.strip()]
    tabbed = sum("\t" in line.strip() for line in lines)
    return bool(_SIGNATURE.search(start)) and tabbed * 2 < len(lines)


def read_gift(text: str) -> QuestionBank:
    found: list[Note | Remark] = []
    topic: tuple[str, ...] = ()
    entry = 0
    for line, source, comments in within_limit(_blocks(printable(text)), "question"):
        if source.startswith("$CATEGORY:"):
            path = (part.strip() for part in re.split(r"(?<!/)/(?!/)", source[10:]))
            topic = tuple(
                part.replace("//", "/") for part in path if not re.fullmatch(r"\$\w+\$|top|", part)
            )
            continue
        entry += 1
        tags = tuple(re.findall(r"\[tag:([^\[\]]++)\]", comments))
        key = re.search(r"\[id:([^\[\]]++)\]", comments)
        for each in _question(entry, line, source):
            if isinstance(each, Note):
                own = "/".join((*topic, key[1])) if key else ""
                each = replace(each, tags=tags, topic=topic, key=own)
            found.append(each)
    return bank("GIFT", "question", found)


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Each question or category: its first line, its source and its comments."""
    lines: list[str] = []
    comments: list[str] = []
    start = 0
    for number, line in enumerate(chain(io.StringIO(text), [""]), 1):
        bare = line.strip()
        if bare.startswith("//"):
            comments.append(bare)
            continue
        follows = bare.startswith("::") and lines and lines[-1].rstrip().endswith("}")
        if lines and (not bare or follows or "$CATEGORY:" in (bare[:10], lines[0][:10])):
            yield start, "\n".join(lines).strip(), " ".join(comments)
            lines, comments = [], []
        if bare:
            start = start if lines else number
            lines.append(line.rstrip("\n") if lines else bare)


def _question(entry: int, line: int, source: str) -> list[Note | Remark]:
    source = _ESCAPE.sub(_stand_in, source)
    # Moodle wants the signs in a formula escaped too, but people leave them bare.
    source = _MATHS.sub(lambda maths: maths[0].translate(_HIDE), source)
    found = _parsed(entry, line, source)
    if _BARE_COMMAND.search(source):
        # Outside a formula, `\\ne` is a new line and an "e". The id takes it as typed.
        spaced = _MATHS.sub(
            _without_commands, source.replace("\x01(", "\\(").replace("\x01[", "\\[")
        )
        as_typed, found = found[0], _parsed(entry, line, _BARE_COMMAND.sub("\n", spaced))
        _take_id(found, as_typed)
    return found


def _take_id(found: list[Note | Remark], as_typed: Note | Remark) -> None:
    if isinstance(found[0], Note) and isinstance(as_typed, Note):
        found[0] = replace(found[0], for_id=as_typed.for_id or as_typed)


def _without_commands(maths: re.Match[str]) -> str:
    """Hides the backslash of `\\nu`, unless the formula doubles those of its commands."""
    return maths[0] if re.search("\x01[A-Za-z]", maths[0]) else maths[0].replace("\\n", "\x01n")


def _parsed(entry: int, line: int, source: str) -> list[Note | Remark]:
    title = ""
    if source.startswith("::") and "::" in source[2:]:
        title, source = source[2:].split("::", 1)
    named = _FORMAT.match(source)

    def read(part: str) -> Text:
        return _read(part, named[1] if named else "moodle")

    before, opening, rest = source.partition("{")
    body, closing, after = rest.partition("}")
    question = read(f"{before}_____{after}" if after.strip() else before) or read(title)
    if not opening and "}" not in before:
        return [Note("prose", entry, line, question)]
    body, general = body.rsplit("####", 1) if "####" in body else (body, "")
    note = Note("card", entry, line, question, read(general))
    try:
        if not closing or "}" in before or "{" in body:
            raise _Refused(r"its braces do not pair up; write a brace in the text as \{ or \}")
        if "{" in after:
            raise _Refused(
                "it has two sets of answers, and GIFT allows one; "
                "make each a question, with a blank line between them"
            )
        if not words(question):
            raise _Refused("it has no question")
        found = _answered(note, body.strip(), read)
        if embedded := _EMBEDDED.match(body):
            as_typed, found = found[0], _answered(note, body[embedded.end() :].strip(), read)
            _take_id(found, as_typed)
        return found
    except _Refused as refusal:
        return [skip(entry, line, question, str(refusal))]


def _stand_in(escape: re.Match[str]) -> str:
    return {"n": "\n", "\\": "\x01"}.get(escape[1]) or escape[1].translate(_HIDE)


def _read(source: str, format: str) -> Text:
    if named := _FORMAT.match(source):
        source, format = source[named.end() :], named[1]
    source = source.translate(_RESTORE).strip()
    if format == "markdown":
        return read_markdown(source)
    html = format == "html" or (format == "moodle" and looks_like_html(source))
    return read_field(source, Dialect(html, lines=format != "html", maths="moodle"))


def _answered(note: Note, body: str, read: Callable[[str], Text]) -> list[Note | Remark]:
    """Tells the kinds of question apart in the order that Moodle does."""
    if not body:
        if not words(note.answer):
            raise _Refused("it is an essay with no model answer")
        return [flashcard(note.entry, note.line, note.question, note.answer)]
    if body.startswith("#"):
        return _numeric(note, _answers(body[1:]), read)
    if "~" in body:
        return _choices(note, _answers(body, "~"), read)
    if "=" in body and "->" in body:
        return [_matching(note, body, read)]
    verdict, wrong, right, *_ = [*body.split("#", 2), "", ""]
    if verdict.strip().upper() not in ("T", "TRUE", "F", "FALSE"):
        return [_short(note, _answers(body), read)]
    true = verdict.upper().startswith("T")
    choices = tuple(
        Choice((word,), correct, read(right if correct else wrong))
        for word, correct in (("True", true), ("False", not true))
    )
    true_or_false = replace(note, type="mcq", choices=choices)
    if verdict.isupper():
        return [true_or_false]
    card = _short(note, _answers(body), read)
    message = f"{excerpt(note.question)} is a short answer, as in Moodle"
    return [
        replace(card, for_id=true_or_false) if isinstance(card, Note) else card,
        Remark(note.line, f"{message}; for true or false, write {{{verdict.strip().upper()}}}"),
    ]


def _answers(body: str, unmarked: str = "=") -> list[_Answer]:
    """`unmarked` is the sign that a first answer without one is taken to have."""
    first, *marked = re.split(r"([=~])", body)
    pairs = [(unmarked, first)] * bool(first.strip())
    pairs += zip(marked[::2], marked[1::2], strict=True)
    answers = []
    for mark, source in pairs:
        weight = 100.0 * (mark == "=")
        if weighted := _WEIGHT.match(source):
            weight, source = float(weighted[1].replace(",", ".")), source[weighted.end() :]
        text, _, feedback = source.partition("#")
        answers.append(_Answer(weight, text.strip(), feedback))
    return answers


def _choices(
    note: Note, answers: list[_Answer], read: Callable[[str], Text]
) -> list[Note | Remark]:
    # Moodle drops an empty option, so `~=a` is a right one.
    answers = [answer for answer in answers if answer.text]
    full = sum(answer.weight >= 100 for answer in answers)
    choices = tuple(
        Choice(
            read(each.text), each.weight >= 100 if full else each.weight > 0, read(each.feedback)
        )
        for each in answers
    )
    if not any(choice.correct for choice in choices):
        raise _Refused("none of its options is marked right")
    if len(choices) < 2 or not all(words(choice.text) for choice in choices):
        raise _Refused("it needs at least two options, none of them empty")
    mcq = replace(note, type="mcq", choices=choices)
    if full < 2:
        return [mcq]
    # Any one of them earns the mark in Moodle, where an MCQ here would ask for them all.
    right = [choice for choice in choices if choice.correct]
    accepted = _joined(" / ", [choice.text for choice in right])
    feedback = [paragraphs(each.text, each.feedback) for each in choices if words(each.feedback)]
    offered = sorted((choice.text for choice in choices), key=words)
    question = paragraphs(note.question, bullets(offered))
    answer = paragraphs(accepted, bullets(feedback), note.answer)
    message = f"{excerpt(note.question)} became a card, as any one of {full} options is right"
    fix = r"to ask for them all, share out weights such as ~%50%, and write an = in the text as \="
    return [
        replace(note, question=question, answer=answer, for_id=mcq),
        Remark(note.line, f"{message}; {fix}"),
    ]


def _numeric(
    note: Note, answers: list[_Answer], read: Callable[[str], Text]
) -> list[Note | Remark]:
    right = [answer for answer in answers if answer.weight >= 100]
    match = _NUMERIC.fullmatch(right[0].text) if right else None
    if not match:
        raise _Refused("its answer is not a number such as 3.14, 3.14:0.01 or 1..5")
    value, margin = Decimal(match[1]), Decimal(match[3] or 0)
    if match[2] == "..":
        value, margin = (value + margin) / 2, (margin - value) / 2
    answer = paragraphs(read(right[0].feedback), note.answer)
    number = f"{value:f} +- {abs(margin):f}" if margin else f"{value:f}"
    found: list[Note | Remark] = [replace(note, type="numeric", number=number, answer=answer)]
    if sum(answer.weight > 0 for answer in answers) > 1:
        found.append(Remark(note.line, f"{excerpt(note.question)} accepts only {number}"))
    return found


def _matching(note: Note, body: str, read: Callable[[str], Text]) -> Note:
    """One card: both sides on the front, each in an order of its own, and the pairs on the back."""
    split = [pair.partition("->") for pair in body.split("=") if pair.strip()]
    if not all(arrow for _, arrow, _ in split):
        raise _Refused('one of its pairs has no "->"')
    pairs = [(read(left), read(right)) for left, _, right in split]
    if not any(words(left) for left, _ in pairs):
        raise _Refused("it has nothing to match")
    offered = sorted({right for _, right in pairs}, key=lambda right: (words(right), repr(right)))
    choices = _joined(" · ", offered)
    lefts = bullets([left for left, _ in pairs if left])
    matched = bullets([(*left, " → ", *right) for left, right in pairs if left])
    return replace(
        note,
        question=paragraphs(note.question, lefts, choices),
        answer=paragraphs(matched, note.answer),
    )


def _short(note: Note, answers: list[_Answer], read: Callable[[str], Text]) -> Note | Remark:
    best = max((answer.weight for answer in answers), default=0)
    right = [answer for answer in answers if answer.weight == best > 0]
    accepted = _joined(" / ", [read(each.text) for each in right])
    feedback = dict.fromkeys(read(answer.feedback) for answer in right)
    back = paragraphs(accepted, *feedback, note.answer) if words(accepted) else ()
    return flashcard(note.entry, note.line, note.question, back)


def _joined(separator: str, texts: list[Text]) -> Text:
    return tuple(piece for text in texts for piece in (separator, *text))[1:]
