"""The content examples of the README and the docs."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Example(NamedTuple):
    """`file` is the name that `text` would have in a course; `kind` is that of a bare problem."""

    place: str
    file: str
    text: str
    kind: str = ""


def examples(path: Path) -> list[Example]:
    found = []
    for token in MarkdownIt().parse(path.read_text("utf-8")):
        if token.type != "fence" or token.info not in ("markdown", "yaml"):
            continue
        place, text = f"{path.name}:{token.map[0] + 1}", token.content
        if token.info == "markdown":
            found.append(Example(place, "example.md", text))
        elif named := re.match(r"# (_kinds/\w+\.yaml)", text):
            found.append(Example(place, named[1], text))
        elif kind := re.search(r"^kind: (\w+)", text, re.MULTILINE):
            found.append(Example(place, "example.md", f"```problem\n{text}```", kind[1]))
        else:
            name = "course.yaml" if text.startswith("# course.yaml") else "example.yaml"
            found.append(Example(place, name, text))
    return found
