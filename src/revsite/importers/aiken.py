"""Moodle's Aiken format: a question, lettered options, then `ANSWER: B`."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise

from revsite.importers.notes import Choice, Note, QuestionBank, Remark, bank, skip, within_limit
from revsite.importers.rich_text.from_html import Dialect, read_field

_OPTION = re.compile(r"\(?([A-Z])[).]\s++(.*)|([A-Z])\)(.+)", re.IGNORECASE)
_ANSWER = re.compile(r"ANSWER\s*+:\s*+(.*)", re.IGNORECASE)
_LETTERS = re.compile(r"[A-Z]\b(?>(?:\s*+(?:[,;&]|AND)\s*+[A-Z]\b)*)")
_PLAIN = Dialect(maths="moodle")


def is_aiken(text: str) -> bool:
    lines = [line for line in map(str.strip, text.split("\n", 500)[:500]) if line]
    return any(
        _OPTION.fullmatch(before) and re.fullmatch(r"(?i)ANSWER\s*+:\s*+[A-Z]\b[^\t]{0,20}", line)
        for before, line in pairwise(lines)
    )


def read_aiken(text: str) -> QuestionBank:
    blocks = enumerate(within_limit(_blocks(text), "question"))
    return bank("Aiken", "question", [_question(entry, *block) for entry, block in blocks])


def _blocks(text: str) -> Iterator[tuple[int, list[str], list[list[str]], str]]:
    """Each question's first line, its lines, its options (a letter, then lines) and its answer."""
    stem: list[str] = []
    options: list[list[str]] = []
    start, after_blank, is_first = 0, False, True
    for number, line in enumerate(map(str.strip, io.StringIO(text)), 1):
        option = _OPTION.fullmatch(line)
        letter = (option[1] or option[3]).upper() if option else ""
        if not line:
            pass
        elif answer := _ANSWER.fullmatch(line):
            yield start if stem else number, stem, options, answer[1]
            stem, options, is_first = [], [], False
        elif option and stem and (options or letter == "A"):
            options.append([letter, option[2] or option[4] or ""])
        elif options and not after_blank:
            options[-1].append(line)
        else:
            # A question without its ANSWER line, or the file's title.
            if options or (stem and after_blank and is_first):
                yield start, stem, options, ""
                stem, options, is_first = [], [], False
            start = start if stem else number
            stem.append(line)
        after_blank = not line
    if stem:
        yield start, stem, options, ""


def _question(
    entry: int, line: int, stem: list[str], options: list[list[str]], answer: str
) -> Note | Remark:
    question = read_field("\n".join(stem), _PLAIN)
    letters = [letter for letter, *_ in options]
    listed = _LETTERS.match(answer.upper())
    right = set(re.findall(r"\b[A-Z]\b", listed[0])) if listed else set()
    if len(options) < 2:
        return skip(entry, line, question, 'it needs at least two options, such as "A) ..."')
    if len(set(letters)) < len(letters):
        return skip(entry, line, question, "an option's letter repeats; is an ANSWER line missing?")
    if not answer:
        return skip(entry, line, question, 'it has no line such as "ANSWER: B"')
    if not right or not right <= set(letters):
        return skip(entry, line, question, f'its answer, "{answer[:20]}", is not an option')
    choices = tuple(
        Choice(read_field(" ".join(text), _PLAIN), each in right) for each, *text in options
    )
    return Note("mcq", entry, line, question, choices=choices)
