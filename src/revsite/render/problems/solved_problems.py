"""A course's worksheets, each solved when it is first cited."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from revsite.course.diagnostics import Diagnostic
from revsite.course.kinds.error_locations import located
from revsite.course.model import Problem
from revsite.solver.statement_and_errors import Conventions, SolveError, Statement

if TYPE_CHECKING:
    from revsite.solver.worksheet.model import Worksheet


class Unsolved(Exception):
    """A cited problem has a fault, which its own page reports."""


class Sheets(Mapping[str, "Worksheet"]):
    def __init__(
        self,
        statements: Mapping[str, Statement],
        conventions: Conventions,
        with_variants: bool = True,
    ) -> None:
        self.conventions, self.with_variants = conventions, with_variants
        self._statements = statements
        self._solved: dict[str, Worksheet] = {}

    def _solve(self, statement: Statement) -> "Worksheet":
        from revsite.solver.solve import solve

        if statement != self._statements.get(statement.id):
            return solve(statement, self.conventions)
        if statement.id not in self._solved:
            self._solved[statement.id] = solve(statement, self.conventions)
        return self._solved[statement.id]

    def work(self, file: str, problem: Problem) -> "tuple[Worksheet | None, list[Diagnostic]]":
        """The problem solved, unless it cannot be, and its faults, with those of `expect`."""
        from revsite.solver.expressions.parse_and_check import under
        from revsite.solver.solve import confirm

        try:
            sheet = self._solve(problem.statement)
            with under(self.conventions):
                errors = confirm(problem.statement, sheet)
        except SolveError as error:
            sheet, errors = None, [error]
        return sheet, [located(error, problem, file) for error in errors]

    def __getitem__(self, name: str) -> "Worksheet":
        try:
            return self._solve(self._statements[name])
        except SolveError as error:
            raise Unsolved(name) from error

    def __contains__(self, name: object) -> bool:
        return name in self._statements

    def __iter__(self) -> Iterator[str]:
        return iter(self._statements)

    def __len__(self) -> int:
        return len(self._statements)
