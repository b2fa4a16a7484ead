r"""Fills a fragment's `\val`s, links and gaps. Its maths is left as placeholders."""

from collections import ChainMap
from collections.abc import Callable, Collection, Mapping, MutableMapping
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from markupsafe import Markup, escape

from revsite import decimal_marks, i18n
from revsite.course.diagnostics import Diagnostic
from revsite.course.html.balanced_fragments import contains
from revsite.course.model import Fragment, Gap, Link, Maths, Numeric, Val
from revsite.latex import text_tex
from revsite.patterns import regex
from revsite.render.placeholders import ROOT, formula, maths, placeholder
from revsite.render.problems.solved_problems import Unsolved
from revsite.render.templates import macro
from revsite.solver.statement_and_errors import Conventions, SolveError
from revsite.solver.value_parentheses import set_formula_in, set_in

if TYPE_CHECKING:
    from revsite.solver.kinds.formula.with_unknowns.formula_items import FormulaItem
    from revsite.solver.numbers.formatting import Shown
    from revsite.solver.worksheet.model import Worksheet

_AWAITS_ARGUMENT = regex(r"(?:[\^_}\]]|\\[A-Za-z]+)\s*\Z")

GapStyle: TypeAlias = Callable[[Gap, str, bool], str]
"""Takes a gap, its filled body and whether it stands in maths, where the body is TeX."""


def mark(numbers: Collection[int] | None = None) -> GapStyle:
    """Shows every gap's text, and picks out those of `numbers` (all, if None)."""

    def style(gap: Gap, body: str, in_maths: bool) -> str:
        if numbers is not None and gap.number not in numbers:
            return body
        if in_maths:
            return rf"\underline{{{body}}}"
        return macro("partials/gap.html", "filled")(Markup(body))

    return style


def hide(numbers: Collection[int] | None = None) -> GapStyle:
    """Puts a blank, or its hint, in place of each gap of `numbers` (all, if None)."""

    def style(gap: Gap, body: str, in_maths: bool) -> str:
        if numbers is not None and gap.number not in numbers:
            return body
        hint = "".join(part for part in gap.hint if isinstance(part, str))
        if in_maths:
            return rf"\boxed{{\,{text_tex(hint or '?')}\,}}"
        return macro("partials/gap.html", "blank")(Markup(hint))

    return style


class Filler:
    """Fills the fragments of one page, and gathers its faults.

    `links` maps a link's key to its address from the site's root, or to its words.
    """

    def __init__(
        self,
        file: str,
        links: Mapping[str, str],
        sheets: Mapping[str, "Worksheet"],
        conventions: Conventions,
    ) -> None:
        self.file = file
        self.links = links
        self.sheets = sheets
        self.conventions = conventions
        self.faults: list[Diagnostic] = []
        self.formula_lines: dict[str, set[int]] = {}
        self._local: Worksheet | None = None

    def with_variant(self, problem: str, sheet: "Worksheet") -> "Filler":
        r"""A filler whose `\val`s read `sheet` in place of the problem as written."""
        variant = copy(self)
        others = cast(MutableMapping[str, "Worksheet"], self.sheets)
        variant.sheets = ChainMap({problem: sheet}, others)
        variant._local = sheet
        return variant

    def fault(self, line: int, message: str, fix: str = "") -> None:
        self.faults.append(Diagnostic(self.file, line, message, fix))

    def value(self, expression: str, line: int, unit: str = "") -> Any:
        """What `expression` comes to in `unit`, or None after a fault."""
        from revsite.solver.worksheet.cited_values import evaluate

        try:
            return evaluate(expression, self.sheets, self._local, self.conventions, unit)
        except SolveError as error:
            self.fault(line, error.message, error.fix)
        except Unsolved:
            pass
        return None

    def formula(self, numeric: Numeric) -> "FormulaItem | None":
        """An item that has `vars`, or cites a formula. None after a fault."""
        from revsite.solver.kinds.formula.with_unknowns.formula_items import formula_item

        if numeric.tolerance:
            self.fault(numeric.line, "a formula has no tolerance", "Remove it, or `vars`.")
            return None
        try:
            return formula_item(
                numeric.expression, numeric.vars, self.sheets, self._local, self.conventions
            )
        except SolveError as error:
            self.fault(numeric.line, error.message, error.fix)
        except Unsolved:
            pass
        return None

    def table_readings(self, expression: str, unit: str) -> list[float]:
        """What `expression`, which has a value, comes to with each kind of printed table."""
        from revsite.marking.printed_tables import readers
        from revsite.solver.worksheet.cited_values import evaluate

        found = set()
        for reader in readers(expression):
            # A table's 0.0000 may be a divisor.
            with suppress(SolveError):
                read = evaluate(
                    expression, self.sheets, self._local, self.conventions, unit, reader
                )
                found.add(float(read))
        return sorted(found)

    def html(self, fragment: Fragment, gap: GapStyle | None = None) -> Markup:
        return Markup(
            "".join([part if type(part) is str else self._hole(part, gap) for part in fragment])
        )

    def _hole(self, part: str | Maths | Val | Gap | Link, gap: GapStyle | None) -> str:
        if isinstance(part, Maths):
            tex = self._tex(part.parts, gap)
            # An author's formula stays as typed, unless it has a computed number in it.
            if i18n.current().decimal_mark != "." and contains(part.parts, Val):
                tex = decimal_marks.in_tex(tex)
            filled = formula(tex, part.display)
            self.formula_lines.setdefault(filled, set()).add(part.line)
            return placeholder(filled)
        match part:
            case Val():
                shown = self._show(part)
                if shown is None:
                    return escape(part.expression)
                if shown.needs_maths:
                    return maths(shown.tex)
                return escape(decimal_marks.in_text(shown.text))
            case Link():
                found = self.links.get(part.key, "")
                return escape(found) if part.words else ROOT + found
            case Gap():
                if not all(isinstance(each, str) for each in part.hint):
                    part = Gap(part.number, part.body, (self.html(part.hint),))
                return (gap or mark())(part, self.html(part.body, gap), False)
        return part

    def _tex(self, parts: Fragment, gap: GapStyle | None) -> str:
        tex = ""
        for index, part in enumerate(parts):
            if isinstance(part, str):
                tex += part
            elif isinstance(part, Gap):
                shown_gap = (gap or mark())(part, self._tex(part.body, gap), True)
                # In `x^{{c1::2}}` the gap is an argument, and its own braces have gone.
                tex += f"{{{shown_gap}}}" if _AWAITS_ARGUMENT.search(tex[-40:]) else shown_gap
            elif isinstance(part, Val):
                shown = self._show(part)
                # A value or a gap that comes next stands as a letter would.
                after = "".join(x if isinstance(x, str) else "x" for x in parts[index + 1 :][:2])
                placed = set_formula_in if shown and shown.is_formula else set_in
                tex += placed(shown.tex if shown else f"{{?{part.line}}}", tex, after)
        return tex

    def _show(self, val: Val) -> "Shown | None":
        from revsite.solver.numbers.formatting import show
        from revsite.solver.worksheet import cited_inputs

        value = self.value(val.expression, val.line)
        if value is None:
            return None
        try:
            is_input = not val.style and cited_inputs.is_input(
                val.expression, self.sheets, self._local
            )
            if is_input and (exactly := cited_inputs.in_full(value)):
                return exactly
            return show(value, val.style, self.conventions.places, self.conventions.figures)
        except SolveError as error:
            self.fault(val.line, error.message, error.fix)
            return None
