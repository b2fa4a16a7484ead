"""The theme's files, under the hashed names that a site gives them."""

from functools import cache
from pathlib import Path
from posixpath import splitext

from msgspec import Struct

from revsite.digests import digest

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the theme; a checkout has it at the top.
FOLDER = _PACKAGE / "theme" if (_PACKAGE / "theme").is_dir() else _PACKAGE.parent.parent
STATIC = FOLDER / "static"
TEMPLATES = FOLDER / "templates"
PUBLISHED = "revsite"
# Scripts that always load together are published as one, in this order and under this name only:
# a slow phone spends longer on asking for a small script than on running it.
JOINED = {
    "js/frame.js": "pages/load pages/shell pages/search pages/item logic/phrases",
    "js/progress.js": """logic/days logic/events logic/replay logic/ledger
        pages/store pages/log pages/progress""",
    "js/items.js": """logic/shuffle logic/scoring logic/numbers
        pages/card pages/mcq pages/short pages/boxes pages/numeric pages/problem""",
    "js/practice.js": """logic/marking logic/attempt
        pages/sheet pages/turn pages/practice pages/desk pages/stepping pages/variants""",
    "js/study.js": "logic/memory logic/plan logic/session logic/outlook pages/study",
    "js/edits.js": "logic/matching pages/edits",
    "js/hits.js": "logic/finder pages/hits",
}
# Each joins the files of static/css that start with these digits. A rule that a page does not use
# still slows its opening.
STYLESHEETS = {"site.css": "0123", "problems.css": "45", "study.css": "6789"}


class Asset(Struct, frozen=True):
    path: str
    data: bytes


def hashed(name: str, data: bytes) -> Asset:
    stem, suffix = splitext(name)
    return Asset(f"{PUBLISHED}/{stem}.{digest(data)[:10]}{suffix}", data)


def _files(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    return dict(sorted((path.relative_to(STATIC).as_posix(), path.read_bytes()) for path in paths))


@cache
def assets() -> dict[str, Asset]:
    """By unhashed name. A library's hash is on its folder, as its files cite each other."""
    scripts = _files(STATIC / "js")
    for name, parts in JOINED.items():
        scripts[name] = b"\n".join(scripts.pop(f"js/{part}.js") for part in parts.split())
    found = {name: hashed(name, data) for name, data in scripts.items()}
    styles = _files(STATIC / "css")
    for name, digits in STYLESHEETS.items():
        chosen = (data for file, data in styles.items() if file.removeprefix("css/")[0] in digits)
        found[name] = hashed(name, b"\n".join(chosen))
    for library in sorted((STATIC / "vendor").glob("*/")):
        files = _files(library)
        folder = f"{PUBLISHED}/vendor/{library.name}.{digest(files)[:10]}"
        found |= {name: Asset(f"{folder}/{name.split('/', 2)[2]}", files[name]) for name in files}
    return found


def study_pages() -> list[str]:
    """Each of these templates is published under its own name."""
    return sorted(f"study/{path.name}" for path in (TEMPLATES / "study").glob("*.html"))
