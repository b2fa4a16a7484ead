"""What lets a site be installed and used offline: its manifest, its worker and its file list.

The list gives each file's version, its size, and about what that is when compressed:

    {"name": "5e0c…", "files": {"notes.html": ["9c1b106eec", 52000, 5200],
                                "revsite/site.a41f07c2d3.css": ["", 26000, 6500]}}
"""

import re
from collections.abc import Mapping

import msgspec

from revsite.course.settings import Settings
from revsite.digests import digest, digest_of_bytes
from revsite.render import theme_assets
from revsite.render.theme_assets import HASH_LENGTH, NOT_FOUND, PUBLISHED

FILE_LIST = f"{PUBLISHED}/files.json"
MANIFEST = f"{PUBLISHED}/manifest.json"
WORKER = "revsite-worker.js"
"""At the top, since a service worker can answer only for its own folder."""

_HASHED_NAME = re.compile(rf"{PUBLISHED}/.*\.[0-9a-f]{{{HASH_LENGTH}}}[./]")
_STATED_VERSION = re.compile(rb'<html [^>]*data-version="(\w+)"')
_NEVER_LOADED = {WORKER, NOT_FOUND, ".nojekyll", "study/_storage.html"}
_VENDORS_NOTES = ("/LICENSE", "/LICENSE.txt", "/SHA256SUMS", "/VERSION")
# Compressing each file to find out would slow a build. These are gzip's on the bundled course.
_COMPRESSION = {"html": 10, "js": 5, "css": 4, "svg": 3}


def with_version(html: str) -> str:
    """Fills in the version that a page states. Before its maths is typeset it is quick to hash."""
    return html.replace('data-version=""', f'data-version="{digest(html)[:HASH_LENGTH]}"', 1)


def version(name: str, data: bytes) -> str:
    """What tells this file from others of its name: nothing, if the name holds a hash."""
    if _HASHED_NAME.match(name):
        return ""
    if name.endswith(".html") and (stated := _STATED_VERSION.search(data, 0, 500)):
        return stated[1].decode()
    return digest_of_bytes(data)[:HASH_LENGTH]


def file_list(files: Mapping[str, tuple[str, int]]) -> dict[str, bytes]:
    """`files` has the version and size of all else that the site holds."""
    listed = {
        name: (version, size, size // _COMPRESSION.get(name.rpartition(".")[2], 1))
        for name, (version, size) in sorted(files.items())
        if name not in _NEVER_LOADED and not name.endswith(_VENDORS_NOTES)
    }
    return {FILE_LIST: msgspec.json.encode({"name": digest(listed), "files": listed})}


def app_files(settings: Settings) -> dict[str, bytes]:
    assets = theme_assets.assets()
    manifest = {
        "name": settings.title,
        "lang": settings.language,
        "start_url": "../index.html",
        "scope": "../",
        "display": "standalone",
        "background_color": "#ffffff",
        "icons": [
            {
                "src": f"../{assets[f'icons/icon-{side}.png'].path}",
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for side in (192, 512)
        ],
    }
    worker = f'var revsite = {{}};\nimportScripts("{assets["js/worker.js"].path}");\n'
    return {MANIFEST: msgspec.json.encode(manifest), WORKER: worker.encode()}
