"""`revsite new`."""

from pathlib import Path

import click

from revsite.starter.files import BLANK_SOURCE, WORKFLOW, write_starter
from revsite.starter.install_url import install_warning, installed_source, public_url

_EXAMPLE = "git+https://github.com/OWNER/revsite"


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--source",
    metavar="URL",
    help="The git URL that the workflow installs revsite from. Default: this copy's own.",
)
def command(folder: Path, source: str | None) -> None:
    """Start a small course in DIR/content, with a workflow for GitHub Pages."""
    origin = installed_source() if source is None else source
    try:
        url = public_url(origin)
    except ValueError:
        if source is not None:
            message = f"--source needs a git URL such as {_EXAMPLE}, since revsite is not on PyPI."
            raise click.UsageError(message) from None
        url = ""
    written = write_starter(folder, url)
    for name, is_new in written.items():
        click.echo(f"Wrote {folder / name}" if is_new else f"Kept {folder / name} as it was")
    if written[WORKFLOW] and url:
        click.echo(
            f"\nThe workflow installs revsite from {url}\n{install_warning(origin)}".rstrip()
        )
    elif written[WORKFLOW]:
        click.echo(
            "\nThis copy of revsite was not installed from git, so there is one thing to fill in."
            f"\nIn {folder / WORKFLOW}, replace {BLANK_SOURCE}"
            f"\nwith revsite's git URL, such as {_EXAMPLE}. --source does that for you."
        )
    click.echo(f"\nTo preview the course, run `revsite serve` in {folder}.")
