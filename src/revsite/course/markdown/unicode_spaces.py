"""Spaces that only look ordinary, where Markdown's marks need ordinary ones.

The Option key, a word processor or a copied web page leaves them, and no editor shows them.
"""

import re

_WIDE = "\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_INVISIBLE = "\u200b\ufeff"
_ORDINARY = str.maketrans(_WIDE, " " * len(_WIDE), _INVISIBLE)
_SPACE = rf"[\t {_WIDE}{_INVISIBLE}]"
_ONLY_MARKS = rf"(?>(?:[-=*_:|`~$>]|{_SPACE})+)$"
_NESTING = rf"{_SPACE}*+(?:>|(?:[-+*]|[0-9]{{1,9}}[.)])(?={_SPACE}))"
_LEAD = rf"{_SPACE}*+(?:#{{1,6}}(?={_SPACE})|:::++|```|[QqAaNnCc]:)"
_MARKS = rf"(?m)^(?:{_ONLY_MARKS}|(?:(?>(?:{_NESTING})+)(?:{_LEAD})?|{_LEAD}){_SPACE}*+)"


def with_ordinary_spaces(source: str) -> str:
    """Those round the marks that open a line are replaced. Those in its text are kept."""
    if source.isascii() or not any(space in source for space in _WIDE + _INVISIBLE):
        return source
    return re.sub(_MARKS, lambda marks: marks[0].translate(_ORDINARY), source)
