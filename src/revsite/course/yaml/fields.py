"""Reading a mapping's values as the types that their fields call for."""

from collections.abc import Callable, Collection
from typing import TypeVar

from revsite.course import scalars
from revsite.course.file_context import FileContext, Folded
from revsite.course.yaml import quoting_errors
from revsite.course.yaml.nodes import Mapping, Node, Scalar, Sequence
from revsite.phrases import quoted

Read = TypeVar("Read")


def scalar(node: Node, name: str, context: FileContext, prose: bool = False) -> Scalar:
    """`node` as text. A comment after `prose` is more likely part of it."""
    if not isinstance(node, Scalar):
        found = "a list" if isinstance(node, Sequence) else "fields"
        quoting_errors.cut(
            node.line, f"{name} should be text, but YAML reads it as {found}", context
        )
        return Scalar("?", node.line)
    if prose and node.comment:
        line = node.line + node.source.count("\n")
        fix = f"{quoting_errors.QUOTE} For a comment, put two spaces before the # and one after."
        context.fault(line, 'YAML drops everything after " #" on this line', fix)
    return node


def markdown(node: Scalar, context: FileContext, read: Callable[[str, int], Read]) -> Read:
    """What `read` makes of the text and its first line, with each hole placed on its true line."""
    outer = context.folded
    context.folded = Folded(node.source, node.line) if node.source else None
    result = read(node.text, node.line + (node.style in ("|", ">")))
    context.folded = outer
    return result


class Fields:
    """After a fault, each method gives what it would for a field left out."""

    def __init__(self, node: Node, what: str, context: FileContext) -> None:
        if not isinstance(node, Mapping):
            if isinstance(node, Sequence) or node.text:
                fix = 'Write each as "name: value", with a space after the colon.'
                context.fault(node.line, f"{what} should be made of fields", fix)
            node = Mapping({}, node.line)
        self.node = node
        self.what = what
        self.context = context

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def get(self, name: str) -> Node | None:
        node = self.node.entries.get(name)
        blank = isinstance(node, Scalar) and not node.text and not node.comment
        return None if blank else node

    def line(self, name: str) -> int:
        return self.node.key_lines.get(name, self.node.line)

    def allow(self, names: Collection[str]) -> bool:
        unknown = [key for key in self.node.entries if key not in names]
        for key in unknown:
            fix = self.context.suggest(key, names, f"Its fields are {', '.join(names)}.")
            if " " in key:
                fix = f'YAML reads text with ": " in it as a field. {quoting_errors.QUOTE}'
            self.context.fault(self.line(key), f"{self.what} has no field {quoted(key)}", fix)
        return not unknown

    def text(self, name: str, prose: bool = False) -> str:
        node = self.get(name)
        return scalar(node, name, self.context, prose).text.strip() if node else ""

    def markdown(self, name: str, read: Callable[[str, int], Read]) -> Read:
        node = self.get(name) or Scalar("", self.line(name))
        return markdown(scalar(node, name, self.context, prose=True), self.context, read)

    def whole(self, name: str, least: int, most: int) -> int | None:
        if name not in self:
            return None
        within = range(least, most + 1)
        return scalars.whole(self.text(name), name, within, self.line(name), self.context)

    def truth(self, name: str) -> bool | None:
        if name not in self:
            return None
        return scalars.truth(self.text(name), name, self.line(name), self.context)

    def entries(self, name: str) -> list[Node]:
        """A list of texts, or one alone."""
        node = self.get(name)
        if isinstance(node, Sequence):
            quoting_errors.check_commas(node, self.context, texts=True)
            return node.entries
        return [node] if node else []

    def labels(self, name: str, commas: bool = False) -> tuple[str, ...]:
        """With `commas`, one text may hold several labels."""
        nodes = self.entries(name)
        texts = [scalar(node, name, self.context, prose=not commas).text for node in nodes]
        if commas and isinstance(self.get(name), Scalar):
            texts = texts[0].split(",")
        return scalars.labels(texts)

    def fields(self, name: str) -> "Fields":
        return Fields(self.get(name) or Mapping({}, self.line(name)), name, self.context)
