"""Works through a `let`: its steps in order, and the rounds of its loops.

`newton: {repeat: 3, let: {x: ...}}` gives a step for each of two rounds, a folded step for the
third, and a table of all three.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any

import numpy as np
from msgspec import Struct, structs

from revsite import limits
from revsite.i18n import _, ngettext
from revsite.latex import text_tex
from revsite.message_formatting import counted, quoted
from revsite.solver.expressions.array_notation import bare_test, shows_position
from revsite.solver.expressions.nodes import Expression, Name, call
from revsite.solver.expressions.nodes import number as literal
from revsite.solver.expressions.parse_and_check import Known
from revsite.solver.expressions.tex import Words, symbol, words
from revsite.solver.field_types import at
from revsite.solver.kinds.formula.fields import ENTRY_KEY, Line
from revsite.solver.kinds.formula.let_steps import Defined, Definer, Place, with_labels
from revsite.solver.kinds.formula.recorded_decisions import form_and_words
from revsite.solver.kinds.formula.scope import NoPreviousRoundError, Round
from revsite.solver.numbers.exact import LimitError, whole
from revsite.solver.numbers.formatting import show
from revsite.solver.numbers.word_values import Word
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.builder import listed
from revsite.solver.worksheet.model import Step, Table
from revsite.solver.worksheet.printing import stated

_WORKED_ROUNDS = 2
_USUAL_LIMIT = 20


class Block(Struct):
    """What a `let` comes to. `columns` has the cell of each step that a table could show.

    `rules` say what its steps do, and `instructions` what its loops do, for the question.
    """

    steps: list[Step] = []
    names: Round = {}
    columns: dict[str, str] = {}
    rules: list[tuple[Line, str]] = []
    instructions: list[str] = []


class Runner:
    def __init__(self, definer: Definer) -> None:
        self.definer, self.scope, self.writer = definer, definer.scope, definer.writer
        self.rounds_left = limits.ALL_ROUNDS

    def run(self, let: dict[str, Line], outer: Place, block: Block) -> Block:
        for key, line in let.items():
            place = structs.replace(outer, path=(*outer.path, "let", key))
            with at(*place.path, "when"):
                if line.when and not self.scope.holds(line.when):
                    continue
            with at(*place.path):
                self._check_name(key, line, place)
                if line.let is not None:
                    self._loop(key, line, place, block)
                elif line.each:
                    self._step_for_each(key, line, place, block)
                else:
                    self._step(key, line, place, block)
        return block

    def _check_name(self, key: str, line: Line, place: Place) -> None:
        scope = self.scope
        if ENTRY_KEY.fullmatch(key):
            if line.let is not None or line.each:
                raise SolveError(f"{quoted(key)} can only be a plain step", "Put it inside a loop.")
        elif key in scope.cells and (line.let is not None or not place.labels):
            what = "an input" if key in scope.declared else "a step"
            what = "an unknown" if key in self.writer.sheet.unknowns else what
            raise SolveError(f'"{key}" is already {what}', "Give this step another name.")
        elif key in scope.loops and line.let is None:
            raise SolveError(f'"{key}" is already a loop', "Give this step another name.")

    def _step(self, key: str, line: Line, place: Place, block: Block) -> None:
        name = key.partition("[")[0]
        is_update = name in self.scope.cells
        defined = self.definer.define(key, line, place)
        block.names[name] = self.scope.cells[name]
        if defined.step:
            step = defined.step
            if not defined.line.rule and shows_position(defined.expression):
                # The title says it too, since a prompt may replace the question.
                block.instructions += {_("Count positions from 0.")} - set(block.instructions)
                step = structs.replace(step, title=(*step.title, " ", _("(positions start at 0)")))
            block.steps.append(step)
            block.columns[key] = defined.cell
            if not place.labels or place.labels[-1] == "1" or not place.labels[-1].isdecimal():
                block.rules.append((defined.line, self._rule(defined, place, is_update)))

    def _rule(self, defined: Defined, place: Place, is_update: bool = False) -> str:
        """As it holds in any round."""
        if defined.line.rule and not place.labels:
            return self.scope.filled(defined.line.rule_text)
        if not place.labels:
            return f"${self.writer.rules[defined.cell]}$"
        sign = r"\leftarrow" if is_update else "="
        return (
            f"${self.scope.plain_symbols[defined.cell]} {sign} {self._plain(defined.expression)}$"
        )

    def _plain(self, expression: Expression) -> str:
        return self.writer.notation(expression, self.scope.plain_symbols)

    def _step_for_each(self, key: str, line: Line, place: Place, block: Block) -> None:
        """A definition for each entry. Together they are an array, and those alike one step."""
        scope, steps = self.scope, list[Step]()
        rules: list[tuple[Line, str]] = []
        lists: list[str] = []

        def cells(levels: tuple[dict[str, str], ...], place: Place) -> Any:
            if not levels:
                with scope.restoring([key]):
                    defined = self.definer.define(key, line, place)
                if defined.step:
                    steps.append(defined.step)
                    rules[:] = rules or [(defined.line, self._rule(defined, place))]
                return defined.cell
            with scope.restoring(levels[0]):
                sources = self._sources(levels[0], place)
                lists.extend([] if rules else [self._memberships(sources)])
                return [
                    cells(levels[1:], structs.replace(place, labels=(*place.labels, label)))
                    for label in self._entries(sources)
                ]

        cell = scope.gathered(key, cells(line.each, place), with_labels(symbol(key), place.labels))
        scope.plain_symbols[cell] = symbol(key)
        scope.bind(key, cell)
        block.names[key] = cell
        is_titled = any(each.say for each in (line, *line.cases))
        for _title, alike in groupby(steps, lambda step: step.title if is_titled else ""):
            group = list(alike)
            title = words(_("Find {result}").format(result=f"${symbol(key)}$"))
            rule = group[0].rule
            if any(step.rule != rule for step in group):
                likewise = words(_("The others are found in the same way."))
                rule = (*rule, ". ", *likewise) if rules[0][0].rule else words(rules[0][1])
            step = _merged(group, group[0].title if is_titled else title, rule)
            block.steps.append(structs.replace(step, marks=group[0].marks))
        for used, text in rules:
            block.columns[key] = cell
            message = _("{rule} for each {lists}")
            block.rules.append((used, message.format(rule=text, lists=listed(lists))))

    def _sources(self, each: dict[str, str], place: Place) -> dict[str, Known]:
        sources = {}
        for name, text in each.items():
            with at(*place.path, "for", name):
                sources[name] = source = self.scope.worked(text)
                assert source.expression is not None
                self.writer.trace.decided(source.expression, source.value, form_and_words)
                if not isinstance(source.value, np.ndarray) or not len(source.value):
                    fix = "Name a list that has entries, or write arange(n) for 0 to n − 1."
                    raise SolveError(f"{quoted(text)} is not a list to go through", fix)
                count, first = len(source.value), len(next(iter(sources.values())).value)
                if count != first:
                    message = f"{quoted(text)} has {counted(count, 'row')}, not {first}"
                    raise SolveError(message, "The lists of one `for` must be equally long.")
                _check_rounds(count)
        if not sources:
            raise SolveError("`for` names no list", "Write `for: {x: xs}`.")
        return sources

    def _memberships(self, sources: dict[str, Known]) -> str:
        return listed(
            [
                _("{entry} in {entries}").format(
                    entry=f"${symbol(name)}$", entries=f"${self._plain(source.expression)}$"
                )
                for name, source in sources.items()
                if source.expression
            ]
        )

    def _entries(self, sources: dict[str, Known]) -> Iterator[str]:
        """Gives the names their values for each round in turn, and yields its label."""
        [first, *_rest] = [source.value for source in sources.values()]
        named = all(type(x) is Word for x in first) and len(set(first)) == len(first)
        for index in range(len(first)):
            self._spend_round()
            for name, source in sources.items():
                assert source.expression is not None
                entry = call("index", source.expression, index)
                whole_list = source.expression
                unit = self.writer.known[whole_list.cell].unit if type(whole_list) is Name else ""
                self._give(name, Known(source.value[index], unit, entry))
            yield show(first[index]).tex if named else str(index + 1)

    def _give(self, name: str, known: Known) -> None:
        cell = self.scope.new_cell(name)
        self.writer.step(cell, symbol(name), known)
        self.scope.bind(name, cell)

    def _spend_round(self) -> None:
        self.rounds_left -= 1
        if self.rounds_left < 0:
            message = f"this problem's loops have more than {limits.ALL_ROUNDS:,} rounds in all"
            raise LimitError(message, "Use fewer rounds: the working is meant to be done by hand.")

    def _labels(self, count: int) -> Iterator[str]:
        for index in range(count):
            self._spend_round()
            yield str(index + 1)

    def _loop(self, key: str, line: Line, place: Place, block: Block) -> None:
        scope, rounds, titles = self.scope, list[Block](), list[str]()
        sources = self._sources(line.each[0], place) if line.each else {}
        count = self._repeats(line, place) if line.repeat else line.limit or _USUAL_LIMIT
        local = [*sources, *filter(None, [line.count])]
        record: list[Round] = []
        scope.loops[key] = block.names[key] = record
        outer, before, test = scope.previous, dict(scope.cells), ""
        with scope.restoring(local):
            labels = self._entries(sources) if sources else self._labels(count)
            for number, label in enumerate(labels, 1):
                scope.previous = before
                if line.count:
                    self._give(line.count, Known(whole(number), "", literal(number)))
                with at(*place.path, "say"):
                    titles.append(scope.filled(line.say) or self._title(number, sources))
                inner = structs.replace(
                    place,
                    labels=(*place.labels, label),
                    ask=place.ask and line.ask,
                    hidden=place.hidden or line.hidden,
                )
                given = {name: scope.cells[name] for name in local}
                start = Block(names=dict(given), columns={x: given[x] for x in sources})
                rounds.append(self.run(line.let or {}, inner, start))
                record.append(start.names)
                before = dict(scope.cells)
                if line.until and (test := self._ends(line.until, place)):
                    break
        scope.previous = outer
        if line.until and not test:
            fix = f"Check the test and the steps, or raise `limit` (at most {limits.ROUNDS})."
            message = f"{quoted(line.until)} does not hold after {counted(count, 'round')}"
            raise SolveError(message, fix, (*place.path, "until"))
        for each in rounds:
            block.names.update({x: cell for x, cell in each.names.items() if x not in local})
        if steps := self._laid_out(line, rounds, titles, test):
            block.steps += steps
            block.instructions.append(
                self._instruction(line, rounds[0], len(rounds), sources, test)
            )

    def _repeats(self, line: Line, place: Place) -> int:
        with at(*place.path, "repeat"):
            count = self.scope.value(line.repeat)
            if type(count) is not Fraction or count.denominator != 1 or count < 1:
                message = f"a loop cannot be repeated {show(count).text} times"
                raise SolveError(message, "Write a whole number from 1 up.")
            return _check_rounds(int(count))

    def _ends(self, until: str, place: Place) -> str:
        """The test as TeX, if it holds. One that compares two rounds cannot hold in the first."""
        with at(*place.path, "until"):
            try:
                if not self.scope.holds(until):
                    return ""
            except NoPreviousRoundError:
                if self.scope.loops[str(place.path[-1])][1:]:
                    raise
                return ""
        # Translators: Inside a formula. It marks a variable's value from the round before.
        old = text_tex(_("old"))
        earlier = {
            cell: self.scope.plain_symbols.get(cell, self.writer.symbols[cell]) + f"^{{{old}}}"
            for name, cell in (self.scope.previous or {}).items()
            if cell != self.scope.cells.get(name)
        }
        return self.writer.notation(
            self.scope.read(until), self.scope.plain_symbols | earlier, bare_test
        )

    def _title(self, number: int, sources: dict[str, Known]) -> str:
        """It shows before the round is answered, so it states only what the question gives."""
        given = []
        for name, source in sources.items():
            if source.expression and not self.writer.depends(source.expression):
                value = self.scope.known[name].value
                self.writer.trace.worded(Name(self.scope.cells[name]), value)
                given.append(f"${stated(symbol(name), value)}$")
        message = _("Round {number}: {values}") if given else _("Round {number}")
        return message.format(number=number, values=listed(given))

    def _laid_out(
        self, line: Line, rounds: list[Block], titles: list[str], test: str
    ) -> list[Step]:
        """The first rounds step by step. Each later one is one folded step, and a table follows."""
        worked = _WORKED_ROUNDS if line.worked is None else line.worked
        steps = [
            structs.replace(step, section=_within(title, step.section))
            for each, title in zip(rounds[:worked], titles, strict=False)
            for step in each.steps
        ]
        if any(each.steps for each in rounds[worked:]):
            section = _("The later rounds") if worked else _("The rounds")
            for each, title in zip(rounds[worked:], titles[worked:], strict=True):
                if each.steps:
                    row = _merged(each.steps, words(title), _joined(x.rule for x in each.steps))
                    steps.append(structs.replace(row, section=section, folded=True))
            table = self._table(rounds)
            steps += [Step(words(_("Every round")), (), (), table=table, section=section)] * bool(
                table.cells[0]
            )
        if steps and (test or line.remark):
            ended = _("Now {test}, so this is the last round.").format(test=f"${test}$")
            stop = words(self.scope.filled(line.remark) or ended)
            steps[-1] = structs.replace(steps[-1], remark=_joined([steps[-1].remark, stop], " "))
        if line.marks and (total := sum(step.marks for step in steps if step.asks)):
            steps = [structs.replace(x, marks=x.marks * line.marks / total) for x in steps]
        return steps

    def _table(self, rounds: list[Block]) -> Table:
        firsts = {key: cell for each in reversed(rounds) for key, cell in each.columns.items()}
        symbols = [self.scope.plain_symbols.get(x, self.writer.symbols[x]) for x in firsts.values()]
        return Table(
            (words(_("Round")), *(words(f"${tex}$") for tex in symbols)),
            tuple([(words(str(number)),) for number in range(1, len(rounds) + 1)]),
            tuple([tuple([each.columns.get(key, "") for key in firsts]) for each in rounds]),
        )

    def _instruction(
        self, line: Line, first: Block, count: int, sources: dict[str, Known], test: str
    ) -> str:
        steps = listed([rule for _line, rule in first.rules])
        if sources:
            message = _("For each {lists} in turn, work out {steps}.")
        elif test:
            message = _("Work out {steps}, and repeat until {test}.")
        else:
            message = ngettext("Work out {steps} once.", "Do {count} rounds of {steps}.", count)
        if not steps:
            rounds = ngettext("Do {count} round.", "Do {count} rounds.", count)
            message = _("For each {lists} in turn:") if sources else rounds
        said = message.format(
            lists=self._memberships(sources), steps=steps, test=f"${test}$", count=count
        )
        if line.count:
            said += " " + _("The round's number is {name}.").format(name=f"${symbol(line.count)}$")
        inner = [_("In each round: {loop}").format(loop=each) for each in first.instructions]
        return " ".join([said, *inner])


def _check_rounds(count: int) -> int:
    if count > limits.ROUNDS:
        fix = "Use fewer: the working is meant to be done by hand."
        raise LimitError(f"a loop cannot have more than {limits.ROUNDS} rounds", fix)
    return count


def _within(outer: str, inner: str) -> str:
    return f"{outer} · {inner}" if inner else outer


def _joined(texts: Iterable[Words], between: str = "; ") -> Words:
    parts = [part for text in dict.fromkeys(texts) if text for part in (between, *text)]
    return tuple(parts[1:])


def _merged(steps: list[Step], title: Words, rule: Words) -> Step:
    return Step(
        title,
        rule,
        tuple([cell for step in steps for cell in step.cells]),
        tuple([ask for step in steps for ask in step.asks]),
        _joined([step.remark for step in steps], " "),
        follows=all(step.follows for step in steps),
    )
