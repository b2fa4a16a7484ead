"""Short names for contents: the hash in a file's name, and the cache's keys."""

import hashlib

import msgspec


def digest(*parts: object) -> str:
    """The same for equal `parts`, which may be any plain data or records."""
    return hashlib.sha256(msgspec.msgpack.encode(parts)).hexdigest()[:24]
