"""`revsite serve`."""

import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

import click

from revsite.commands import arguments
from revsite.commands import diagnostics as reporting
from revsite.commands.progress_bar import track


def _stop(*_: object) -> None:
    """Repeats its own signal, since finalizers and some libraries discard any exception."""
    again = threading.Timer(1, os.kill, (os.getpid(), signal.SIGTERM))
    again.daemon = True
    again.start()
    is_cleaning_up = isinstance(sys.exception(), SystemExit | KeyboardInterrupt)
    if not is_cleaning_up:
        sys.exit(0)


@click.command()
@arguments.course
@click.option("-p", "--port", type=click.IntRange(0, 65535), help="Default: 8000, or any free one.")
def command(course: Path, port: int | None) -> None:
    """Preview COURSE (default: content), reloading on each save."""
    from revsite.builder.preview.live_site import preview

    # So that the preview's folder is removed however the command is stopped.
    signal.signal(signal.SIGTERM, _stop)
    with suppress(KeyboardInterrupt), preview(course, port, track) as (address, builds):
        for number, diagnostics in enumerate(builds):
            reporting.show(diagnostics, course)
            if number == 0:
                click.echo(f"Serving at {address} (Ctrl-C stops)")
            elif all(each.warning for each in diagnostics):
                click.echo("Rebuilt.")
