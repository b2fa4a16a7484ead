"""A notebook's cells: their text, their saved outputs, and what their tags keep from readers."""

import base64
import re
from contextlib import suppress
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from revsite.importers.rich_text.from_markdown import read_markdown
from revsite.importers.rich_text.model import (
    Code,
    Leaf,
    Media,
    Text,
    paragraphs,
    printable,
    replaced,
)

_IMAGES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/svg+xml": "svg"}
_QUARTO_OPTION = re.compile(r"(?m)^#\| ?(echo|include|output): *+(?i:false)\b")
_QUARTO_TAGS = {"echo": "remove-input", "include": "remove-cell", "output": "remove-output"}

_Lines = str | list[str]


class _Output(Struct, frozen=True):
    text: _Lines = ""
    data: dict[str, object] = {}


class _CellMetadata(Struct, frozen=True):
    tags: list[str] = []
    nbsphinx: object = None


class Cell(Struct, frozen=True):
    cell_type: str
    source: _Lines = ""
    outputs: list[_Output] = []
    attachments: dict[str, dict[str, object]] | None = None
    metadata: _CellMetadata = _CellMetadata()

    @property
    def text(self) -> str:
        return printable("".join(self.source))


def public(cell: Cell) -> Cell | None:
    """Without what Jupyter Book, nbsphinx or Quarto would remove."""
    tags = {tag.replace("_", "-") for tag in cell.metadata.tags}
    if cell.cell_type == "code":
        tags |= {_QUARTO_TAGS[name] for name in _QUARTO_OPTION.findall(cell.text)}
    if "remove-cell" in tags or cell.metadata.nbsphinx == "hidden":
        return None
    source = "" if "remove-input" in tags else cell.source
    return replace(cell, source=source, outputs=[] if "remove-output" in tags else cell.outputs)


def prose(markdown: str, cell: Cell, files: dict[str, bytes]) -> Text:
    """Some or all of a Markdown cell. The images attached to it are added to `files`."""

    def attach(leaf: Leaf) -> Text:
        if isinstance(leaf, Media) and leaf.name.startswith("attachment:"):
            data = (cell.attachments or {}).get(unquote(leaf.name.removeprefix("attachment:")), {})
            if stored := _image(data, files):
                return (replace(stored, label=leaf.label),)
        return (leaf,)

    return replaced(read_markdown(markdown), attach)


def code_and_outputs(source: str, cell: Cell, language: str, files: dict[str, bytes]) -> Text:
    code = [Code(source, True, language if cell.cell_type == "code" else "")] * bool(source.strip())
    return (*code, *(piece for output in cell.outputs for piece in _output(output, files)))


def _output(output: _Output, files: dict[str, bytes]) -> Text:
    if image := _image(output.data, files):
        return paragraphs((image,))
    if marked_up := _joined(output.data.get("text/markdown") or output.data.get("text/latex")):
        return read_markdown(marked_up)
    printed = printable(_joined(output.data.get("text/plain", output.text)))
    return (Code(printed, True, "text"),) if printed.strip() else ()


def _image(data: dict[str, object], files: dict[str, bytes]) -> Media | None:
    for mime, suffix in _IMAGES.items():
        with suppress(ValueError):
            stored = _joined(data.get(mime))
            if content := stored.encode() if "<" in stored else base64.b64decode(stored):
                name = f"figure-{len(files) + 1}.{suffix}"
                files[name] = content
                return Media(name)
    return None


def _joined(value: object) -> str:
    lines = value if isinstance(value, list) else [value]
    return "".join(line for line in lines if isinstance(line, str))
