import pytest

from revsite.builder.build import build
from tests.marking import students


@pytest.fixture(scope="session")
def problem_site(tmp_path_factory):
    """A page for each problem, and `folded`, which opens on its boxes."""
    course = tmp_path_factory.mktemp("practice") / "content"
    course.mkdir()
    (course / "course.yaml").write_text("id: practice\ntitle: Practice\n")
    blocks = {name: students.block(name) for name in students.PROBLEMS}
    blocks["folded"] = students.block("sm", "practice: true").replace("id: sm", "id: folded")
    for name, block in blocks.items():
        (course / f"{name}.md").write_text(f"# {name}\n\n{block}", encoding="utf-8")
    build(course, course.parent / "site")
    return course.parent / "site"
