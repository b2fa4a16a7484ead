"""A notebook with no questions, as one page: its Markdown as written, its code and its outputs."""

import re

from msgspec.structs import replace

from revsite.course.reader import read_page
from revsite.course.summary import summarise
from revsite.importers.notebook.cells import Cell, code_and_outputs, prose
from revsite.importers.notes import Note, QuestionBank, Remark, bank
from revsite.importers.rich_text.model import Media, pieces, words

_TITLE = re.compile(r"\s*+# ++(.*)")
# A line that is only an image, with a blank line or the cell's edge on each side.
_IMAGE_LINE = re.compile(r"(?:\A|\n\n)(!\[[^\n]*\)|<img [^\n]*>)[ \t]*+(?=\n\n|\n?\Z)")


def read_lecture(cells: list[Cell | None], language: str) -> QuestionBank:
    found: list[Note | Remark] = []
    files: dict[str, bytes] = {}
    title = ""
    for entry, cell in enumerate(cells):
        if cell is None or (cell.cell_type == "raw" and cell.text.strip()):
            reason = "it is a raw cell" if cell else "it is marked to be removed"
            found.append(Remark(0, f"skipped cell {entry + 1}: {reason}", entry))
        elif cell.cell_type == "markdown":
            source = cell.text
            is_first = not (title or any(isinstance(each, Note) for each in found))
            if is_first and (heading := _TITLE.match(source)):
                title, source = words(prose(heading[1], cell, files)), source[heading.end() :]
            parts = [source] if "```" in source else _IMAGE_LINE.split(source)
            found += (_prose(entry, part, cell, files) for part in parts if part.strip())
        elif shown := code_and_outputs(cell.text, cell, language, files):
            found.append(Note("prose", entry, 0, shown))
    return replace(bank("Jupyter notebook", "cell", found), title=title, files=files)


def _prose(entry: int, source: str, cell: Cell, files: dict[str, bytes]) -> Note:
    """Text with an image is written afresh, since the image moves to the course."""
    text = prose(source, cell, files)
    has_image = any(isinstance(piece, Media) for piece in pieces(text))
    is_kept = not has_image and _is_only_prose(source)
    return Note("prose", entry, 0, text, markdown=source.strip("\n") if is_kept else "")


def _is_only_prose(source: str) -> bool:
    """Whether a page would read it with no fault, and find no question or computed number."""
    page = read_page("cell.md", f"Text\n\n{source}".encode())
    has_fault = any(not each.warning for each in page.diagnostics)
    return not (has_fault or page.vals or summarise(page).questions)
