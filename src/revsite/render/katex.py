"""KaTeX in V8, called through the same script as in the browser."""

import atexit
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING, cast

import msgspec

from revsite.render.theme import STATIC

if TYPE_CHECKING:
    from py_mini_racer import MiniRacer

BATCH = 100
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


def typeset(formulas: Sequence[str], macros: Mapping[str, str]) -> list[str | TexError]:
    """HTML for each formula, given as `holes.formulas` gives them."""
    results: list[str | TexError] = []
    for first in range(0, len(formulas), BATCH):
        arguments = msgspec.json.encode([formulas[first : first + BATCH], macros]).decode()
        reply = cast(str, start().result().eval(f"revsite.tex.batch(...{arguments})"))
        results += [
            each if each.startswith("<") else msgspec.json.decode(each, type=TexError)
            for each in reply.split("\0")
        ]
    return results
