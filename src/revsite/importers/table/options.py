"""Tables of multiple-choice questions: which columns are options, and which option is right.

Under `Question,A,B,C,Answer`, the row `2 + 2?,3,4,5,B` has the options 3, 4 and 5, and 4 is right.
"""

import re
from collections import Counter
from string import ascii_lowercase

from msgspec import Struct

from revsite.message_formatting import quoted, squeezed

_WORD = "option|opt|choice|answer|ans|alternative|opción|opcion|opção|opzione|choix|antwort|选项"
_OPTION = re.compile(rf"(?:{_WORD}) ?([a-z]|\d{{1,2}})|\(?([a-z])[.)]?")
_WRONG = re.compile(rf"(?:wrong|incorrect|distractor)(?: ?(?:{_WORD}))? ?\d{{0,2}}")
_LABELS = re.compile(rf"(?:(?:{_WORD}) ?)?\(?([a-z]|\d{{1,2}})[.)]?")
_LETTER_AND_TEXT = re.compile(r"\(?([a-z])[.):] (.+)")


class AnswerKey(Struct, frozen=True):
    """The indices of a row's right options, or else why they are not known."""

    right: frozenset[int] = frozenset()
    problem: str = ""


def option_columns(names: list[str]) -> list[int]:
    """The columns labelled A, B, C… or 1, 2, 3…, if there are two or more. `names` are folded."""
    labels = {
        found[1] or found[2]: at
        for at, name in enumerate(names)
        if (found := _OPTION.fullmatch(name))
    }
    for order in (ascii_lowercase, [str(number) for number in range(1, 27)]):
        count = next((at for at, label in enumerate(order) if label not in labels), len(order))
        if count > 1:
            return [labels[label] for label in order[:count]]
    return []


def wrong_columns(names: list[str]) -> list[int]:
    """Columns such as "Wrong answer 1", which make the answer's own column the right option."""
    return [at for at, name in enumerate(names) if _WRONG.fullmatch(name)]


def answer_keys(rows: list[tuple[str, list[str]]]) -> list[AnswerKey]:
    """For each row's answer and options, what is right.

    An answer of 2 may be an option's place or its text, so the way that fits most rows counts.
    """
    readings = [_readings(answer, options) for answer, options in rows]
    fits = Counter(way for each in readings for way in each)
    if not any(answer == "0" for answer, _ in rows):
        del fits["from 0"]
    most = max(fits.values(), default=0)
    usual = [way for way, count in fits.items() if count == most]
    keys = []
    for (answer, _), each in zip(rows, readings, strict=True):
        meanings = {each[way] for way in usual if way in each}
        meanings = meanings or {each[way] for way in ("letter", "text") if way in each}
        if len(meanings) == 1:
            keys.append(AnswerKey(meanings.pop()))
        else:
            fault = "could mean more than one option" if meanings else "is not an option"
            problem = f"its answer, {quoted(answer)}, {fault}" if answer else "it has no answer"
            keys.append(AnswerKey(problem=f"{problem}; write the right option's letter"))
    return keys


def _readings(answer: str, options: list[str]) -> dict[str, frozenset[int]]:
    """The options that `answer` names, for each way of reading it that fits."""
    texts = [squeezed(option).casefold() for option in options]
    folded = squeezed(answer).casefold()
    same = [at for at, option in enumerate(options) if option == answer]
    same = same or [at for at, text in enumerate(texts) if text == folded]
    ways = {"text": same[:1]}
    parts = re.split(r" ?[,;&|] ?| and ", folded.replace("_", " "))
    labels = [found[1] for part in parts if (found := _LABELS.fullmatch(part))]
    if len(labels) == len(parts) and all(map(str.isdecimal, labels)):
        ways["from 0"] = [int(label) for label in labels]
        ways["from 1"] = [int(label) - 1 for label in labels]
    elif len(labels) == len(parts) and all(map(str.isalpha, labels)):
        ways["letter"] = [ascii_lowercase.index(label) for label in labels]
    elif both := _LETTER_AND_TEXT.fullmatch(folded):
        at = ascii_lowercase.index(both[1])
        ways["letter"] = [at] if both[2] in texts[at : at + 1] else []
    return {
        way: frozenset(right)
        for way, right in ways.items()
        if right and all(0 <= at < len(texts) and texts[at] for at in right)
    }
