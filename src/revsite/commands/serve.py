"""`revsite serve`."""

import signal
import sys
from contextlib import suppress
from pathlib import Path

import click

from revsite.commands import arguments
from revsite.commands import diagnostics as reporting
from revsite.commands.progress_bar import track


@click.command()
@arguments.course
@click.option("-p", "--port", type=click.IntRange(0, 65535), help="Default: 8000, or any free one.")
def command(course: Path, port: int | None) -> None:
    """Preview COURSE (default: content), reloading on each save."""
    from revsite.builder.preview.live_site import preview

    # So that the preview's folder is removed however the command is stopped.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with suppress(KeyboardInterrupt), preview(course, port, track) as (address, builds):
        for number, diagnostics in enumerate(builds):
            reporting.show(diagnostics, course)
            if number == 0:
                click.echo(f"Serving at {address} (Ctrl-C stops)")
            elif all(each.warning for each in diagnostics):
                click.echo("Rebuilt.")
