"""`revsite solve`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec
from msgspec.structs import replace

from revsite.commands import arguments, diagnostics
from revsite.course.diagnostics import CourseError, Diagnostic
from revsite.course.files import SETTINGS, is_page, list_files, read_source
from revsite.solver.statement_and_errors import Conventions

if TYPE_CHECKING:
    from revsite.course.model import Problem
    from revsite.render.problems.solved_problems import Sheets


def _conventions(file: Path) -> Conventions:
    """Those of the course that holds `file`, if one does."""
    from revsite.course.reader import read_settings

    for folder in file.resolve().parents:
        if (path := folder / SETTINGS).is_file():
            settings, faults, _ = read_settings(read_source(path))
            if settings is None:
                raise CourseError(replace(fault, file=str(path)) for fault in faults)
            return settings.conventions
    return Conventions()


def _borrowed(file: Path) -> dict[str, bytes]:
    """What it uses of the course that holds it, with each file's path as the user would type it."""
    from revsite.course.kinds.page_dependencies import Lender, kind_sources

    folders = [folder for folder in file.resolve().parents if (folder / SETTINGS).is_file()]
    if not folders:
        return {}
    course, files = Path(os.path.relpath(folders[0])), list_files(folders[0]).files
    pages = {name: read_source(path) for name, path in files.items() if is_page(name)}
    found = Lender(kind_sources(course), pages).borrowed_by(read_source(file))
    return {(course / name).as_posix(): data for name, data in found.items()}


def _worked(problem: "Problem", sheets: "Sheets") -> str:
    """As plain text. What it cites from another page cannot be worked out here."""
    from revsite.render.problems.problem_parts import part_marks, shown_parts
    from revsite.render.prose import Filler
    from revsite.render.study.page_data import plain
    from revsite.render.terminal import worked

    name = problem.statement.id
    filler = Filler("", {}, sheets, sheets.conventions).with_variant(name, sheets[name])
    parts = shown_parts(problem, part_marks(problem, sheets[name], filler), filler)
    return "\n".join(worked(name, sheets[name], plain(filler.html(problem.prompt)), parts))


def _list_variants(
    file: str, problems: "list[Problem]", sheets: "Sheets", faults: list[Diagnostic], as_json: bool
) -> None:
    from revsite.render.problems.variant_checks import checked_variants
    from revsite.render.prose import Filler
    from revsite.render.terminal import variant_data, variants_table

    filler = Filler(file, {}, sheets, sheets.conventions)
    found = {
        name: checked_variants(problem, sheets[name], filler)
        for problem in problems
        for name in [problem.statement.id]
    }
    faults = [*faults, *filler.faults]
    if not all(fault.warning for fault in faults):
        raise CourseError(faults)
    if as_json:
        data = {name: list(map(variant_data, each)) for name, each in found.items()}
        click.echo(msgspec.json.encode(data))
        return
    diagnostics.show(faults)
    tables = ("\n".join(variants_table(name, sheets[name], each)) for name, each in found.items())
    click.echo("\n\n".join(tables) or f"{file} has no problems.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--variants", is_flag=True, help="List each problem's fresh numbers instead.")
@arguments.as_json
def command(file: Path, variants: bool, as_json: bool) -> None:
    """Work the problems of one page, and list the names that \\val can cite."""
    from revsite.course.checks.ids import duplicates
    from revsite.course.model import Problem, walk
    from revsite.course.reader import read_page
    from revsite.course.summary import summarise
    from revsite.render.problems.solved_problems import Sheets
    from revsite.solver.worksheet.cited_values import plain

    page = read_page(file.as_posix(), read_source(file), borrowed=_borrowed(file))
    summary = summarise(page)
    sheets = Sheets({each.id: each for each in summary.statements}, _conventions(file))
    faults: list[Diagnostic] = [*page.diagnostics, *duplicates([summary])]
    solved = {}
    problems = [block for block in walk(page.body) if isinstance(block, Problem)]
    for problem in problems:
        sheet, found = sheets.work(page.file, problem)
        faults += found
        if sheet:
            solved[problem.statement.id] = sheet
    if not all(fault.warning for fault in faults):
        raise CourseError(faults)
    if variants:
        _list_variants(page.file, problems, sheets, faults, as_json)
        return
    if as_json:
        click.echo(msgspec.json.encode({name: plain(sheet) for name, sheet in solved.items()}))
        return
    diagnostics.show(faults)
    texts = (_worked(each, sheets) for each in problems)
    click.echo("\n\n".join(texts) or f"{file} has no problems.")
