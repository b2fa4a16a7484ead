"""Fenced blocks with a meaning, such as a notebook's cell. Code is shown, and never run."""

import re
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from revsite.course.file_context import FileContext
from revsite.course.html.code_highlighting import is_language
from revsite.course.markdown.notes import attributes
from revsite.course.markdown.notes.boxes import Box, add_figure, hide, open_box
from revsite.course.markdown.parser_state import Blocks
from revsite.course.markdown.to_html import Writer
from revsite.i18n import _
from revsite.message_formatting import quoted

_DIAGRAMS = {"mermaid", "tikz", "tikzpicture", "tikzcd", "circuitikz", "plantuml", "graphviz"}
_HEAD = re.compile(r"\s*+\{(=?[A-Za-z][\w+-]*+)(?:[ ,]++([\w-]++)(?= *+[,}]))?(.*)\}\s*\Z")
_OPTION = re.compile(r"(?:#|//|--|%%) ?\| ?(?:([\w.-]++) *+[:=] *+)?(.*)\n")
_ALL_CELLS = re.compile(r"opts_chunk\$set\([^()]{0,500}\b(?:echo|include) *= *F")


class Cell(Struct, frozen=True):
    """`label` and `caption` are those of the figure that the cell would make."""

    language: str
    code: str
    label: str = ""
    caption: str = ""
    folded: bool = False
    has_output: bool = False


def add_cell(state: Blocks, line: int, cell: Cell) -> None:
    if cell.has_output:
        state.context.warn_once(
            state.first_line + line,
            "code cells are never run, so their plots and output are not shown",
            'Save a plot as an image, or run the page as a notebook and use "revsite import".',
        )
    if not (cell.label or cell.caption):
        _add_code(state, line, cell)
        return
    kind = "table" if cell.label.startswith("tbl-") else "figure" if cell.has_output else "listing"
    caption = partial(state.add_text, "paragraph_open", "paragraph_close", "p", line, cell.caption)

    def body() -> None:
        _add_code(state, line, cell)
        if cell.has_output:
            state.add_note(line, _write_absence)

    add_figure(state, line, kind, cell.label, body, caption)


def _write_absence(writer: Writer, line: int) -> None:
    writer.builder.open("p", [' class="not-shown"'])
    writer.builder.write(_("This is made by a program, and is not shown here."))
    writer.builder.close("p")


def _add_code(state: Blocks, line: int, cell: Cell) -> None:
    if not cell.code:
        return
    if cell.folded:
        state.add_note(line, partial(open_box, Box("", _("Code"), folded=True)), "details", 1)
    listing = state.add("code_block", line)
    listing.content = cell.code
    listing.info = "python" if cell.language.startswith("ipython") else cell.language
    if cell.folded:
        state.push("note_close", "details", -1)


def warn_unsupported(name: str, line: int, context: FileContext) -> None:
    if name in _DIAGRAMS:
        message = f"a {name} diagram is not drawn, so its source shows as code"
        context.warn(line, message, "Export it as an SVG, and show that with ![](file.svg).")
    else:
        message = f"{quoted(name)} is not supported, so its source shows as code"
        context.warn(line, message, "Write it in plain Markdown, or replace it with an image.")


def warn_of_html(line: int, context: FileContext) -> None:
    fix = "Take harmless HTML, such as a table, out of its fence. Replace the rest with a link."
    context.warn(line, "a block of raw HTML is left out", fix)


def add_unsupported(state: Blocks, line: int, name: str, source: str) -> None:
    warn_unsupported(name, state.first_line + line, state.context)
    _add_code(state, line, Cell("", source))


def read_fence(state: Blocks, line: int, info: str, code: str) -> None:
    """Quarto's ```{r, echo=FALSE}, a listing with attributes, or a plug-in's fence."""
    context, head = state.context, _HEAD.match(info)
    name = (head[1] if head else re.sub(r"\A[{. ]*+|[^\w+#-].*", "", info)).lower()
    options = attributes.parse(info).values
    start = 0
    while head and (option := _OPTION.match(code, start)):
        key = option[1] or next(reversed(options), "")
        options[key] = f"{'' if option[1] else options.get(key, '')} {option[2]}".strip(" |>\"',")[
            :2000
        ]
        start = option.end()
    options = {key.replace(".", "-"): value for key, value in options.items()}
    if _ALL_CELLS.search(code):
        context.dialect = replace(context.dialect, hides_code=True)
    is_cell = (bool(head) and context.dialect.tool == "quarto") or start > 0 or "echo" in options
    shows = {key: _truth(options.get(key, "")) for key in ("include", "echo", "eval", "output")}
    if attributes.is_hidden(attributes.parse(info), state.first_line + line, context):
        return
    if shows["include"] is False or (name[:1] == "=" and name != "=html"):
        state.add_note(line, lambda writer, _: hide(code if name[0] == "=" else "", writer.context))
    elif name == "=html":
        warn_of_html(state.first_line + line, context)
    elif name in _DIAGRAMS or name.startswith("dataview"):
        add_unsupported(state, line, name, code[start:])
    elif head and not is_cell and not is_language(name):
        add_unsupported(state, line, name, code)
    else:
        label = options.get("label") or (head and head[2]) or ""
        is_secret = shows["echo"] is False or (
            is_cell and context.dialect.hides_code and not shows["echo"]
        )
        cell = Cell(
            name,
            "" if is_secret else code[start:].lstrip("\n" * bool(start)),
            label if label.startswith(("fig-", "tbl-")) else "",
            options.get("fig-cap") or options.get("tbl-cap", ""),
            folded=bool(_truth(options.get("code-fold", ""))),
            has_output=is_cell and False not in (shows["eval"], shows["output"]),
        )
        add_cell(state, line, cell)


def _truth(value: str) -> bool | None:
    word = value.lower().partition("#")[0].strip()
    return None if not word else word not in ("false", "f", "no", "off")
