"""Someone else's Markdown as imported text: the pages' own parser, without items or `\\val`."""

from revsite import limits
from revsite.course.file_context import FileContext, TooLong
from revsite.course.markdown import parser
from revsite.course.markdown.token_struct import Token
from revsite.importers.notes import Unreadable
from revsite.importers.rich_text.html_tokens import Tag
from revsite.importers.rich_text.model import BREAK, Code, Formula, Media, Text, printable
from revsite.importers.rich_text.nesting import Tree


def read_markdown(source: str) -> Text:
    """What a page would report, such as a fence left open, is read as other tools read it."""
    try:
        return _read(source)
    except TooLong as error:
        raise Unreadable(f"one text in this file has {error}", "Split or remove it.") from None


def _read(source: str) -> Text:
    tree, context = Tree(), FileContext("")
    for token in parser.blocks(f"\n{printable(source)}", 0, context, structure=False):
        if token.level >= 2 * limits.NESTING:
            message = f"one text in this file is nested more than {limits.NESTING} deep"
            raise Unreadable(message, "Flatten it.")
        if token.type == "inline":
            _inline(tree, token.content, context)
        elif token.type == "cell":
            tree.tag(_tag("td", token))
            _inline(tree, token.content, context)
        elif token.type == "fence" and token.info.strip() == "math":
            tree.add(Formula(token.content, True))
        elif token.type in ("fence", "code_block"):
            tree.add(Code(token.content, True, token.info.strip()))
        else:
            tree.tag(_tag(token.tag, token))
    return tree.finish()


def _inline(tree: Tree, source: str, context: FileContext) -> None:
    for token in parser.inlines(source, context, cloze=False, displays=True):
        match token.type:
            case "text" | "text_special":
                tree.add(printable(token.content))
            case "softbreak":
                tree.add(" ")
            case "hardbreak":
                tree.add(BREAK)
            case "maths":
                tree.add(Formula(token.content, token.info == "display"))
            case "code_inline":
                tree.add(Code(token.content))
            case "image":
                tree.add(Media(str(token.attrs["src"]), token.content))
            case "tag_open" | "tag_close":
                tree.tag(_tag(token.info, token))
            case "val" | "unclosed" | "stray_gap" if token.map:
                tree.add(source[token.map[0] : token.map[1]])
            case _ if token.tag:
                tree.tag(_tag(token.tag, token))


def _tag(name: str, token: Token) -> Tag:
    attributes = {key: str(value) for key, value in token.attrs.items()}
    return Tag(name, token.type.endswith("_close"), "", attributes)
