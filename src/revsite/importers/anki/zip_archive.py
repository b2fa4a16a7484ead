"""Reads a zip file within limits. No name inside it is ever used as a path."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO

import zstandard

from revsite import limits
from revsite.importers.notes import Unreadable

_CHUNK = 1 << 20
_ZSTD = b"\x28\xb5\x2f\xfd"
_DIRECTORY_ENTRY = b"PK\x01\x02"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    zstandard.ZstdError,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,  # Encrypted, or of a later zip version.
    ValueError,
)
_SMALLER = "Export the deck in smaller parts."


class Archive:
    """Counts what it unpacks, since the sizes that an archive states may be false."""

    def __init__(self, file: IO[bytes]) -> None:
        # `zipfile` lists every entry before it can be asked how many there are.
        chunks = iter(partial(file.read, _CHUNK), b"")
        if sum(chunk.count(_DIRECTORY_ENTRY) for chunk in chunks) > limits.ARCHIVE_FILES:
            raise Unreadable(f"the package holds over {limits.ARCHIVE_FILES:,} files", _SMALLER)
        try:
            self._zip = zipfile.ZipFile(file)
        except _DAMAGE as error:
            raise _damaged(error) from None
        self.names = frozenset(self._zip.namelist())
        self._room = limits.ARCHIVE_BYTES
        if sum(member.file_size for member in self._zip.infolist()) > self._room:
            raise _too_large("the package", limits.ARCHIVE_BYTES)

    def read(self, name: str, limit: int) -> bytes:
        whole = io.BytesIO()
        whole.writelines(self.chunks(name, limit))
        return whole.getvalue()

    def chunks(self, name: str, limit: int) -> Iterator[bytes]:
        """A member, with the zstd layer of newer Anki packages taken off."""
        if self._zip.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _damaged("it is compressed in a way that Anki does not use")
        size = 0
        try:
            with self._zip.open(name) as member:
                layered = member.read(len(_ZSTD)) == _ZSTD
                member.seek(0)
                stream = zstandard.ZstdDecompressor().stream_reader(member) if layered else member
                while chunk := stream.read(_CHUNK):
                    size += len(chunk)
                    self._room -= len(chunk)
                    if self._room < 0:
                        raise _too_large("the package", limits.ARCHIVE_BYTES)
                    if size > limit:
                        raise _too_large("a file in the package", limit)
                    yield chunk
        except _DAMAGE as error:
            raise _damaged(error) from None


def too_much_text(holders: str, limit: int) -> Unreadable:
    return Unreadable(f"the {holders} hold over {limit // 1_000_000} MB of text", _SMALLER)


def _too_large(what: str, limit: int) -> Unreadable:
    return Unreadable(f"{what} unpacks to over {limit // 1_000_000} MB", _SMALLER)


def _damaged(cause: object) -> Unreadable:
    return Unreadable(f"the package is damaged: {cause}", "Export or download it again.")
