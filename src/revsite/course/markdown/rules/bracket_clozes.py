"""hashcards' clozes: `C: Power is in [watts].` is read as `C: Power is in {{c1::watts}}.`"""

import re
from collections.abc import Iterator
from itertools import count

from revsite.course.markdown.closing_delimiters import Spans
from revsite.course.markdown.parser_state import Blocks
from revsite.course.markdown.token_struct import Token

_END = re.compile(r"(?m)^(?:[QCA]:|#{1,6} |---|:::)")
_GAP = re.compile(r"(?<![!\[\]\\])\[(?![\[^!@])((?>(?:[^\[\]\\]|\\.)+))\](?![(\[{\]])", re.S)
_CLEAR_GAP = r"(?m)^C: [^\[$`\n]*(?<!\w)\[[^\W\d][^\[\],\n]+\](?![(\[])"
_INTERVAL = re.compile(r"\s*+[-−+]?[\w.∞π/]{1,4}\s*+(?:[,;]\s*+[-−+]?[\w.∞π/]{1,4}\s*+)+|[ xX]")
_OPTION_B = re.compile(r"(?m)^B[:.)] ")
_ESCAPED = re.compile(r"\\([\[\]])")


def _gaps(text: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Each pair of brackets that is not in code, and whether it is in a formula."""
    # hashcards writes a plain bracket as \[, so that opens no formula here.
    masked = _ESCAPED.sub("  ", text)
    spans = list(Spans(masked).between(0, len(text), len(text)))
    for span in spans:
        inside = masked[span.start : span.end]
        if span.opener[0] in "$\\":
            yield from ((gap, True) for gap in _GAP.finditer(text, span.start, span.end))
        masked = masked[: span.start] + "?" * len(inside) + masked[span.end :]
    yield from ((gap, False) for gap in _GAP.finditer(masked))


def is_bracket_cloze(state: Blocks, line: int) -> bool:
    """Not `C: the interval [0, 1]` in an answer, nor the third of the options A, B and C."""
    source, start = state.src, state.begin(line) + 2
    end = _END.search(source, start, start + 5_000)
    if end and end[0] == "A:" and state.last_marker == "Q":
        return False  # It is within a question, whose answer is still to come.
    text = source[start : end.start() if end else start + 5_000]
    gaps = list(_gaps(text)) if "[" in text and source[start - 2] == "C" else []
    if not gaps or state.context.dialect.tool == "hashcards":
        return bool(gaps)
    above = source[max(0, start - 1_000) : start - 2]
    if _OPTION_B.search(_END.split(above)[-1]):
        return False
    first_part = len(text.lstrip("\n").partition("\n\n")[0]) + len(text) - len(text.lstrip("\n"))
    for gap, in_maths in gaps:
        is_index = text[gap.start() - 1 : gap.start()].encode().isalnum()
        is_near = gap.start() < first_part or state.last_marker != "A"
        is_link = gap[1].upper() in state.context.references
        if is_near and not (in_maths or is_index or is_link or _INTERVAL.fullmatch(gap[1])):
            return True
    if not state.has_clozes(_CLEAR_GAP):
        return False
    if state.last_marker == "A":
        fix = 'If it is a cloze, put "---" above it. If it is text, write C\\:.'
        state.context.warn(state.first_line + line, "this is read as part of the answer", fix)
    return state.last_marker in ("", "C")


def number_gaps(tokens: list[Token], all_brackets: bool) -> None:
    """Brackets in a formula are gaps only if the cloze has no others, or with `all_brackets`."""
    texts = [token for token in tokens if token.type in ("inline", "cell")]
    found = [list(_gaps(token.content)) for token in texts]
    all_brackets |= all(in_maths for gaps in found for _, in_maths in gaps)
    numbers = count(1)
    for token, gaps in zip(texts, found, strict=True):
        pieces: list[str] = []
        taken, text = 0, token.content
        for gap, in_maths in sorted(gaps, key=lambda each: each[0].start()):
            if gap.start() >= taken and (all_brackets or not in_maths):
                hidden = text[gap.start(1) : gap.end(1)]
                hidden = (
                    hidden
                    if "`" in hidden or "$" in hidden or in_maths
                    else hidden.replace("::", ":\\:")
                )
                pieces += text[taken : gap.start()], f"{{{{c{next(numbers)}::{hidden}}}}}"
                taken = gap.end()
        token.content = _ESCAPED.sub(r"\1", "".join(pieces) + text[taken:])
