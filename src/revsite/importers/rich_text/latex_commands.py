"""What LaTeX's commands and environments for running text mean."""

import re


def _table(names: dict[str, str]) -> dict[str, str]:
    return {name: meaning for meaning, listed in names.items() for name in listed.split()}


STYLES = _table(
    {
        "b": "textbf",
        "i": "emph textit textsl",
        "u": "underline uline",
        "s": "sout",
        "code": "texttt",
        "sup": "textsuperscript",
        "sub": "textsubscript",
        "h4": "chapter section subsection subsubsection paragraph subparagraph",
        "p": "caption centerline",
        "span": "text textrm textsf textsc textup textmd textnormal mbox hbox fbox textcolor "
        "colorbox parbox multicolumn multirow",
    }
)
"""Commands whose last argument is text, and the HTML element that it goes in."""

SWITCHES = _table({"b": "bf bfseries", "i": "it em sl itshape slshape", "code": "tt ttfamily"})
"""Commands that style the rest of their group."""

UNSHOWN_ARGUMENTS = {
    name: int(count)
    for name, count in _table(
        {
            "1": "textcolor colorbox parbox color label index hspace vspace cline pagestyle "
            "thispagestyle usepackage documentclass special minipage multicols tabular longtable",
            "2": "multicolumn multirow setlength setcounter addtocounter tabularx",
        }
    ).items()
}
"""How many arguments only say how things look. They come before any text."""

LAYOUT = frozenset(
    re.split(
        " ",
        "noindent indent centering raggedright raggedleft hline toprule midrule bottomrule tiny "
        "scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf sc rmfamily "
        "sffamily scshape upshape mdseries normalfont protect relax leavevmode xspace qedhere "
        "boldmath unboldmath displaystyle - / @ !",
    )
)
"""Commands that show nothing."""

PARAGRAPH_ENDS = frozenset(["par", "smallskip", "medskip", "bigskip", "vfill", "newpage"])

SYMBOLS = {sign: sign for sign in "%&$#_{}"} | _table(
    {
        " ": ", ; : quad qquad enspace hfill space hspace",
        "…": "dots ldots textellipsis",
        "\\": "textbackslash",
        "„": "glqq",
        "“": "grqq textquotedblleft",
        "”": "textquotedblright",
        "–": "textendash",
        "—": "textemdash",
        "°": "textdegree",
        "•": "textbullet",
        "€": "euro texteuro",
        "∎": "qed",
        "<": "textless",
        ">": "textgreater",
        "~": "textasciitilde",
        "^": "textasciicircum",
    }
    | dict(
        zip(
            "ßæÆœŒøØåÅłŁı§£©",
            re.split(" ", "ss ae AE oe OE o O aa AA l L i S pounds copyright"),
            strict=True,
        )
    )
)

ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)

LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " "}

BLOCKS = _table(
    {
        "ul": "itemize description compactitem",
        "ol": "enumerate compactenum",
        "blockquote": "quote quotation",
        "table": "tabular tabularx longtable",
        "div": "center flushleft flushright minipage multicols document figure table small",
    }
)

THEOREMS = frozenset(
    re.split(" ", "theorem lemma corollary proposition definition example remark proof claim")
)
"""Environments that start with their name."""
