"""What may follow an image or a link: `![A caption](plot.png){#fig-plot width=300}`."""

import re
from functools import partial

from revsite.course.html.allowed_tags import open_element
from revsite.course.markdown.notes import attributes
from revsite.course.markdown.notes.boxes import Figure
from revsite.course.markdown.parser_state import Inlines
from revsite.course.markdown.to_html import Writer, description
from revsite.course.markdown.token_struct import Token

_SIZE = re.compile(r"([0-9]{1,4}%?)(?:px)?")


def write_image(written: dict[str, str], writer: Writer, line: int) -> None:
    kept: dict[str, str] = {
        name: written[name] for name in ("src", "alt", "title") if name in written
    }
    if size := _SIZE.fullmatch(written.get("width", "")):
        kept["width"] = size[1]
    open_element(writer.builder, "img", kept, line, writer.context)


def take_attributes(state: Inlines, token: Token, start: int) -> None:
    """For the image or link `token`, which runs from `start` to the state's position."""
    found = attributes.group_at(state.src, state.pos, state.posMax)
    if found and token.type != "image" and found[0][1] == "#":
        return  # It may be the id of an item.
    written = attributes.parse(found[0] if found else "")
    state.pos = found.end() if found else state.pos
    if token.type != "image":
        return
    # To Quarto, an image with a description that stands alone is a figure with that caption.
    is_alone = not start and state.pos == len(state.src) and state.context.dialect.tool == "quarto"
    is_figure = written.id.startswith("fig") or (is_alone and bool(token.content))
    if found or is_figure:
        token.type, token.map = "note", [start, state.pos]
        token.meta = {"write": partial(_write, token, written, is_figure)}


def _write(
    image: Token, written: attributes.Attributes, is_figure: bool, writer: Writer, line: int
) -> None:
    if attributes.is_hidden(written, line, writer.context):
        return
    alt = written.values.get("fig-alt") or description(image.children or [])
    figure = Figure("figure", written.id)
    is_figure = is_figure and figure.open(writer, line)
    write_image({**written.values, "src": str(image.attrs["src"]), "alt": alt}, writer, line)
    if is_figure:
        figure.close_with(image.content.replace("![", "["), writer, line)
