"""Names and settings for the files that `import`, `export` and `new` write."""

import hashlib
import re
import secrets
import unicodedata

import yaml

from revsite.course.files import title_from_name
from revsite.importers.rich_text.model import printable

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")


def slug(title: str, otherwise: str) -> str:
    """`title` as a file name, in whatever script it is written."""
    letters = unicodedata.normalize("NFC", title.lower())[:200]
    spaced = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    name = "-".join(spaced.split())[:48].strip("-")
    return f"{name}-{otherwise}" if _WINDOWS_DEVICE.fullmatch(name) else name or otherwise


def media_name(stem: str, suffix: str, content: bytes) -> str:
    """With its content in its name, a file never has to replace a different one."""
    return f"{slug(stem, 'file')}-{hashlib.sha256(content).hexdigest()[:10]}.{slug(suffix, 'bin')}"


def title_from(name: str) -> str:
    """The name of a file or a folder as a title."""
    return title_from_name(f"{printable(name)}.md")


def yaml_fields(**fields: object) -> str:
    return yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=1_000_000)


def new_settings(title: str) -> str:
    """The random part keeps apart the progress of two courses on one host."""
    stem = re.sub("[^a-z0-9]+", "-", slug(title, "")).strip("-") or "course"
    return yaml_fields(id=f"{stem}-{secrets.token_hex(4)}", title=title)
