"""A course's worksheets, each solved when it is first cited."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from revsite.solver.statement import Conventions, SolveError, Statement

if TYPE_CHECKING:
    from revsite.solver.worksheet import Worksheet


class Unsolved(Exception):
    """A cited problem has a fault, which its own page reports."""


class Sheets(Mapping[str, "Worksheet"]):
    def __init__(self, statements: Mapping[str, Statement], conventions: Conventions) -> None:
        self.conventions = conventions
        self._statements = statements
        self._solved: dict[str, Worksheet] = {}

    def solve(self, statement: Statement) -> "Worksheet":
        from revsite.solver.problems import solve

        if statement != self._statements.get(statement.id):
            return solve(statement, self.conventions)
        if statement.id not in self._solved:
            self._solved[statement.id] = solve(statement, self.conventions)
        return self._solved[statement.id]

    def __getitem__(self, name: str) -> "Worksheet":
        try:
            return self.solve(self._statements[name])
        except SolveError as error:
            raise Unsolved(name) from error

    def __contains__(self, name: object) -> bool:
        return name in self._statements

    def __iter__(self) -> Iterator[str]:
        return iter(self._statements)

    def __len__(self) -> int:
        return len(self._statements)
