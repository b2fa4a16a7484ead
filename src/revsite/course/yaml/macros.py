r"""Course macros: a mapping, or `\newcommand` lines pasted from a preamble."""

import re
from typing import Any

from revsite.course.file_context import FileContext
from revsite.course.tex_comments import macro_without_comments
from revsite.course.yaml.nodes import Scalar, Sequence
from revsite.course.yaml.records import YamlSource
from revsite.fields import FieldError, Path, Source, Text
from revsite.message_formatting import quoted

_NAME = r"\\(?:[A-Za-z]+|[^A-Za-z\s])"
_BETWEEN = re.compile(r"(?>(?:[\s$]++|%.*|\\[()\[\]]|\\usepackage(?:\[[^\]\n]*\])?\{[^{}]*\})*)")
_HEAD = re.compile(
    rf"\\(?P<how>(?:re)?newcommand|providecommand|DeclareMathOperator|g?def)(?P<star>\*?)"
    rf"\s*+(?P<brace>\{{\s*+)?(?P<name>{_NAME})\s*+(?(brace)\}})\s*+"
    r"(?:\[[0-9]\]\s*+(?P<default>\[[^\]]*+\])?|(?>(?:#[1-9])*))\s*+\{"
)
_GROUPING = re.compile(r"\\.|%.*|[{}]")


def macros(data: Any, path: Path, source: Source) -> dict[str, str]:
    assert isinstance(source, YamlSource)
    if isinstance(data, Scalar):
        source.check_prose(data)
        return _pasted(data, source.context)
    found: dict[str, str] = {}
    if isinstance(data, Sequence):
        for index, entry in enumerate(data):
            found |= macros(entry, (*path, index), source)
        return found
    for key, value in data.items():
        name, place = "\\" + key.removeprefix("\\"), (*path, key)
        if not re.fullmatch(_NAME, name):
            fix = r"A name is letters only, as in \R. Write its arguments as #1, #2 in its text."
            source.report(FieldError(f"{quoted(key)} cannot be a macro's name", fix, place))
        elif name in found:
            source.report(FieldError(f"the macro {name} is given twice", "Keep one.", place))
        elif isinstance(tex := Text().read_or_report(value, place, source), str):
            source.check_prose(value)
            found[name] = macro_without_comments(tex)
    return found


def _pasted(node: Scalar, context: FileContext) -> dict[str, str]:
    text, line = str(node), node.line
    line += node.style in ("|", ">")
    found: dict[str, str] = {}
    position = counted = 0
    while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
        line += text.count("\n", counted, gap.end())
        counted = gap.end()
        head = _HEAD.match(text, counted)
        if not head:
            position = text.find("\n", counted) + 1 or len(text)
            fix = r"Paste only \newcommand, \def and \DeclareMathOperator lines."
            context.fault(line, f"{quoted(text[counted:position])} defines no macro", fix)
            continue
        end = _group_end(text, head.end())
        if end is None:
            context.fault(line, f"the braces of {head['name']} are never closed", "Add a }.")
            break
        body, position = macro_without_comments(text[head.end() : end]), end + 1
        if head["default"]:
            message = f"{head['name']} has an optional argument, which KaTeX does not support"
            context.fault(line, message, "Define one macro with the argument and one without.")
        elif head["how"] == "DeclareMathOperator":
            found[head["name"]] = f"\\operatorname{head['star']}{{{body}}}"
        elif head["how"] != "providecommand" or head["name"] not in found:
            found[head["name"]] = body
    return found


def _group_end(text: str, start: int) -> int | None:
    depth = 1
    for found in _GROUPING.finditer(text, start):
        depth += (found[0] == "{") - (found[0] == "}")
        if not depth:
            return found.start()
    return None
