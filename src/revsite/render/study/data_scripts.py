"""Data for the browser, as scripts, since a page opened from disk cannot fetch."""

import msgspec
from markupsafe import Markup

from revsite.render.theme_assets import hashed

LATEST = "revsite/data/latest.js"
"""The one file whose name never changes. It leads to the catalog, so no page has to."""


def data_script(payload: object) -> bytes:
    return b"".join([b"revsite.load.receive(", msgspec.json.encode(payload), b");\n"])


def json_attribute(payload: object) -> Markup:
    """JSON for an attribute in single quotes, where its own quotes need no escaping."""
    text = msgspec.json.encode(payload).decode()
    return Markup(text.replace("&", r"\u0026").replace("'", r"\u0027").replace("<", r"\u003c"))


def data_file(stem: str, payload: object) -> tuple[str, bytes]:
    """The site path and bytes of a file that `revsite.load.data` turns back into `payload`."""
    asset = hashed(f"data/{stem}.js", data_script(payload))
    return asset.path, asset.data
