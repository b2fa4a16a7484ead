"""CSV, TSV, Quizlet's export and Anki's text export: one row for each note."""

import re
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from revsite.importers.notes import (
    Note,
    QuestionBank,
    Remark,
    Unreadable,
    bank,
    flashcard,
    skip,
    within_limit,
)
from revsite.importers.rich_text.from_html import Dialect, read_field
from revsite.importers.rich_text.html_tokens import looks_like_html
from revsite.importers.rich_text.model import GAP_OPENING, Text, paragraphs
from revsite.importers.table.columns import Columns, choose_columns, is_header
from revsite.importers.table.separators import (
    MOST_COLUMNS,
    SEPARATORS,
    Row,
    choose_separator,
    split_rows,
)

_SETTING = re.compile(
    r"""\s*+"?(?:\#(separator|html|tags|columns|notetype|deck|if\ matches
    |(?:guid|notetype|deck|tags)\ column)\ *+:|(sep)=)([^\n]*+)\n?""",
    re.IGNORECASE | re.VERBOSE,
)
_ANKI_MATHS = re.compile(r"\\\(|\[\$|\[latex\]")
_DOLLAR_MATHS = re.compile(r"\$[^$\s][^$\\^_\n]{0,80}+[\\^_][^$\n]{1,200}\$|\$\\[^$\n]{1,200}\$")


class TableOptions(Struct, frozen=True):
    """What the user says about a table. Whatever is left out is worked out from the file."""

    separator: str = ""
    row_separator: str = "\n"
    header: bool | None = None
    html: bool | None = None
    dollar_maths: bool = False
    columns: dict[str, str] = {}


def has_settings(text: str) -> bool:
    return bool(_SETTING.match(text))


def read_table(text: str, options: TableOptions) -> QuestionBank:
    settings, start = _settings(text)
    body, ending = text[start:], options.row_separator
    separator = options.separator or _declared(settings) or choose_separator(body, ending)
    line = text.count("\n", 0, start) + 1
    rows = within_limit(map(_narrow, split_rows(body, separator, ending, line)), "row")
    name = next((name for name, sign in SEPARATORS.items() if sign == separator), repr(separator))
    if rows and separator not in body and not GAP_OPENING.search(body):
        fix = "If the file was saved again with another, name that with --separator."
        raise Unreadable(f"the separator is said to be {name}, but no row has one", fix)
    found: list[Note | Remark] = []
    names = settings["columns"].split(separator) if "columns" in settings else []
    settings = {key: value.rstrip('",;\t ') for key, value in settings.items()}
    is_anki = bool(settings.keys() - {"sep"})
    if not names and options.header is not False and (options.header or not is_anki):
        names, rows = _take_header(rows, options, found)
    if not is_anki:
        rows = _rejoined(rows, names, separator, found)
    columns = choose_columns(rows, names, _declared_columns(settings, rows, found), options.columns)
    if options.html is None and "html" in settings:
        options = replace(options, html=settings["html"].strip().lower() == "true")
    found += _guesses(body, columns, bool(names) or is_anki, options)
    for entry, row in enumerate(rows):
        found += _notes(entry, row, columns, settings, options)
    return bank("Anki text" if is_anki else f"{name}-separated text", "row", found)


def _narrow(row: Row) -> Row:
    if len(row.cells) > MOST_COLUMNS:
        fix = "Check --separator and --row-separator."
        raise Unreadable(f"this row has over {MOST_COLUMNS:,} columns", fix, row.line)
    return row


def _settings(text: str) -> tuple[dict[str, str], int]:
    """Anki's `#key:value` lines or Excel's `sep=`, and where the rows start."""
    settings, start = {}, 0
    while match := _SETTING.match(text, start):
        settings[(match[1] or match[2]).lower().replace("deck", "topic")] = match[3]
        start = match.end()
    return settings, start


def _declared(settings: dict[str, str]) -> str:
    value = settings.get("separator", settings.get("sep", ""))
    # A spreadsheet pads the line with empty cells: `#separator:Comma,,`.
    word = value.strip('",;|\t ').lower()
    if word and word not in SEPARATORS and len(word) > 1:
        fix = f"Use one of {', '.join(SEPARATORS)}, or give --separator."
        raise Unreadable(f'"{word[:40]}" is not a separator', fix, 1)
    return SEPARATORS.get(word) or word or value.strip(" ")[:1] or value[:1]


def _take_header(
    rows: list[Row], options: TableOptions, found: list[Note | Remark]
) -> tuple[list[str], list[Row]]:
    """The columns' names and the other rows. A title above the header stays, to be reported."""
    at = next((at for at, row in enumerate(rows) if row.filled() > 1), None)
    if at is None:
        return [], rows
    by_name = any(not re.fullmatch(r"[\d, ]+", each) for each in options.columns.values())
    if not (options.header or by_name):
        at = next((at for at in range(at, min(at + 5, len(rows))) if is_header(rows[at])), None)
        if at is None or any(row.filled() >= rows[at].filled() > 2 for row in rows[:at]):
            return [], rows
        message = "took this row as the names of the columns; --no-header imports it"
        found.append(Remark(rows[at].line, message))
    for entry, row in enumerate(rows[:at], len(rows)):
        found.append(skip(entry, row.line, (" ".join(row.cells),), "it is above the header"))
    return rows[at].cells, rows[at + 1 :]


def _rejoined(
    rows: list[Row], names: list[str], separator: str, found: list[Note | Remark]
) -> list[Row]:
    """In a table of two columns, more cells mean an answer that holds the separator, unquoted."""
    widths = Counter(len(row.cells) for row in rows if row.filled() > 1)
    two = len(names) == 2 if names else widths[2] * 2 >= widths.total()
    if not two or separator == "\t":
        return rows
    message = f'this row has more than one "{separator}"; the question ends at the first'
    found += [Remark(row.line, message) for row in rows if row.filled() > 2]
    return [
        Row(row.line, [row.cells[0], separator.join(row.cells[1:])]) if row.filled() > 2 else row
        for row in rows
    ]


def _declared_columns(
    settings: dict[str, str], rows: list[Row], found: list[Note | Remark]
) -> dict[str, int]:
    declared = {
        key.removesuffix(" column"): int(value) - 1
        for key, value in settings.items()
        if key.endswith(" column") and re.fullmatch(r" *[1-9]\d{0,2}", value)
    }

    def holds_html(index: int) -> bool:
        return any(looks_like_html(_cell(row, index)) for row in rows)

    # An outdated `#tags column` header can point at a field. Anki itself writes tags last.
    if "tags" in declared and holds_html(declared["tags"]):
        message = f"column {declared.pop('tags') + 1} holds HTML, not the tags the header promises"
        last = max(len(row.cells) for row in rows) - 1
        if not holds_html(last):
            declared["tags"] = last
            message += f"; took them from column {last + 1}"
        found.append(Remark(0, message))
    return declared


def _guesses(body: str, columns: Columns, labelled: bool, options: TableOptions) -> list[Remark]:
    guesses = []
    if "tags" in columns.roles and not labelled and not options.columns:
        column = columns.roles["tags"] + 1
        guesses.append(
            f"took column {column} as tags; --back {column - 1},{column} keeps it as text"
        )
    if options.html is None and looks_like_html(body):
        guesses.append("read the cells that hold HTML as HTML; --no-html shows it as typed")
    if not options.dollar_maths and _DOLLAR_MATHS.search(body) and not _ANKI_MATHS.search(body):
        guesses.append("left $...$ as text; --dollar-maths reads it as maths")
    return [Remark(0, guess) for guess in guesses]


def _cell(row: Row, index: int | None) -> str:
    return row.cells[index].strip() if index is not None and index < len(row.cells) else ""


def _notes(
    entry: int, row: Row, columns: Columns, settings: dict[str, str], options: TableOptions
) -> list[Note | Remark]:
    def read(index: int, gaps: bool = False) -> Text:
        cell = _cell(row, index)
        html = looks_like_html(cell) if options.html is None else options.html
        maths = Dialect(maths="dollars" if options.dollar_maths else "anki")
        return read_field(cell, replace(maths, html=html, lines=not options.html, gaps=gaps))

    def about(role: str) -> str:
        return _cell(row, columns.roles.get(role)) or settings.get(role, "").strip()

    front = read(columns.front, gaps=True)
    kind = about("notetype").lower()
    if "{{c" in (cell := _cell(row, columns.front)) and "::image-occlusion:" in cell:
        return [skip(entry, row.line, front, "image occlusion has no counterpart here")]
    backs = [read(index) for index in columns.back if _cell(row, index)]
    reverse = "and reversed" in kind
    if "optional reversed" in kind and len(backs) > 1:
        reverse, backs = True, backs[:-1]
    tags = f"{settings.get('tags', '')} {_cell(row, columns.roles.get('tags'))}"
    labels = re.split("[,;]", tags) if re.search("[,;]", tags) else tags.split()
    topic = tuple(filter(None, about("topic").split("::")))
    sides = [(front, paragraphs(*backs))] + [(paragraphs(*backs), front)] * reverse
    found = []
    for side, (question, answer) in enumerate(sides):
        note = flashcard(entry, row.line, question, answer)
        if isinstance(note, Remark):
            return [note]
        key = about("guid") and f"{about('guid')}/{side}"
        found.append(replace(note, tags=tuple(labels), topic=topic, key=key))
    return list(found)
