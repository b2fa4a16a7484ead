"""`revsite export`."""

from pathlib import Path

import click

from revsite.commands import arguments, diagnostics
from revsite.commands.progress_bar import track
from revsite.course.files import SETTINGS, THEME, is_page
from revsite.message_formatting import counted


@click.command("export")
@click.argument("format", type=click.Choice(["anki", "zip"]))
@arguments.course
@click.option(
    "-o",
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="Such as course.apkg or course.zip.",
)
def command(format: str, course: Path, out: Path) -> None:
    """Write COURSE (default: content) as an Anki deck, or as a site for offline use."""
    in_course = out.exists() and out.resolve().is_relative_to(course.resolve())
    is_source = is_page(out.name) or out.name in (SETTINGS, THEME) or in_course
    if is_source and out.suffix.lower() not in (".apkg", ".zip"):
        raise click.UsageError(f"-o {out} is named like a source. End it in .apkg or .zip.")
    with diagnostics.faults_in(course):
        summary = _anki(course, out) if format == "anki" else _zip(course, out)
    click.echo(f"Wrote {out} with {summary}")


def _anki(course: Path, out: Path) -> str:
    from revsite.exporters.anki.deck import write_deck
    from revsite.exporters.anki.timestamps import RECORD

    deck = write_deck(course, out, track)
    lines = [f"{counted(deck.notes, 'note')}."]
    if deck.changed is None:
        lines.append(
            "No earlier export is known. If students have one, export again with -o naming a copy"
            "\nof it. Otherwise some of your changes may not reach them."
        )
    else:
        lines.append(f"{counted(deck.changed, 'note')} changed since the last export.")
    if deck.recorded:
        lines.append(f"Keep {course / RECORD} with the course: it tells what changes next time.")
    else:
        lines.append(f"{course / RECORD} could not be written. Next time, export over {out}.")
    if deck.problems:
        problems = counted(deck.problems, "problem")
        lines.append(f"Left out {problems}, whose practice needs the site.")
    if deck.unnamed:
        items = counted(deck.unnamed, "question")
        lines.append(f"Found {items} with no {{#id}}: rewording one makes a new note in Anki.")
    return "\n".join(lines)


def _zip(course: Path, out: Path) -> str:
    from revsite.exporters.site_zip import write_site

    report = write_site(course, out, track)
    diagnostics.show(report.diagnostics, course)
    return f"{counted(report.pages, 'page')}. Unpack it and open index.html."
