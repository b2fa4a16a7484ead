"""The cache changes nothing but the time."""

import os
import random
import shutil
import subprocess
import sys

import pytest

from revsite.builder import cache, render_job, workers
from revsite.builder.build import build
from revsite.builder.output import cache_folder
from revsite.render import templates, theme_assets
from tests.running import ROOT, contents, revsite

PROBLEM = "```problem\nid: g\nkind: graph\nexpr: x*y\ninputs: {{x: {}, y: 2}}\nvariants: 2\n```"
SETTINGS = "id: t\ntitle: T\nmacros: {{'\\E': 'E_{}'}}\nconventions: {{places: {}}}\n"
FILES = {
    "course.yaml": SETTINGS.format(1, 2),
    "1-problem.md": PROBLEM.format(3),
    "2-cites.md": "It is \\val{g.value / 7}, $\\E$. ![A dot](dot.png) [Cards](cards/a.md)",
    "3-numeric.md": "Q: The value?\nN: g.value",
    "cards/a.md": "# Cards\n\nQ: Which?\nA: Number 1, $x^2$.",
    "dot.png": "1",
}


def forget_theme():
    for cached in (cache.version, theme_assets.assets, templates.environment, templates.macro):
        cached.cache_clear()


@pytest.fixture
def own_templates(tmp_path, monkeypatch):
    monkeypatch.setattr(
        theme_assets, "TEMPLATES", shutil.copytree(theme_assets.TEMPLATES, tmp_path / "templates")
    )
    forget_theme()
    yield theme_assets.TEMPLATES
    monkeypatch.undo()
    forget_theme()


def edits(course, own_templates, draw):
    def put(name, text):
        (course / name).parent.mkdir(exist_ok=True)
        (course / name).write_text(text)

    def unseen_edit():
        path = course / "cards/a.md"
        before = path.stat()
        text = path.read_text()
        digit = text.index("Number ") + len("Number ")
        path.write_text(f"{text[:digit]}{(int(text[digit]) + 1) % 10}{text[digit + 1 :]}")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def edit_template():
        path = own_templates / "page.html"
        path.write_text(path.read_text().replace("<h1>", f"<h1>{number()}"))
        forget_theme()

    def extra():
        return draw.choice(["extra.md", "cards/0-extra.md", "more/extra.md", "cards/index.md"])

    def number():
        return draw.randint(1, 999)

    return [
        lambda: put("1-problem.md", PROBLEM.format(number())),
        lambda: put("course.yaml", SETTINGS.format(draw.randint(1, 9), draw.randint(2, 4))),
        lambda: put(
            "cards/a.md", f"# Cards {number()}\n\nQ: Which?\nA: Number 1, $y^{{{number()}}}$."
        ),
        lambda: put("dot.png", str(number())),
        lambda: put("_theme.css", f"p {{ margin: {number()}px }}"),
        lambda: put(extra(), f"Q: Which?\nA: A twin, {number()}."),
        lambda: put(extra(), "Q: The same on each page?\nA: Yes."),
        lambda: put(
            extra().replace("index", "0-extra"), "---\ndraft: true\n---\nQ: Which?\nA: A draft."
        ),
        lambda: (course / extra()).unlink(missing_ok=True),
        lambda: (course / "_theme.css").unlink(missing_ok=True),
        unseen_edit,
        edit_template,
    ]


@pytest.mark.parametrize("seed", range(2))
def test_each_incremental_build_is_the_same_as_a_clean_one(
    make_course, own_templates, tmp_path, seed
):
    course, draw = make_course(FILES), random.Random(seed)
    choices = edits(course, own_templates, draw) * 2
    build(course, tmp_path / "site")
    for edit in draw.sample(choices, len(choices)):
        edit()
        build(course, tmp_path / "site")
        build(course, tmp_path / "clean", cache=False)
        assert contents(tmp_path / "site") == contents(tmp_path / "clean")
        shutil.rmtree(tmp_path / "clean")


@pytest.fixture
def rendered(monkeypatch):
    urls, render = [], render_job.render
    monkeypatch.setattr(render_job, "render", lambda job: urls.append(job.place.url) or render(job))
    return urls


def test_only_the_pages_that_an_edit_reaches_are_rendered(make_site, rendered):
    make_site(FILES)
    rendered.clear()
    make_site(FILES)
    assert rendered == []
    make_site(FILES | {"1-problem.md": PROBLEM.format(4)})
    assert rendered == ["problem.html", "cites.html", "numeric.html"]


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize(
    "damage", [flip_a_bit, lambda data: data[:-3], lambda data: b"", lambda data: data[::-1]]
)
def test_a_damaged_cache_costs_only_time(make_site, damage):
    site = make_site(FILES)
    before = contents(site)
    entries = list(cache_folder(site).iterdir())
    assert entries
    for entry in entries:
        entry.write_bytes(damage(entry.read_bytes()))
    assert contents(make_site(FILES)) == before


def test_a_new_version_uses_nothing_of_the_old_cache(make_site, monkeypatch, rendered):
    before = contents(make_site(FILES))
    first = list(rendered)
    monkeypatch.setattr(cache, "version", lambda: "next")
    assert contents(make_site(FILES)) == before
    assert rendered == first * 2


def test_worker_processes_give_the_same_site(make_course, tmp_path, monkeypatch):
    build(make_course(FILES), tmp_path / "alone")
    monkeypatch.setattr(workers, "worth_sharing", lambda weights: True)
    build(make_course(FILES), tmp_path / "shared")
    assert contents(tmp_path / "shared") == contents(tmp_path / "alone")


@pytest.mark.slow
def test_builds_in_other_folders_and_time_zones_are_identical(bundled_site, tmp_path):
    course = shutil.copytree(ROOT / "content", tmp_path / "ein anderer Ordner")
    for zone, seed in (("Pacific/Kiritimati", "1"), ("America/Adak", "2")):
        done = revsite(
            "build", course, "-o", tmp_path / seed, env={"TZ": zone, "PYTHONHASHSEED": seed}
        )
        assert done.returncode == 0, done.stderr
        assert contents(tmp_path / seed) == contents(bundled_site)


def test_problems_are_rendered_in_forked_workers_after_katex_has_started(make_course, tmp_path):
    """Their source is short, so only reading them shows that they are worth sharing."""
    problem = "```problem\nid: p{}\nkind: dense\nsizes: [2, 3]\nvariants: 0\n```\n\n"
    problems = "".join(map(problem.format, range(12)))
    course = make_course({"a.md": "So $x^2$.", "b.md": problems})
    script = """
import os
from revsite import cli
os.sched_getaffinity = lambda pid: {0, 1}
os.register_at_fork(before=lambda: print("fork", flush=True))
cli.run()
"""
    command = [sys.executable, "-c", script, "build", course, "-o", tmp_path / "site"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert done.stdout.split().count("fork") == 2  # One to read, and one to help render.
    assert 'class="katex"' in (tmp_path / "site/a.html").read_text("utf-8")


COUNTING_COMPILES = """import sys, jinja2
from pathlib import Path
from revsite.builder import build, template_cache
template_cache._FOLDER, course, out = map(Path, sys.argv[1:])
compile = jinja2.Environment.compile
jinja2.Environment.compile = lambda *given: print(given[2]) or compile(*given)
build.build(course, out)"""


@pytest.mark.parametrize("page", ["Q: Why?\nA: So.", "Q: Why?\nA: $x$."])
def test_no_template_is_compiled_twice(make_course, tmp_path, page):
    course = make_course({"a.md": page})

    def compiled(out):
        command = [sys.executable, "-c", COUNTING_COMPILES, tmp_path / "kept", course, out]
        return subprocess.check_output(command, text=True).split()

    assert "study/review.html" in compiled(tmp_path / "first")
    assert compiled(tmp_path / "second") == []
