"""KaTeX in V8, called through the same script as in the browser."""

import atexit
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, cast

import msgspec

from revsite.render.theme import STATIC

if TYPE_CHECKING:
    from py_mini_racer import MiniRacer

BATCH = 100
# KaTeX counts expansions but not their size, so a short formula can ask for any amount of work.
_HEAP_BYTES = 200_000_000
_SECONDS = 2
# Without these, V8 crashes when it is used from a second thread.
FLAGS = ("--single-threaded", "--no-memory-protection-keys")


class TexError(msgspec.Struct, frozen=True):
    """`offset` counts characters into the formula."""

    message: str
    offset: int = 0


def _start() -> "MiniRacer":
    from py_mini_racer import MiniRacer, init_mini_racer

    init_mini_racer(flags=FLAGS, ignore_duplicate_init=True)
    engine = MiniRacer()
    engine.set_hard_memory_limit(_HEAP_BYTES)
    engine.eval("var revsite = {};")
    for name in ("vendor/katex/katex.min.js", "js/logic/tex.js"):
        engine.eval((STATIC / name).read_text("utf-8") + "\n;0")
    # An engine that is still open when the interpreter shuts down hangs it.
    atexit.register(engine.close)
    return engine


@cache
def start() -> "Future[MiniRacer]":
    """Starts V8 on another thread, so that a caller who will need it can read on meanwhile."""
    starter = ThreadPoolExecutor(1)
    engine = starter.submit(_start)
    starter.shutdown(wait=False)
    return engine


def _batch(formulas: Sequence[str], macros: Mapping[str, str]) -> list[str | TexError]:
    from py_mini_racer import JSEvalException, JSOOMException, JSTimeoutException

    arguments = msgspec.json.encode([formulas, macros]).decode()
    engine = start().result()
    try:
        reply = engine.eval(f"revsite.tex.batch(...{arguments})", timeout_sec=_SECONDS)
    except (JSOOMException, JSTimeoutException):
        # Waits for the stopped script, whose reply would otherwise reach a closed engine.
        with suppress(JSEvalException):
            engine.eval("0")
        engine.close()
        start.cache_clear()
        if len(formulas) == 1:
            return [TexError("the formula expands to more than can be typeset")]
        return [result for formula in formulas for result in _batch([formula], macros)]
    return [
        each if each.startswith("<") else msgspec.json.decode(each, type=TexError)
        for each in cast(str, reply).split("\0")
    ]


def typeset(formulas: Sequence[str], macros: Mapping[str, str]) -> list[str | TexError]:
    """HTML for each formula, given as `holes.formulas` gives them."""
    batches = (formulas[first : first + BATCH] for first in range(0, len(formulas), BATCH))
    return [result for batch in batches for result in _batch(batch, macros)]
