"""MyST's directives: a fence whose name is in braces, then options, then a body.

```{prf:theorem} Pythagoras      gives a box captioned "Theorem 1: Pythagoras",
:label: triangle                 to which {prf:ref}`triangle` links.
"""

import re
from functools import partial

from msgspec import Struct

from revsite.course.markdown.notes import code_cells, labels
from revsite.course.markdown.notes.boxes import (
    Box,
    add_box,
    add_figure,
    hide,
    lines_between,
    read_lines,
)
from revsite.course.markdown.notes.figures import write_image
from revsite.course.markdown.notes.includes import add_included
from revsite.course.markdown.parser_state import Blocks

HEAD = re.compile(r"\s*+\{([A-Za-z][\w:-]*+)\}[ \t]*+(.*)")
_OPTION = re.compile(r":([\w-]++):(?:\s++(.*)|\Z)")
_YAML_OPTION = re.compile(r"([\w-]++):\s*+(.*)")
_CODE = {"code", "code-block", "code-cell", "sourcecode"}
_FOLDS = {"dropdown", "toggle", "tab-item", "tabbed"}
_ASIDES = {"admonition", "margin", "sidebar", "aside", "topic", "card", "grid-item-card"}
_LAYOUT = {"tab-set", "grid", "grid-item", "div", "container", "only", "glossary", "figure-md"}
_QUOTES = {"epigraph", "pull-quote", "highlights", "blockquote"}
# The site has its own contents and search. Sphinx shows no todo unless it is asked to.
_UNSHOWN = {"index", "tableofcontents", "toctree", "contents", "todo", "comment", "raw-cell"}
_OTHERS = {"math", "figure", "image", "table", "include", "literalinclude", "raw", "glue:figure"}
_KNOWN = _CODE | _FOLDS | _ASIDES | _LAYOUT | _QUOTES | _UNSHOWN | _OTHERS


class _Directive(Struct, frozen=True):
    """Its body is the lines from `start` to `end`."""

    name: str
    argument: str
    options: dict[str, str]
    line: int
    start: int
    end: int

    @property
    def label(self) -> str:
        return self.options.get("label") or self.options.get("name", "")


def is_known(name: str) -> bool:
    name = name.lower().removesuffix("-start")
    return name in _KNOWN or name.startswith("prf:") or labels.is_box(name)


def read(state: Blocks, line: int, closer: int, end: int, head: re.Match[str]) -> int:
    """Reads the directive from `line` to `closer`, and gives the line after it."""
    name = head[1].lower()
    options, start = _options(state, line + 1, closer)
    if name.endswith("-start") and is_known(name):
        name, start = name.removesuffix("-start"), min(closer + 1, end)
        closer, after = _gate_end(state, name, line, start, end)
    else:
        after = min(closer + 1, end)
    found = _Directive(name, head[2].strip(), options, line, start, closer)
    if _is_hidden(found, state):
        text = lines_between(state, start, closer) if name not in _CODE else ""
        state.add_note(line, lambda writer, _: hide(text, writer.context))
    else:
        _add(state, found)
    return after


def _options(state: Blocks, start: int, end: int) -> tuple[dict[str, str], int]:
    options: dict[str, str] = {}
    if start < end and state.text(start).rstrip() == "---":
        last = next((n for n in range(start + 1, end) if state.text(n).rstrip() == "---"), end)
        name = ""
        for text in map(state.text, range(start + 1, last)):
            option = _YAML_OPTION.match(text)
            name, value = (option[1], option[2]) if option else (name, text)
            options[name] = f"{options.get(name, '')} {value}".strip(" |>\"'")[:2000]
        return options, min(last + 1, end)
    while start < end and (option := _OPTION.match(state.text(start))):
        options[option[1]], start = (option[2] or "").strip(" \"'"), start + 1
    return options, start


def _gate_end(state: Blocks, name: str, line: int, start: int, end: int) -> tuple[int, int]:
    """What follows `{solution-start}` belongs to it, as far as `{solution-end}`."""
    for each in range(start, end):
        if state.text(each).lstrip("`:~ ").startswith(f"{{{name}-end}}"):
            return each, min(state.skipEmptyLines(each + 1) + 1, end)
    fix = f"End it with a {{{name}-end}} directive."
    state.context.fault(state.first_line + line, f"this {name} is never closed", fix)
    return end, end


def _is_hidden(found: _Directive, state: Blocks) -> bool:
    marks = f"{found.options.get('tags', '')} {found.options.get('class', '')}"
    if found.name == "only":
        return found.argument not in ("html", "not latex", "builder_html", "format_html")
    return (
        found.name in _UNSHOWN
        or "hidden" in found.options
        or bool(re.search(r"remove[-_](?:cell|input)|(?<![\w-])(?:hidden|d-none)\b", marks))
        or (found.name == "raw" and found.argument != "html")
        or (found.name == "solution" and state.context.dialect.hides_solutions)
    )


def _add(state: Blocks, found: _Directive) -> None:
    name, argument, line = found.name, found.argument, found.line
    body = partial(read_lines, state, found.start, found.end)
    if name == "math":
        tex = f"{argument}\n{lines_between(state, found.start, found.end)}"
        if re.search(r"(?<!\\)&|\\\\", tex) and "\\begin" not in tex:
            tex = rf"\begin{{split}}{tex}\end{{split}}"  # As Sphinx does.
        state.add_note(found.start - 1, lambda writer, at: writer.display(tex, at, found.label))
    elif name in _CODE:
        cell = code_cells.Cell(
            argument,
            lines_between(state, found.start, found.end).lstrip("\n"),
            label=found.label,
            caption=found.options.get("caption", ""),
            folded=bool(re.search(r"hide[-_](?:cell|input)", found.options.get("tags", ""))),
            has_output=name == "code-cell",
        )
        code_cells.add_cell(state, line, cell)
    elif name in ("figure", "image"):
        attributes = {**found.options, "src": argument}
        image = partial(state.add_note, line, partial(write_image, attributes))
        add_figure(state, line, "figure", found.label, image, body)
    elif name == "table":
        title = partial(state.add_text, "paragraph_open", "paragraph_close", "p", line, argument)
        add_figure(state, line, "table", found.label, body, title)
    elif name in ("include", "literalinclude"):
        language = found.options.get("language", "") if name == "literalinclude" else None
        is_part = any(re.match("start|end|lines|pyobject", each) for each in found.options)
        add_included(state, line, argument, language, is_part)
    elif name in _QUOTES:
        state.add("note_open", line, "blockquote", 1)
        body()
        state.push("note_close", "blockquote", -1)
    elif name in _LAYOUT:
        if name == "figure-md":
            add_figure(state, line, "figure", argument, body, lambda: None)
        else:
            add_box(state, line, None, found.start, found.end)
    elif name == "glue:figure":
        code_cells.add_cell(state, line, code_cells.Cell("", "", has_output=True))
        add_figure(state, line, "figure", found.label, lambda: None, body)
    elif name == "raw":
        code_cells.warn_of_html(state.first_line + line, state.context)
    elif is_known(name):
        add_box(state, line, _box(found), found.start, found.end)
    else:
        code_cells.add_unsupported(state, line, name, lines_between(state, found.start, found.end))


def _box(found: _Directive) -> Box:
    classes = found.options.get("class", "").replace(",", " ").split()
    folds = found.name in _FOLDS or "dropdown" in classes or "toggle" in classes
    is_open = {"open", "show"} & found.options.keys() or "toggle-shown" in classes
    kind, title = labels.kind_of(found.name), found.argument
    if found.name in _FOLDS or found.name in _ASIDES:
        kind = next((each for each in classes if each in labels.CALL_OUTS), "" if folds else "note")
    elif kind == "solution" and title:
        title = f"{{numref}}`{title}`"
    elif title and kind in labels.CALL_OUTS:
        title = f"{labels.word_for(kind)}: {title}"
    counted = kind not in ("proof", "solution", *labels.CALL_OUTS, "")
    numbered = counted and "nonumber" not in found.options
    return Box(kind, title, found.label, numbered, not is_open if folds else None)
