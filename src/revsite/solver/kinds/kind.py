"""What a kind of problem provides."""

from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import Struct

from revsite.solver.worksheet.builder import WorksheetBuilder
from revsite.solver.worksheet.model import Worksheet


class Kind(Struct, frozen=True):
    """`work` solves typed `fields`. `fresh` draws new values for some of them, by field name.

    A kind that does not know what its numbers mean has no `fresh`, and varies only by `vary`.
    """

    fields: type
    work: Callable[[Any, WorksheetBuilder], Worksheet]
    fresh: Callable[[Any, Random], dict[str, Any]] | None = None
