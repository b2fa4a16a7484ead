r"""LaTeX outside formulas: `\section`, `\emph`, `\eqref`, `\newcommand`, theorems and lists."""

import re
from functools import partial

from revsite.course.markdown.closing_delimiters import Span
from revsite.course.markdown.notes import labels
from revsite.course.markdown.notes.boxes import Box, Figure, hide, open_box
from revsite.course.markdown.notes.code_cells import warn_unsupported
from revsite.course.markdown.notes.figures import write_image
from revsite.course.markdown.notes.footnotes import add_footnote
from revsite.course.markdown.notes.references import write_citation
from revsite.course.markdown.parser_state import Blocks, Inlines
from revsite.course.markdown.to_html import Writer
from revsite.course.tex.definitions import DEFINES, definition_at, group_end
from revsite.course.tex_comments import without_comments

SECTION = re.compile(
    r"\\(chapter|(?:sub){0,2}section|paragraph)\*?\{(.*?)\}\s*+(?:\\label\{([^{}]++)\}\s*+)?\Z"
)
DOCUMENT = re.compile(r"\\documentclass\b|\\begin\{document\}")
_LEVELS = {"chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 5}
_COMMAND = re.compile(r"\\([A-Za-z]++)\*?(?:\[([^\[\]\n]{0,200})\])?(\{)?")
_STYLES = {"emph": "em", "textit": "em", "textbf": "strong", "texttt": "code", "underline": "u"}
_STYLES |= {"textsubscript": "sub", "textsuperscript": "sup", "textsc": "", "textrm": ""}
_REFERENCES = {"eqref": "({number})", "ref": "{number}", "autoref": "{caption}"}
_REFERENCES |= {"cref": "{caption}", "Cref": "{caption}", "nameref": "{title}"}
_LAYOUT = {"newpage", "clearpage", "pagebreak", "noindent", "centering", "maketitle"}
_LAYOUT |= {"smallskip", "medskip", "bigskip", "vspace", "hspace", "index", "usepackage"}
_FORMULAS = {"ce", "pu", "SI", "si", "qty", "num"}
_LISTS = {"itemize": "ul", "enumerate": "ol", "description": "ul"}
_WRAPPERS = {"center": "div", "quote": "blockquote", "quotation": "blockquote", "abstract": "div"}
_UNSUPPORTED = {"tikzpicture", "tikzcd", "circuitikz", "tabular", "tabularx", "algorithmic"}
_VERBATIM = {"verbatim", "lstlisting"}
_OPENING = re.compile(r"(?:[ \t]*+\[([^\[\]\n]*+)\])?(?:\s*+\\label\{([^{}]*+)\})?")
_ITEM = re.compile(r"\\(?:(begin)|(end)|item\b(?:\s*+\[([^\[\]\n]*+)\])?)")


def section(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    state.add_text("heading_open", "heading_close", f"h{_LEVELS[found[1]]}", line, found[2])
    below = state.text(line + 1).strip() if line + 1 < end else ""
    label = re.fullmatch(r"\\label\{([^{}]++)\}", below)
    state.tokens[-3].info = found[3] or (label[1] if label else "")
    return line + 1 + bool(label)


def document(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    fix = "Convert it first: pandoc notes.tex -t commonmark_x -o notes.md"
    state.context.fault(state.first_line + line, "this is a whole LaTeX document", fix)
    return end


def command(state: Inlines, silent: bool) -> bool:
    source, start = state.src, state.pos
    found = _COMMAND.match(source, start, state.posMax)
    if not found or state.gives_up:
        return False
    name = found[1]
    if DEFINES.match(source, start):
        defined = definition_at(source, start)
        state.misses += not defined
        if not defined or defined.end > state.posMax:
            return False
        text = source[start : defined.end]
        return state.take_note(defined.end, silent, lambda writer, _: hide(text, writer.context))
    if not found[3]:
        is_layout = name in _LAYOUT and not source[start - 1 : start].strip()
        return is_layout and state.take("comment", found.end(), silent)
    closers = [group_end(source, found.end(), state.posMax)]
    while (
        closers[-1]
        and len(closers) < 3
        and source.startswith("{", closers[-1] + 1)
        and name not in _STYLES
    ):
        closers.append(group_end(source, closers[-1] + 2, state.posMax))
    if not (closers[0] and closers[-1]):
        state.misses += 1
        return False
    if name in _STYLES and not silent:
        state.read_within(found.end(), closers[0], _STYLES[name])
        state.pos = closers[0] + 1
        return True
    if name in _LAYOUT:
        return state.take("comment", closers[0] + 1, silent)
    whole = source[start : closers[-1] + 1]
    write = partial(_write_command, name, source[found.end() : closers[0]].strip(), whole)
    return state.take_note(closers[-1] + 1, silent, write)


def _write_command(name: str, argument: str, whole: str, writer: Writer, line: int) -> None:
    if name in _REFERENCES:
        labels.refer(writer, line, argument, _REFERENCES[name])
    elif name == "label":
        labels.add_anchor(writer, argument)
    elif name == "footnote":
        add_footnote(argument, writer, line)
    elif name == "includegraphics":
        write_image({"src": argument}, writer, line)
    elif name in ("url", "href"):
        text = whole.partition("}{")[2][:-1] or argument
        writer.link(argument, text, line)
    elif name.startswith("cite"):
        write_citation(f"[{argument}]", writer, line)
    elif name in _FORMULAS:
        writer.formula(whole, False, line)
    else:
        fix = "Put it between $ signs if it is maths, or in backticks. Or convert it with pandoc."
        writer.context.warn_once(line, f"\\{name} is outside a formula, so it shows as typed", fix)
        writer.builder.write(whole)


def environment(state: Inlines, span: Span, silent: bool) -> bool:
    """Takes `span` if it is an environment of text, and not of maths."""
    name = span.opener[len("\\begin{") : -1]
    body, name = span.inside[len(span.opener) : -len(f"\\end{{{name}}}")], name.rstrip("*")
    kind = labels.kind_of(name)
    is_text = any(name in each for each in (_LISTS, _WRAPPERS, _UNSUPPORTED, _VERBATIM))
    if name == "comment":
        return state.take("comment", span.end, silent)
    if not (is_text or labels.is_box(kind) or kind in labels.FLOATS):
        return False
    write = partial(_write_environment, name, "*" not in span.opener, body, span.inside)
    return state.take_note(span.end, silent, write)


def _write_environment(
    name: str, numbered: bool, body: str, whole: str, writer: Writer, line: int
) -> None:
    builder, kind = writer.builder, labels.kind_of(name)
    if name in _UNSUPPORTED or name in _VERBATIM or not builder.open("div", sealed=True):
        if name not in _VERBATIM:
            warn_unsupported(name, line, writer.context)
        writer.listing(body.strip("\n") if name in _VERBATIM else without_comments(whole))
        return
    opening = _OPENING.match(body := without_comments(body))
    assert opening
    rest, line = body[opening.end() :], line + opening[0].count("\n")
    if name in _LISTS:
        _write_list(_LISTS[name], rest, writer, line)
    elif name in _WRAPPERS:
        builder.open(_WRAPPERS[name], sealed=True)
        _write_text(rest, writer, line)
        builder.close(_WRAPPERS[name], sealed=True)
    elif kind in labels.FLOATS:
        _write_figure(kind, body.replace(f"[{opening[1]}]", "", 1), writer, line)
    else:
        numbered &= kind in labels.THEOREMS and kind not in ("proof", "solution")
        open_box(Box(kind, opening[1] or "", opening[2] or "", numbered), writer, line)
        _write_text(rest, writer, line)
        builder.close("div", sealed=True)
    builder.close("div", sealed=True)


def _write_text(text: str, writer: Writer, line: int) -> None:
    """In LaTeX an indent means nothing."""
    writer.passage(re.sub(r"(?m)^[ \t]++", "", text), line)


def _write_list(tag: str, body: str, writer: Writer, line: int) -> None:
    items, depth = [], 0
    for found in _ITEM.finditer(body):
        depth += bool(found[1]) - bool(found[2])
        if not (depth or found[1] or found[2]):
            items.append(found)
    _write_text(body[: items[0].start()] if items else body, writer, line)
    writer.builder.open(tag, sealed=True)
    counted = 0
    for item, end in zip(items, [*(each.start() for each in items[1:]), len(body)], strict=False):
        line, counted = line + body.count("\n", counted, item.end()), item.end()
        writer.builder.open("li", sealed=True)
        term = rf"\textbf{{{item[3]}}} " if item[3] else ""
        _write_text(term + body[item.end() : end], writer, line)
        writer.builder.close("li", sealed=True)
    writer.builder.close(tag, sealed=True)


def _write_figure(kind: str, body: str, writer: Writer, line: int) -> None:
    label = re.search(r"\\label\{([^{}]*+)\}", body)
    before, _, after = (body.replace(label[0], "") if label else body).partition("\\caption{")
    closer = group_end(after, 0) or 0
    figure = Figure(kind, label[1] if label else "")
    if figure.open(writer, line):
        _write_text(before + after[closer + bool(closer) :], writer, line)
        figure.close_with(after[:closer].strip(), writer, line)
