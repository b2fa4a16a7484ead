"""The study data of a whole site, put together from what each page gives."""

from collections import Counter
from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Raw, Struct

from revsite import i18n
from revsite.course.settings import Settings
from revsite.digests import digest
from revsite.render import bundles, theme_assets
from revsite.render.study.data_scripts import LATEST, data_file, data_script
from revsite.render.study.offline_files import WORKER


class Share(Struct, frozen=True, array_like=True):
    """A page's part of each list, already JSON, so that an edit re-encodes no other page.

    `shard` is the file of its questions. `short_questions` counts those that are not problems, by
    whether the exam draws on them and by type.
    """

    topic: bytes = b""
    prints: bytes = b""
    search: bytes = b""
    shard: str = ""
    short_questions: list[tuple[bool, str, int]] = []


def members(values: Sequence[object]) -> bytes:
    """`values` as JSON, without the brackets."""
    return msgspec.json.encode(values)[1:-1]


def _joined(parts: Iterable[bytes]) -> list[Raw]:
    """Encodes as one list, with the members of every part."""
    return [Raw(part) for part in parts if part]


def _opening(shares: Sequence[Share]) -> str:
    """The file that Review is likely to need first for a new student, so that it can start early.

    The plan begins with the commonest type of what the exam draws on. A wrong guess costs only
    the download.
    """
    counts: Counter[tuple[bool, str]] = Counter()
    first: dict[tuple[bool, str], str] = {}
    for share in shares:
        for examined, kind, count in share.short_questions:
            counts[examined, kind] += count
            first.setdefault((examined, kind), share.shard)
    return first[max(counts, key=lambda group: (group[0], counts[group]))] if counts else ""


def catalog_files(shares: Sequence[Share]) -> dict[str, bytes]:
    prints = data_file("prints", _joined(share.prints for share in shares))
    search = data_file("search", _joined(share.search for share in shares))
    topics = _joined(share.topic for share in shares)
    catalog = data_file(
        "catalog",
        {
            "hash": digest([share.topic for share in shares], prints[0]),
            "pages": topics,
            "prints": prints[0],
        },
    )
    latest = data_script({"catalog": catalog[0], "search": search[0], "opening": _opening(shares)})
    return dict([prints, search, catalog, (LATEST, latest)])


def site_script(settings: Settings, generated: dict[str, str]) -> theme_assets.Asset:
    """The first script of every page: the course's settings, and the scripts' hashed names."""
    exam = settings.exam
    scripts = {
        name: each.path for name, each in theme_assets.assets().items() if name.endswith(".js")
    }
    scripts |= generated
    folders = dict.fromkeys(map(bundles.bundle_of, bundles.modules(theme_assets.STATIC)))
    site = {
        "id": settings.id,
        "title": settings.title,
        "language": settings.language,
        "decimalMark": i18n.current().decimal_mark,
        "pluralForms": i18n.current().plural_forms,
        "macros": settings.macros,
        "exam": {
            "date": exam.date,
            "minutes": exam.minutes,
            "mcqs": {"count": exam.mcqs.count, "up_to": exam.mcqs.up_to},
            "problems": {"count": exam.problems.count, "up_to": exam.problems.up_to},
        },
        "bundles": {
            folder: [
                scripts[name]
                for name in bundles.needed(theme_assets.STATIC, folder)
                if name in scripts
            ]
            for folder in folders
        },
        "latest": LATEST,
        "worker": WORKER,
    }
    return theme_assets.hashed("site.js", b"revsite.site = %b;\n" % msgspec.json.encode(site))
