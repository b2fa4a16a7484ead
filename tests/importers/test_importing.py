"""How an import fits into a course."""

from revsite import limits


def ids(result):
    return {card[0]: item.id for card, item in zip(result.cards, result.items, strict=True)}


def test_ids_survive_a_new_name_order_and_answer(imported):
    first = imported("a.csv", "one,1\ntwo,2\n")
    second = imported("b.csv", "zero,0\ntwo,II\none,1\n", into="other")
    assert ids(first).items() < ids(second).items()
    assert all(item.named for item in second.items)


def test_each_new_course_has_an_id_of_its_own(imported):
    courses = [imported("a.csv", "one,1\n", into=name).course for name in ("x", "y")]
    first, second = [(course / "course.yaml").read_text().split("\n")[0] for course in courses]
    assert first.startswith("id: ") and first != second


def test_twins_get_two_ids(imported):
    assert imported("a.csv", "bank,shore\nbank,lender\n").cards == [
        ("bank", "shore"),
        ("bank", "lender"),
    ]


def test_a_second_import_adds_only_what_is_new(imported):
    page = imported("a.csv", "one,1\nbank,shore\n").course / "a.md"
    before = page.read_bytes()
    result = imported("a.csv", "one,1\nbank,lender\ntwo,2\n")
    assert page.read_bytes() == before
    assert sorted(result.cards) == [
        ("bank", "lender"),
        ("bank", "shore"),
        ("one", "1"),
        ("two", "2"),
    ]
    assert 'skipped "one": it is already in a.md' in result.output
    again = imported("a.csv", "one,1\nbank,lender\ntwo,2\n")
    assert again.code == 0 and len(again.items) == 4 and "3 skipped" in again.output


def test_no_page_takes_the_address_of_another(imported, tmp_path):
    (tmp_path / "content").mkdir()
    (tmp_path / "content" / "01-words.yaml").write_text("title: Mine\nitems:\n  - text: Mine.\n")
    for name in ["Words", "2-words", "index", "study", "_", "media"]:
        result = imported(f"{name}.csv", f"of {name},1\n")
    assert len(result.items) == 6
    assert not (result.course / "index.md").exists()


def test_a_large_deck_is_split(imported):
    result = imported("a.csv", "".join(f"question {n},answer\n" for n in range(1001)))
    assert [page.title for page in result.pages] == ["A, part 1", "A, part 2", "A, part 3", "A"]
    assert [question for question, _ in result.cards] == [f"question {n}" for n in range(1001)]


def test_a_note_too_long_for_a_page_is_listed(imported):
    result = imported("a.csv", f"long,{'x' * limits.PAGE_BYTES}\nshort,y\n")
    assert result.cards == [("short", "y")]
    assert 'skipped "long"' in result.output


def test_broken_settings_stop_the_import(imported, tmp_path):
    (tmp_path / "content").mkdir()
    (tmp_path / "content" / "course.yaml").write_text("id: [\n")
    result = imported("a.csv", "one,1\n")
    assert result.code == 1 and "course.yaml" in result.output and result.pages == []


def test_two_tables_that_each_number_their_rows_from_one(imported):
    imported("a.csv", "id,question,answer\n1,one,I\n")
    result = imported("b.csv", "id,question,answer\n1,two,II\n")
    assert result.cards == [("one", "I"), ("two", "II")]
