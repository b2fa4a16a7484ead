"""An entry keeps the id that the first release gave it, however it is shown now."""

import pytest

RELEASED = [
    ("a.csv", "Question,A,B,Answer\nSum?,3,4,B\nSum?,5,4,B\n", "q87d1aea7d141 q157451e37250"),
    (
        "a.csv",
        "Question,Answer,Notes\nrex,king,m.\nrex,ruler,rare\n",
        "qee9ec1272710 q2ac8f6f80fae",
    ),
    ("a.txt", "#html:true\n[latex]% x<br>\\textbf{Rule} $a$[/latex]\tb\n", "q52d33ab08eff"),
    (
        "a.txt",
        "#html:true\n<ruby>犬<rp>(</rp><rt>いぬ</rt><rp>)</rp></ruby>\tdog\n",
        "q605041a8d413",
    ),
    ("a.txt", "#html:true\n{{c1,2::a::h}} and b\t\n", "qa9bd470938d4"),
    (
        "a.gift",
        "A\\ne{=a ~b}\n\nB{t}\n\nC{=a =b ~c}\n\nD{1:MC:=a~b}\n",
        "qef12472c8451 q0376adbc007b q35001459cc14 qd56805e10563",
    ),
]


@pytest.mark.parametrize(("name", "text", "ids"), RELEASED)
def test_ids_are_those_of_the_first_release(imported, name, text, ids):
    assert [item.id for item in imported(name, text).items] == ids.split()


def test_a_page_from_the_first_release_gets_no_second_copy(imported, tmp_path):
    name, text, ids = RELEASED[0]
    first, second = ids.split()
    (tmp_path / "content").mkdir()
    (tmp_path / "content" / "course.yaml").write_text("id: a\ntitle: A\n")
    (tmp_path / "content" / "a.md").write_text(
        f"# A\n\nQ: Sum? {{#{first}}}\nA: 3\n\n4\n\nB\n\nQ: Sum? {{#{second}}}\nA: 5\n\n4\n\nB\n"
    )
    result = imported(name, text)
    assert [item.id for item in result.items] == [first, second]
    assert result.output.count("it is already in a.md") == 2
