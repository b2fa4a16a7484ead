"""Spellings from paper that Python's grammar would read as something else, and their remedies."""

import re
from collections.abc import Collection

from revsite.solver.numbers import commas
from revsite.solver.numbers.exact import DECIMAL
from revsite.solver.numbers.typo_hints import remedy
from revsite.solver.statement_and_errors import AmbiguityError, SolveError

# Python would read 20% + 5 as a remainder.
_PERCENT = re.compile(r"\S%\s*[-+]|%\s*(?:\+|-\s)")
_POWER_OF_TEN_IN_DIVISOR = re.compile(
    rf"/\s*(?P<digits>[-+]?\s*(?>{DECIMAL}))\s*[*×·]\s*10\s*\*\*\s*"
    r"(?:\(\s*(?P<bracketed>[^()]*?)\s*\)|(?P<power>[-+]?\s*[\w.]+))?"
)
_COMMA_RUN = re.compile(r"(?<![\w.])(?>[0-9.]+)(?:,[-+]?(?>[0-9.]+))+")
# [100,200] is two entries, but [1,200] looks like one number.
_EVEN_LIST = re.compile(r"\[\s*[-+]?[0-9]{3},")
_OTHER_NAMES = {
    "lg": "log10(x), or log2(x)",
    "average": "mean(x)",
    "avg": "mean(x)",
    "sd": "std(x, ddof=1) for a sample, or std(x, ddof=0)",
    "stdev": "std(x, ddof=1) for a sample, or std(x, ddof=0)",
    "variance": "var(x, ddof=1) for a sample, or var(x, ddof=0)",
    "sec": "1/cos(x)",
    "csc": "1/sin(x)",
    "cosec": "1/sin(x)",
    "cot": "1/tan(x)",
    "sech": "1/cosh(x)",
    "coth": "1/tanh(x)",
    "erfc": "1 - erf(x)",
    "log1p": "ln(1 + x)",
    "expm1": "exp(x) - 1",
    "exp2": "2^x",
    "exp10": "10^x",
    "lcm": "a*b/gcd(a, b)",
    "square": "x^2",
    "sqr": "x^2, or sqrt(x)",
    "rank": "matrix_rank(A)",
    "inverse": "inv(A)",
    "eig": "eigvals(A)",
    "integrate": "integral(f, x)",
    "grad": "derivative(f, w)",
    "subs": "at(f, x=2)",
    "ppf": "the distribution's name first, as in normal_quantile(p) or t_quantile(p, df)",
    **{
        ending: f"the distribution's name first, as in normal_{ending}(x) or t_{ending}(x, df)"
        for ending in ("cdf", "sf", "pdf")
    },
    "pmf": "the distribution's name first, as in binomial_pmf(k, n, p)",
}


def check_spelling(text: str, plain: str) -> None:
    """`plain` is `text` with its powers as ** and its signs in ASCII."""
    if _PERCENT.search(plain):
        fix = "Write 20% as 0.2. For a remainder, write a % (-b)."
        raise SolveError(f'cannot read the expression "{text}"', remedy(text, fix))
    if found := _POWER_OF_TEN_IN_DIVISOR.search(plain):
        digits = found["digits"].replace(" ", "")
        power = (found["bracketed"] or found["power"] or "n").replace(" ", "")
        raised = f"10^{power}" if re.fullmatch(r"[-+]?[\w.]+", power) else f"10^({power})"
        raise AmbiguityError(
            f'in "{text}", {raised} may or may not be part of the divisor',
            f"To divide by all of it, write .../({digits}*{raised}). "
            f"To divide by {digits} alone, write (.../{digits})*{raised}.",
        )
    for run in _COMMA_RUN.finditer(plain):
        opening = plain.rfind("[", 0, run.start())
        alone = (
            opening >= 0
            and not plain[opening + 1 : run.start()].strip(" +-")
            and plain[run.end() :].lstrip().startswith("]")
        )
        if commas.may_be_decimal(run[0], alone):
            raise AmbiguityError(
                f'in "{text}", {run[0][:60]} may have a decimal comma',
                commas.decimal_spellings(run[0]),
            )
        if commas.may_be_thousands(run[0], alone and bool(_EVEN_LIST.match(plain, opening))):
            raise AmbiguityError(
                f'in "{text}", the commas of {run[0][:60]} may be thousands separators',
                commas.thousands_spellings(run[0]),
            )


def unknown_function(name: str, known: Collection[str]) -> SolveError:
    """Suggests only a name that is a slip of the keys away, and never a different function."""
    if name.lower() in _OTHER_NAMES:
        fix = f"Write {_OTHER_NAMES[name.lower()]}."
    elif (quantile := re.sub("_(?:ppf|icdf|inv)$", "_quantile", name)) in known:
        fix = f"Write {quantile}."
    elif len(name) == 1 or re.fullmatch(r"[^\W\d](?:[0-9]+|_\w+)", name):
        fix = f"For a product, write {name}*(...)."
    elif nearest := _nearest(name, known):
        fix = f'Did you mean "{nearest}"?'
    else:
        fix = "The functions are listed in docs/expressions.md."
    return SolveError(f'no function called "{name}"', fix)


def _nearest(name: str, known: Collection[str]) -> str:
    import difflib

    # What follows the underscore says which function it is: normal_ppf is not normal_cdf.
    ending = name.lower().partition("_")[2]
    spellings = {
        each.lower(): each
        for each in known
        if len(ending) > 3 or not ending or each.partition("_")[2] in ("", ending)
    }
    nearest = difflib.get_close_matches(name.lower()[:200], spellings, n=1, cutoff=0.74)
    return spellings[nearest[0]] if nearest else ""
