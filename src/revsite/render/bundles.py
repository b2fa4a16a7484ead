"""Joins each folder of static/js into one classic script, since a page on disk cannot load modules.

The sources are ES modules, so their imports say what each needs and Deno can check their types.

    import { clone } from "../core/dom.js";        revsite.card = (() => {
    export function mount() {}                 →   const { clone } = revsite.dom;
                                                   function mount() {}
                                                   return { mount }; })();
"""

import os
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from revsite import i18n
from revsite.patterns import regex

# Imported by these bare names, each of which sets a global. The build generates the last.
LIBRARIES = {
    "jstat": "vendor/jstat/jstat.min.js",
    "katex": "vendor/katex/katex.min.js",
    "mhchem": "vendor/katex/mhchem.min.js",
    "minisearch": "vendor/minisearch/index.js",
    "ts-fsrs": "vendor/ts-fsrs/index.umd.js",
    "operations": "js/operations.js",
}
# This bundle is written into each page, since it deals with scripts that do not load.
INLINE = "boot"
_COMMENT = regex(r"\n *(?://[^\n]*|(?>/\*\*(?s:.*?)\*/))(?=\n)")
_INDENT = regex(r"\n[ \n]+")
_IMPORT = regex(r'\nimport (?:(?:\* as (\w+)|(\{[^}]*\})) from )?"([^"]+)";')
_LAZY_IMPORT = regex(r'import\("(\.[^"]+)"\)')
_EXPORT = regex(r"\nexport ((?:const|(?:async )?function\*?) (\w+))")
_LITERAL = r'\s*("(?:[^"\\]|\\.)*")'
_MESSAGE = rf"\b_\({_LITERAL}|\bngettext\({_LITERAL},{_LITERAL}"


class Module(Struct, frozen=True):
    """`imports` are paths under static/js, or names of libraries. `lazy` load when asked for."""

    script: str
    imports: list[str]
    lazy: list[str]


def bundle_of(path: str) -> str:
    return path.partition("/")[0]


def _name(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".js")


def paths_under(folder: Path) -> list[str]:
    """The path from `folder` of each file but the hidden ones, in order."""
    return sorted(
        os.path.join(parent, name)[len(str(folder)) + 1 :].replace(os.sep, "/")
        for parent, _folders, names in os.walk(folder)
        for name in names
        if not name.startswith(".")
    )


def files_under(folder: Path) -> dict[str, bytes]:
    return {path: (folder / path).read_bytes() for path in paths_under(folder)}


@cache
def _module(static: Path, path: str) -> Module:
    with open(f"{static}/js/{path}", encoding="utf-8") as file:
        source = file.read()
    imports, lazy, exports = [], [], []

    def resolved(target: str) -> str:
        return target if target in LIBRARIES else posixpath.normpath(f"{path}/../{target}")

    def static_import(found: re.Match[str]) -> str:
        imports.append(resolved(found[3]))
        names = found[1] or (found[2] or "").replace(" as ", ": ")
        return names and f"\nconst {names} = revsite.{_name(found[3])};"

    def lazy_import(found: re.Match[str]) -> str:
        lazy.append(resolved(found[1]))
        return f'revsite.load.module("{bundle_of(lazy[-1])}", "{_name(found[1])}")'

    def export(found: re.Match[str]) -> str:
        exports.append(found[2])
        return f"\n{found[1]}"

    body = _IMPORT.sub(static_import, _COMMENT.sub("", f"\n{source}"))
    body = _EXPORT.sub(export, _LAZY_IMPORT.sub(lazy_import, body))
    body = _INDENT.sub("\n", body)
    script = f"revsite.{_name(path)} = (() => {{{body}return {{ {', '.join(exports)} }};\n}})();\n"
    return Module(script, imports, lazy)


@cache
def modules(static: Path) -> dict[str, Module]:
    paths = paths_under(static / "js")
    return {path: _module(static, path) for path in paths if "/" in path and path.endswith(".js")}


def in_order(static: Path, wanted: Iterable[str]) -> list[str]:
    """The `wanted` modules and all that they import, each after its own imports."""
    ordered: dict[str, None] = {}

    def visit(path: str) -> None:
        if path not in ordered:
            for each in () if path in LIBRARIES else _module(static, path).imports:
                visit(each)
            ordered[path] = None

    for path in wanted:
        visit(path)
    return list(ordered)


def messages_in(script: str) -> list[list[str]]:
    """Each message, with its plural if it has one."""
    calls = re.findall(_MESSAGE, script)
    return [[msgspec.json.decode(each, type=str) for each in call if each] for call in calls]


def _translations(script: str) -> str:
    """A statement that gives core/logic/i18n.js the messages of this script alone."""
    known = i18n.current().messages
    found = known and {one: known[one] for one, *_ in messages_in(script) if one in known}
    data = msgspec.json.encode(found).decode()
    return f"Object.assign(revsite.messages ??= {{}}, {data});\n" if found else ""


def bundled(static: Path) -> dict[str, bytes]:
    """Each folder's script, under a name such as "js/core.js"."""
    parts: dict[str, list[str]] = {}
    for path in in_order(static, modules(static)):
        if path not in LIBRARIES and bundle_of(path) != INLINE:
            parts.setdefault(_file(path), []).append(modules(static)[path].script)
    joined = {name: "".join(scripts) for name, scripts in parts.items()}
    return {name: f'"use strict";\n{_translations(x)}{x}'.encode() for name, x in joined.items()}


def _file(path: str) -> str:
    return LIBRARIES.get(path) or f"js/{bundle_of(path)}.js"


@cache
def needed(static: Path, *bundles: str) -> list[str]:
    """The scripts to run, in order, for `bundles`: ("home",) needs "js/core.js" and others."""
    files: list[str] = []
    for bundle in (each for each in bundles if each != INLINE):
        members = [each for path, each in modules(static).items() if bundle_of(path) == bundle]
        for other in sorted({bundle_of(path) for each in members for path in each.imports}):
            files += needed(static, other) if other != bundle else []
        files.append(_file(bundle))
    return list(dict.fromkeys(files))


@cache
def standalone(static: Path, *wanted: str) -> str:
    """One script with the `wanted` modules and their imports, for an engine that has no page."""
    scripts = ["var revsite = revsite ?? {}"]
    for path in in_order(static, wanted):
        if path not in LIBRARIES:
            scripts.append(f'(() => {{ "use strict"; {_module(static, path).script} }})()')
        elif (library := static / LIBRARIES[path]).exists():
            scripts.append(library.read_text("utf-8"))
    return "\n;".join([*scripts, "0"])
