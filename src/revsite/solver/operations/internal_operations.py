"""Internal scalar operations, each of which gives one number from an array's entries.

Their names have a hyphen, so no author can call them. With no `tex`, one prints only its result.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from revsite.solver.numbers.exact import integer, whole
from revsite.solver.numbers.values import Scalar
from revsite.solver.operations import array_functions, linear_algebra
from revsite.solver.operations.array_functions import Array, as_array
from revsite.solver.operations.operation import MANY, Operation
from revsite.solver.operations.scalar_functions import in_order

# Gauss-Jordan elimination on `rows`, as far as `width`. It leaves the `rank` and the `det`.
_JS_ELIMINATE = (
    "let rank = 0, det = 1; const least = 1e-12 * Math.max(...a.map(Math.abs)); "
    "for (let c = 0; c < width && rank < rows.length; c++) { let best = rank; "
    "for (let r = rank; r < rows.length; r++) "
    "if (Math.abs(rows[r][c]) > Math.abs(rows[best][c])) best = r; "
    "const pivot = rows[best][c]; if (Math.abs(pivot) <= least) { det = 0; continue; } "
    "const lead = rows[best].map((x) => x / pivot); rows[best] = rows[rank]; "
    "det *= best === rank ? pivot : -pivot; "
    "rows = rows.map((row, r) => r === rank ? lead : row.map((x, j) => x - row[c] * lead[j])); "
    "rank++; }"
)


def _js_matrix(first: str, width: str, row: str, result: str) -> str:
    return (
        f"({first}...a) => {{ const width = {width}; "
        "let rows = Array.from({ length: a.length / width }, (_, i) => "
        f"a.slice(i * width, (i + 1) * width){row}); {_JS_ELIMINATE} return {result}; }}"
    )


def _square(entries: tuple[Scalar, ...]) -> Array:
    size = math.isqrt(len(entries))
    return as_array(entries).reshape(size, size)


@lru_cache(maxsize=8, typed=True)
def _inverse(*entries: Scalar) -> list[Scalar]:
    """Cached, since each entry of an inverse asks for it in turn."""
    return list(linear_algebra.inverse(_square(entries)).flat)


def _rank(width: Scalar, *entries: Scalar) -> Scalar:
    if width < 1:
        raise ValueError("it needs a matrix")
    return whole(linear_algebra.rank(as_array(entries).reshape(-1, integer(width))))


def _kth(function: Callable[..., Any], browser: str) -> Operation:
    """Entry `k`, the first operand, of the list that `function` makes of the rest."""

    def entry(k: Scalar, *entries: Scalar) -> Any:
        return function(*entries)[integer(k)]

    return Operation(entry, (2, MANY), browser=browser)


_JS_SQUARE = "Math.sqrt(a.length)"

# fmt: off
ENTRY_ROWS = {
    "kth-entry": _kth(lambda *a: a, "(k, ...a) => a[k < 0 ? k + a.length : k] ?? NaN"),
    "kth-smallest": _kth(lambda *a: sorted(a, key=in_order),
        "(k, ...a) => a.sort((x, y) => x - y).at(k)"),
    "kth-smallest-position": _kth(
        lambda *a: [whole(i) for i in sorted(range(len(a)), key=lambda i: in_order(a[i]))],
        "(k, ...a) => [...a.keys()].sort((i, j) => tie(a[i], a[j]) ? 0 : a[i] - a[j]).at(k)"),
    "first-smallest": Operation(lambda *a: whole(min(range(len(a)), key=lambda i: in_order(a[i]))),
        (1, MANY),
        r"\operatorname{argmin}(#*)",
        browser="(...a) => a.findIndex((x) => tie(x, Math.min(...a)))"),
    "commonest-entry": Operation(lambda *a: array_functions.mode(list(a)), (1, MANY),
        printed_name="mode",
        browser="(...a) => { const count = (x) => a.filter((y) => tie(x, y)).length; "
        "return [...a].sort((x, y) => count(y) - count(x) || x - y)[0]; }"),
    "matrix-determinant": Operation(lambda *a: linear_algebra.determinant(_square(a)), (1, MANY),
        browser=_js_matrix("", _JS_SQUARE, "", "det")),
    "inverse-entry": _kth(_inverse, _js_matrix("k, ", _JS_SQUARE,
        ".concat(Array.from({ length: width }, (_, j) => Number(i === j)))",
        "rank < width ? NaN : rows.flatMap((row) => row.slice(width)).at(k)")),
    "matrix-rank": Operation(_rank, (2, MANY), browser=_js_matrix("n, ", "n", "", "rank")),
}
# fmt: on
