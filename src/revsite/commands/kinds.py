"""`revsite kinds`."""

from pathlib import Path

import click
import msgspec

from revsite.commands import diagnostics
from revsite.course.diagnostics import CourseError
from revsite.spelling import suggest


@click.command()
@click.argument("name", required=False)
@click.option(
    "--course",
    type=click.Path(file_okay=False, path_type=Path),
    default="content",
    help="The course whose own kinds to include.  [default: content]",
)
@click.option("--manual", is_flag=True, help="Print the reference for the kinds, in Markdown.")
@click.option("--schema", is_flag=True, help="Print a page's JSON Schema, with the course's kinds.")
def command(name: str | None, course: Path, manual: bool, schema: bool) -> None:
    """List the kinds of problem, or print a problem of kind NAME to paste."""
    from revsite.course.kinds import pasteable_examples
    from revsite.course.kinds.kind_files import read_kinds
    from revsite.course.kinds.page_dependencies import kind_sources
    from revsite.course.schema import page_schema

    with diagnostics.faults_in(course):
        own, faults = read_kinds(kind_sources(course))
        if not all(fault.warning for fault in faults):
            raise CourseError(faults)
    entries = pasteable_examples.entries(own)
    if schema:
        click.echo(msgspec.json.format(msgspec.json.encode(page_schema(own))))
    elif manual:
        click.echo(pasteable_examples.manual(entries.values()), nl=False)
    elif name is None:
        width = max(map(len, entries))
        for each in entries.values():
            click.echo(f"{each.name:{width}}  {each.title}" + f"  ({each.file})" * bool(each.file))
    elif name in entries:
        click.echo(pasteable_examples.pasted(entries[name]))
    else:
        fix = suggest(name, entries, "`revsite kinds` lists them.")
        raise click.BadArgumentUsage(f'no kind of problem called "{name}". {fix}')
