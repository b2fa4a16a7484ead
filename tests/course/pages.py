"""Reading a page from text, and looking at what came out."""

from html import unescape

from revsite.course.model import Gap, Heading, Item, Link, Maths, Problem, Prose, Val, walk
from revsite.course.reader import read_page


def read(text, file="page.md"):
    return read_page(file, text.encode())


def clean(text, file="page.md"):
    page = read(text, file)
    assert page.diagnostics == ()
    return page


def items(text, file="page.md"):
    return [block for block in walk(clean(text, file).body) if isinstance(block, Item | Problem)]


def item(text, file="page.md"):
    (only,) = items(text, file)
    return only


def fragments(page):
    for block in walk(page.body):
        if isinstance(block, Prose | Heading):
            yield block.html
        elif isinstance(block, Problem):
            yield from (block.title, block.given, block.prompt, block.explain)
        else:
            yield from (block.given, block.question)
            for option in block.options:
                yield from (option.html, option.feedback)
            yield block.answer


def placeholders(fragment, kind):
    for part in fragment:
        if isinstance(part, kind):
            yield part
        if isinstance(part, Gap | Maths):
            yield from placeholders(
                part.body + part.hint if isinstance(part, Gap) else part.parts, kind
            )


def formulas(page):
    return [each for fragment in fragments(page) for each in placeholders(fragment, Maths)]


def shown(fragment):
    """With ‹inline› and «display» maths, ⟦1:gaps|hints⟧, ⟨vals⟩ and →links."""
    pieces = []
    for part in fragment:
        match part:
            case Maths(parts, display):
                pieces.append(("«{}»" if display else "‹{}›").format(shown(parts)))
            case Gap(number, body, hint):
                pieces.append(f"⟦{number}:{shown(body)}{'|' + shown(hint) if hint else ''}⟧")
            case Val(expression, style):
                pieces.append(f"⟨{expression}{':' + style if style else ''}⟩")
            case Link(path, anchor):
                pieces.append(f"→{path}{'#' + anchor if anchor else ''}")
            case _:
                pieces.append(part)
    return "".join(pieces)


def html(text, file="page.md"):
    return "".join(map(shown, fragments(clean(text, file))))


def words(page):
    markup = "".join(part for each in fragments(page) for part in each if isinstance(part, str))
    return unescape("".join(piece.partition(">")[2] for piece in f">{markup}".split("<")))
