"""The tokens of a paragraph that needs no parser, as most do not.

It has text, `$formulas$`, `code` and a few words in *italics* or **bold**, none inside another.
Reading it by one pattern is twice as quick. A test holds the tokens to the parser's own.
"""

import re

from revsite import limits
from revsite.course.markdown.dollar_signs import is_formula
from revsite.course.markdown.token_struct import Token

TEXT = re.compile(r"(?>(?:[^$\\\n`~<&*_\[\]!{}:%=^@]++|=(?!=)|%(?!%)|:(?!:)|!(?!\[)|(?<! )\n)+)")
"""A run in which no rule can begin."""

_WORDS = r"[^\W_]++(?>(?:[ ,'-]{1,2}[^\W_]++)*)"
_MARKED = re.compile(
    # These commands may hold a dollar sign, or make a display.
    r"(\$(?!\s)(?>(?:[^$`\\\n]++|\\(?!\\?(?:text|.box|tag|begin))[^$`\n])+)\$"
    r"|`(?! )[^`\n]++(?<! )`(?!`)"
    rf"|\*(?<![^ \n(]\*)(?:{_WORDS}\*|\*{_WORDS}\*\*)(?![^ \n.,;:?)]))"
)


def simple_inlines(source: str) -> list[Token] | None:
    """None if `source` has anything else."""
    pieces = _MARKED.split(source)
    if not TEXT.fullmatch("x".join(pieces[::2])) or len(source) > limits.MARKDOWN_TOKENS:
        return None
    tokens = []
    end = 0
    for piece in filter(None, pieces):
        start, end = end, end + len(piece)
        mark = piece[0]
        if mark == "$":
            tex = piece[1:-1]
            if not is_formula(source[max(start - 2, 0) : start], tex, source[end : end + 2]):
                return None
            tokens.append(Token("maths", "", 0, {}, [start, end], 0, None, tex, "", "inline"))
        elif mark == "`":
            tokens.append(Token("code_inline", "code", 0, content=piece[1:-1]))
        elif mark == "*":
            tag = "strong" if piece[1] == "*" else "em"
            words = Token("text", "", 0, content=piece.strip("*"))
            tokens += Token(f"{tag}_open", tag, 1), words, Token(f"{tag}_close", tag, -1)
        else:
            tokens.append(Token("text", "", 0, {}, None, 0, None, piece))
    return tokens
