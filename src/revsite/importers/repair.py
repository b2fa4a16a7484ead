"""Makes sure that imported items build, by building them in a scratch course."""

from bisect import bisect_right
from functools import partial
from itertools import accumulate, groupby
from operator import attrgetter
from pathlib import Path

from revsite import limits
from revsite.builder.build import check
from revsite.builder.records import Track, quietly
from revsite.course.diagnostics import CourseError
from revsite.importers.markdown_writer.inline import one_line
from revsite.importers.markdown_writer.pages import MarkdownItem, batches, to_markdown
from revsite.importers.notes import Note, Remark, excerpt, skip
from revsite.importers.rich_text.model import GAP_OPENING, Code, Formula, Leaf, Text, pieces
from revsite.latex import VAL


def repair_items(
    items: list[MarkdownItem], scratch: Path, track: Track
) -> tuple[list[MarkdownItem], list[Remark]]:
    r"""Wraps wrong arithmetic in `\unchecked`, shows bad TeX as code, and skips other faults."""
    faults = _faults(items, scratch, track)
    suspects = [at for at, item in enumerate(items) if at in faults or VAL.search(item.markdown)]
    replacements = _replacements(
        {each for at in suspects for each in _formulas(items[at].note)}, scratch
    )
    remarks: list[Remark] = []

    def repair_formula(note: Note, leaf: Leaf) -> Text:
        if not isinstance(leaf, Formula) or leaf not in replacements:
            return (leaf,)
        text, problem = replacements[leaf]
        remarks.append(Remark(note.line, f"in {excerpt(note.question)}, {problem}"))
        return text

    result = dict(enumerate(items))
    for at in suspects:
        note = items[at].note
        result[at] = to_markdown(note.with_leaves(partial(repair_formula, note)), items[at].id)
    for index, fault in _faults([result[at] for at in suspects], scratch).items():
        note = result.pop(suspects[index]).note
        remarks.append(skip(note.entry, note.line, note.question, fault))
    return list(result.values()), remarks


def _formulas(note: Note) -> list[Formula]:
    return [piece for piece in pieces(note.texts()) if isinstance(piece, Formula)]


def _replacements(formulas: set[Formula], scratch: Path) -> dict[Formula, tuple[Text, str]]:
    """For each formula that does not build alone: what to put in its place, and why."""
    listed = list(formulas)
    faults = {listed[at]: fault for at, fault in _formula_faults(listed, scratch).items()}
    faults |= {each: r"\val is not LaTeX" for each in listed if VAL.search(each.tex)}
    unchecked = [Formula(rf"\unchecked{{{one_line(each.tex)}}}", each.display) for each in faults]
    refused = _formula_faults(unchecked, scratch)
    replacements: dict[Formula, tuple[Text, str]] = {}
    for at, (formula, fault) in enumerate(faults.items()):
        if at in refused or VAL.search(formula.tex):
            fix = "mend it on the page, or put an image in its place"
            replacements[formula] = _as_text(formula), f"a formula is left as text: {fault}; {fix}"
        else:
            replacements[formula] = (
                (unchecked[at],),
                rf"a sum is kept as it is, in \unchecked: {fault}",
            )
    return replacements


def _as_text(formula: Formula) -> Text:
    tex = formula.tex.strip()
    return (Code(tex, formula.display or "\n" in tex, "latex", bool(GAP_OPENING.search(tex))),)


def _formula_faults(formulas: list[Formula], scratch: Path) -> dict[int, str]:
    notes = (
        Note("cloze", 0, 0, (each,))
        if GAP_OPENING.search(each.tex)
        else Note("card", 0, 0, ("Formula",), (each,))
        for each in formulas
    )
    return _faults([to_markdown(note, f"f{at}") for at, note in enumerate(notes)], scratch)


def _faults(items: list[MarkdownItem], scratch: Path, track: Track = quietly) -> dict[int, str]:
    """The first thing wrong with each item that does not build as what it is meant to be."""
    faults: dict[int, str] = {}
    waiting = list(range(len(items)))
    while waiting:
        found, to_recheck = _check_in_scratch([items[at] for at in waiting], scratch, track)
        faults |= {waiting[at]: fault for at, fault in found.items()}
        waiting = [waiting[at] for at in to_recheck]
    return faults


def _check_in_scratch(
    items: list[MarkdownItem], scratch: Path, track: Track
) -> tuple[dict[int, str], list[int]]:
    """Each item's fault, and the items to check again because their page hit the fault limit."""
    starts: dict[str, tuple[int, list[int]]] = {}
    first = 0
    for batch in batches(items):
        name = f"trial{first}.md"
        text = "\n\n".join(["# Trial", *(item.markdown for item in batch)])
        (scratch / name).write_bytes(text.encode())
        lengths = (item.markdown.count("\n") + 2 for item in batch[:-1])
        starts[name] = first, list(accumulate(lengths, initial=3))
        first += len(batch)
    report = check(scratch, track)
    for name in starts:
        (scratch / name).unlink()
    if others := [error for error in report.errors if error.file not in starts]:
        raise CourseError(others)
    faults: dict[int, str] = {}
    to_recheck: list[int] = []
    for file, listed in groupby(report.errors, attrgetter("file")):
        first, lines = starts[file]
        for count, error in enumerate(listed, 1):
            at = first + max(0, bisect_right(lines, error.line) - 1)
            faults.setdefault(at, error.message)
            if count == limits.FAULTS:
                to_recheck += range(at + 1, first + len(lines))
                break
    types = {item.id: item.type for item in report.items}
    for at, item in enumerate(items):
        if item.id and types.get(item.id) != item.note.type:
            faults.setdefault(at, f"it does not read back as a {item.note.type}")
    return faults, [at for at in to_recheck if at not in faults]
