from revsite import limits
from revsite.builder.build import check


def test_a_linked_file_cannot_take_a_folders_address(make_course):
    [fault] = check(make_course({"a.md": "[Data](data)", "data": "1", "1-data/b.md": "b"})).errors
    assert fault.file == "data" and "clashes with a folder" in fault.message


def test_a_theme_too_long_to_read_is_refused_and_not_cut(make_course):
    [fault] = check(make_course({"_theme.css": " " * (limits.PAGE_BYTES + 2)})).errors
    assert fault.file == "_theme.css" and "over the limit" in fault.message
