"""Short names for contents: the hash in a file's name, and the cache's keys."""

import hashlib

import msgspec


def digest(*parts: object) -> str:
    """The same for equal `parts`, which may be any plain data or records."""
    return digest_of_bytes(msgspec.msgpack.encode(parts))


def digest_of_bytes(data: bytes) -> str:
    """Spares a large file the copy that `digest` would make."""
    return hashlib.sha256(data).hexdigest()[:24]
