"""markdown-it's parser states, with what our rules need to remember."""

import re
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from revsite import limits
from revsite.course.file_context import FileContext, TooLong
from revsite.course.markdown.closing_delimiters import Spans
from revsite.course.markdown.tokens import Token

# What would start a list, heading or quote, but is an answer in itself: "42.", "# of", "> 0".
_READS_AS_TEXT = re.compile(
    r"(?:[0-9]+[.)]|[-+*>]|[-*_]{3,})[ \t]*(?:\n|\Z)|#|>=|> ?[-−]?[0-9.]|:::|\[|[QqAaNnCc]:"
)


class Blocks(StateBlock):
    """Token maps count lines from 0; `first_line` is that line's number in the file.

    Without `structure`, as in one field of a YAML item, markers and containers are text.
    """

    def __init__(
        self, source: str, md: MarkdownIt, context: FileContext, first_line: int, structure: bool
    ) -> None:
        super().__init__(source, md, {"references": context.references}, [])
        self.context = context
        self.first_line = first_line
        self.structure = structure
        self.spans = Spans(source, context.hide_comments)
        # The last marker of the item being read: "Q", "N", "C" or "A", and "" outside any.
        self.last_marker = "" if structure else "A"
        self.call_outs = 0  # Those opened since that marker, and not yet closed.
        self.paragraph_at = -1
        if not structure:
            self.resume(0, 0)

    def begin(self, line: int) -> int:
        return self.bMarks[line] + self.tShift[line]

    def text(self, line: int) -> str:
        return self.src[self.bMarks[line] + self.tShift[line] : self.eMarks[line]]

    def at_margin(self, line: int) -> bool:
        """Whether only a slight indent stands before the line's text: no quote or bullet."""
        start = self.eMarks[line - 1] + 1 if line else 0
        begin = self.bMarks[line] + self.tShift[line]
        return begin == start or (begin - start < 4 and not self.src[start:begin].strip(" "))

    def resume(self, line: int, position: int) -> None:
        """Makes `position` the start of `line`."""
        if position:
            self.bMarks[line], self.tShift[line], self.sCount[line] = position, 0, 0
        if _READS_AS_TEXT.match(self.src, position):
            self.paragraph_at = line

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        if len(self.tokens) > limits.MARKDOWN_TOKENS:
            raise TooLong
        token = Token(ttype, tag, nesting)
        token.level = self.level - 1 if nesting < 0 else self.level
        self.level += nesting
        self.tokens.append(token)
        return token

    def add(self, kind: str, line: int, tag: str = "", nesting: Literal[-1, 0, 1] = 0) -> Token:
        token = self.push(kind, tag, nesting)
        token.map = [line, line + 1]
        return token

    def add_text(self, opening: str, closing: str, tag: str, line: int, content: str) -> None:
        """The three tokens of a paragraph or heading."""
        if len(self.tokens) > limits.MARKDOWN_TOKENS:
            raise TooLong
        place, level = [line, line + 1], self.level
        self.tokens += (
            Token(opening, tag, 1, {}, place, level),
            Token("inline", "", 0, {}, place, level + 1, None, content),
            Token(closing, tag, -1, {}, None, level),
        )


class Inlines(StateInline):
    """Outside a cloze `gaps` is None; in one, it counts the braces open in each open gap.

    With `displays`, `$$x$$` on a line of its own is a display.
    """

    def __init__(
        self, source: str, md: MarkdownIt, context: FileContext, cloze: bool, displays: bool
    ):
        super().__init__(
            source, md, {"references": context.references} if context.references else {}, []
        )
        self.spans = Spans(source, context.hide_comments)
        self.gaps: list[int] | None = [] if cloze else None
        self.displays = displays
        self.pending_text: list[str] = []  # The text since the last token, in pieces.

    @property
    def pending(self) -> str:
        self.pending_text[:] = ["".join(self.pending_text)]
        return self.pending_text[0]

    @pending.setter
    def pending(self, value: str) -> None:
        self.pending_text[:] = [value]

    def append_pending(self, text: str) -> None:
        self.pending_text.append(text)

    def flush(self) -> None:
        if text := "".join(self.pending_text):
            self.tokens.append(Token("text", "", 0, content=text))
        self.pending_text.clear()

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        if len(self.tokens) > limits.MARKDOWN_TOKENS:
            raise TooLong
        if self.pending_text:
            self.flush()
        if nesting:
            return super().push(ttype, tag, nesting)
        self.tokens.append(token := Token(ttype, tag, 0))
        return token

    def take(self, kind: str, end: int, silent: bool, content: str = "", info: str = "") -> bool:
        """Reads up to `end` as one token, whose map is its place in the source."""
        if not silent:
            token = self.push(kind, "", 0)
            token.content, token.info, token.map = content, info, [self.pos, end]
        self.pos = end
        return True

    def keep(self, end: int, silent: bool) -> bool:
        """Reads up to `end` as text."""
        if not silent:
            self.pending_text.append(self.src[self.pos : end])
        self.pos = end
        return True
