"""`revsite import`."""

from pathlib import Path

import click

from revsite.commands import diagnostics
from revsite.commands.progress_bar import track
from revsite.course.diagnostics import CourseError, Diagnostic
from revsite.importers.detect_format import FORMATS, Options
from revsite.importers.notes import Unreadable
from revsite.importers.pipeline import Outcome, import_file
from revsite.importers.rich_text.model import printable
from revsite.importers.table.reader import TableOptions
from revsite.importers.table.separators import SEPARATORS
from revsite.message_formatting import counted

_FOLDER = click.Path(file_okay=False, path_type=Path)


def _separator(_: click.Context, __: click.Parameter, value: str | None) -> str:
    if value == "":
        raise click.BadParameter("it cannot be empty.")
    spelled = (value or "").replace(r"\t", "\t").replace(r"\n", "\n")
    return SEPARATORS.get(spelled.lower(), spelled)


def _encoding(_: click.Context, __: click.Parameter, value: str) -> str:
    try:
        "a".encode(value)
    except (LookupError, ValueError):
        raise click.BadParameter("use a name such as utf-8, utf-16 or windows-1252.") from None
    return value


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("-o", "--out", "course", metavar="COURSE", type=_FOLDER, default="content")
@click.option("--format", type=click.Choice(FORMATS), help="Default: recognised from the file.")
@click.option("--encoding", default="utf-8", callback=_encoding, help="Default: utf-8.")
@click.option("--media", type=_FOLDER, help="Where the images are. Default: beside FILE.")
@click.option("--separator", callback=_separator, help="tab, comma, semicolon, pipe or any text.")
@click.option("--row-separator", callback=_separator, help="Default: the end of a line.")
@click.option("--header/--no-header", default=None, help="Whether a row names the columns.")
@click.option("--front", metavar="COLUMN", help="The question's column, by number or name.")
@click.option("--back", metavar="COLUMNS", help="The answer's columns, such as 2,4.")
@click.option("--tags", metavar="COLUMN", help="The column of tags.")
@click.option("--topic", metavar="COLUMN", help="A column that shares the rows out among pages.")
@click.option("--html/--no-html", default=None, help="Whether cells hold HTML.")
@click.option("--dollar-maths", is_flag=True, help="Read $...$ in cells as maths.")
def command(
    file: Path,
    course: Path,
    format: str | None,
    encoding: str,
    media: Path | None,
    separator: str,
    row_separator: str,
    header: bool | None,
    html: bool | None,
    dollar_maths: bool,
    **columns: str | None,
) -> None:
    """Write pages in COURSE (default: content) from another tool's file.

    FILE is an Anki package or text export, CSV, TSV, Quizlet's export, a Jupyter notebook, or
    Moodle's GIFT or Aiken. The options from --separator on are for tables.
    """
    if separator == (row_separator or "\n"):
        raise click.UsageError("--separator and --row-separator must differ.")
    chosen = {role: column for role, column in columns.items() if column}
    table = TableOptions(separator, row_separator or "\n", header, html, dollar_maths, chosen)
    try:
        with diagnostics.faults_in(course):
            outcome = import_file(file, course, Options(format, encoding, media, table), track)
    except Unreadable as error:
        raise CourseError(
            [Diagnostic(str(file), error.line or 1, error.message, error.fix)]
        ) from None
    for remark in sorted(dict.fromkeys(outcome.remarks), key=lambda remark: remark.line):
        place = f"{file}:{remark.line}" if remark.line else file
        click.echo(" ".join(printable(f"{place}: {remark.message}").splitlines()))
    for name in outcome.files:
        click.echo(f"Wrote {course / name}")
    click.echo(_summary(outcome))
    if not outcome.imported and not outcome.already_there:
        fix = "If the file was taken for the wrong kind, give --format or --separator."
        raise CourseError([Diagnostic(str(file), 1, "nothing could be imported", fix)])


def _summary(outcome: Outcome) -> str:
    read = counted(outcome.imported + outcome.skipped, outcome.unit)
    made = f"{outcome.imported:,} imported as {counted(outcome.items, 'item')}"
    return f"Read {read} ({outcome.format}): {made}, {outcome.skipped:,} skipped."
