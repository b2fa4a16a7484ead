r"""Running text in LaTeX, as Anki's `[latex]` blocks hold it.

`\textbf{Rule:} $a=b$ % why` gives a bold "Rule:" and the formula `a=b`. A command or an
environment that is not known here becomes a formula, which KaTeX either typesets or reports.
"""

import re
import unicodedata

from msgspec import Struct

from revsite import limits
from revsite.course.tex.definitions import DEFINES, definition_at
from revsite.importers.rich_text import latex_commands as known
from revsite.importers.rich_text.html_tokens import Tag
from revsite.importers.rich_text.model import (
    BREAK,
    GAP_OPENING,
    Code,
    Element,
    Formula,
    Media,
    Text,
)
from revsite.importers.rich_text.nesting import Tree

_LISTING = r"\\begin\{(?P<listing>verbatim|lstlisting)\}"
_COMMENT = re.compile(
    rf"{_LISTING}(?>(?:(?!\\(?:begin|end)\{{(?P=listing)).)*)"
    r"|\\verb(?P<bar>[^A-Za-z\s])[^\n]{0,500}?(?P=bar)|\\(?:url|href)\{[^{}]*+\}|\\."
    r"|(?P<comment>%[^\n]*+(?:\n[ \t]*+(?!\n))?)",
    re.DOTALL,
)
_TOKEN = re.compile(
    rf"{GAP_OPENING.pattern}|\\(?P<edge>begin|end)\s*+\{{(?P<environment>[A-Za-z]++\*?)\}}"
    r"|\\verb(?P<bar>[^A-Za-z\s])(?P<verb>[^\n]{0,500}?)(?P=bar)|(?P<maths>\$\$?|\\[(\[])"
    r"|\\(?P<word>[A-Za-z]++)\*?[ \t]*+(?:\n(?![ \t]*+\n)[ \t]*+)?|\\(?P<sign>.)"
    r"|(?P<blank>\n[ \t]*+\n\s*+)|---?|``?|''|::|[{}&~]",
    re.DOTALL,
)
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_OPTIONAL = re.compile(r"\s*+\[((?>(?:\$[^$]{0,200}+\$|\{[^{}]{0,200}+\}|[^\[\]]){0,200}))\]")
_LENGTH = re.compile(r"\*?(?:\[[-\d. ]++[a-z]{2}\])?")
_LETTER = re.compile(r"\s*+(?:\{\\?([A-Za-z])\}|\\(i)\b ?|([A-Za-z]))")
_BRACE = re.compile(r"\s*+\{")
_NOT_TEXT = re.compile(r"(?<!\\)[\^_]|\\([A-Za-z]++)")
_TEXT_COMMANDS = {
    *(*known.STYLES, *known.SWITCHES, *known.SYMBOLS, *known.ACCENTS, *known.PARAGRAPH_ENDS),
    *(*known.UNSHOWN_ARGUMENTS, *known.LAYOUT, "newline", "url", "href", "footnote"),
}


def without_comments(source: str) -> str:
    return _COMMENT.sub(lambda found: "" if found["comment"] else found[0], source)


def read_latex(source: str, gaps: bool = False) -> Text:
    """With `gaps`, a cloze's `{{c1::…}}` counts."""
    source = without_comments(source)
    if not re.search(r"\$|\\[(\[]|\\(?:begin|verb|url|href|includegraphics)", source) and any(
        found[1] not in _TEXT_COMMANDS for found in _NOT_TEXT.finditer(source)
    ):
        return (Formula(source.strip(), True),)  # A formula whose dollar signs were left out.
    return _Reader(source, gaps, 0).read()


class _Group(Struct):
    """What `closer` ends: a brace, a gap's two, or an environment. `after` is text to follow it."""

    closer: str
    tags: list[str]
    after: str = ""
    hinted: bool = False


class _Reader:
    def __init__(self, source: str, gaps: bool, depth: int) -> None:
        self.source, self.gaps, self.depth = source, gaps, depth
        self.at = 0
        self.tree = Tree()
        self.groups = [_Group("", [])]
        self.unclosed = 0

    def read(self) -> Text:
        while token := _TOKEN.search(self.source, self.at):
            self.tree.add(self.source[self.at : token.start()])
            self.at = token.end()
            self._token(token)
        self.tree.add(self.source[self.at :])
        return self.tree.finish()

    def _token(self, token: re.Match[str]) -> None:
        written, group = token[0], self.groups[-1]
        if token["maths"]:
            tex = self._until(_CLOSERS[written])
            self.tree.add(written if tex is None else Formula(tex, written in ("$$", r"\[")))
        elif token["edge"] == "begin":
            self._begin(token["environment"], written)
        elif token["edge"] and group.closer == token["environment"]:
            self._end_group()
        elif token["edge"]:
            self.tree.add(Formula(written))
        elif token["bar"]:
            self.tree.add(Code(token["verb"]))
        elif DEFINES.match(written) and (defined := self._definition(token.start())):
            self.tree.add(Formula(defined))
        elif name := token["word"] or token["sign"]:
            self._command(name, written)
        elif token["blank"]:
            self.tree.add(BREAK, BREAK)
        elif token[1] and self.gaps and int(token[1]) and self.tree.open_gap(int(token[1])):
            self.groups.append(_Group("}}", []))
        elif written[0] == "{":
            self.at = token.start() + 1
            self.groups.append(_Group("}", []))
        elif written == "}":
            if group.closer[:1] == "}" and self.source.startswith(group.closer, token.start()):
                self.at = token.start() + len(group.closer)
                self._end_group()
        elif written == "::" and group.closer == "}}" and not group.hinted:
            group.hinted = True
            self.tree.open_hint()
        elif written == "&" and self._in_table():
            self._next("td")
        else:
            self.tree.add(known.LIGATURES.get(written, written))

    def _command(self, name: str, written: str) -> None:
        tree = self.tree
        if name in known.UNSHOWN_ARGUMENTS:
            self._skip_arguments(name)
        if name in known.STYLES and self._take(_BRACE):
            self.groups.append(_Group("}", []))
            self._open(known.STYLES[name])
        elif name in known.SWITCHES:
            self._open(known.SWITCHES[name])
        elif name in known.ACCENTS and (letter := self._take(_LETTER)):
            accented = "".join(letter.groups("")) + known.ACCENTS[name]
            tree.add(unicodedata.normalize("NFC", accented))
        elif name in known.SYMBOLS or name.isspace():
            tree.add(known.SYMBOLS.get(name, " "))
        elif name == "\\" and self._in_table():
            self._take(_LENGTH)
            self._next("tr", "td")
        elif name in ("\\", "newline", "linebreak"):
            self._take(_LENGTH)
            tree.add(BREAK)
        elif name in known.PARAGRAPH_ENDS:
            tree.add(BREAK, BREAK)
        elif name == "item":
            self._item()
        elif name == "footnote" and self._take(_BRACE):
            tree.add(" (")
            self.groups.append(_Group("}", [], ")"))
        elif name in ("url", "href") and (address := self._argument()):
            label = self._inner(self._argument() or address) if name == "href" else (address,)
            tree.tag(Tag("a", False, "", {"href": re.sub(r"\\(?=[%#&_])", "", address)}))
            tree.add(*label)
            tree.tag(Tag("a", True, "", {}))
        elif name == "includegraphics":
            self._take(_OPTIONAL)
            tree.add(Media(self._argument() or ""))
        elif name == "ensuremath":
            tree.add(Formula(self._argument() or ""))
        elif name not in known.LAYOUT and name not in known.UNSHOWN_ARGUMENTS:
            start = self.at
            while self.source.startswith("{", self.at) and self._argument() is not None:
                pass
            tex = written + self.source[start : self.at]
            tree.add(Formula(tex), " " * tex[-1].isspace())

    def _begin(self, name: str, written: str) -> None:
        plain = name.removesuffix("*")
        if plain in known.BLOCKS:
            self._skip_arguments(plain)
            self.groups.append(_Group(name, []))
            self._open(known.BLOCKS[plain])
            if self._in_table():
                self._next("tr", "td")
        elif plain in known.THEOREMS:
            title = self._take(_OPTIONAL)
            named = (" (", *self._inner(title[1]), ")") if title else ()
            self.groups.append(_Group(name, []))
            self._open("div")
            self.tree.add(Element("b", (plain.capitalize(), *named, ".")), " ")
        elif name in ("verbatim", "lstlisting"):
            code = self._until(rf"\end{{{name}}}", braces=False)
            self.tree.add(written if code is None else Code(code, True))
        elif (tex := self._until(rf"\end{{{name}}}", written)) is None:
            self.tree.add(Formula(written))
        elif plain in ("math", "displaymath", "equation"):
            self.tree.add(Formula(tex, plain != "math"))
        else:
            self.tree.add(Formula(rf"{written}{tex}\end{{{name}}}", True))

    def _definition(self, start: int) -> str:
        found = definition_at(self.source, start) if self.unclosed <= limits.NESTING else None
        if found is None:
            self.unclosed += 1
            return ""
        self.at = found.end
        return self.source[start : found.end]

    def _item(self) -> None:
        """A label of its own, as in `\\item[(a)]`, takes the place of the bullet or number."""
        label = self._take(_OPTIONAL)
        self._close_tags(1)
        if label and self.groups[-1].tags:
            self._close_tags(0)
            self._open("div")
        in_list = self.groups[-1].tags[:1] in (["ul"], ["ol"])
        self._open("li" if in_list else "p")
        if label:
            self.tree.add(Element("b", self._inner(label[1])), " ")

    def _in_table(self) -> bool:
        return self.groups[-1].tags[:1] == ["table"]

    def _next(self, *tags: str) -> None:
        """Starts a table's next cell, or its next row and that row's first cell."""
        self._close_tags(3 - len(tags))
        for tag in tags:
            self._open(tag)

    def _open(self, tag: str) -> None:
        self.groups[-1].tags.append(tag)
        self.tree.tag(Tag(tag, False, "", {}))

    def _close_tags(self, keep: int) -> None:
        tags = self.groups[-1].tags
        while len(tags) > keep:
            self.tree.tag(Tag(tags.pop(), True, "", {}))

    def _end_group(self) -> None:
        self._close_tags(0)
        group = self.groups.pop()
        if group.closer == "}}":
            self.tree.close_gap()
        self.tree.add(group.after)

    def _inner(self, source: str) -> Text:
        return _Reader(source, self.gaps, self.depth + 1).read() if self.depth < 2 else (source,)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.source, self.at):
            self.at = found.end()
        return found

    def _argument(self) -> str | None:
        return self._until("}") if self._take(_BRACE) else None

    def _skip_arguments(self, name: str) -> None:
        self._take(_OPTIONAL)
        for _ in range(known.UNSHOWN_ARGUMENTS.get(name, 0)):
            self._argument()

    def _until(self, closer: str, opener: str = "", braces: bool = True) -> str | None:
        """Takes the source up to a `closer` outside braces. Giving up keeps the search linear."""
        if self.unclosed > limits.NESTING:
            return None
        pieces = "|".join(map(re.escape, filter(None, (closer, opener))))
        depth = nested = 0
        for found in re.compile(pieces + r"|\\.|[{}]" * braces).finditer(self.source, self.at):
            if found[0] == closer and not nested and depth <= 0:
                inside, self.at = self.source[self.at : found.start()], found.end()
                return inside
            if opener:
                nested += (found[0] == opener) - (found[0] == closer)
            depth += (found[0] == "{") - (found[0] == "}")
        self.unclosed += 1
        return None
