"""The kinds of box, their numbers, and references to them.

The second theorem of a page, labelled `thm-a`, is captioned "Theorem 2", and so is a link to it.
"""

from html import escape
from typing import Literal

from revsite.course.file_context import FileContext
from revsite.course.markdown.to_html import Writer
from revsite.course.model import Label, Link
from revsite.i18n import N_, _

THEOREMS = {
    "theorem": N_("Theorem"),
    "lemma": N_("Lemma"),
    "corollary": N_("Corollary"),
    "proposition": N_("Proposition"),
    "conjecture": N_("Conjecture"),
    "axiom": N_("Axiom"),
    "assumption": N_("Assumption"),
    "property": N_("Property"),
    "definition": N_("Definition"),
    "algorithm": N_("Algorithm"),
    "example": N_("Example"),
    "exercise": N_("Exercise"),
    "remark": N_("Remark"),
    "proof": N_("Proof"),
    "solution": N_("Solution"),
}
CALL_OUTS = {
    "note": N_("Note"),
    "info": N_("Information"),
    "summary": N_("Summary"),
    "question": N_("Question"),
    "seealso": N_("See also"),
    "tip": N_("Tip"),
    "hint": N_("Hint"),
    "important": N_("Important"),
    "warning": N_("Warning"),
    "caution": N_("Caution"),
    "danger": N_("Danger"),
    "error": N_("Error"),
}
FLOATS = {"figure": N_("Figure"), "table": N_("Table"), "listing": N_("Listing")}
_WORDS = THEOREMS | CALL_OUTS | FLOATS | {"equation": N_("Equation")}
# Quarto's prefixes for labels, and other short names.
SHORT_NAMES = {
    "thm": "theorem",
    "lem": "lemma",
    "cor": "corollary",
    "prp": "proposition",
    "cnj": "conjecture",
    "def": "definition",
    "exm": "example",
    "exr": "exercise",
    "sol": "solution",
    "rem": "remark",
    "alg": "algorithm",
    "prop": "proposition",
    "fig": "figure",
    "tbl": "table",
    "lst": "listing",
    "defn": "definition",
    "abstract": "summary",
    "tldr": "summary",
    "faq": "question",
    "attention": "caution",
}


def kind_of(name: str) -> str:
    name = name.lower().removeprefix("prf:").removeprefix("callout-")
    return SHORT_NAMES.get(name, name)


def is_box(kind: str) -> bool:
    return kind in THEOREMS or kind in CALL_OUTS


def word_for(kind: str) -> str:
    """An author's own kind, such as `[!recipe]`, is called by that name."""
    return _(_WORDS[kind]) if kind in _WORDS else kind.replace("-", " ").capitalize()


def next_number(kind: str, context: FileContext) -> str:
    counts = context.notes.counts
    counts[kind] = counts.get(kind, 0) + 1
    return str(counts[kind])


def caption(kind: str, number: str) -> str:
    word = word_for(kind)
    return _("{kind} {number}").format(kind=word, number=number) if number else word


def labelled(
    name: str, context: FileContext, number: str = "", kind: str = "", title: str = ""
) -> str:
    """Records a label, and gives the `id` attribute of the element that has it."""
    if not name:
        return ""
    anchor = context.anchor("-".join(name.split()))
    label = Label(anchor, number, caption(kind, number) if kind else "", title)
    context.notes.labels.setdefault(name.lower(), label)
    return f' id="{escape(anchor)}"'


def add_anchor(writer: Writer, name: str, number: str = "", kind: str = "") -> None:
    if name:
        writer.builder.add(f"<span{labelled(name, writer.context, number, kind)}></span>")


def refer(
    writer: Writer,
    line: int,
    target: str,
    words: str,
    by: Literal["path", "name", "label"] = "label",
    otherwise: str = "",
) -> None:
    """Writes a link whose `words`, such as "({number})", are filled in from its target."""
    texts = words, otherwise or target
    links = Link(target, "", line, by=by), Link(target, "", line, by=by, words=texts)
    writer.context.links += links
    writer.builder.open("a", [' href="', links[0], '"'])
    writer.builder.add(links[1])
    writer.builder.close("a")
