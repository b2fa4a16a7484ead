"""markdown-it's parser states, with what our rules need to remember."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Scanned

from revsite import limits
from revsite.course.file_context import FileContext, TooLong
from revsite.course.markdown.closing_delimiters import Spans
from revsite.course.markdown.token_struct import Token
from revsite.patterns import regex

if TYPE_CHECKING:
    from revsite.course.markdown.to_html import Writer

Write: TypeAlias = "Callable[[Writer, int], object]"
"""Writes the HTML of a piece of another tool's syntax, given its line."""

# Slow to compile, so that is left until it is used.
_CJK = "[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]"
_BRACKET = regex(r"\\.|[\[\]]")
# What would start a list, heading or quote, but is an answer in itself: "42.", "# of", "> 0".
_READS_AS_TEXT = regex(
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
        self._has_clozes: bool | None = None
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

    def add_note(self, line: int, write: Write, tag: str = "", nesting: Literal[0, 1] = 0) -> None:
        self.add("note", line, tag, nesting).meta = {"write": write}

    def has_clozes(self, pattern: str) -> bool:
        if self._has_clozes is None:
            self._has_clozes = bool(re.search(pattern, self.src))
        return self._has_clozes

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

    line = 1
    misses = 0  # Searches for a closing mark that found none. Too many would take quadratic time.

    def __init__(
        self, source: str, md: MarkdownIt, context: FileContext, cloze: bool, displays: bool
    ):
        super().__init__(
            source, md, {"references": context.references} if context.references else {}, []
        )
        self.spans = Spans(source, context.hide_comments)
        self.context = context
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
            self.tokens.append(Token("text", "", 0, {}, None, 0, None, text))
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

    def take_note(self, end: int, silent: bool, write: Write) -> bool:
        self.take("note", end, silent)
        if not silent:
            self.tokens[-1].meta = {"write": write}
        return True

    def read_within(self, start: int, end: int, tag: str = "") -> None:
        """Reads from `start` to `end` as the content of a `tag`. The position stays."""
        before = self.pos, self.posMax
        self.pos, self.posMax = start, end
        self.push("note_open", tag, 1)
        if self.level > limits.NESTING:
            self.keep(end, False)
        else:
            self.md.inline.tokenize(self)
        self.push("note_close", tag, -1)
        self.pos, self.posMax = before

    @property
    def gives_up(self) -> bool:
        return self.misses > limits.NESTING

    @cached_property
    def has_spans(self) -> bool:
        return "]{" in self.src

    def bracket_end(self, start: int) -> int:
        """Where the bracket that opens at `start` closes, or 0."""
        closer = self._brackets.get(start, 0)
        return closer if closer < self.posMax else 0

    @cached_property
    def _brackets(self) -> dict[int, int]:
        closers, opened = {}, []
        source = self.src
        edges = [
            at
            for span in self.spans.between(0, len(source), len(source))
            for at in (span.start, span.end)
        ]
        for start, end in zip([0, *edges[1::2]], [*edges[::2], len(source)], strict=True):
            for found in _BRACKET.finditer(source, start, end):
                if found[0] == "[":
                    opened.append(found.start())
                elif found[0] == "]" and opened:
                    closers[opened.pop()] = found.start()
        return closers

    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        """Chinese and Japanese have no space after `**注意：**`, which CommonMark would want."""
        scanned = super().scanDelims(start, canSplitWord)
        if not canSplitWord or self.src.isascii():
            return scanned
        before, after = (
            self.src[start - 1 : start],
            self.src[start + scanned.length : start + scanned.length + 1],
        )
        if (before + after).isascii() or not re.search(_CJK, before + after):
            return scanned
        return Scanned(bool(after.strip()), bool(before.strip()), scanned.length)

    def keep(self, end: int, silent: bool) -> bool:
        """Reads up to `end` as text."""
        if not silent:
            self.pending_text.append(self.src[self.pos : end])
        self.pos = end
        return True
