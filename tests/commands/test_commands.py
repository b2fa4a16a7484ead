import json
import os
import re
import subprocess
import sys

import pytest

from revsite.commands import progress_bar
from tests.running import contents, revsite

GRAPH = "```problem\nid: review\nkind: graph\nexpr: x*y*min(x/y, x)\ninputs: {x: 3, y: 2}\n```\n"
FAULTY = {
    "broken.yaml": ("title: A\nitems: [\n  {q: a", 3, "YAML"),
    "field.yaml": ("items:\n  - q: Why?\n    a: So.\n    mark: 2", 4, "marks"),
    "kind.md": ("```problem\nid: k\nkind: grpah\n```", 3, 'Did you mean "graph"?'),
    "twice.md": ("Q: One? {#a}\nA: 1\n\nQ: Two? {#a}\nA: 2", 4, "already used at twice.md:1"),
    "unanswered.md": ("Text\n\nQ: Well?\n", 3, "answer"),
    "mcq.md": ("Q: Which?\n- [ ] This\n- [ ] That\nA: Neither.", 1, "right"),
    "tex.md": ("Text\n\n$$\na +\n\\fraq{1}{2}\n$$", 5, "\\fraq"),
    "val.md": (GRAPH + "\nIt is \\val{review.valeu}.", 8, 'Did you mean "review.value"?'),
    "link.md": ("\n[Next](tx.md)", 2, 'Did you mean "tex.md"?'),
    "zero.md": (GRAPH.replace("review", "z").replace("y: 2", "y: 0"), 4, "zero"),
    "sum.md": ("So\n$(8-2)/3 = 3$.", 2, "2"),
}


def test_every_fault_of_a_run_is_reported_and_the_last_site_stays(make_course, make_site, tmp_path):
    site = make_site({"a.md": "Good."})
    before = contents(site)
    make_course({name: text for name, (text, _, _) in FAULTY.items()})
    done = revsite("build", cwd=tmp_path)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    reports = re.findall(r"^content/(\S+):(\d+): (.+\n  .+)", done.stderr, re.MULTILINE)
    assert [(name, int(line)) for name, line, _ in reports] == sorted(
        (name, line) for name, (_, line, _) in FAULTY.items()
    )
    for name, _, text in reports:
        assert FAULTY[name][2] in text
    assert contents(site) == before
    checked = revsite("check", "--json", cwd=tmp_path)
    assert checked.returncode == 1
    assert [(each["file"], each["line"]) for each in json.loads(checked.stdout)["errors"]] == [
        (f"content/{name}", int(line)) for name, line, _ in reports
    ]


def test_check_lists_each_question_and_writes_nothing(make_course, tmp_path):
    page = """Q: Card? {#a}\nA: Yes.\n\nC: {{c1::One}} and {{c2::two}}. {#b}
Q: MCQ? {#c}\n- [x] Yes\n- [ ] No\n\nQ: Number? {#d}\nN: 2
Q: Short? {#e marks=2}\nA: **One**.\n\n"""
    make_course({"1-a.md": page + GRAPH})
    before = contents(tmp_path)
    done = revsite("check", "--json", cwd=tmp_path)
    found = json.loads(done.stdout)
    kinds = {
        "a": "card",
        "b": "cloze",
        "c": "mcq",
        "d": "numeric",
        "e": "short",
        "review": "problem",
    }
    assert found["items"] == [
        {"id": id, "type": kind, "page": "a.html"} for id, kind in kinds.items()
    ]
    assert (done.returncode, found["errors"], len(found["warnings"])) == (0, [], 1)
    assert contents(tmp_path) == before


def test_solve_needs_no_course(tmp_path):
    (tmp_path / "page.md").write_text(GRAPH)
    solved = json.loads(revsite("solve", "page.md", "--json", cwd=tmp_path).stdout)["review"]
    assert (solved["value"], solved["grad"]["x"], solved["grad"]["y"]) == (9, 6, 0)
    text = revsite("solve", "page.md", cwd=tmp_path).stdout
    assert "3 × 2 = 6" in text and "review.grad.x: 6" in text


def test_solve_asks_in_the_authors_words(tmp_path):
    fields = "id: p\nkind: formula\ninputs: {r: 3}\nlet: {d: 2*r}\n"
    prompt = r"prompt: How *wide* is a wheel with $r = \val{r}$, or \val{other.r}?"
    (tmp_path / "page.md").write_text(f"```problem\n{fields}{prompt}\n```")
    text = revsite("solve", "page.md", cwd=tmp_path).stdout
    assert "How wide is a wheel with r = 3, or other.r?" in text and "Let r" not in text


def test_solve_follows_the_conventions_of_the_course_around_it(make_course):
    settings = "id: a\ntitle: A\nconventions: {bias: none}"
    page = "items:\n  - problem: {id: net, kind: dense, sizes: [7, 9]}"
    course = make_course({"course.yaml": settings, "guide/a.yaml": page})
    assert (
        json.loads(revsite("solve", course / "guide/a.yaml", "--json").stdout)["net"]["params"]
        == 63
    )


@pytest.mark.parametrize("call", ["build nowhere", "bulid", "solve", "check --fast", "export pdf"])
def test_a_wrong_call_exits_with_2(tmp_path, call):
    done = revsite(*call.split(), cwd=tmp_path)
    assert done.returncode == 2 and "Usage:" in done.stderr


def test_faults_are_annotations_on_github_actions(make_course, tmp_path):
    make_course({"a,b.md": "\n[It](100%25.md)"})
    done = revsite(
        "build", cwd=tmp_path, env={"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(tmp_path)}
    )
    assert done.stdout.startswith(
        '::error file=content/a%2Cb.md,line=2::dead link: there is no file "100%25.md"%0A'
    )


@pytest.mark.parametrize("terminal", [False, True])
def test_long_work_shows_its_progress(monkeypatch, capsys, terminal):
    monkeypatch.setattr(progress_bar, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setenv("TERM", "xterm")
    assert list(progress_bar.track("abc", 3, "Reading")) == ["a", "b", "c"]
    shown = capsys.readouterr().err
    assert "━" in shown if terminal else shown == "Reading: 1 of 3\n"


def test_a_plain_course_loads_neither_numpy_nor_v8(make_course, tmp_path):
    make_course({"a.md": "Q: Plain?\nA: Yes."})
    command = [sys.executable, "-X", "importtime", "-m", "revsite", "build"]
    imports = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=True
    ).stderr
    assert "markdown_it" in imports
    assert "numpy" not in imports and "py_mini_racer" not in imports


@pytest.mark.parametrize(
    ("chosen", "encoding", "partial"), [("", "utf-8", "∂"), ("cp1252", "cp1252", r"\u2202")]
)
def test_redirected_output_takes_any_character(tmp_path, chosen, encoding, partial):
    """Unless PYTHONIOENCODING chooses, the code page that Windows would use gives way to UTF-8."""
    (tmp_path / "page.md").write_text(GRAPH)
    script = "import sys, revsite.cli; sys.stdout.reconfigure(encoding='cp1252'); revsite.cli.run()"
    done = subprocess.run(
        [sys.executable, "-c", script, "solve", tmp_path / "page.md"],
        env=os.environ | {"PYTHONIOENCODING": chosen},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert partial in done.stdout.decode(encoding) and "3 × 2" in done.stdout.decode(encoding)
