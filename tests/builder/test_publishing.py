"""What is published, where, and what never is."""

import unicodedata
import zipfile

import pytest

from revsite.builder.build import check
from tests.running import contents, revsite

SECRET = "xyzzy"


def faults(course):
    return [(each.file, each.line, each.message) for each in check(course).errors]


def test_names_give_the_order_and_the_addresses(make_course):
    files = ["10-last.md", "2-guide/02-backprop.md", "2-guide/index.md", "1 First.MD"]
    report = check(make_course({name: f"Q: Is this {name}?\nA: Yes." for name in files}))
    pages = ["First.html", "guide/index.html", "guide/backprop.html", "last.html"]
    assert [item.page for item in report.items] == pages


def test_links_lead_to_the_published_pages_and_files(make_site):
    site = make_site(
        {
            "1-guide/1-a.md": "[b](../2-b.md#half) [top](/) [here](.) ![Dot](<img/é dot.png>)",
            "2-b.md": "## Half\n\n[guide](1-guide/) [review](study/review.html)",
            unicodedata.normalize("NFD", "1-guide/img/é dot.png"): "dot",
            "unlinked.png": "dot",
        }
    )
    page = (site / "guide/a.html").read_text("utf-8")
    assert 'href="../b.html#half">b<' in page
    assert 'href="../index.html">top<' in page
    assert 'href="../guide/index.html">here<' in page
    assert 'src="../guide/img/%C3%A9%20dot.png"' in page
    assert (site / "guide/img/é dot.png").read_text() == "dot"
    assert not (site / "unlinked.png").exists()


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("b.md#nowhere", 'no anchor "nowhere"'),
        ("#nowhere", 'no anchor "nowhere"'),
        ("draft.md", "is a draft"),
        ("_answers.pdf", "is not published"),
        (".git/config", "is not published"),
        ("course.yaml", "is not published"),
        ("../outside.txt", "outside the course"),
        ("%2E%2E/outside.txt", "outside the course"),
        ("/../outside.txt", "outside the course"),
    ],
)
def test_a_link_to_what_is_not_published_is_a_fault(make_course, tmp_path, link, message):
    (tmp_path / "outside.txt").write_text(SECRET)
    files = {
        "b.md": "B",
        "draft.md": "---\ndraft: true\n---\n",
        "_answers.pdf": "",
        ".git/config": "",
    }
    [(file, line, found)] = faults(make_course(files | {"a.md": f"One\n\nSee [this]({link})."}))
    assert (file, line) == ("a.md", 3) and message in found


@pytest.mark.parametrize(
    ("name", "target", "link"),
    [
        ("file.txt", "../outside/secret.md", "file.txt"),
        ("page.md", "../outside/secret.md", ""),
        ("_theme.css", "../outside/secret.md", ""),
        ("folder", "../outside", "folder/secret.md"),
        ("file.txt", "_private.txt", "file.txt"),
        ("file.txt", "draft.md", "file.txt"),
    ],
)
def test_a_symbolic_link_publishes_nothing_private(make_course, tmp_path, name, target, link):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/secret.md").write_text(SECRET)
    files = {"_private.txt": SECRET, "draft.md": f"---\ndraft: true\n---\n{SECRET}"}
    course = make_course(files | {"a.md": f"[it]({link})" if link else "Text"})
    (course / name).symlink_to(target)
    done = revsite("build", course, "-o", tmp_path / "site")
    assert done.returncode == 1 and f"{name}:1:" in done.stderr
    assert not (tmp_path / "site").exists()


def test_a_draft_shows_up_nowhere(make_course, tmp_path):
    text = f"# {SECRET}\n\nQ: {SECRET}? {{#{SECRET}}}\nA: ![Dot]({SECRET}.png)"
    course = make_course(
        {
            "a.md": f"Q: Public?\nA: Yes. <!-- {SECRET} -->",
            f"{SECRET}/page.md": f"---\ndraft: true\n---\n{text}",
            f"{SECRET}/{SECRET}.png": SECRET,
            "b.yaml": f"draft: Yes\nitems: [{{q: {SECRET}, a: {SECRET}}}]",
            "_hidden.md": text,
            ".hidden/c.md": text,
        }
    )
    assert revsite("build", course, "-o", tmp_path / "site").returncode == 0
    published = contents(tmp_path / "site")
    for kind in ("anki", "zip"):
        assert revsite("export", kind, course, "-o", tmp_path / f"{kind}.zip").returncode == 0
        with zipfile.ZipFile(tmp_path / f"{kind}.zip") as archive:
            published |= {f"{kind}/{name}": archive.read(name) for name in archive.namelist()}
    published["check"] = revsite("check", course, "--json").stdout.encode()
    assert [
        name for name, data in published.items() if SECRET.encode() in data + name.encode()
    ] == []
    assert any(b"Public?" in data for name, data in published.items() if name.startswith("anki/"))


@pytest.mark.parametrize("draft", ["draft: ture", "daft: true", "draft: true\ntitle: [broken"])
def test_a_mistyped_draft_is_not_published(make_course, tmp_path, draft):
    done = revsite(
        "build", make_course({"a.md": f"---\n{draft}\n---\n{SECRET}"}), "-o", tmp_path / "site"
    )
    assert done.returncode == 1 and "a.md:" in done.stderr


@pytest.mark.parametrize(
    "names",
    [
        ["1-a.md", "2-a.md"],
        ["a.md", "a.yaml"],
        ["1-A.md", "2-a.md"],
        ["study/review.md"],
        ["g/index.md", "g/0-index.md"],
        ["index.md", "0-index.md"],
        ["revsite/a.md"],
    ],
)
def test_two_files_with_one_address_are_a_fault(make_course, names):
    found = faults(make_course(dict.fromkeys(names, "title: A")))
    assert found and all("clashes with" in message for _, _, message in found)


def test_twins_have_ids_of_their_own_wherever_they_are(make_course):
    def ids(files):
        return sorted(item.id for item in check(make_course(files)).items)

    one, other = "Q: Which?\nA: This.\n", "Q: Which?\nA: That.\n"
    assert len(set(ids({"a.md": one + other}))) == 2
    assert ids({"a.md": one + other}) == ids({"a.md": other, "b.md": one})


def test_an_exam_cannot_draw_on_what_is_not_there(make_course):
    settings = "id: a\ntitle: A\nexam:\n  mcqs:\n    pages: [dril.md]\n    tags: [hard]\n"
    assert faults(make_course({"course.yaml": settings, "drill.md": "Text"})) == [
        ("course.yaml", 5, 'there is no published page or folder "dril.md"'),
        ("course.yaml", 6, 'nothing is tagged "hard"'),
    ]
