"""Installed outside the checkout, with no Node to be found, revsite builds the bundled course."""

import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.running import ROOT, contents

SHIPPED = ["src", "static", "templates", "pyproject.toml", "README.md", ".gitignore"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_revsite_builds_the_course(bundled_site, tmp_path, source):
    checkout = tmp_path / "checkout"
    checkout.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, checkout / name)
    if source == "wheel":
        run(sys.executable, "-P", "-m", "build", "--outdir", tmp_path, checkout)
        [target] = tmp_path.glob("*.whl")
    else:
        author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        for words in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
            run("git", *words, cwd=checkout)
        target = f"git+{checkout.as_uri()}"
    venv.create(tmp_path / "env")
    scripts = sysconfig.get_path("scripts", "venv", {"base": tmp_path / "env"})
    python = shutil.which("python", path=scripts)
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", target)
    shutil.rmtree(checkout)
    shutil.copytree(ROOT / "content", tmp_path / "content")
    run(shutil.which("revsite", path=scripts), "build", cwd=tmp_path, env={"PATH": scripts})
    built = contents(tmp_path / "site")
    assert b'class="katex"' in built["guide/backprop.html"]
    assert len(built) == len(contents(bundled_site))
