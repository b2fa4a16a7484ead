"""Arguments that several commands take."""

from pathlib import Path

import click

course = click.argument(
    "course", default="content", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
