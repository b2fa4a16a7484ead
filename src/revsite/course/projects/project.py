"""Which tool a folder of notes was written for. Its settings are read only if it has any."""

import re
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Tool = Literal["", "obsidian", "mkdocs", "myst", "quarto", "hashcards"]

# The first of these that the course folder holds names its tool.
_SIGNS: dict[str, Tool] = {
    "_quarto.yml": "quarto",
    "_quarto.yaml": "quarto",
    "myst.yml": "myst",
    "_toc.yml": "myst",
    "mkdocs.yml": "mkdocs",
    "mkdocs.yaml": "mkdocs",
    "../mkdocs.yml": "mkdocs",
    ".obsidian": "obsidian",
    "hashcards.db": "hashcards",
    "macros.tex": "",
    "preamble.sty": "",
}
_MYST = r"(?m)^(?:jupytext:|(?:```|:::)[`:]*+\{(?:code-cell|math|note|admonition|figure|prf:\w+)\})"


class Dialect(Struct, frozen=True):
    """What the reader of one page needs to know of the folder round it."""

    tool: Tool = ""
    hides_code: bool = False
    hides_solutions: bool = False


class Project(Struct, frozen=True):
    """`order` lists files as the tool's contents do. `left_out` gives the reason for each."""

    dialect: Dialect = Dialect()
    macros: dict[str, str] = {}
    order: list[str] = []
    left_out: dict[str, str] = {}


def page_dialect(file: str, source: str, folder: Dialect) -> Dialect:
    """A page may show its tool even where the folder does not."""
    if file.lower().endswith(".qmd"):
        return replace(folder, tool="quarto")
    may_be_myst = not folder.tool and ("``{" in source or "::{" in source or "jupytext:" in source)
    return replace(folder, tool="myst") if may_be_myst and re.search(_MYST, source) else folder


def may_label_equations(source: str, dialect: Dialect) -> bool:
    return dialect.tool == "myst" or "\\label" in source or "#eq-" in source


def sign(course: Path) -> tuple[Tool, Path] | None:
    """The tool, and the file that shows it."""
    return next(((tool, course / n) for n, tool in _SIGNS.items() if (course / n).exists()), None)
