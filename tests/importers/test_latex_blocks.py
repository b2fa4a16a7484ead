"""Anki's `[latex]` blocks, which hold running text."""

import html

import pytest

from revsite.importers.markdown_writer.blocks import write_text
from revsite.importers.rich_text.from_html import Dialect, read_field


def markdown(tex):
    field = html.escape(f"[latex]{tex}[/latex]", quote=False).replace("\n", "<br>")
    return write_text(read_field(field, Dialect(html=True, lines=False, gaps=True)))


def test_a_block_becomes_a_proper_card(imported):
    block = r"[latex]% note<br>\textbf{Rule:} $a=b$ \begin{itemize}\item one\end{itemize}[/latex]"
    result = imported("a.txt", f"#html:true\nq\t{block}\n")
    assert result.answer_html() == "<p><strong>Rule:</strong> ⟦a=b⟧</p><ul><li>one</li></ul>"


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        ("5\\% of a% why $\n  b\n\nnext\\\\[2mm] line", "5% of ab\n\nnext\\\nline"),
        (r"\emph{a {\bf b} c} \texttt{d\_e} \verb|%f|", "<i>a **b** c</i> `d_e` `%f`"),
        (r"Gr\"o\ss e, caf\'{e} --- ``x''~y\ldots", "Größe, café — “x” y…"),
        (r"$\text{if $x$}$ and $$y$$", "\\(\\text{if $x$}\\) and\n\n$$y$$"),
        (r"\begin{equation*}a\end{equation*}", "$$a$$"),
        (r"\begin{align*}a&=b\end{align*}", r"$$\begin{align*}a&=b\end{align*}$$"),
        (r"\frac{a}{b}", r"$$\frac{a}{b}$$"),
        (r"x^2", "$$x^2$$"),
        (r"\noindent\textcolor{red}{a}\vspace{1cm} b\footnote{c}", "a b (c)"),
        (r"\href{https://a.example/%20}{it}", "[it](https://a.example/%20)"),
        (
            r"\begin{enumerate}\item a\begin{itemize}\item b\end{itemize}\item c\end{enumerate}",
            "1. a\n\n   * b\n2. c",
        ),
        (r"\begin{enumerate}\item[(i)] a\item[$b$] c\end{enumerate}", "**(i)** a\n\n**$b$** c"),
        (
            r"\begin{tabular}{|c|p{1cm}|}\hline a & b\\ $c$ & \bf d\\\hline\end{tabular}",
            "| a | b |\n| --- | --- |\n| $c$ | **d** |",
        ),
        (r"\begin{theorem}[Rolle] So.\end{theorem}", "**Theorem (Rolle).** So."),
        ("\\begin{verbatim}\n5 % 2 {\n\\end{verbatim}", "```\n5 % 2 {\n```"),
        (r"A {{c1::\textbf{b}::h}} ${{c2::x}}$", "A {{c1::**b**::h}} ${{c2::x}}$"),
    ],
)
def test_running_text(tex, expected):
    assert markdown(tex) == expected


def test_what_cannot_be_shown_is_reported_and_the_rest_is_kept(imported):
    block = r"[latex]See $x$, \mine{y}: \begin{tikzpicture}\draw (0,0);\end{tikzpicture}[/latex]"
    result = imported("a.txt", f"#html:true\nq\t{block}\n")
    assert result.cards == [
        ("q", r"See ⟦x⟧, \mine{y}: \begin{tikzpicture}\draw (0,0);\end{tikzpicture}")
    ]
    assert result.output.count("a formula is left as text") == 2
