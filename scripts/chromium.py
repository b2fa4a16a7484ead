"""Which browser the tests, the benchmark and the screenshots drive."""

import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def on_path() -> str | None:
    """With None, Playwright uses the one that it installs itself."""
    return next(filter(None, map(shutil.which, NAMES)), None)
