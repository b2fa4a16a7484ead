"""Compiled templates, kept beside Python's own bytecode. They depend on no course."""

from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from revsite.builder.cache import Cache
from revsite.digests import digest
from revsite.render import templates

_FOLDER = Path(cache_from_source(templates.__file__)).parent


@cache
def _compiler() -> str:
    """Changes with Jinja and with its options, which are compiled into a template."""
    return digest(jinja2.__version__, Path(templates.__file__).read_bytes())


class Bytecode(jinja2.BytecodeCache):
    """Jinja checks a bucket against the template's source, and the cache against damage."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return f"{name.replace('/', '.')}.jinja"

    def load_bytecode(self, bucket: Bucket) -> None:
        kept = Cache(str(_FOLDER)).get(bucket.key, tuple[str, bytes])
        if kept and kept[0] == _compiler():
            bucket.bytecode_from_string(kept[1])

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            _FOLDER.mkdir(exist_ok=True)
        Cache(str(_FOLDER)).put(bucket.key, (_compiler(), bucket.bytecode_to_string()))
