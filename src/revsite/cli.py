"""The `revsite` command. It exits with 1 for faults in the content, and 2 for a wrong call."""

import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from revsite.commands import diagnostics

_MODULES = {
    "new": "new",
    "serve": "serve",
    "build": "build",
    "check": "check",
    "diff": "diff",
    "solve": "solve",
    "kinds": "kinds",
    "translate": "translate",
    "import": "importing",
    "export": "exporting",
}


class _Commands(click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = import_module(f"revsite.commands.{_MODULES[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            with diagnostics.faults_in(Path()):
                return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="revsite")
def main() -> None:
    """Turn Markdown and YAML into an exam-revision site."""
    tune_interpreter()


def tune_interpreter() -> None:
    # Arrays here are small, so NumPy's threads would only slow its start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A build makes many small objects and few cycles.
    gc.set_threshold(100_000, 20, 100)
    gc.enable()
    # KaTeX's thread needs the GIL briefly but often, and would wait 5 ms each time.
    sys.setswitchinterval(0.0005)


def _allow_any_character() -> None:
    """Windows encodes redirected output in a code page, which has no ∂ or −."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            encoding = stream.encoding if is_chosen else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def run(arguments: list[str] | None = None) -> None:
    """Exits without shutting down Python and V8, which would take a tenth of a small build."""
    _allow_any_character()
    try:
        main(arguments, prog_name="revsite")
    except SystemExit as end:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(int(end.code or 0))
