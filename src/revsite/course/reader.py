r"""A file's bytes in, a page or the settings out. Bad content is reported, never raised.

`read_page("sums.md", b"Q: 1 + 1?\nA: 2")` is a `Page` titled "Sums", whose body is one `Item`.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from revsite import limits
from revsite.course.diagnostics import Diagnostic
from revsite.course.file_context import FileContext, Notes, TooLong
from revsite.course.files import SETTINGS, is_yaml, title_from_name
from revsite.course.html.balanced_fragments import contains, plain
from revsite.course.html.heading_slugs import slug
from revsite.course.model import Block, Container, Heading, Item, Page, Val, walk
from revsite.course.projects.project import Dialect, may_label_equations, page_dialect
from revsite.course.settings import Settings
from revsite.course.yaml import nodes
from revsite.course.yaml.records import read_record
from revsite.patterns import regex

# A comment above the front matter must not turn a draft into a page.
_LEAD_IN = r"(?>(?:\s++|<!--(?s:.*?)-->|%%(?s:.*?)%%)*)"
_FRONT_MATTER = regex(rf"({_LEAD_IN})---[^\S\n]*\n(.*?)^(?:---|\.\.\.)[^\S\n]*$\n?", re.S | re.M)
_FIELD = regex(r"(?>(?:[ \t]*+(?:#.*)?\n)*) *+(?![QqCc]:)[\"']?[\w-]++[\"']?[^\S\n]?:")
_OTHER_FRONT_MATTER = regex(rf"{_LEAD_IN}(?:---[^\S\n]*\n(?![QqCc]:)[\w-]++:|\+\+\+[ \t]*\n)")
# Nor must an unusual first field, as in Obsidian's "date created:", or missing "---" lines.
_PRIVATE_FIELD = regex(
    r"""(?im)^["']?(?:(?:draft|hidden|private|unlisted|unpublished)["']?::? *["']?(?:true|yes)"""
    r"""|(?:(?:dg-)?publish(?:ed)?|public|visible)["']?::? *["']?(?:false|no)"""
    r"""|(?:status|visibility)["']?::? *["']?(?:draft|hidden|private)"""
    r"""|release: .*[0-9]{4}.*)["']? *$"""
)
_BARE_FIELDS = regex(r"\s*+(?>(?:(?![QqCc]:)[\w -]{1,40}::? .*(?:\n|\Z))+)")
# Word processors and PDFs leave these. YAML would count some as lines, and Anki some as marks.
_STRAY = regex("[\x01-\x03\x0b\x0c\x1f\x85\u2028\u2029]")
_PLAIN = Dialect()
# hashcards names a deck in TOML.
_DECK_NAME = regex(r'\s*+name *+= *+"([^"\n]*+)"\s*+')

_Read = tuple[dict[str, Any], list[Block]]
_Reader = Callable[[str, FileContext], _Read]


def read_page(
    file: str,
    data: bytes,
    dialect: Dialect = _PLAIN,
    included: dict[str, str] | None = None,
    borrowed: dict[str, bytes] | None = None,
) -> Page:
    """`included` has the text of each file that the page includes."""
    context = FileContext(file, included=included or {}, borrowed=borrowed or {})
    source = source_text(data, context)
    context.dialect = page_dialect(file, source, dialect)
    read = _yaml_page if is_yaml(file) else _markdown_page
    try:
        details, blocks = _read_whole(read, source, context)
        if context.notes.looks_ahead:
            notes = Notes(labels_ahead=context.notes.labels)
            context = FileContext(
                file,
                dialect=context.dialect,
                included=context.included,
                borrowed=context.borrowed,
                notes=notes,
            )
            details, blocks = _read_whole(read, source, context)
        if context.read_twice and _items_by_line(blocks):
            as_written = read(source, FileContext(file, hide_comments=False))[1]
            blocks = list(_with_ids(tuple(blocks), _items_by_line(as_written)))
    except TooLong as error:
        context.fault(1, f"this page has {error}", "Split it into several pages.")
        details, blocks = {}, []
    if blocks and isinstance(first := blocks[0], Heading) and first.level == 1:
        heading = plain(first.html)
        # A title is plain text, so a heading with a computed number stays in the body.
        computed = contains(first.html, Val)
        if details.get("title", "") in ("", heading) and not computed:
            details["title"] = heading
            # A link to this heading stays good: it leads to the top of the page.
            context.anchors.setdefault(slug(heading), 0)
            del blocks[0]
    details["title"] = details.get("title") or title_from_name(file)
    body = _with_anchors(blocks, context)
    return Page(
        file=file,
        body=body,
        anchors=tuple(context.anchors),
        labels=context.notes.labels,
        links=tuple(context.links),
        lenders=context.lenders,
        vals=tuple(context.vals),
        diagnostics=tuple(_sorted_diagnostics(context)),
        **details,
    )


def problems_of(file: str, data: bytes, borrower: FileContext) -> dict[str, Any]:
    """The YAML of each problem on a page, by its id."""
    context = FileContext(file, borrowed=borrower.borrowed, lent=borrower.lent)
    with suppress(TooLong):
        (_yaml_page if is_yaml(file) else _markdown_page)(source_text(data, context), context)
    return context.problems


def _read_whole(read: _Reader, source: str, context: FileContext) -> _Read:
    texts = source, *context.included.values()
    context.notes.numbers_equations = any(may_label_equations(t, context.dialect) for t in texts)
    details, blocks = read(source, context)
    if context.notes.footnotes:
        from revsite.course.markdown.notes.footnotes import footnote_list

        blocks += footnote_list(context)
    return details, blocks


def read_settings(
    data: bytes, partly: bool = False
) -> tuple[Settings | None, list[Diagnostic], dict[str, int]]:
    """The settings, the diagnostics, and the line of each dotted path.

    After a fault the settings are None or, if `partly` will do, those that could be read.
    """
    from revsite.course.yaml.parser import parse

    context = FileContext(SETTINGS)
    source = source_text(data, context)
    root = None if context.diagnostics else parse(source, 1, context)
    if root is None:
        return None, _sorted_diagnostics(context), {}
    read = read_record(Settings, root, context)
    valid = all(each.warning for each in context.diagnostics)
    return read if valid or partly else None, _sorted_diagnostics(context), nodes.lines(root)


def source_text(data: bytes, context: FileContext) -> str:
    if len(data) > limits.PAGE_BYTES:
        message = f"this file is larger than {limits.PAGE_BYTES // 1_000_000} MB"
        context.fault(1, message, "Split it into several pages.")
        return ""
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        text, bad = data.decode("utf-8-sig"), data.find(b"\0")
    except UnicodeDecodeError as error:
        text, bad = "", len(data) - len(error.object) + error.start
    if bad >= 0:
        message = "this file is not UTF-8 text" + (": it has a NUL here" if text else "")
        fix = 'Save it again, choosing "UTF-8" as its encoding.'
        context.fault(data.count(b"\n", 0, bad) + 1, message, fix)
        return ""
    # DOS editors end a file with Ctrl-Z.
    return _STRAY.sub(" ", text).lstrip("\ufeff\u200b").removesuffix("\x1a")


def _is_fields(text: str) -> bool:
    """Whether what stands between two "---" lines is front matter, not prose between rules."""
    return bool(not text.strip() or _FIELD.match(text) or _PRIVATE_FIELD.search(text))


def _markdown_page(source: str, context: FileContext) -> tuple[dict[str, Any], list[Block]]:
    from revsite.course.markdown.body import Body

    found = _FRONT_MATTER.match(source)
    if found and (deck := _DECK_NAME.fullmatch(found[2])):
        rest = source[found.end() :]
        return {"title": deck[1]}, Body(context).read(rest, found[0].count("\n") + 1)
    if not found or not _is_fields(found[2]):
        bare = _BARE_FIELDS.match(source)
        if _OTHER_FRONT_MATTER.match(source) or (bare and _PRIVATE_FIELD.search(bare[0])):
            fix = 'Write it as "title: ..." lines between two "---" lines.'
            context.fault(1, "this front matter is not closed, or is not YAML", fix)
        return {}, Body(context).read(source, 1)

    from revsite.course.yaml.front_matter import FrontMatter, page_fields
    from revsite.course.yaml.parser import parse

    root = parse(found[2], found[1].count("\n") + 2, context)
    details = page_fields(FrontMatter, root, context)[1] if root else {}
    if root and any(word in found[2] for word in ("echo", "include:", "revealjs", "math:")):
        from revsite.course.projects.configuration import apply_page_settings

        apply_page_settings(root, context)
    return details, Body(context).read(source[found.end() :], found[0].count("\n") + 1)


def _yaml_page(source: str, context: FileContext) -> tuple[dict[str, Any], list[Block]]:
    from revsite.course.yaml.front_matter import YamlPage, page_fields
    from revsite.course.yaml.items import entries
    from revsite.course.yaml.parser import parse

    root = parse(source, 1, context)
    if root is None:
        return {}, []
    if isinstance(root, nodes.Sequence):
        return {}, entries(root, context)
    fields, details = page_fields(YamlPage, root, context)
    return details, [] if fields is None or fields.items is None else entries(fields.items, context)


def _items_by_line(blocks: list[Block]) -> dict[int, deque[Item]]:
    items: dict[int, deque[Item]] = defaultdict(deque)
    for block in walk(tuple(blocks)):
        if isinstance(block, Item):
            items[block.line].append(block)
    return items


def _with_ids(blocks: tuple[Block, ...], as_written: dict[int, deque[Item]]) -> Iterator[Block]:
    """An id comes from an item's text with comments and other tools' syntax read as text."""
    for block in blocks:
        if isinstance(block, Container):
            block = replace(block, body=tuple(_with_ids(block.body, as_written)))
        elif isinstance(block, Item) and as_written.get(block.line):
            written = as_written[block.line].popleft()
            name = block.id if block.named else written.id
            block = replace(block, id=name, answer_hash=written.answer_hash)
        yield block


def _with_anchors(
    blocks: list[Block] | tuple[Block, ...], context: FileContext
) -> tuple[Block, ...]:
    """Headings get their anchors last, so that none takes the id of an item further down."""
    anchored = list(blocks)
    for index, block in enumerate(blocks):
        if isinstance(block, Container):
            anchored[index] = replace(block, body=_with_anchors(block.body, context))
        elif isinstance(block, Heading) and not block.anchor:
            anchored[index] = replace(block, anchor=context.anchor(slug(plain(block.html))))
    return tuple(anchored)


def _sorted_diagnostics(context: FileContext) -> list[Diagnostic]:
    found = sorted(set(context.diagnostics))
    if len(found) <= limits.FAULTS:
        return found
    rest = found[limits.FAULTS :]
    message = f"and {len(rest):,} more from here on"
    only_warnings = all(each.warning for each in rest)
    last = Diagnostic(context.file, rest[0].line, message, "Fix those above first.", only_warnings)
    return [*found[: limits.FAULTS], last]
