"""The build's lighter markup for a formula must show just what KaTeX's own does."""

import html
import random
import re

import pytest

from revsite.render import bundles
from revsite.render.maths.katex import typeset
from revsite.render.theme_assets import STATIC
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


# What can be seen of a formula: each character, rule, box and drawing, and where it stands.
DIFFERING = """async (pairs) => {
    const html = revsite.tex.typesetter({});
    const own = (formula) => { try { return html(formula) } catch { return null } };
    const shown = (markup) => markup && document.body.appendChild(
        Object.assign(document.createElement("div"), {innerHTML: markup}));
    const rows = pairs.map(([formula, ours]) => [formula, shown(ours), shown(own(formula))]);
    document.body.offsetHeight;
    await document.fonts.ready;

    function seen(holder) {
        const origin = holder.getBoundingClientRect();
        const place = ({x, y, width, height}) => [x - origin.x, y - origin.y, width, height];
        const math = holder.querySelector("math");
        const read = [math.namespaceURI, math.getAttribute("display"), math.innerHTML].join();
        const marks = [[read, ...place(origin)]];
        const walker = document.createTreeWalker(holder.querySelector(".katex-html"));
        for (let node; (node = walker.nextNode());) {
            const {font, color, textShadow, backgroundColor, borderWidth} =
                getComputedStyle(node.data ? node.parentElement : node);
            if (node.data) {
                for (const {0: sign, index} of node.data.matchAll(/./gsu)) {
                    const range = new Range();
                    range.setStart(node, index), range.setEnd(node, index + sign.length);
                    const look = [sign, font, color, textShadow].join();
                    marks.push([look, ...place(range.getBoundingClientRect())]);
                }
            } else if (node instanceof SVGElement || borderWidth !== "0px"
                       || backgroundColor !== "rgba(0, 0, 0, 0)") {
                const look = [node.getAttribute("d"), color, backgroundColor, borderWidth].join();
                marks.push([look, ...place(node.getBoundingClientRect())]);
            }
        }
        return marks;
    }

    // Text is placed to a 64th of a pixel, which adds up differently when runs are joined.
    const near = (a, b) => a === b || Math.abs(a - b) < 0.25;
    const same = (a, b) => a.length === b.length
        && a.every((mark, at) => mark.every((value, part) => near(value, b[at][part])));
    return rows.filter(([, ours, theirs]) => ours && theirs ? !same(seen(ours), seen(theirs))
        : ours !== theirs).map(([formula]) => formula);
}"""


def compare(page, formulas):
    """Gives the number of formulas that could be typeset."""
    page.goto((STATIC / "vendor/katex/VERSION").as_uri())
    page.set_content("<!doctype html><script>revsite = {}</script>")
    page.add_style_tag(url="katex.min.css")
    page.add_style_tag(path=STATIC / "css/site/katex_short_tags.css")
    page.add_style_tag(content="div {position: absolute; width: 2000px; counter-reset: katexEqnNo}")
    page.add_script_tag(content=bundles.standalone(STATIC, "maths/logic/tex.js"))
    ours = [each if isinstance(each, str) else None for each in typeset(formulas, {})]
    assert page.evaluate(DIFFERING, [*map(list, zip(formulas, ours, strict=True))]) == []
    assert page.evaluate("[...document.fonts].some(({status}) => status === 'loaded')")
    return sum(each is not None for each in ours)


def test_the_bundled_courses_formulas(page, bundled_site):
    pages = "".join(each.read_text("utf-8") for each in bundled_site.rglob("*.html"))
    sources = sorted(set(re.findall(r'x-tex">(.*?)</annotation>', pages, re.S)))
    chosen = random.Random(1).sample(sources, min(fuzzed(500), len(sources)))
    assert compare(page, [f"D{html.unescape(tex)}" for tex in chosen]) > 450


@pytest.mark.parametrize("mode", "ID")
def test_fuzzed_formulas(page, mode):
    draw, pieces = random.Random(mode), re.split(r"\s; ", PIECES.strip())

    def formula(depth):
        chosen = " ".join(draw.choices(pieces, k=draw.randint(1, 2))) if depth else "y"
        return re.sub("@(?!>)", lambda _: formula(depth - 1), chosen)

    for _ in range(0, fuzzed(250), 250):
        assert compare(page, [mode + formula(2) for _ in range(250)]) > 150


@pytest.mark.parametrize("tex", [r"a\boldsymbol{\quad}b", r"a\mathrel{\hspace{1em}}b"])
def test_a_space_in_a_symbol_hides_nothing(page, make_site, tex):
    site = make_site({"a.md": f"Q: Is ${tex}$ bold?\nA: Yes.\n\n## The next heading"})
    page.goto((site / "a.html").as_uri())
    assert page.locator(".page > h2").inner_text() == "The next heading"
    page.goto((site / "study/review.html").as_uri())
    assert page.locator("#current-card .katex > .katex-html").text_content() == "ab"
