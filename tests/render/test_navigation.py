from revsite.course.summary import Summary
from revsite.render.navigation import WINDOW, navigation


def places(files):
    return navigation({file: Summary(file, file, counts={"card": 2}) for file in files})


def test_an_index_counts_its_whole_folder():
    found = places(["index.md", "a/index.md", "a/b/index.md", "a/b/c.md", "d.md"])
    assert [place.counts["card"] for place in found.values()] == [2, 6, 4, 2, 2]
    assert [entry.url for entry in found["a/b/c.md"].trail] == ["a/index.html", "a/b/index.html"]
    assert (found["d.md"].previous.url, found["d.md"].next) == ("a/b/c.html", None)


def test_the_side_of_a_long_folder_shows_the_pages_around_this_one():
    found = places(["index.md", *(f"p{number}.md" for number in range(500))])
    for number in (0, 250, 499):
        [branch] = found[f"p{number}.md"].branches
        assert len(branch.entries) == WINDOW and branch.more == "index.html"
        assert branch.open == f"p{number}.html" in [entry.url for entry in branch.entries]
    assert len(found["index.md"].listed) == 500
