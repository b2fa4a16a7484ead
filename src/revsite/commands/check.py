"""`revsite check`."""

from pathlib import Path

import click
import msgspec

from revsite.commands import arguments, diagnostics
from revsite.commands.progress_bar import track
from revsite.message_formatting import counted


@click.command()
@arguments.course
@arguments.as_json
def command(course: Path, as_json: bool) -> None:
    """Find all that a build would, writing nothing."""
    from revsite.builder.build import check

    report = check(course, track)
    if as_json:
        found: dict[str, list[object]] = {"errors": [], "warnings": [], "items": [*report.items]}
        for each in diagnostics.located(report.diagnostics, course):
            fault = {"file": each.file, "line": each.line, "message": each.message, "fix": each.fix}
            found["warnings" if each.warning else "errors"].append(fault)
        click.echo(msgspec.json.encode(found))
    else:
        diagnostics.show([*report.notes, *report.diagnostics], course)
        if not report.errors:
            pages = counted(report.pages, "page")
            click.echo(f"No faults in {pages} with {counted(len(report.items), 'question')}.")
    if report.errors:
        raise SystemExit(1)
