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


def with_profile(playwright: "Playwright", folder: Path, **options: Any) -> "BrowserContext":
    """A browser that stores on disk. A private window stores in memory, and behaves otherwise."""
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=on_path(), **options
    )
