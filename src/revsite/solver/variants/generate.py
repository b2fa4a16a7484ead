"""The same problem with fresh numbers, seeded by its id.

A formula with `inputs: {x: 3}`, `vary: {x: 1..5}` and `require: [x != 4]` gives three
worksheets, for x = 1, 2 and 5.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from operator import itemgetter
from random import Random
from typing import Any

from msgspec import structs

from revsite import limits
from revsite.fields import Path
from revsite.message_formatting import quoted
from revsite.solver import field_types, solve
from revsite.solver.expressions.parse_and_check import under
from revsite.solver.input_values import input_value
from revsite.solver.numbers.exact import LimitError, metered, spend
from revsite.solver.numbers.word_values import Word
from revsite.solver.operations.array_functions import as_array, truth_of
from revsite.solver.statement_and_errors import (
    Conventions,
    FalseCheckError,
    SolveError,
    Statement,
    not_a_test,
)
from revsite.solver.variants import preferences, vary_rules
from revsite.solver.variants.interruption import checkpoint
from revsite.solver.variants.vary_presets import WORDS
from revsite.solver.worksheet import cited_values
from revsite.solver.worksheet.model import Draft, Worksheet
from revsite.spelling import suggest

USUAL_COUNT = 20
_DRAWS_EACH = 12
_SOLVES_EACH = 4
# A `require` may pass only a small share of the draws.
_REQUIRE_DRAWS = 2000
# After a run of this many repeats for each different draw so far, none is likely to be left.
_REPEATS_EACH = 5
_CHARACTERS_A_STEP = 20
# A trivial variant shows that a branch can go the other way. This many others go with each.
_OTHERS_PER_TRIVIAL = 6


def variants(statement: Statement, conventions: Conventions) -> list[Worksheet]:
    """Up to `statement.variants` worksheets, none with the written numbers or another's."""
    with under(conventions):
        return _variants(statement, conventions)


def _variants(statement: Statement, conventions: Conventions) -> list[Worksheet]:
    wanted = USUAL_COUNT if statement.variants is None else statement.variants
    if not 0 <= wanted <= limits.VARIANTS:
        fix = f"Ask for 0 to {limits.VARIANTS}."
        raise LimitError(f"a problem cannot have {wanted} variants", fix, ("variants",))
    if not wanted:
        return []
    found: list[Worksheet] = []
    draws = bool(statement.vary) or _draws_its_own(statement)
    if draws or statement.require:
        search = _Search(statement, conventions)
        found = search.variants(wanted, statement.id) if draws else []
    if not found and statement.variants:
        reason, fix = why_none(statement)
        raise SolveError(f"`variants: {wanted}` gives none: {reason}", fix, ("variants",))
    return found


def unpublished(
    statement: Statement,
    conventions: Conventions,
    published: Sequence[Worksheet],
    seed: str,
    wanted: int,
) -> list[Worksheet]:
    """Up to `wanted` more, drawn from `seed`. `published` is the written one, then its variants."""
    with under(conventions):
        return _Search(statement, conventions).variants(wanted, f"{statement.id} {seed}", published)


def why_none(statement: Statement) -> tuple[str, str]:
    """Why a problem has no variants, and what to write."""
    otherwise = "To keep only the written numbers, write `variants: 0`."
    if statement.vary:
        return "`vary` allows only the written numbers", f"Widen its ranges. {otherwise}"
    names = statement.fields.get("inputs") or {
        name: value for name, value in statement.fields.items() if _is_numeric(value)
    }
    fix = otherwise
    if names:
        line = f"vary: {{{next(iter(names))}: near}}"
        fix = f"Name each input that may change, as in `{line}`. {otherwise}"
    if _draws_its_own(statement):
        return "no other numbers were found that work", fix
    what = "a problem with a `prompt`" if solve.kind_of(statement).fresh else f"a {statement.kind}"
    return f"{what} varies only what `vary` names", fix


def _is_numeric(value: Any) -> bool:
    try:
        field_types.numbers(value, ())
    except SolveError:
        return False
    return True


def _draws_its_own(statement: Statement) -> bool:
    return not statement.own_prompt and solve.kind_of(statement).fresh is not None


class _Search:
    """Draws numbers and works the problem with them, until it has enough good variants."""

    def __init__(self, statement: Statement, conventions: Conventions) -> None:
        self.statement, self.conventions = statement, conventions
        self.kind = solve.kind_of(statement)
        with metered():
            self.typed = field_types.read(self.kind.fields, statement.fields)
            self.rules = vary_rules.rules(statement.vary, statement.fields, self.kind.fields)
            varied = [rule.path for rule in self.rules]
            self.refiller = solve.refiller(statement, self.typed, varied, conventions)
            self.written = self._draft(statement.fields).sheet
        # A draft does not have the working that a mistake's value needs.
        if any("mistakes" in test for test in statement.require):
            self.refiller = None
        self.tests = []
        for index, test in enumerate(statement.require):
            with _about_test(index):
                self.tests.append(cited_values.evaluator(test, self.written))
            # The written numbers need not pass, but a test that cannot be worked out is a fault.
            self._passes(index, self.written)
        self.drawn: set[str] = set()
        self.faults: list[SolveError] = []
        self.failed_tests: Counter[int] = Counter()

    def variants(self, wanted: int, seed: str, used: Sequence[Worksheet] = ()) -> list[Worksheet]:
        """None has the numbers of a worksheet in `used`."""
        with metered() as steps_left:
            chosen = preferences.balanced(self._drafts(wanted, seed, used, steps_left), wanted)
        try:
            sheets = list(map(_finished, chosen))
        except SolveError:
            # Its words or its figure have a fault that a draft does not show.
            self.refiller = None
            return self.variants(wanted, seed, used)
        # An explanation that cites the written problem's shape must survive a variant with none.
        missing = dict.fromkeys(self.written.results, "undefined")
        return [
            structs.replace(solve.with_enough_places(sheet), results=missing | sheet.results)
            for sheet in sheets
        ]

    def _drafts(
        self, wanted: int, seed: str, used: Sequence[Worksheet], steps_left: list[int]
    ) -> list[Draft]:
        usual = preferences.answers_of(self.written)
        awkwardness = preferences.awkwardness_beside(usual)
        is_trivial = preferences.trivial_beside(usual)
        easy: list[Draft] = []
        awkward: list[tuple[int, Draft]] = []
        trivial: list[Draft] = []
        tied: list[Draft] = []
        seen = {self._identity(sheet) for sheet in (self.written, *used)}
        sides: set[tuple[str, bool]] = set()
        self.drawn, self.faults, self.failed_tests = set(), [], Counter()
        for draft in self._draws(wanted + len(used), seed):
            if draft and (identity := self._identity(draft.sheet)) not in seen:
                seen.add(identity)
                if draft.sheet.tied:
                    tied.append(draft)
                else:
                    sides.update(draft.sheet.branches)
                    if is_trivial(answers := preferences.answers_of(draft.sheet)):
                        trivial.append(draft)
                    elif score := awkwardness(answers):
                        awkward.append((score, draft))
                    else:
                        easy.append(draft)
            has_enough = len(easy) >= wanted
            if has_enough and all((choice, not side) in sides for choice, side in sides):
                break
            effort = (2 if has_enough else _SOLVES_EACH) * wanted + 20 + len(used)
            if len(self.drawn) - self.failed_tests.total() >= effort or steps_left[0] < 0:
                break
        if len(seen) == 1:
            self._refuse_if_impossible()

        def adding_a_branch(drafts: list[Draft], others: list[Draft]) -> list[Draft]:
            taken = {side for each in others for side in each.sheet.branches}
            return [each for each in drafts if not taken.issuperset(each.sheet.branches)]

        ranked = [draft for _score, draft in sorted(awkward, key=itemgetter(0))]
        needed = adding_a_branch(ranked, easy)[:2]
        spare = [each for each in ranked if id(each) not in map(id, needed)]
        good = easy + needed + spare[: max(wanted - len(easy) - len(needed), 0)]
        room = max(min(len(good), wanted) // _OTHERS_PER_TRIVIAL, 1)
        return good + adding_a_branch(trivial, good)[:room] if good else trivial or tied

    def _draws(self, wanted: int, seed: str) -> Iterator[Draft | None]:
        """A draft for each draw; None for a repeat, a fault or a failed test."""
        random, repeats = Random(seed), 0
        for _ in range(_DRAWS_EACH * wanted + 40 + _REQUIRE_DRAWS * bool(self.tests)):
            checkpoint()
            try:
                data, key = self._draw(random)
                spend(len(key) // _CHARACTERS_A_STEP)
                if key in self.drawn:
                    if (repeats := repeats + 1) > _REPEATS_EACH * (len(self.drawn) + 4):
                        return
                    yield None
                    continue
                repeats = 0
                self.drawn.add(key)
                draft = self._draft(data)
                failed = self._failed(draft.sheet) if self.tests else []
            except FalseCheckError as error:
                message = f"with fresh numbers, {error.message}"
                fix = "Write each input that varies by its name, in both expressions."
                raise SolveError(message, fix, error.path) from None
            except SolveError as error:
                self.faults.append(error)
                yield None
            else:
                if failed:
                    self.failed_tests[failed[0]] += 1
                yield None if failed else draft

    def _draft(self, data: dict[str, Any]) -> Draft:
        if self.refiller:
            return self.refiller.draft(data)
        return Draft(solve.work(self.statement, data, self.conventions))

    def _failed(self, sheet: Worksheet) -> list[int]:
        return [index for index in range(len(self.tests)) if not self._passes(index, sheet)]

    def _passes(self, index: int, sheet: Worksheet) -> bool:
        """A test on an array must hold for every entry."""
        with _about_test(index):
            if (outcome := truth_of(self.tests[index](sheet))) is None:
                raise not_a_test(self.statement.require[index])
        return outcome

    def _identity(self, sheet: Worksheet) -> object:
        """A draft's question may be another variant's, but then its inputs say all."""
        return None if self.refiller else sheet.question, sheet.given_numbers

    def _draw(self, random: Random) -> tuple[dict[str, Any], str]:
        """The problem's fields with fresh numbers, and a text that tells them from any others."""
        chosen = [(rule.path, rule.draw(random)) for rule in self.rules if rule.draw]
        if len(chosen) < len(self.rules):
            chosen += list(self._built(random, chosen))
        data: dict[str, Any] = vary_rules.changed(self.statement.fields, chosen)
        if not self.kind.fresh or self.statement.own_prompt:
            return data, repr(_listed([value for _path, value in chosen]))
        typed = field_types.read(self.kind.fields, data) if chosen else self.typed
        data = vary_rules.changed(data | self.kind.fresh(typed, random), chosen)
        return data, repr(_listed(data))

    def _built(self, random: Random, chosen: list[tuple[Path, Any]]) -> Iterator[tuple[Path, Any]]:
        """Each sees the inputs that have been drawn or built, and the others as written."""
        values = cited_values.results(structs.replace(self.written, results=self.written.inputs))
        inputs = vary_rules.changed(self.statement.fields, chosen)["inputs"]
        for path in [path[:2] for path, _value in chosen if path[0] == "inputs"]:
            given = inputs[path[1]]
            typed = given["value"] if isinstance(given, dict) else given
            is_words = all(type(x) is Word for x in as_array(values[path[1]]).flat)
            values[path[1]] = input_value(typed, path, is_words)
        for rule in self.rules:
            if rule.build:
                values[rule.path[1]] = built = rule.build(random, values)
                yield rule.path, as_array(built).tolist()

    def _refuse_if_impossible(self) -> None:
        if self.failed_tests:
            [(index, count)] = self.failed_tests.most_common(1)
            test = quoted(self.statement.require[index])
            message = f"no fresh numbers pass `require`: {test} failed on {count:,} draws"
            raise SolveError(message, "Change the test, or `vary`.", ("require", index))
        if self.rules and len(self.faults) >= len(self.drawn):
            fault = self.faults[0]
            if fault.path[:1] == ("vary",):
                raise SolveError(
                    fault.message, fault.fix or "Change the test or the draws.", fault.path
                )
            blamed = [rule for rule in self.rules if fault.path[: len(rule.path)] == rule.path]
            fix = f"Change the ranges or the choices. {fault.fix}"
            if blamed and isinstance(
                typed := self.statement.vary.get(str(blamed[0].written[1])), str
            ):
                fix = suggest(typed, WORDS, fix)
            raise SolveError(
                f"no numbers that `vary` allows will work: {fault.message}",
                fix,
                blamed[0].written if blamed else ("vary",),
            )


def _finished(draft: Draft) -> Worksheet:
    checkpoint()
    with metered():
        return draft.finish() if draft.finish else draft.sheet


@contextmanager
def _about_test(index: int) -> Iterator[None]:
    try:
        yield
    except SolveError as error:
        raise SolveError(error.message, error.fix, ("require", index)) from None


def _listed(data: Any) -> Any:
    """NumPy's own `repr` is slow, and shortens long arrays."""
    if isinstance(data, dict):
        return {key: _listed(value) for key, value in data.items()}
    if isinstance(data, list):
        return [value if type(value) is Fraction else _listed(value) for value in data]
    return data.tolist() if hasattr(data, "tolist") else data
