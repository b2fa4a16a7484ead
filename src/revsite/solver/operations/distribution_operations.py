r"""The distributions' rows of the table of operations: what each takes, and how it prints.

`t_cdf(x, n - 1)` prints as P(T_{n - 1} \le x), and `t_cdf(2, 0)` is refused. The browser's own
versions are in static/js/distributions, which only a problem that uses one of them loads.
"""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from revsite import limits
from revsite.solver.numbers.values import Scalar
from revsite.solver.operations import distribution_functions
from revsite.solver.operations.operation import (
    ATOM,
    FRACTION,
    LOOSE,
    POWER,
    PRODUCT,
    SIGNED,
    SUM,
    Operation,
)

_MOST = limits.DISTRIBUTION_PARAMETER
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


class _Argument(Struct, frozen=True):
    """`described` is what it must be, for the error."""

    name: str
    described: str = ""
    allows: Callable[[Scalar], bool] = lambda _value: True


def _size(name: str) -> _Argument:
    return _Argument(name, f"above 0 and at most {_MOST:,}", lambda x: 0 < x <= _MOST)


def _positive(name: str) -> _Argument:
    return _Argument(name, "above 0", lambda x: x > 0)


_LEVEL = _Argument("probability", "between 0 and 1", lambda q: 0 < q < 1)
_COUNT = _Argument("k", "a whole number", lambda k: k == int(k))
_TRIALS = _Argument("n", f"a whole number from 0 to {_MOST:,}", lambda n: 0 <= n == int(n) <= _MOST)


def _prints(tex: str, holds: int = ATOM, *needs: int) -> Operation:
    return Operation(str, tex=tex, holds=holds, needs=needs or (LOOSE,))


class _Distribution(Struct, frozen=True):
    """It prints by its `variable`, as in P(variable ≤ x), except where it has `formulas`.

    Those hold for values from `least` up. A `discrete` one has a pmf, and the others a pdf.
    """

    parameters: tuple[_Argument, ...]
    variable: str
    formulas: dict[str, Operation]
    discrete: bool = False
    least: float = -float("inf")


_Z = r"\left(\frac{#1 - #2}{#3}\right)"
_BINOMIAL_SUM = r"\sum_{i=0}^{#1} \binom{#2}{i} \times #3^{i} \times (1 - #3)^{#2 - i}"
_POISSON_SUM = r"\sum_{i=0}^{#1} \frac{e^{-#2} \times #2^{i}}{i!}"

# fmt: off
_STANDARD_NORMAL = {
    "pdf": _prints(r"\varphi(#1)"),
    "cdf": _prints(r"\Phi(#1)"),
    "sf": _prints(r"1 - \Phi(#1)", SUM),
    "quantile": _prints(r"\Phi^{-1}(#1)"),
}
_DISTRIBUTIONS = {
    "normal": _Distribution((_Argument("mean"), _positive("sd")), "", {
        "pdf": _prints(rf"\frac{{1}}{{#3}}\,\varphi{_Z}", PRODUCT, SUM, PRODUCT, LOOSE),
        "cdf": _prints(rf"\Phi{_Z}", ATOM, SUM, PRODUCT, LOOSE),
        "sf": _prints(rf"1 - \Phi{_Z}", SUM, SUM, PRODUCT, LOOSE),
        "quantile": _prints(r"#2 + #3 \times \Phi^{-1}{\left(#1\right)}", SUM, LOOSE, SUM, PRODUCT),
    }),
    "t": _Distribution((_size("df"),), "T_{#2}", {"quantile": _prints(r"t_{#1,\,#2}")}),
    "chi2": _Distribution((_size("df"),), r"\chi^2_{#2}",
        {"quantile": _prints(r"\chi^2_{#1,\,#2}", POWER)}),
    "f": _Distribution((_size("df1"), _size("df2")), r"F_{#2,\,#3}",
        {"quantile": _prints(r"F_{#1,\,#2,\,#3}")}),
    "exponential": _Distribution((_positive("rate"),), r"\operatorname{Exp}(#2)", {
        "pdf": _prints(r"#2 \times e^{-#2 \times #1}", PRODUCT, PRODUCT),
        "cdf": _prints(r"1 - e^{-#2 \times #1}", SUM, PRODUCT),
        "sf": _prints(r"e^{-#2 \times #1}", POWER, PRODUCT),
        "quantile": _prints(r"-\frac{\ln(1 - #1)}{#2}", SIGNED, PRODUCT, LOOSE),
    }, least=0),
    "binomial": _Distribution((_TRIALS, _Argument("p", "from 0 to 1", lambda p: 0 <= p <= 1)),
        r"\operatorname{Bin}(#2, #3)", {
        "pmf": _prints(r"\binom{#2}{#1} \times #3^{#1} \times (1 - #3)^{#2 - #1}",
            PRODUCT, PRODUCT, SUM, ATOM),
        "cdf": _prints(_BINOMIAL_SUM, SUM, LOOSE, SUM, ATOM),
        "sf": _prints(f"1 - {_BINOMIAL_SUM}", SUM, LOOSE, SUM, ATOM),
    }, discrete=True, least=0),
    "poisson": _Distribution((_size("mean"),), r"\operatorname{Po}(#2)", {
        "pmf": _prints(r"\frac{e^{-#2} \times #2^{#1}}{#1!}", FRACTION, ATOM),
        "cdf": _prints(_POISSON_SUM, SUM, LOOSE, ATOM),
        "sf": _prints(f"1 - {_POISSON_SUM}", SUM, LOOSE, ATOM),
    }, discrete=True, least=0),
    "geometric": _Distribution((_Argument("p", "above 0 and at most 1", lambda p: 0 < p <= 1),),
        r"\operatorname{Geo}(#2)", {
        "pmf": _prints(r"(1 - #2)^{#1 - 1} \times #2", PRODUCT, SUM, PRODUCT),
        "cdf": _prints("1 - (1 - #2)^{#1}", SUM, LOOSE, PRODUCT),
        "sf": _prints("(1 - #2)^{#1}", POWER, LOOSE, PRODUCT),
    }, discrete=True, least=1),
}
# fmt: on

_BY_VARIABLE = {
    "pdf": "f_{%s}(#1)",
    "pmf": "P(%s = #1)",
    "cdf": r"P(%s \le #1)",
    "sf": "P(%s > #1)",
    "quantile": r"\min\{k : P(%s \le k) \ge #1\}",
}


def _row(family: str, ending: str, distribution: _Distribution) -> Operation:
    name, is_normal = f"{family}_{ending}", family == "normal"
    first = {"quantile": _LEVEL, "pmf": _COUNT}.get(ending, _Argument("x"))
    arguments = (first, *distribution.parameters)
    function = getattr(distribution_functions, name)
    by_variable = _prints(_BY_VARIABLE[ending] % distribution.variable)
    formula = distribution.formulas.get(ending, by_variable)

    def checked(*values: Scalar) -> Scalar:
        if not all(each.allows(value) for each, value in zip(arguments, values, strict=False)):
            raise ValueError
        result: Scalar = function(*values)
        return result

    def printed(operands: Sequence[str]) -> Operation:
        if is_normal and len(operands) == 1:
            return _STANDARD_NORMAL[ending]
        if is_normal and len(operands) == 2:
            return _prints(formula.tex.replace("#3", "1"), formula.holds, *formula.needs)
        if ending != "quantile" and _NUMBER.fullmatch(operands[0]):
            value = float(operands[0])
            if value < distribution.least or (distribution.discrete and value % 1):
                return by_variable
        return formula

    rules = ", ".join(f"{each.name} {each.described}" for each in arguments if each.described)
    return Operation(
        checked,
        (1 if is_normal else len(arguments), len(arguments)),
        browser=f"(...a) => revsite.distributions.functions.{name}(...a)",
        # A graph differentiates the one that needs no parameters.
        slopes=("exp(-a^2/2)/sqrt(2*pi)",) if name == "normal_cdf" else (),
        domain=f"({', '.join(each.name for each in arguments)}) with {rules}",
        printed=printed,
    )


DISTRIBUTION_ROWS = {
    f"{family}_{ending}": _row(family, ending, distribution)
    for family, distribution in _DISTRIBUTIONS.items()
    for ending in ("pmf" if distribution.discrete else "pdf", "cdf", "sf", "quantile")
}
