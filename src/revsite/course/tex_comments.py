"""In TeX a `%` starts a comment, but whoever types `95%` means the sign."""

import re

_SPACING = r"(?:[ ~]|\\[,;: ])"
_AFTER_NUMBER = re.compile(rf"(?<![\^_])[0-9]({_SPACING})?\Z")
_WORDS = re.compile(r" *+(?![-+=<>\\])[^\n]{0,200}?(?<![\\A-Za-z])[A-Za-z]{2}")


def is_comment(tex: str, at: int, hole_end: int = -1) -> bool:
    r"""For a `%` with a line end after it. A `\val` or a gap ends at `hole_end`."""
    if 0 <= hole_end <= at and re.fullmatch(f"{_SPACING}?", tex[hole_end:at]):
        spacing = tex[hole_end:at]
    elif number := _AFTER_NUMBER.search(tex, max(at - 3, 0), at):
        spacing = number[1]
    else:
        return True
    return spacing == " " and bool(_WORDS.match(tex, at + 1))
