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


def _repeat_a_lost_stop(lost: "sys.UnraisableHookArgs") -> None:
    """Python discards a signal handler's exception if a finalizer happened to be running."""
    if issubclass(lost.exc_type, (SystemExit, KeyboardInterrupt)):
        threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGTERM)).start()
    else:
        sys.__unraisablehook__(lost)


@click.command()
@arguments.course
@click.option("-p", "--port", type=click.IntRange(0, 65535), help="Default: 8000, or any free one.")
def command(course: Path, port: int | None) -> None:
    """Preview COURSE (default: content), reloading on each save."""
    from revsite.builder.preview.live_site import preview

    # So that the preview's folder is removed however the command is stopped.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    sys.unraisablehook = _repeat_a_lost_stop
    with suppress(KeyboardInterrupt), preview(course, port, track) as (address, builds):
        for number, diagnostics in enumerate(builds):
            reporting.show(diagnostics, course)
            if number == 0:
                click.echo(f"Serving at {address} (Ctrl-C stops)")
            elif all(each.warning for each in diagnostics):
                click.echo("Rebuilt.")
