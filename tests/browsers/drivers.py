"""Starts Chromium, Firefox or WebKit under Selenium, with the settings that students have."""

import os
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from selenium import webdriver

from scripts import chromium


def program(name):
    """Given no path, Selenium would download a program of its own choice."""
    return shutil.which(name) or pytest.fail(f"{name} is missing. Run `make browser-tools`.")


def start_chromium(profile, downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = chromium.on_path() or program("chromium")
    for argument in (
        "--headless",
        f"--user-data-dir={profile}",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        *["--no-sandbox"] * (os.geteuid() == 0),
    ):
        options.add_argument(argument)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def start_firefox(profile, downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr")
    for argument in ("-headless", "-profile", str(profile)):
        options.add_argument(argument)
    preferences = {
        # Automation turns this off, and so hides that each file on disk is an origin of its own.
        "security.fileuri.strict_origin_policy": True,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


class ServiceWithDisplay(webdriver.WebKitGTKService):
    """WebKitGTK has no headless mode, so its driver runs on a virtual screen."""

    def command_line_args(self):
        driver = [program("WebKitWebDriver"), f"--port={self.port}"]
        return ["--auto-servernum", program("dbus-run-session"), *driver]

    def stop(self):
        # xvfb-run passes no signal on. It ends, and tidies up, once the driver has.
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(self.process.pid).children(recursive=True):
                if child.name() == "WebKitWebDriver":
                    child.terminate()
        self.process.wait(30)


def start_webkit(profile, downloads):
    """Under automation MiniBrowser stores in memory, whatever its profile."""
    found = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    return drive_webkit(
        [next(found, None) or program("MiniBrowser"), "--automation"], profile, downloads
    )


def start_webkit_stored(profile, downloads):
    window = Path(__file__).with_name("webkit_window.py")
    return drive_webkit(["/usr/bin/python3", window, profile], profile, downloads)


def drive_webkit(command, profile, downloads):
    options = webdriver.WebKitGTKOptions()
    options.binary_location, *arguments = map(str, command)
    for argument in arguments:
        options.add_argument(argument)
    (profile / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{downloads}"\n')
    folders = dict.fromkeys(["HOME", "XDG_CONFIG_HOME"], str(profile))
    environment = os.environ | folders | {"NO_AT_BRIDGE": "1"}
    return webdriver.WebKitGTK(options, ServiceWithDisplay(program("xvfb-run"), env=environment))


ENGINES = {
    "chromium": start_chromium,
    "firefox": start_firefox,
    "webkit": start_webkit,
    "webkit_stored": start_webkit_stored,
}


@contextmanager
def running(engine, folder):
    """A browser that keeps its profile in `folder`, and saves files to `folder/downloads`."""
    profile, downloads = folder / "profile", folder / "downloads"
    profile.mkdir(parents=True, exist_ok=True)
    downloads.mkdir(exist_ok=True)
    with ENGINES[engine](profile, downloads) as driver:
        driver.set_window_size(500, 900)
        yield driver
