"""KaTeX in V8, called through the same script as in the browser."""

import atexit
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

import msgspec

from revsite.patterns import regex
from revsite.render import bundles
from revsite.render.theme_assets import STATIC

if TYPE_CHECKING:
    from py_mini_racer import MiniRacer

# Without the first two, V8 crashes when it is used from a second thread. Its top compiler then
# shares KaTeX's thread, and takes longer than it saves. A formula's objects soon die, so more than
# 4 MB for new ones would only take memory.
FLAGS = (
    "--single-threaded",
    "--no-memory-protection-keys",
    "--no-turbofan",
    "--max-semi-space-size=4",
)
_SAMPLE = r"D\sum_{i=1}^n \frac{\sqrt{x_i^2 + 1}}{\log(\hat{y})} \le \left(\text{a}\right)"
# Between a batch's results. Python searches for a long one in long strides.
_SEPARATOR = "\0" * 32
_CHEMISTRY = regex(r"\\(?:ce|pu)(?![A-Za-z])")
_BATCH = 100
# Typesetting ahead stops well short of what is remembered, so that none of it is done twice.
_AHEAD = 3_000
_REMEMBERED = 5_000
# KaTeX counts expansions but not their size, so a short formula can ask for any amount of work.
_HEAP_BYTES = 200_000_000
_SECONDS = 2
_begun: deque[Future[None]] = deque()


class TexError(msgspec.Struct, frozen=True):
    """`offset` counts characters into the formula."""

    message: str
    offset: int = 0


@cache
def _thread() -> ThreadPoolExecutor:
    """All that follows runs on this thread. V8 releases the GIL, so its caller can read on."""
    return ThreadPoolExecutor(1)


def load() -> None:
    """Loads V8 itself. That starts no thread, so workers that are forked later can share it."""
    from py_mini_racer import init_mini_racer

    init_mini_racer(flags=FLAGS, ignore_duplicate_init=True)


@cache
def _engine() -> "MiniRacer":
    from py_mini_racer import MiniRacer

    load()
    engine = MiniRacer()
    engine.set_hard_memory_limit(_HEAP_BYTES)
    engine.eval(bundles.standalone(STATIC, "maths/logic/tex.js"))
    engine.eval(Path(__file__).with_name("batch.js").read_text("utf-8") + ";0")
    # An engine that is still open when the interpreter shuts down hangs it.
    atexit.register(engine.close)
    return engine


@lru_cache(1)
def _add_chemistry(engine: "MiniRacer") -> None:
    engine.eval((STATIC / bundles.LIBRARIES["mhchem"]).read_text("utf-8") + ";0")


def _batch(formulas: Sequence[str], macros: Mapping[str, str]) -> list[str | TexError]:
    engine = _engine()
    from py_mini_racer import JSEvalException, JSOOMException, JSTimeoutException

    arguments = msgspec.json.encode([formulas, macros, _SEPARATOR]).decode()
    if _CHEMISTRY.search(arguments):
        _add_chemistry(engine)
    try:
        reply = engine.eval(f"revsite.batch(...{arguments})", timeout_sec=_SECONDS)
    except (JSOOMException, JSTimeoutException):
        # Waits for the stopped script, whose reply would otherwise reach a closed engine.
        with suppress(JSEvalException):
            engine.eval("0")
        engine.close()
        _engine.cache_clear()
        if len(formulas) == 1:
            return [TexError("the formula expands to more than can be typeset")]
        return [result for formula in formulas for result in _batch([formula], macros)]
    return [
        each if each.startswith("<") else msgspec.json.decode(each, type=TexError)
        for each in cast(str, reply).split(_SEPARATOR)
    ]


@lru_cache(1)
def _recent(macros: tuple[tuple[str, str], ...]) -> dict[str, str | TexError]:
    return {}


def _typeset(formulas: Sequence[str], macros: Mapping[str, str]) -> list[str | TexError]:
    recent = _recent(tuple(macros.items()))
    if len(recent) > _REMEMBERED:
        recent.clear()
    new = [formula for formula in dict.fromkeys(formulas) if formula not in recent]
    for batch in (new[first : first + _BATCH] for first in range(0, len(new), _BATCH)):
        recent.update(zip(batch, _batch(batch, macros), strict=True))
    return [recent[formula] for formula in formulas]


def _typeset_ahead(formulas: Sequence[str], macros: Mapping[str, str]) -> None:
    _typeset(formulas[: max(0, _AHEAD - len(_recent(tuple(macros.items()))))], macros)


def start() -> None:
    """Starts V8 now, for a caller who will need it, and has it compile what most formulas use."""
    _thread().submit(_batch, [_SAMPLE], {})


def stop() -> None:
    """Ends V8 and its thread, and drops the work that they have not begun. Both restart on use."""
    _thread().shutdown(cancel_futures=True)
    _thread.cache_clear()
    _begun.clear()
    if _engine.cache_info().currsize:
        _engine().close()
        _engine.cache_clear()


def typeset_later(formulas: Sequence[str], macros: Mapping[str, str]) -> None:
    """Makes a start on formulas that `typeset` will be asked for."""
    _begun.append(_thread().submit(_typeset_ahead, formulas, macros))


def typeset(formulas: Sequence[str], macros: Mapping[str, str]) -> list[str | TexError]:
    """HTML for each formula, given as `placeholders.formulas` gives them."""
    recent = _recent(tuple(macros.items()))
    # Joining the thread's queue would mean waiting for the later pages' formulas too.
    while len(found := [each for each in map(recent.get, formulas) if each]) < len(formulas):
        if not _begun:
            return _thread().submit(_typeset, formulas, macros).result()
        _begun.popleft().result()
    return found
