"""Exchanging two folders in one step, where the system can."""

import os
import sys
from pathlib import Path

_CURRENT_FOLDER = -100  # AT_FDCWD on Linux
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


def exchange(first: Path, second: Path) -> bool:
    """Whether it was done. If not, neither folder has moved."""
    if sys.platform == "win32":
        return False
    import ctypes

    system = ctypes.CDLL(None)
    one, other = os.fsencode(first), os.fsencode(second)
    if hasattr(system, "renameat2"):
        return bool(system.renameat2(_CURRENT_FOLDER, one, _CURRENT_FOLDER, other, _EXCHANGE) == 0)
    return hasattr(system, "renamex_np") and system.renamex_np(one, other, _EXCHANGE) == 0
