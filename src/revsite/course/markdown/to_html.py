"""Markdown tokens in, a fragment of HTML out.

`phrase("**a** $x$")` gives `("<strong>a</strong> ", Maths(("x",)))`, and notes the bold phrase.
"""

from collections.abc import Iterable

from msgspec import Struct

from revsite import limits
from revsite.course import tex
from revsite.course.file_context import FileContext
from revsite.course.html.allowed_tags import LAYOUT_ONLY, RENAMED, open_element
from revsite.course.html.balanced_fragments import BLOCKS, Builder, plain
from revsite.course.html.code_highlighting import highlight
from revsite.course.html.heading_slugs import slug
from revsite.course.items import Text
from revsite.course.markdown import parser
from revsite.course.markdown.public_text import public_text
from revsite.course.markdown.token_struct import Token
from revsite.course.model import Fragment, Gap
from revsite.course.tex_as_text import readable
from revsite.course.tex_comments import without_comments
from revsite.message_formatting import squeezed
from revsite.patterns import regex

_CLOSERS = {"<!--": "-->", "%%": "%%", "$$": "$$", "\\[": "\\]"}
_MAY_END_PARAGRAPH = ("tag_open", "tag_close", "note")
_NEEDS_NUMBERS = regex(r"\\(?:label|(?:eq)?ref)\b|\\begin\{(?:eqnarray|multline|flalign)")
_INLINE_CELL = regex(r"(?:r|\{[a-z]+\}) \S")
_CHECKBOXES = {"[ ] ": "☐", "[x] ": "☑", "[X] ": "☑"}
_ONE_PARAGRAPH = regex(r"[^\W\d_](?!:).*+(?<![ \t])")
_LANGUAGE = regex(r"[{. ]*([\w+#-]*)")


def prose(
    tokens: Iterable[Token], first_line: int, context: FileContext, cloze: bool = False
) -> Text:
    writer = Writer(first_line, context, cloze)
    writer.blocks(tokens)
    return writer.finish()


def phrase(source: str, line: int, context: FileContext) -> Text:
    """Markdown with no blocks, such as a title."""
    if not source:
        return Text()
    writer = Writer(line, context, cloze=False, line_only=True)
    writer.inline(source, line)
    return writer.finish()


def passage(source: str, line: int, context: FileContext, cloze: bool = False) -> Text:
    """Markdown with blocks but no items, such as a field of a YAML item."""
    if not source:
        return Text()
    if _ONE_PARAGRAPH.fullmatch(source):  # As most fields are: the block parser has nothing to do.
        writer = Writer(line, context, cloze)
        writer.inline(source, line, wrap=True, displays=True)
        return writer.finish()
    return prose(parser.blocks(source, line, context, structure=False), line, context, cloze)


class _OpenGap(Struct):
    """`body` is set once the hint has begun."""

    number: int
    line: int
    body: Fragment | None = None


class Writer:
    def __init__(self, first_line: int, context: FileContext, cloze: bool, line_only: bool = False):
        self.first_line = first_line
        self.context = context
        self.cloze = cloze
        self.builder = Builder(line_only)
        self.written: list[str] = []
        self.gaps: list[_OpenGap] = []

    def finish(self) -> Text:
        return Text(self.builder.finish(), " ".join(self.written), tuple(self.builder.bold))

    def blocks(self, tokens: Iterable[Token]) -> None:
        builder, wrap, displays = self.builder, False, True
        entry_line = None
        for token in tokens:
            kind = token.type
            line = self.first_line + token.map[0] if token.map else 0
            if token.meta:
                token.meta["write"](self, line)
            elif kind == "paragraph_open":
                wrap, displays = not token.hidden, token.info != "phrase"
            elif kind == "paragraph_close":
                wrap = displays = False
            elif kind == "inline":
                content = token.content
                if not wrap and builder.in_heading:
                    content = self._named_heading(content)
                if line == entry_line and content[:4] in _CHECKBOXES:
                    content = _CHECKBOXES[content[:4]] + content[3:]
                self.inline(content, line, wrap, displays)
            elif kind in ("fence", "code_block"):
                self._listing(token, line + (kind == "fence"))
            elif token.nesting < 0:
                builder.close(token.tag, sealed=True)
            elif kind == "call_out":
                self._call_out(token, line)
            else:
                attributes = [f' {name}="{value}"' for name, value in token.attrs.items()]
                builder.open(token.tag, attributes, sealed=True)
                displays = False
                if kind == "list_item_open":
                    entry_line = line
                elif kind == "cell":
                    self.inline(token.content, line, in_cell=True)
                    builder.close(token.tag, sealed=True)

    def inline(
        self,
        source: str,
        line: int,
        wrap: bool = False,
        displays: bool = False,
        in_cell: bool = False,
    ) -> None:
        builder = self.builder
        tokens = parser.inlines(source, self.context, self.cloze, displays, line)
        may_hide = "<!--" in source or "%" in source or self.context.read_twice
        self.written.append(self._wording(source, tokens) if may_hide else source)
        depth, counted, allows_blocks = builder.depth, 0, wrap
        for token in tokens:
            kind = token.type
            if kind == "text" and not allows_blocks:  # Half of all tokens.
                builder.write(token.content)
                continue
            if allows_blocks and builder.allows_blocks:
                if _is_blank(token):
                    continue
                if builder.depth <= depth and RENAMED.get(token.info, token.info) not in BLOCKS:
                    builder.open("p")
                    if kind == "text":
                        token.content = token.content.lstrip(" \t\n")
            allows_blocks = wrap and (kind in _MAY_END_PARAGRAPH or builder.allows_blocks)
            if kind in ("text", "text_special"):
                builder.write(token.content)
            elif token.map:
                start, end = token.map
                line += source.count("\n", counted, start)
                counted = start
                written = source[start:end]
                placed = self.context.true_line(line, written)
                if kind == "maths":
                    self.formula(token.content, token.info == "display", placed)
                elif token.meta:
                    self.context.read_twice = True
                    token.meta["write"](self, placed)
                else:
                    self._located_token(token, placed, written)
            elif kind == "code_inline":
                if self.context.dialect.tool == "quarto" and _INLINE_CELL.match(token.content):
                    message = "code in a sentence is never run, so it shows as code"
                    self.context.warn_once(line, message, r"Write its value, or use \val{...}.")
                builder.open("code")
                self._code(token.content.replace("\\|", "|") if in_cell else token.content, line)
                builder.close("code")
            elif kind == "softbreak":
                builder.add("\n")
            elif token.tag and token.nesting < 0:
                builder.close(token.tag)
            elif token.tag:
                builder.open(token.tag)
        if self.gaps:
            self._end_gaps(0)
        builder.end_line()

    def _wording(self, source: str, tokens: list[Token]) -> str:
        """`source` without its private comments."""
        pieces: list[str] = []
        taken = 0
        for token in tokens:
            if not token.map or token.type not in ("comment", "maths", "image"):
                continue
            start, end = token.map
            written = source[start:end]
            if token.type == "comment":
                self.context.read_twice |= token.content == "%%"
                public = ""
            elif token.type == "maths":
                public = written.replace(token.content, self._public_tex(token.content), 1)
            else:
                public = public_text(written) if self.context.hide_comments else written
                self.context.read_twice |= public != written
            pieces += source[taken:start], public
            taken = end
        return "".join(pieces) + source[taken:]

    def _public_tex(self, tex: str) -> str:
        public = without_comments(tex) if self.context.hide_comments else tex
        self.context.read_twice |= public != tex
        return public

    def _located_token(self, token: Token, line: int, written: str) -> None:
        builder, context = self.builder, self.context
        match token.type:
            case "val":
                builder.add(tex.val(token.content, line, context) or "")
            case "link_open" | "image" | "tag_open":
                name = (
                    RENAMED.get(token.info, token.info) if token.type == "tag_open" else token.tag
                )
                attributes = {key: str(value) for key, value in token.attrs.items()}
                if token.type == "image":
                    attributes["alt"] = description(token.children or [])
                fits = context.may_repeat(sum(map(len, attributes.values())), line)
                if name in LAYOUT_ONLY or not fits:
                    return
                if not open_element(builder, name, attributes, line, context) and name != "a":
                    builder.write(written)
                elif written.startswith("[](") and context.links[-1:] == builder.parts[-3:-2]:
                    from revsite.course.markdown.notes.references import name_target

                    name_target(context.links[-1], self)
            case "tag_close":
                builder.close(RENAMED.get(token.info, token.info))
            case "unclosed":
                closer = _CLOSERS.get(written, written.replace("begin", "end", 1))
                fix = f"End it with {closer}, or put it in backticks if it is text."
                context.fault(line, f"this {written} is never closed", fix)
            case "stray_gap":
                fix = r'Start the paragraph with "C:", or write \{\{ for the braces themselves.'
                context.warn(line, "this gap is not in a cloze, so it shows as typed", fix)
                builder.add(written)
            case "gap_open" | "gap_hint" | "gap_close":
                self._gap(token, line)

    def formula(self, source: str, display: bool, line: int, label: str = "") -> None:
        context = self.context
        is_numbered = label or (display and context.notes.numbers_equations)
        if is_numbered or _NEEDS_NUMBERS.search(source):
            from revsite.course.markdown.notes.equations import numbered

            source = numbered(source, display, label, self, line)
        if formula := tex.maths(source, display, line, self.context, self.cloze):
            self.builder.add(formula)

    def display(self, source: str, line: int, label: str = "") -> None:
        self.builder.open("p")
        self.formula(source, True, line, label)
        self.builder.end_line()

    def passage(self, source: str, line: int) -> None:
        """Writes blocks of Markdown that were found within a line."""
        notes, outer = self.context.notes, self.first_line
        if notes.depth >= limits.NESTING:
            self.context.too_deep(line)
            return
        notes.depth, self.first_line = notes.depth + 1, line
        self.blocks(parser.blocks(source, line, self.context, structure=False))
        notes.depth, self.first_line = notes.depth - 1, outer

    def link(self, address: str, text: str, line: int) -> None:
        open_element(self.builder, "a", {"href": address}, line, self.context)
        self.builder.write(text)
        self.builder.close("a")

    def listing(self, code: str) -> None:
        self.builder.open("pre", [' class="code scroll"'])
        self.builder.open("code")
        self.builder.write(code)
        self.builder.close("code")
        self.builder.close("pre")

    def _named_heading(self, source: str) -> str:
        """A heading within a box or a list has an anchor too. Gives its text without attributes."""
        if not self.context.reads_notes:
            return source
        from revsite.course.markdown.notes.attributes import split_heading
        from revsite.course.markdown.notes.labels import labelled

        source, attributes = split_heading(source)
        title = plain(phrase(source, 1, FileContext("")).html)
        if attributes.id or self.context.dialect.tool:
            self.builder.add(
                f"<span{labelled(attributes.id or slug(title), self.context, title=title)}></span>"
            )
        return source

    def _gap(self, token: Token, line: int) -> None:
        builder = self.builder
        if token.type == "gap_open":
            self.gaps.append(_OpenGap(int(token.info), line))
            builder.start_capture()
        elif token.type == "gap_close":
            gap, last = self.gaps.pop(), builder.end_capture()
            body, hint = (last, ()) if gap.body is None else (gap.body, last)
            if not body:
                self.context.fault(line, "this gap hides nothing", "Write it as {{c1::answer}}.")
            builder.add(Gap(gap.number, body, hint))
        elif self.gaps[-1].body is None:
            self.gaps[-1].body = builder.end_capture()
            builder.start_capture()
        else:
            builder.add(token.content)

    def _end_gaps(self, keep: int) -> None:
        while len(self.gaps) > keep:
            gap = self.gaps.pop()
            tex.unclosed_gap(gap.line, self.context)
            self.builder.add(Gap(gap.number, self.builder.end_capture()))

    def _call_out(self, token: Token, line: int) -> None:
        """Opens a call-out or fold inside an item, where there are no blocks, only HTML.

        A test checks that this matches the markup of partials/headings-and-callouts.html.
        """
        builder, folds = self.builder, token.tag == "details"
        if builder.depth > limits.NESTING:
            self.context.too_deep(line)
        classes = "reveal" if folds else f"callout {token.info}"
        builder.open(token.tag, [f' class="{classes}"'], sealed=True)
        caption = "summary" if folds else "p"
        builder.open(caption, [] if folds else [' class="callout-title"'], sealed=True)
        if not folds:
            builder.add(token.info.capitalize() + (": " if token.content else ""))
        self.inline(token.content or ("Show" if folds else ""), line)
        builder.close(caption, sealed=True)

    def _listing(self, token: Token, line: int) -> None:
        found = _LANGUAGE.match(token.info)
        language = found[1] if found else ""
        is_maths = language.lower() == "math"
        self.written.append(self._public_tex(token.content) if is_maths else token.content)
        if is_maths:
            self.display(token.content, line)
            return
        if parser.ends_item(token):
            fix = "Start it at the margin, outside any list, quote or item."
            self.context.fault(line - 1, "a problem cannot stand here", fix)
        self.builder.open("pre", [' class="code scroll"'])
        self.builder.open("code")
        self._code(token.content, line, language)
        self.builder.end_line()

    def _code(self, code: str, line: int, language: str = "") -> None:
        if not (self.cloze and tex.GAP.search(code)):
            self.builder.add(highlight(code, language))
            return
        outer = len(self.gaps)
        for token in parser.code_with_gaps(code, self.context):
            if token.type == "text_special":
                self.builder.write(token.content)
                line += token.content.count("\n")
            else:
                self._gap(token, line)
        self._end_gaps(outer)


def _is_blank(token: Token) -> bool:
    if token.type == "text":
        return not token.content.strip(" \t\n")
    return token.type in ("softbreak", "hardbreak", "comment")


def description(tokens: list[Token]) -> str:
    words = []
    for token in tokens:
        if token.type == "maths":
            words.append(readable(without_comments(token.content)))
        elif token.type in ("text", "text_special", "code_inline", "softbreak"):
            words.append(" " if token.type == "softbreak" else token.content)
    return squeezed("".join(words))
