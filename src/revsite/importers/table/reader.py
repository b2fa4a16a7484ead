"""CSV, TSV, Quizlet's export and Anki's text export: one row for each note."""

import re

from msgspec import Struct
from msgspec.structs import replace

from revsite.importers.anki.clozes import refusal, single_gaps
from revsite.importers.notes import (
    Choice,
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
from revsite.importers.rich_text.model import GAP_OPENING, Text, paragraphs, words
from revsite.importers.table.columns import Columns, choose_columns, is_header
from revsite.importers.table.extra_cells import rejoined
from revsite.importers.table.options import AnswerKey, answer_keys
from revsite.importers.table.separators import (
    MOST_COLUMNS,
    SEPARATORS,
    Row,
    choose_separator,
    split_rows,
)
from revsite.importers.table.settings import declared_separator, read_settings
from revsite.message_formatting import quoted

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


def read_table(text: str, options: TableOptions) -> QuestionBank:
    settings, start = read_settings(text)
    body, ending = text[start:], options.row_separator
    separator = options.separator or declared_separator(settings) or choose_separator(body, ending)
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
    if is_anki:
        refused = _comments(text, rows, settings)
    else:
        rows, refused, remarks = rejoined(rows, names, separator)
        found += remarks
    found += [skip(at, rows[at].line, (_cell(rows[at], 0),), why) for at, why in refused.items()]
    entries = [at for at in range(len(rows)) if at not in refused]
    rows = [rows[at] for at in entries]
    columns = choose_columns(rows, names, _declared_columns(settings, rows, found), options.columns)
    if options.html is None and "html" in settings:
        options = replace(options, html=settings["html"].strip().lower() == "true")
    found += _guesses(body, columns, bool(names) or is_anki, options)
    found += _left_out(columns, names)
    if columns.lacks_key:
        fix = 'add a column "Answer" with its letter to import them as multiple choice'
        found.append(Remark(0, f"no column names the right option, so the rows are cards; {fix}"))
    for entry, row, key in zip(entries, rows, _answer_keys(rows, columns), strict=True):
        found += _notes(entry, row, key, columns, settings, options)
    return bank("Anki text" if is_anki else f"{name}-separated text", "row", found)


def _narrow(row: Row) -> Row:
    if len(row.cells) > MOST_COLUMNS:
        fix = "Check --separator and --row-separator."
        raise Unreadable(f"this row has over {MOST_COLUMNS:,} columns", fix, row.line)
    return row


def _comments(text: str, rows: list[Row], settings: dict[str, str]) -> dict[int, str]:
    """The rows that Anki passes over. Some versions leave a GUID that starts with # unquoted."""
    marked = [at for at, row in enumerate(rows) if row.cells[0].startswith("#")]
    lines = text.split("\n") if marked else []
    has_guid = settings.get("guid column") == "1"
    return {
        at: "Anki takes a line that starts with # for a comment; put quotes around a cell that does"
        for at in marked
        if lines[rows[at].line - 1].startswith("#") and not (has_guid and rows[at].filled() > 2)
    }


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


def _left_out(columns: Columns, names: list[str]) -> list[Remark]:
    if not (left_out := columns.left_out()):
        return []
    listed = ", ".join(quoted(names[at].strip()) for at in left_out)
    fix = f"--back {','.join(str(at + 1) for at in columns.others)} shows them all"
    if columns.options:
        fix = 'name a column "Explanation" to show it'
    return [Remark(0, f"left out the columns that are not the answer: {listed}; {fix}")]


def _answer_keys(rows: list[Row], columns: Columns) -> list[AnswerKey | None]:
    if not columns.options:
        return [None] * len(rows)
    if columns.key in columns.options:
        first, missing = AnswerKey(frozenset([0])), AnswerKey(problem="it has no answer")
        return [first if _cell(row, columns.key) else missing for row in rows]
    cells = [(_cell(row, columns.key), [_cell(row, at) for at in columns.options]) for row in rows]
    return list(answer_keys(cells))


def _cell(row: Row, index: int | None) -> str:
    return row.cells[index].strip() if index is not None and index < len(row.cells) else ""


def _notes(
    entry: int,
    row: Row,
    key: AnswerKey | None,
    columns: Columns,
    settings: dict[str, str],
    options: TableOptions,
) -> list[Note | Remark]:
    def read(cell: str, gaps: bool = False) -> Text:
        html = looks_like_html(cell) if options.html is None else options.html
        maths = Dialect(maths="dollars" if options.dollar_maths else "anki")
        return read_field(cell, replace(maths, html=html, lines=not options.html, gaps=gaps))

    def about(role: str) -> str:
        return _cell(row, columns.roles.get(role)) or settings.get(role, "").strip()

    asked = _cell(row, columns.front)
    front = read(single := single_gaps(asked), gaps=True)
    kind = about("notetype").lower()
    if reason := refusal(asked):
        return [skip(entry, row.line, front, reason)]
    cells = {at: read(cell) for at in columns.others if (cell := _cell(row, at))}
    backs = [cells[at] for at in columns.back if at in cells]
    reverse = "and reversed" in kind
    if "optional reversed" in kind and len(cells) > 1:
        reverse, switch = True, cells.popitem()[0]
        backs = [cells[at] for at in columns.back if at in cells and at != switch]
    tags = f"{settings.get('tags', '')} {_cell(row, columns.roles.get('tags'))}"
    labels = re.split("[,;]", tags) if re.search("[,;]", tags) else tags.split()
    topic = tuple(filter(None, about("topic").split("::")))
    offered = {place: cells[at] for place, at in enumerate(columns.options) if at in cells}
    back = paragraphs(*backs)
    sides: list[Note | Remark]
    if key and len(offered) > (columns.key in columns.options):
        sides = [_mcq(Note("mcq", entry, row.line, front, back), offered, key)]
    else:
        if columns.key in cells:  # A row without options, in a table of MCQs.
            back = paragraphs(cells[columns.key], *backs)
        sides = [flashcard(entry, row.line, front, back)]
        sides += [flashcard(entry, row.line, back, front)] if reverse else []
    plain: list[Note | Remark | None] = [None, None]
    if single != asked or columns.back != columns.others:
        pair = read(asked, gaps=True), paragraphs(*cells.values())
        plain = [flashcard(entry, row.line, *each) for each in (pair, pair[::-1])[: len(sides)]]
    found: list[Note | Remark] = []
    for side, (note, card) in enumerate(zip(sides, plain, strict=False)):
        if isinstance(note, Remark):
            return [note]
        guid = about("guid") and f"{about('guid')}/{side}"
        for_id = card if isinstance(card, Note) else None
        found.append(replace(note, tags=tuple(labels), topic=topic, key=guid, for_id=for_id))
    return found


def _mcq(note: Note, offered: dict[int, Text], key: AnswerKey) -> Note | Remark:
    if problem := key.problem if words(note.question) else "it has no question":
        return skip(note.entry, note.line, note.question, problem)
    choices = tuple(Choice(text, place in key.right) for place, text in offered.items())
    return replace(note, choices=choices)
