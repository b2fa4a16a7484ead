"""Private pages and comments reach no byte of the site or of an export."""

import datetime
import zipfile

import pytest

from revsite.builder.build import build, check
from tests.course.pages import clean, read
from tests.running import contents, revsite

SECRET = "xyzzy"
EVE, DAY = "1803859199", "1803859200"  # The last second of February 2027, and the next, in UTC.
MARKERS = [
    *("draft: true", "publish: false", "published: no", "hidden: true", "private: yes"),
    *("status: draft", "Status: [Draft]", "visibility: private", "dg-publish: false", "hide: true"),
    *("release: 1 March 2027", "publishDate: 2027-02-28T09:00:00Z"),
]
PROBLEM = "```problem\nid: {}\nkind: graph\nexpr: x*x\ninputs: {{x: 3}}\nvariants: 0\n```"
COMMENTED = f"""# Open %%{SECRET}%%

[Answers](week5/{SECRET}.md#one), [all](week5/) and [a sheet](week5/{SECRET}.pdf).

Q: Public? %%{SECRET}%% $$x % {SECRET}
+ \\R$$
- [x] Yes %%{SECRET}%%
- [ ] No

C: {{{{c1::Shown}}}} $y % {SECRET}
+ 1$

%%
Q: {SECRET}?
A: ![Dot]({SECRET}.png)
%%
"""


@pytest.fixture(autouse=True)
def before_the_release(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", EVE)


def page(front, text=f"Q: {SECRET}?\nA: Yes."):
    return f"---\n{front}\n---\n{text}"


def leaks(files):
    return [name for name, data in files.items() if SECRET.encode() in data.lower() + name.encode()]


def test_no_secret_is_in_the_site_or_an_export(make_course, tmp_path):
    private = {f"{SECRET}{n}.md": page(marker) for n, marker in enumerate(MARKERS)}
    private |= {
        f"{SECRET}.yaml": f"hidden: true\nitems: [{{q: {SECRET}, a: '![a]({SECRET}.png)'}}]",
        f"{SECRET}/index.md": page("draft: true"),
        f"{SECRET}/deep/a.md": page("draft: false"),
        "week5/index.md": page("release: 2027-03-01"),
        f"week5/{SECRET}.md": page("release: 2020-01-01", "## One\n" + PROBLEM.format(SECRET)),
    }
    settings = "id: a\ntitle: b\nexam: {mcqs: {pages: week5}}\n"
    settings += f"macros: |\n  \\def\\R{{R % {SECRET}\n  }}"
    others = {"course.yaml": settings, f"{SECRET}.png": SECRET, f"week5/{SECRET}.pdf": SECRET}
    course = make_course(private | others | {"open.md": COMMENTED})
    report = build(course, tmp_path / "site")
    assert report.diagnostics == []
    assert {note.file for note in report.notes if "withheld" in note.message} == set(private)
    published = contents(tmp_path / "site")
    assert b"<a>Answers</a>" in published["open.html"]
    for kind in ("anki", "zip"):
        assert revsite("export", kind, course, "-o", tmp_path / kind).returncode == 0
        with zipfile.ZipFile(tmp_path / kind) as archive:
            inside = {f"{kind}/{name}": archive.read(name) for name in archive.namelist()}
        assert any(b"Public?" in data for data in inside.values())
        published |= inside
    assert leaks(published) == []


@pytest.mark.parametrize("index", ["week5/index.md", "index.md"])
def test_a_cached_build_follows_the_date(make_course, tmp_path, monkeypatch, index):
    linking = {} if index == "index.md" else {"a.md": "[Answers](week5/)"}
    course = make_course({index: page("release: 2027-03-01"), **linking})
    sites = []
    for now in (EVE, DAY, EVE):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", now)
        build(course, tmp_path / "site")
        sites.append(contents(tmp_path / "site"))
    assert leaks(sites[0]) == leaks(sites[2]) == [] and sites[0] == sites[2]
    assert index.replace(".md", ".html") in leaks(sites[1])
    assert not linking or b'<a href="week5/index.html">Answers' in sites[1]["a.html"]


def test_without_a_fixed_time_the_date_is_today(make_course, monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH")
    today = datetime.date.today()
    later = today + datetime.timedelta(days=2)
    course = make_course({"a.md": page(f"release: {today}"), "b.md": page(f"release: {later}")})
    assert [note.file for note in check(course).notes] == ["b.md"]


@pytest.mark.parametrize("release", ["soon", "", "true", "1.2", "03/04/2027", "2027-03-01 14:00"])
def test_a_release_that_is_not_a_date_is_a_fault_even_in_a_draft(make_course, release):
    (fault,) = check(make_course({"a.md": page(f"draft: true\nrelease: {release}")})).errors
    assert (fault.file, fault.line) == ("a.md", 3)


@pytest.mark.parametrize("front", ["relase: 2030-01-01", "release_date: 2030-01-01", "hiden: true"])
def test_a_misspelt_marker_is_a_fault(front):
    (fault,) = read(page(front)).diagnostics
    assert "Did you mean" in fault.fix


@pytest.mark.parametrize(
    "text", [page("date created: today\npublish: false"), "%% a %%\n" + page("hidden: true")]
)
def test_unusual_front_matter_is_still_front_matter(text):
    assert clean(text).publication.draft


@pytest.mark.parametrize(
    "text", ["Title: a\nStatus: draft\n\nb", "public:: false\n\n- b", "Q: a {draft=true}\nA: b"]
)
def test_a_marker_where_it_cannot_work_is_a_fault(text):
    (fault,) = read(text).diagnostics
    assert (fault.line, fault.warning) == (1, False)
    assert "between" in fault.fix


@pytest.mark.parametrize(
    "front", ["status: done", "hide: [toc]", "publisher: MIT", "publish: true", "related: [a]"]
)
def test_other_tools_fields_withhold_nothing(front):
    assert not clean(page(front)).publication.draft


@pytest.mark.parametrize(
    ("marker", "text", "message"),
    [
        ("draft: true", "[a](b/c.md)", 'is a draft ("draft: true" in b/index.md)'),
        ("draft: true", "[a](b/)", "is a draft"),
        ("hidden: true", "[a](b/d.png)", "is a draft"),
        ("release: 2027-03-01", "![a](b/d.png)", "is not released until 2027-03-01"),
        ("release: 2027-03-01", "[a](b/c.md#nowhere)", "no anchor"),
        ("release: 2027-03-01", r"\val{p.value}", 'the problem "p" cannot be cited'),
    ],
)
def test_a_published_page_cannot_show_what_is_withheld(make_course, marker, text, message):
    files = {"b/index.md": page(marker), "b/c.md": PROBLEM.format("p"), "b/d.png": ""}
    report = check(make_course(files | {"a.md": text}))
    assert [fault.file for fault in report.errors] == ["a.md"]
    assert any(message in each.message for each in report.diagnostics)


def test_faults_in_a_page_still_to_be_released_are_warnings(make_course):
    broken = "Q: [a](nowhere.md)"
    files = {"a.md": page("release: 2027-03-01", broken), "b.md": page("draft: true", broken)}
    report = check(make_course(files))
    assert [(each.file, each.warning) for each in report.diagnostics] == [("a.md", True)] * 2
    assert all("from 2027-03-01" in each.message for each in report.diagnostics)
