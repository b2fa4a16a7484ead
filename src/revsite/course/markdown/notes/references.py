"""MyST's roles, as in {eq}`energy`, and Quarto's `@eq-energy`, `[text]{.mark}` and citations."""

import re
from functools import partial

from msgspec.structs import replace

from revsite.course.file_context import FileContext
from revsite.course.markdown.notes import attributes, labels
from revsite.course.markdown.parser_state import Inlines
from revsite.course.markdown.to_html import Writer
from revsite.course.model import Link
from revsite.message_formatting import quoted, squeezed

_ROLE = re.compile(r"\{([a-z][\w:-]{0,30})\}(`{1,3})([^`]{1,1000})\2(?!`)")
_TEXT_AND_TARGET = re.compile(r"(.*)<([^<>]++)>", re.S)
_WORDS = {"eq": "({number})", "math:numref": "({number})", "numref": "{caption}"}
_WORDS |= {"prf:ref": "{caption}", "ref": "{title}", "doc": "{title}", "download": "{title}"}
_ELEMENTS = {"sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup", "kbd": "kbd"}
_ELEMENTS |= {"code": "code", "file": "code", "command": "code", "del": "del", "u": "u"}
_ELEMENTS |= dict.fromkeys(["index", "term", "abbr", "guilabel", "menuselection", "sc"], "span")
_PREFIXES = "eq|sec|fig|tbl|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|nte|tip|wrn|imp|cau"
_AT = rf"(-?)@((?i:{_PREFIXES})-\w(?>(?:\w|[-:.](?=\w))*))"
_CROSS_REFERENCE = re.compile(rf"\[([^\[\]@\n]{{0,30}}?){_AT}\]|(?<![\w.])(){_AT}")
_CITATION = re.compile(
    r"\[(?:[^\[\]@\n]{0,100}[ -])?@\w[^\[\]]{0,300}\]|(?<![\w.])@[A-Za-z]+\d\w*+"
)
_SHORTCODE = re.compile(r"\{\{<[^<>]{1,300}>\}\}|\{%[- ][^%\n]{1,300}%\}")


def role(state: Inlines, silent: bool) -> bool:
    found = _ROLE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    name = found[1]
    is_known = name in _WORDS or name in _ELEMENTS or name == "math" or name.startswith("cite")
    if not is_known and state.context.dialect.tool != "myst":
        return False
    return state.take_note(found.end(), silent, partial(_write_role, name, found[3]))


def _write_role(name: str, content: str, writer: Writer, line: int) -> None:
    builder, named = writer.builder, _TEXT_AND_TARGET.fullmatch(content)
    text, target = map(squeezed, named.groups() if named else ("", content))
    if name == "math":
        writer.formula(content, False, line)
    elif name in _WORDS:
        words = text.replace("%s", "{number}").replace("{name}", "{title}") or _WORDS[name]
        if re.match(r"https?://|\w+:\w", target) and name in ("doc", "download"):
            message = f"{quoted(target)} is outside this course, so this is not a link"
            writer.context.warn(line, message, "Write [text](https://...) instead.")
            builder.write(text or target)
        elif name in ("doc", "download"):
            labels.refer(writer, line, target, words, "name", text)
        else:
            labels.refer(writer, line, target, words, "label", text)
    elif name.startswith("cite"):
        write_citation(f"[{target}]", writer, line)
    else:
        if name not in _ELEMENTS:
            message = f"the role {{{name}}} is not supported, so its text shows as code"
            writer.context.warn_once(line, message, "Write it in plain Markdown.")
        builder.open(element := _ELEMENTS.get(name, "code"))
        builder.write(text or target)
        builder.close(element)


def warn_of_citations(line: int, context: FileContext) -> None:
    message = "bibliographies are not supported, so citations show as their keys"
    context.warn_once(line, message, "Put each source in a footnote, or run pandoc --citeproc.")


def write_citation(text: str, writer: Writer, line: int) -> None:
    warn_of_citations(line, writer.context)
    writer.builder.write(text)


def at_sign(state: Inlines, silent: bool) -> bool:
    if found := _CROSS_REFERENCE.match(state.src, state.pos, state.posMax):
        before, bare, label = found.groups()[:3] if found[3] else found.groups()[3:]
        words = f"{before}{{number}}" if bare or before else "{caption}"
        write = partial(labels.refer, target=label, words=words, otherwise=found[0])
        return state.take_note(found.end(), silent, write)
    cited = _CITATION.match(state.src, state.pos, state.posMax)
    if not cited or state.context.dialect.tool != "quarto" or re.search(_AT, cited[0]):
        return False
    return state.take_note(cited.end(), silent, partial(write_citation, cited[0]))


def span(state: Inlines, silent: bool) -> bool:
    """`[text]{.class}` keeps its text, unless the class hides it."""
    closer = state.bracket_end(state.pos)
    found = attributes.group_at(state.src, closer + 1, state.posMax) if closer else None
    if not found or silent:
        return bool(found) and state.keep(state.pos + 1, silent)
    written = attributes.parse(found[0])
    if attributes.is_hidden(written, state.line, state.context):
        return state.take("comment", found.end(), silent)
    element = "mark" if "mark" in written.classes else "u" if "underline" in written.classes else ""
    state.take_note(state.pos, silent, lambda writer, _: labels.add_anchor(writer, written.id))
    state.read_within(state.pos + 1, closer, element)
    state.pos = found.end()
    return True


def shortcode(state: Inlines, silent: bool) -> bool:
    found = _SHORTCODE.match(state.src, state.pos, state.posMax)
    if not found:
        return False

    def write(writer: Writer, line: int) -> None:
        if "pagebreak" not in found[0]:
            message = f"{quoted(found[0])} is a template's instruction, and shows as typed"
            writer.context.warn(
                line, message, "Write out what it stands for, or put it in backticks."
            )
            writer.builder.write(found[0])

    return state.take_note(found.end(), silent, write)


def name_target(link: Link, writer: Writer) -> None:
    """A link with no text, as in `[](#energy)`, shows what it leads to."""
    words = "{caption}", link.path or link.anchor
    writer.context.links.append(replace(link, words=words))
    writer.builder.add(writer.context.links[-1])
