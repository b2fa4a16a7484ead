"""The generators, each set up to build the same pages or problems."""

import compileall
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import revsite as package
from bench.course import write

BIN = Path(sys.executable).parent
REVSITE = str(BIN / "revsite")

HUGO = {
    "hugo.toml": """title = "Benchmark"
disableKinds = ["taxonomy", "term", "rss", "sitemap"]
[markup.goldmark.extensions.passthrough]
enable = true
delimiters = { block = [["$$", "$$"]], inline = [["$", "$"]] }
""",
    "layouts/_markup/render-passthrough.html": (
        '{{ transform.ToMath .Inner (dict "output" "htmlAndMathml" '
        '"displayMode" (eq .Type "block")) }}'
    ),
    "layouts/all.html": """<!doctype html><title>{{ .Title }}</title>
<nav>{{ range .CurrentSection.Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}</nav>
<main><h1>{{ .Title }}</h1>{{ .Content }}</main>
""",
}
ZENSICAL = {
    "zensical.toml": """[project]
site_name = "Benchmark"
docs_dir = "content"
[project.markdown_extensions]
tables = {}
pymdownx.superfences = {}
pymdownx.arithmatex = { generic = true }
""",
    "content/index.md": "# Benchmark\n",
}


@dataclass(frozen=True)
class Tool:
    """`made` is what a cold run must not find: the output and the caches."""

    folder: Path
    command: list[str]
    made: list[str]

    def clear(self) -> None:
        for name in self.made:
            shutil.rmtree(self.folder / name, ignore_errors=True)


def _set_up(folder: Path, pages: dict[str, str], own: dict[str, str]) -> Path:
    write(folder / "content", pages)
    write(folder, own)
    return folder


def revsite(folder: Path, pages: dict[str, str]) -> Tool:
    # As pip does for any install but an editable one.
    compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    _set_up(folder, pages, {"content/course.yaml": "id: benchmark\ntitle: Benchmark\n"})
    return Tool(folder, [REVSITE, "build"], ["site", ".site.revsite"])


def hugo(folder: Path, pages: dict[str, str]) -> Tool:
    command = [str(BIN / "hugo"), "--quiet", "--cacheDir", str(folder / "cache")]
    return Tool(_set_up(folder, pages, HUGO), command, ["public", "cache", "resources"])


def pysell(folder: Path, quiz: str) -> Tool:
    write(folder, {"site/quiz.txt": quiz})
    return Tool(folder, [str(BIN / "pysell"), "site/quiz.txt"], [])


def zensical(folder: Path, pages: dict[str, str]) -> Tool:
    command = [str(BIN / "zensical"), "build"]
    return Tool(_set_up(folder, pages, ZENSICAL), command, ["site", ".cache"])
