"""`revsite build`."""

from pathlib import Path

import click

from revsite.commands import arguments, diagnostics
from revsite.commands.progress_bar import track
from revsite.message_formatting import counted


@click.command()
@arguments.course
@click.option("-o", "--out", default="site", type=click.Path(path_type=Path), help="Default: site.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
def command(course: Path, out: Path, no_cache: bool) -> None:
    """Build the site from COURSE (default: content)."""
    from revsite.builder.build import build
    from revsite.builder.output import OutputError

    try:
        with diagnostics.faults_in(course):
            report = build(course, out, not no_cache, track)
    except OutputError as error:
        raise click.UsageError(str(error)) from error
    diagnostics.show([*report.notes, *report.diagnostics], course)
    pages = counted(report.pages, "page")
    questions = counted(len(report.items), "question")
    click.echo(f"Built {pages} with {questions}. Open {out / 'index.html'}")
