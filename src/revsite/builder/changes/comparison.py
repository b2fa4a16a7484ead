"""Two versions of a course, compared.

After `x: 3` becomes `x: 4` in the problem `square`, the one change is
`Change("square", "y", old=9, new=16)`.
"""

import math
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec import Struct

from revsite import i18n
from revsite.builder.cache import Cache, MemoryCache
from revsite.builder.changes.git_revision import check_out
from revsite.builder.changes.page_values import Values, page_values
from revsite.builder.loading import LoadedCourse, load
from revsite.builder.records import quietly
from revsite.builder.render_job import decoded
from revsite.course.checks.ids import course_id
from revsite.course.diagnostics import CourseError, Diagnostic
from revsite.course.files import SETTINGS, address
from revsite.digests import digest
from revsite.render.problems.solved_problems import Sheets
from revsite.render.prose import Filler

# Floats that differ by less than this share are one number, worked out in another order.
_NOISE = 1e-12


class Change(Struct, frozen=True):
    """`id` is a question's, or else the file of the page whose text cites the number."""

    id: str
    name: str
    old: Any
    new: Any


class Differences(Struct, frozen=True):
    changed: list[Change]
    added: list[str]
    removed: list[str]


def since(course: Path, revision: str, drafts: bool) -> tuple[Differences, list[Diagnostic]]:
    """The differences, and the faults that the course had at `revision`.

    Raises CourseError for faults that it has now, and GitError.
    """
    with TemporaryDirectory(prefix="revsite-", ignore_cleanup_errors=True) as scratch:
        earlier = check_out(course, revision, Path(scratch))
        # A page that has not changed is then read only once.
        cache = MemoryCache(scratch)
        new = _load(course, cache, drafts)
        old = _load(earlier, cache, drafts) if (earlier / SETTINGS).is_file() else None
    # Or else a change of language would rewrite every decimal.
    i18n.use(i18n.ENGLISH)
    # Settings that cannot be read leave no id, and no conventions to work the numbers by.
    if old is None or not old.settings.id:
        _values(new, set(), strict=True)
        return Differences([], _ids(new), []), _errors(old.diagnostics if old else [])
    unchanged = set(_fingerprints(old).values()) & set(_fingerprints(new).values())
    after, _no_faults = _values(new, unchanged, strict=True)
    before, faults = _values(old, unchanged, strict=False)
    # Renumbering a page's file does not make it another page.
    files = {address(file): file for file in old.pages}
    renamed = {file: files.get(address(file), file) for file in new.pages}
    changed = [
        Change(name, *change)
        for name, values in after.items()
        if (earlier_values := before.get(renamed.get(name, name))) is not None
        for change in _changes(earlier_values, values)
    ]
    old_ids, new_ids = dict.fromkeys(_ids(old)), dict.fromkeys(_ids(new))
    added, removed = (
        [x for x in new_ids if x not in old_ids],
        [x for x in old_ids if x not in new_ids],
    )
    return Differences(changed, added, removed), faults


def _load(course: Path, cache: Cache, drafts: bool) -> LoadedCourse:
    return load(course, cache, quietly, (lambda _page: True) if drafts else None)


def _errors(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return sorted({each for each in diagnostics if not each.warning})


def _ids(course: LoadedCourse) -> list[str]:
    outline = course.outline
    questions = (question for page in outline.pages.values() for question in page.questions)
    return list(dict.fromkeys(course_id(question, outline.twins) for question in questions))


def _fingerprints(course: LoadedCourse) -> dict[str, str]:
    """For each page, a hash of all that its values depend on."""
    outline = course.outline
    return {
        file: digest(
            course.pages[file],
            course.settings.conventions,
            [outline.statements.get(word) for word in page.mentions],
            [course_id(question, outline.twins) for question in page.questions],
        )
        for file, page in outline.pages.items()
    }


def _values(
    course: LoadedCourse, unchanged: set[str], strict: bool
) -> tuple[dict[str, Values], list[Diagnostic]]:
    outline, conventions = course.outline, course.settings.conventions
    sheets = Sheets(outline.statements, conventions)
    found: dict[str, Values] = {}
    faults = list(course.diagnostics)
    for file, fingerprint in _fingerprints(course).items():
        if fingerprint not in unchanged:
            filler = Filler(file, outline.links[file], sheets, conventions)
            page = decoded(course.pages[file], outline.twins, outline.links[file])
            found |= page_values(page, filler, sheets)
            faults += filler.faults
    if strict and _errors(faults):
        raise CourseError(_errors(faults))
    return found, _errors(faults)


def _changes(old: Values, new: Values) -> Iterator[tuple[str, Any, Any]]:
    pairs = [(x, old.answers.get(x), new.answers.get(x)) for x in new.answers | old.answers]
    before, after = dict(old.cited), dict(new.cited)
    pairs += [(name, before[name], value) for name, value in after.items() if name in before]
    # A citation that stands where another stood is that number, worked out in a new way.
    names = [[name for name, _value in each.cited] for each in (old, new)]
    edits = SequenceMatcher(a=names[0], b=names[1]).get_opcodes()
    for edit, start, end, new_start, new_end in edits:
        if edit == "replace" and end - start == new_end - new_start:
            replaced = zip(names[0][start:end], names[1][new_start:new_end], strict=True)
            pairs += [(name, before[was], after[name]) for was, name in replaced]
    changes = {repr(pair): pair for pair in pairs if not _same(pair[1], pair[2])}
    yield from changes.values()


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_same, old, new))
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=_NOISE)
    return bool(old == new)
