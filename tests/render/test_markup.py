"""The build puts a formula together from tags that it remembers. It must be what KaTeX writes."""

import html
import json
import random
import re

import pytest

from revsite.render.katex import typeset
from tests.running import fuzzed

# Between them, every kind of node that KaTeX makes. "@" is where another piece may stand.
PIECES = r"""
x ; f ; 12.5 ; - ; < ; > ; ' ; " ; \& ; \alpha ; \infty ; \ne ; \dots ; é ; 中 ; 𝔸 ; ~ ; \, ; \quad
; \text{a  b -- "c" <i> &amp;} ; \text{} ; \verb|<a>| ; \char"85 ; \char"1F600 ; \imath ; \LaTeX
; {@}^{@} ; {@}_{@} ; \frac{@}{@} ; \binom{@}{@} ; \sqrt[@]{@} ; \left(@\middle|@\right\}
; \sum_{@}^{@} ; \int_{@} ; \oiint ; \operatorname*{arg\,max}_{@} ; \hat{@} ; \vec{@} ; \widehat{@}
; \overline{@} ; \underbrace{@}_{@} ; \xrightarrow[@]{@} ; \cancel{@} ; \boxed{@} ; \phantom{@}
; \color{red} ; \textcolor{#0a0}{@} ; \colorbox{blue}{$@$} ; \fcolorbox{red}{blue}{a} ; \pmb{@}
; \mathbb{R} ; \mathbf{@} ; \boldsymbol{@} ; \mathrlap{@} ; \smash{@} ; \rule{1em}{2pt} ; \kern-1em
; \Huge ; \scriptstyle ; \raisebox{1em}{$@$} ; \\ ; \allowbreak ; \not= ; \Biggl\langle ; \tag{@}
; \begin{pmatrix}@&@\\@&@\\@&@\\@&@\end{pmatrix} ; \begin{cases}@&@\end{cases}
; \begin{array}{c|l:r}@&@&@\\\hline@\end{array} ; \begin{align}@&=@\\@&=@\end{align}
; \begin{CD}A@>a>>B\end{CD}
"""


def katexs_own(logic, formulas):
    """None for a formula that KaTeX refuses."""
    each = "(formula) => { try { return html(formula) } catch { return null } }"
    script = (
        f"html = revsite.tex.typesetter({{}}); JSON.stringify({json.dumps(formulas)}.map({each}))"
    )
    return json.loads(logic("vendor/katex/katex.min.js", "tex").eval(script))


def compare(logic, formulas):
    """Gives the number of formulas that could be typeset."""
    own = katexs_own(logic, formulas)
    for formula, ours, theirs in zip(formulas, typeset(formulas, {}), own, strict=True):
        if theirs is None:
            assert not isinstance(ours, str), formula
        else:
            assert ours == re.sub(r"[^\0-\x9f]", lambda wide: f"&#{ord(wide[0])};", theirs), formula
    return sum(each is not None for each in own)


def test_the_bundled_courses_formulas(logic, bundled_site):
    pages = "".join(page.read_text("utf-8") for page in bundled_site.rglob("*.html"))
    sources = set(re.findall(r'x-tex">(.*?)</annotation>', pages, re.S))
    assert compare(logic, sorted(f"D{html.unescape(tex)}" for tex in sources)) > 1000


@pytest.mark.parametrize("mode", "ID")
def test_fuzzed_formulas(logic, mode):
    draw, pieces = random.Random(mode), re.split(r"\s; ", PIECES.strip())

    def formula(depth):
        chosen = " ".join(draw.choices(pieces, k=draw.randint(1, 2))) if depth else "y"
        return re.sub("@(?!>)", lambda _: formula(depth - 1), chosen)

    for _ in range(0, fuzzed(500), 500):
        assert compare(logic, [mode + formula(2) for _ in range(500)]) > 300
