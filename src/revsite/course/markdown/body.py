r"""A page's Markdown as blocks: prose, headings, items, problems and containers.

`"## Sums\nTry these.\n\nQ: 1 + 1?\nA: 2"` becomes a `Heading`, a `Prose` and an `Item`.
"""

from typing import Any

from msgspec import Struct

from revsite import limits
from revsite.course.file_context import FileContext
from revsite.course.html.balanced_fragments import joined
from revsite.course.items import Text, make_item
from revsite.course.markdown import parser
from revsite.course.markdown.heading_labels import heading
from revsite.course.markdown.questions import line_of, question, split
from revsite.course.markdown.rules.containers import CALL_OUTS
from revsite.course.markdown.rules.question_markers import check_lookalikes
from revsite.course.markdown.to_html import phrase, prose
from revsite.course.markdown.token_struct import Token
from revsite.course.model import Block, Container, Prose
from revsite.message_formatting import folded_space, quoted

_KINDS = ("given", *CALL_OUTS)


class _OpenContainer(Struct):
    """An open container. A `given` is `opening` until its first item or heading."""

    kind: Any
    title: str
    line: int
    given: Text
    opening: bool = False
    heading: Text = Text()
    body: list[Block] = []


class Body:
    """Reads any number of Markdown texts of one page, which share its named givens."""

    def __init__(self, context: FileContext) -> None:
        self._context = context
        self._givens: dict[str, Text] = {}
        self._unused: dict[str, int] = {}
        self._open: list[_OpenContainer] = []
        self._first_line = 1

    def read(self, source: str, first_line: int) -> list[Block]:
        context, self._first_line = self._context, first_line
        self._open = [_OpenContainer("page", "", first_line, Text())]
        pending: list[list[Token]] = []
        tokens = parser.blocks(source, first_line, context, structure=True)
        check_lookalikes(source, tokens, first_line, context)
        if ":::" in source:
            _nest_call_outs(tokens)
        for block in split(tokens):
            token = block[0]
            if token.type == "marker" and token.info in "QC":
                self._add_item_or_prose(pending)
                pending = [block]
            elif token.type in ("paragraph_open", "marker") or (
                token.type == "hr" and not self._is_item(pending)
            ):
                pending.append(block)
            elif token.type.startswith("container") or parser.ends_item(token):
                self._add_item_or_prose(pending)
                pending = []
                self._add_structure(block)
            else:
                pending.append(block)
        self._add_item_or_prose(pending)
        while len(self._open) > 1:
            top = self._open[-1]
            fix = 'End it with ":::" on a line of its own.'
            context.fault(top.line, f'this "::: {top.kind}" is never closed', fix)
            self._close()
        for line in self._unused.values():
            fix = 'Put the items before its closing ":::".'
            context.warn(line, "no item uses this given text, so it is not shown", fix)
        self._unused.clear()
        return self._open[0].body

    @staticmethod
    def _is_item(pending: list[list[Token]]) -> bool:
        return bool(pending) and pending[0][0].type == "marker"

    def _add_item_or_prose(self, pending: list[list[Token]]) -> None:
        context, top = self._context, self._open[-1]
        if self._is_item(pending):
            self._end_given_text(Text())
            found = question(pending, self._first_line, context)
            found.given = self._use_given(found.line)
            top.body.append(make_item(found, context))
            return
        text = prose((token for block in pending for token in block), self._first_line, context)
        if top.opening:
            self._end_given_text(text)
        elif text.html:
            top.body.append(Prose(text.html))

    def _end_given_text(self, text: Text) -> None:
        """Takes `text` as the opening text of the innermost given, if that still awaits one."""
        top = self._open[-1]
        if not top.opening:
            return
        top.opening = False
        name = folded_space(top.title).casefold()
        if text.html:
            self._givens[name] = text
            self._unused[name] = top.line
        elif name and name in self._givens:
            text = self._givens[name]
        else:
            self._context.fault(
                top.line,
                f"no earlier given is called {quoted(top.title)}"
                if name
                else "this given is empty",
                self._context.suggest(name, self._givens, "Write its text before its first item."),
            )
        outer = top.given
        if self._context.may_repeat(len(outer.written) + len(text.written), top.line):
            top.given = Text(joined(outer.html + text.html), outer.written + text.written)

    def _use_given(self, line: int) -> Text:
        given = self._open[-1].given
        if not given.html or not self._context.may_repeat(len(given.written), line):
            return Text()
        for each in self._open:
            if each.kind == "given":
                self._unused.pop(folded_space(each.title).casefold(), None)
        return given

    def _add_structure(self, block: list[Token]) -> None:
        token, context, top = block[0], self._context, self._open[-1]
        line = line_of(token, self._first_line)
        self._end_given_text(Text())
        if token.type == "heading_open":
            top.body.append(heading(token, block[1].content, line, context))
        elif token.type == "fence":
            from revsite.course.yaml.problems import fenced_problem

            top.body += fenced_problem(token.content, line, self._use_given(line), context)
        elif token.type == "container_open":
            self._enter(token, line)
        elif token.type == "container_close" and len(self._open) > 1:
            self._close()
        elif token.type == "container_close":
            context.fault(line, 'this ":::" closes nothing', r"Remove it, or write \::: for text.")

    def _enter(self, token: Token, line: int) -> None:
        if len(self._open) > limits.NESTING:
            self._context.too_deep(line)
            return
        if token.info not in _KINDS:
            fix = self._context.suggest(
                token.info, _KINDS, f"The containers are {', '.join(_KINDS)}."
            )
            self._context.fault(line, f"there is no container called {quoted(token.info)}", fix)
        opened = _OpenContainer(
            token.info, token.content, line, self._open[-1].given, token.info == "given"
        )
        if not opened.opening:
            opened.heading = phrase(token.content, line, self._context)
        self._open.append(opened)

    def _close(self) -> None:
        self._end_given_text(Text())
        closed = self._open.pop()
        if closed.kind in CALL_OUTS:
            closed.body = [Container(closed.kind, closed.heading.html, tuple(closed.body))]
        self._open[-1].body += closed.body


def _nest_call_outs(tokens: list[Token]) -> None:
    """Makes a call-out that lies within an item part of that item, not the end of it."""
    in_item = False
    opened: list[Token] = []
    for token in tokens:
        if token.level or token.nesting < 0:
            continue
        if token.type == "container_open" and token.info in CALL_OUTS:
            if in_item:
                opened.append(token)
        elif token.type == "container_close" and opened:
            opening = opened.pop()
            opening.type, opening.nesting = "call_out", 1
            opening.tag = token.tag = "details" if opening.info == "reveal" else "div"
            token.type, token.nesting = "call_out_close", -1
        elif token.type in ("marker", "container_open", "container_close") or parser.ends_item(
            token
        ):
            in_item, opened = token.type == "marker", []
