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
from revsite.course.tex import VAL
from revsite.importers.markdown_writer.inline import one_line
from revsite.importers.markdown_writer.pages import Written, batches, written
from revsite.importers.notes import Note, Remark, excerpt, skip
from revsite.importers.rich_text.model import GAP_OPENING, Code, Formula, Leaf, Text, pieces


def mended(items: list[Written], scratch: Path, track: Track) -> tuple[list[Written], list[Remark]]:
    """Spares a false sum, shows a refused formula as text, and skips what still fails."""
    faults = _faults(items, scratch, track)
    doubtful = [at for at, item in enumerate(items) if at in faults or VAL.search(item.markdown)]
    cures = _cures({each for at in doubtful for each in _formulas(items[at].note)}, scratch)
    remarks: list[Remark] = []

    def cure(note: Note, leaf: Leaf) -> Text:
        if not isinstance(leaf, Formula) or leaf not in cures:
            return (leaf,)
        text, problem = cures[leaf]
        remarks.append(Remark(note.line, f"in {excerpt(note.question)}, {problem}"))
        return text

    result = dict(enumerate(items))
    for at in doubtful:
        note = items[at].note
        result[at] = written(note.with_leaves(partial(cure, note)), items[at].id)
    for index, fault in _faults([result[at] for at in doubtful], scratch).items():
        note = result.pop(doubtful[index]).note
        remarks.append(skip(note.entry, note.line, note.question, fault))
    return list(result.values()), remarks


def _formulas(note: Note) -> list[Formula]:
    return [piece for piece in pieces(note.texts()) if isinstance(piece, Formula)]


def _cures(formulas: set[Formula], scratch: Path) -> dict[Formula, tuple[Text, str]]:
    """For each formula that does not build alone: what to put in its place, and why."""
    listed = list(formulas)
    faults = {listed[at]: fault for at, fault in _alone(listed, scratch).items()}
    faults |= {each: r"\val is not LaTeX" for each in listed if VAL.search(each.tex)}
    spared = [Formula(rf"\unchecked{{{one_line(each.tex)}}}", each.display) for each in faults]
    refused = _alone(spared, scratch)
    cures: dict[Formula, tuple[Text, str]] = {}
    for at, (formula, fault) in enumerate(faults.items()):
        if at in refused or VAL.search(formula.tex):
            cures[formula] = _as_text(formula), f"a formula is left as text: {fault}"
        else:
            cures[formula] = (spared[at],), rf"a sum is kept as it is, in \unchecked: {fault}"
    return cures


def _as_text(formula: Formula) -> Text:
    tex = formula.tex.strip()
    return (Code(tex, formula.display or "\n" in tex, "latex", bool(GAP_OPENING.search(tex))),)


def _alone(formulas: list[Formula], scratch: Path) -> dict[int, str]:
    notes = (
        Note("cloze", 0, 0, (each,))
        if GAP_OPENING.search(each.tex)
        else Note("card", 0, 0, ("Formula",), (each,))
        for each in formulas
    )
    return _faults([written(note, f"f{at}") for at, note in enumerate(notes)], scratch)


def _faults(items: list[Written], scratch: Path, track: Track = quietly) -> dict[int, str]:
    """The first thing wrong with each item that does not build as what it is meant to be."""
    faults: dict[int, str] = {}
    waiting = list(range(len(items)))
    while waiting:
        found, unseen = _trial([items[at] for at in waiting], scratch, track)
        faults |= {waiting[at]: fault for at, fault in found.items()}
        waiting = [waiting[at] for at in unseen]
    return faults


def _trial(items: list[Written], scratch: Path, track: Track) -> tuple[dict[int, str], list[int]]:
    """The faults, and the items that stand past the last fault that a page may list."""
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
    unseen: list[int] = []
    for file, listed in groupby(report.errors, attrgetter("file")):
        first, lines = starts[file]
        for count, error in enumerate(listed, 1):
            at = first + max(0, bisect_right(lines, error.line) - 1)
            faults.setdefault(at, error.message)
            if count == limits.FAULTS:
                unseen += range(at + 1, first + len(lines))
                break
    types = {item.id: item.type for item in report.items}
    for at, item in enumerate(items):
        if item.id and types.get(item.id) != item.note.type:
            faults.setdefault(at, f"it does not read back as a {item.note.type}")
    return faults, [at for at in unseen if at not in faults]
