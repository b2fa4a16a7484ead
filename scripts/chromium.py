"""Which browser the tests, the benchmark and the screenshots drive."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext, Playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def on_path() -> str | None:
    """With None, Playwright uses the one that it installs itself."""
    return next(filter(None, map(shutil.which, NAMES)), None)


def for_tests() -> str | None:
    """The build without windows starts twice as fast, and each test starts a browser."""
    return shutil.which("chromium-headless-shell") or on_path()


def with_profile(playwright: "Playwright", folder: Path, **options: Any) -> "BrowserContext":
    """A browser that stores on disk. A private window stores in memory, and behaves otherwise."""
    options.setdefault("executable_path", on_path())
    return playwright.chromium.launch_persistent_context(folder, **options)
