r"""Equation numbers, on a page that has labels. Each is written in, so that links can show it.

The page's third, `E = mc^2 \label{energy}`, becomes `E = mc^2 \tag{3}`, with an anchor before it.
"""

import re

from revsite.course.file_context import FileContext
from revsite.course.markdown.notes import labels
from revsite.course.markdown.to_html import Writer
from revsite.message_formatting import quoted

_ENVIRONMENT = re.compile(
    r"(?s)(.*?)\\begin\{(equation|align|alignat|flalign|gather|eqnarray|multline)(\*?)\}(.*)"
    r"\\end\{\2\3\}(.*)"
)
_COMMENT = r"(?<![0-9])%[^\n]*+\n"
_STRUCTURE = re.compile(
    rf"{_COMMENT}|\\\\(?:\[[^\]\n]{{0,20}}\])?|\\(?:begin|end)\b|\\.|[{{}}&]", re.S
)
_MARKS = re.compile(
    rf"{_COMMENT}|\\(label|tag)\*?\s*+\{{((?>(?:[^{{}}]|\{{[^{{}}]*+\}})*))\}}|\\(no)(?:number|tag)\b|\\."
)
_REFERENCE = re.compile(r"\\(eq)?ref\s*+\{([^{}]*+)\}")
_KATEX_NAMES = {"eqnarray": "align", "flalign": "align", "multline": "gather"}


def numbered(tex: str, display: bool, label: str, writer: Writer, line: int) -> str:
    """`tex` as KaTeX needs it. Writes the anchors of its labels."""
    if only := _REFERENCE.fullmatch(tex.strip()):
        labels.refer(writer, line, only[2].strip(), "({number})" if only[1] else "{number}")
        return ""
    if "ref" in tex:
        tex = _REFERENCE.sub(lambda found: _number_of(found, line, writer.context), tex)
    found = _ENVIRONMENT.match(tex, 0) if display and tex.count("\\begin") < 200 else None
    if not found:
        return _row(tex, label, False, writer) if display else tex
    before, name, star, body, after = found.groups()
    rows = [(body, "")] if name == "equation" else _rows(body, name == "eqnarray")
    last = max((at for at, (row, _) in enumerate(rows) if row.strip()), default=0)
    # A label on the whole formula gives it one number, on its last row.
    counts = not (star or label) and writer.context.notes.numbers_equations
    written: list[str] = []
    for at, (row, end) in enumerate(rows):
        is_counted = counts and (at == last or (at < last and name != "multline"))
        written += _row(row, label * (at == last), is_counted, writer), end
    is_tagged = star or label or counts
    name = _KATEX_NAMES.get(name, name) + ("*" if is_tagged else "")
    return rf"{before}\begin{{{name}}}{''.join(written)}\end{{{name}}}{after}"


def _rows(body: str, has_three_columns: bool) -> list[tuple[str, str]]:
    """Each row and what ends it. `eqnarray` has `a &=& b` for the `a &= b` of `align`."""
    rows, row, taken, depth, columns = [], "", 0, 0, 0
    for found in _STRUCTURE.finditer(body):
        depth += (found[0] in ("{", r"\begin")) - (found[0] in ("}", r"\end"))
        columns += not depth and found[0] == "&"
        if not depth and found[0].startswith("\\\\"):
            rows.append((row + body[taken : found.start()], found[0]))
            row, taken, columns = "", found.end(), 0
        elif not depth and found[0] == "&" and columns == 2 and has_three_columns:
            row, taken = f"{row}{body[taken : found.start()]} ", found.end()
    return [*rows, (row + body[taken:], "")]


def _row(row: str, label: str, is_counted: bool, writer: Writer) -> str:
    marks = _MARKS.findall(row)
    names = [*filter(None, [label]), *(text.strip() for mark, text, _ in marks if mark == "label")]
    number = next((text for mark, text, _ in marks if mark == "tag"), None)
    if number is None and (names or (is_counted and not any(no for _, _, no in marks))):
        number = labels.next_number("equation", writer.context)
        row = rf"{row} \tag{{{number}}}"
    for name in names:
        labels.add_anchor(writer, name, (number or "").strip("$ "), "equation")
    return row


def _number_of(found: re.Match[str], line: int, context: FileContext) -> str:
    notes, name = context.notes, found[2].strip()
    label = (notes.labels_ahead or notes.labels).get(name.lower())
    if not label and notes.labels_ahead is None:
        notes.looks_ahead = True
    elif not label:
        fix = "Correct the name. A reference to another page goes outside the formula."
        context.warn(line, f"nothing on this page has the label {quoted(name)}", fix)
    number = label.number if label else "??"
    return rf"\text{{({number})}}" if found[1] else rf"\text{{{number}}}"
