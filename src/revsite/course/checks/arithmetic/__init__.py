r"""Check the plain arithmetic that a page writes in maths. A false alarm is worse than a miss.

`$2 \times 0.25 = 0.7$` gives the fault `"2 \times 0.25 = 0.7" is false: 2 \times 0.25 is 0.5`.
"""

from collections.abc import Iterator

from msgspec import Struct

from revsite import limits
from revsite.course import model
from revsite.course.checks.arithmetic import context_words
from revsite.course.checks.arithmetic.claims import Claim, claims
from revsite.course.checks.arithmetic.evaluation import Side
from revsite.course.checks.arithmetic.tokens import UNKNOWN, may_claim
from revsite.course.checks.arithmetic.verdicts import Verdict, judge
from revsite.course.diagnostics import Diagnostic
from revsite.course.model import Fragment, Gap, Heading, Item, Maths, Page, Problem, Prose

_FIX = r"Correct it, or let \val{...} work it out. If it is false on purpose, use \unchecked{...}."


class Finding(Struct, frozen=True):
    claim: Claim
    verdict: Verdict
    line: int


def check_page(page: Page) -> list[Diagnostic]:
    faults: set[Diagnostic] = set()
    heading: Fragment = ()
    previous: Fragment = ()
    for block in model.with_parts(model.walk(page.body)):
        asserted = _asserted_text(block)
        if false := [finding for finding in _findings(asserted) if not finding.verdict.true]:
            under_test = _claims_under_test(block) if isinstance(block, Item) else set()
            false = [
                each for each in false if (each.claim.left, each.claim.right) not in under_test
            ]
            nearby = context_words.surroundings(
                _text((page.title, " ", *heading, *previous, " ", *asserted))
            )
            faults.update(
                _fault(page.file, each) for each in false if not nearby.excuses(each.claim)
            )
        if isinstance(block, Heading):
            heading = block.html
        previous = asserted if isinstance(block, Prose) else ()
    return sorted(faults)


def _asserted_text(block: Prose | Heading | Item | Problem) -> Fragment:
    """All that the block says, leaving out wrong options and their feedback."""
    if isinstance(block, Item):
        asserted = (*block.given, " ", *block.question, " ", *block.answer)
        for option in block.options:
            if option.correct:
                asserted += (" ", *option.html, " ", *option.feedback)
        return asserted
    if isinstance(block, Problem):
        asked = [piece for part in block.parts if not part.item for piece in (" ", *part.question)]
        return (*block.given, " ", *block.title, " ", *block.prompt, *asked, " ", *block.explain)
    return block.html


def _claims_under_test(item: Item) -> set[tuple[Side, Side]]:
    """The claims that the item asks the student to judge, which may be false on purpose."""
    question = _text(item.question, maths=False)
    wrong = [
        each for option in item.options if not option.correct for each in _findings(option.html)
    ]
    under_test = list(wrong)
    if item.options or (item.type != "cloze" and context_words.asks_whether_true(question)):
        under_test += _findings((*item.given, " ", *item.question))
    # If a wrong option is true, the question must be asking which one is false.
    if context_words.asks_for_falsehood(question) or any(each.verdict.true for each in wrong):
        under_test += (each for option in item.options for each in _findings(option.html))
    return {(each.claim.left, each.claim.right) for each in under_test}


def _findings(fragment: Fragment) -> Iterator[Finding]:
    for index, part in enumerate(fragment):
        if type(part) is str:
            continue
        if isinstance(part, Maths):
            tex = _tex(part.parts)
            if may_claim(tex) and len(tex) <= limits.FORMULA_CHARACTERS:
                before, after = fragment[index - 1 : index], fragment[index + 1 : index + 2]
                yield from _findings_in_formula(tex, part.line, _text(before), _text(after))
        elif isinstance(part, Gap):
            yield from _findings(part.body)


def _findings_in_formula(tex: str, line: int, before: str, after: str) -> Iterator[Finding]:
    whole = (
        UNKNOWN * context_words.modifies_first_side(before)
        + tex
        + UNKNOWN * context_words.scales_last_side(after)
    )
    for claim in claims(whole):
        if verdict := judge(claim):
            yield Finding(claim, verdict, line + whole.count("\n", 0, claim.at))


def _tex(parts: Fragment) -> str:
    r"""A gap reads as its answer. A \val is computed, so a side with one is not judged."""
    if len(parts) == 1 and isinstance(parts[0], str):
        return parts[0]
    return "".join(
        part
        if isinstance(part, str)
        else f"{{{_tex(part.body)}}}"
        if isinstance(part, Gap)
        else " ? "
        for part in parts
    )


def _text(fragment: Fragment, maths: bool = True) -> str:
    return "".join(_pieces(fragment, maths))


def _pieces(fragment: Fragment, maths: bool) -> Iterator[str]:
    for part in fragment:
        if isinstance(part, str):
            yield part
        elif isinstance(part, Gap):
            yield from _pieces(part.body, maths)
        elif isinstance(part, Maths) and maths:
            yield _tex(part.parts)


def _fault(file: str, finding: Finding) -> Diagnostic:
    left, right = finding.claim.written
    sign = r"\approx" if finding.claim.approximate else "="
    message = f'"{left} {sign} {right}" is false: {finding.verdict.correction}'
    return Diagnostic(file, finding.line, message, _FIX)
