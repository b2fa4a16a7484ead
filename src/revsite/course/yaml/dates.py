"""A date as people type it."""

import datetime
import re

from revsite.course.file_context import FileContext
from revsite.phrases import quoted, squeezed

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_DAYS = re.compile(r"\A(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_TIME = re.compile(r"(?:t|,? (?:at )?)\d\d?(?::\d\d.*| ?[ap]m)\Z")
_FILLER = ("st", "nd", "rd", "th", "of", "the", "年", "月", "日")


def date(text: str, line: int, context: FileContext) -> datetime.date | None:
    readings = sorted(_readings(text[:100].lower()))
    if len(readings) == 1:
        return readings[0]
    if readings:
        message = f"{quoted(text)} could be " + " or ".join(
            f"{day.day} {_MONTHS[day.month - 1].title()}" for day in readings
        )
        context.fault(line, message, f"Write {' or '.join(map(str, readings))}.")
    else:
        fix = "Write the year, month and day, as in 2027-03-25 or 25 March 2027."
        context.fault(line, f"{quoted(text)} is not a full date", fix)
    return None


def _readings(text: str) -> set[datetime.date]:
    text = _TIME.sub("", _DAYS.sub("", squeezed(text)))
    text = re.sub(r"\A(\d{4})(\d\d)(\d\d)\Z", r"\1-\2-\3", text)
    pieces = [piece for piece in re.findall(r"\d+|[^\W\d]+", text) if piece not in _FILLER]
    numbers = [piece for piece in pieces if piece.isdecimal()]
    years = [piece for piece in numbers if len(piece) == 4]
    if len(pieces) != 3 or len(years) != 1:
        return set()
    rest = [int(piece) for piece in numbers if len(piece) < 3]
    words = [piece for piece in pieces if not piece.isdecimal() and len(piece) > 2]
    if len(words) == len(rest) == 1:
        orders = [(m, rest[0]) for m, name in enumerate(_MONTHS, 1) if name.startswith(words[0])]
    elif len(rest) == 2:
        orders = [(rest[0], rest[1])] + ([] if pieces[0] in years else [(rest[1], rest[0])])
    else:
        return set()
    readings = set()
    for month, day in orders:
        try:
            readings.add(datetime.date(int(years[0]), month, day))
        except ValueError:
            continue
    return readings
