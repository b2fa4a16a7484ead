"""What passes between a build, its workers and its cache."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from msgspec import Struct, msgpack

from revsite.builder.staging import Staging, Stamp
from revsite.course.diagnostics import Diagnostic
from revsite.course.projects.project import Dialect
from revsite.course.summary import Summary
from revsite.render.navigation import Navigation
from revsite.render.site_context import Frame
from revsite.render.study.catalog import Share

T = TypeVar("T")


class Track(Protocol):
    """A progress indicator: it passes `results` through, and shows how many have come."""

    def __call__(self, results: Iterable[T], total: int, label: str, /) -> Iterable[T]: ...


def quietly(results: Iterable[T], total: int, label: str, /) -> Iterable[T]:
    return results


class ReadJob(Struct, frozen=True):
    file: str
    data: bytes
    key: str
    cache_folder: str | None
    dialect: Dialect
    included: dict[str, str]
    borrowed: dict[str, bytes]


class ReadResult(Struct, frozen=True):
    """`page` stays encoded until the page has to be rendered."""

    summary: Summary
    page: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        """It leaves a worker as MessagePack, since pickle is slow with a record for each item."""
        return _received, (msgpack.encode(self),)


def _received(data: bytes) -> ReadResult:
    return msgpack.decode(data, type=ReadResult)


class RenderJob(Struct, frozen=True):
    """`statements` has every problem of the course, encoded once for all the jobs."""

    page: bytes
    frame: Frame
    place: Navigation
    links: dict[str, str]
    twins: set[str]
    statements: bytes
    key: str
    cache_folder: str | None
    staging: Staging | None
    with_variants: bool = True


class WrittenFiles(Struct, frozen=True, array_like=True):
    files: dict[str, Stamp]
    share: Share = Share()
    diagnostics: list[Diagnostic] = []
