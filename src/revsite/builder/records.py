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


class _Large(Struct, frozen=True):
    """Goes between processes as MessagePack, since pickle is slow with many small records."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (type(self), msgpack.encode(self))


def _received(kind: type[T], data: bytes) -> T:
    return msgpack.decode(data, type=kind)


class ReadJob(Struct, frozen=True):
    file: str
    data: bytes
    key: str
    cache_folder: str | None
    dialect: Dialect
    included: dict[str, str]
    borrowed: dict[str, bytes]


class ReadResult(_Large, frozen=True):
    """`page` stays encoded until the page has to be rendered."""

    summary: Summary
    page: bytes


class RenderJob(_Large, frozen=True):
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
