"""What a figure says, and the hooks that practice relies on."""

import gzip
import re
from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import pytest

from revsite.render import figures
from revsite.render.figures.labels import symbol
from revsite.render.figures.layering import layers
from revsite.solver.statement_and_errors import Conventions
from revsite.solver.variants import generate
from tests.render.figures.gallery import GALLERY, drawn, solved, statement


def tree(html):
    return ElementTree.fromstring(re.sub(r"<input[^>]*>| data-part-of-answer", "", html))


def texts(figure, kind):
    return ["".join(text.itertext()) for text in figure.iterfind(f".//text[@class='{kind}']")]


def test_a_formula_has_no_figure():
    assert drawn({"kind": "formula", "inputs": {"a": "1"}, "let": {"b": "a + 1"}}) == ""


def test_the_sigmoid_graph_has_its_textbook_nodes_and_numbers():
    figure = tree(drawn(GALLERY["sigmoid"]))
    assert texts(figure, "middle") == ["×(−1)", "exp", "+1", "1/x"]
    assert texts(figure, "value")[-5:] == ["1", "−1", "0.37", "1.37", "0.73"]
    assert texts(figure, "gradient")[:5] == ["−0.20", "0.39", "−0.39", "−0.59", "0.20"]


def test_branch_sums_are_written_out_and_follow_the_inputs():
    assert texts(tree(drawn(GALLERY["branches"])), "gradient sum across") == [
        "0 + 3 + 3 = 6",
        "−4.5 + 4.5 = 0",
    ]
    changed = GALLERY["branches"] | {"inputs": {"x": "3", "y": "0.5"}}
    assert texts(tree(drawn(changed)), "gradient sum across") == ["1.5 + 0 + 1.5 = 3", "0 + 9 = 9"]


def test_branch_sums_check_on_a_calculator():
    random = Random(1)
    for _ in range(100):
        fields = GALLERY["many_branches"] | {"inputs": {"x": f"{random.uniform(0.2, 3):.2f}"}}
        line = " ".join(texts(tree(drawn(fields)), "gradient sum across")).replace("−", "-")
        *terms, total = re.findall(r"-?[\d.]+", line)
        half_a_place = Fraction(1, 2 * 10 ** len(total.partition(".")[2]))
        assert len(terms) == 5
        assert abs(sum(map(Fraction, terms)) - Fraction(total)) <= half_a_place, line


def test_a_tree_has_no_crossing_and_keeps_its_operands_in_order():
    # (a − b) ÷ (c − d), with the nodes numbered out of order.
    operands = ((), (), (), (), (3, 0), (2, 1), (5, 4))
    assert layers(operands, frozenset({4, 5, 6})).columns == [[2, 1, 3, 0], [5, 4], [6]]


def test_a_graph_too_large_to_draw_is_a_table():
    expr = " + ".join(f"({' + '.join(f'{10 * a + b}*x' for b in range(2, 9))})" for a in range(12))
    figure = tree(drawn({"kind": "graph", "expr": expr, "inputs": {"x": "1"}}))
    assert figure.find(".//svg") is None
    assert len(figure.findall("div[@class='scroll']/table/tr")) == 1 + 84 + 83


@pytest.mark.parametrize(
    ("name", "shown"),
    [("w0", "w₀"), ("x_12", "x₁₂"), ("lambda", "λ"), ("y_hat", "ŷ"), ("step_size", "step_size")],
)
def test_names_read_as_in_the_steps(name, shown):
    assert symbol(name) == shown


@pytest.mark.parametrize("name", GALLERY)
def test_hooks_name_real_cells_and_parts(name):
    sheet = solved(GALLERY[name])
    html = figures.draw(sheet)
    figure = tree(html)
    assert "\0" not in html
    assert not figure.findall(".//*[@id]")
    assert figure.find(".//table") is not None
    assert figure.find("figcaption") is not None
    cells = {cell for each in figure.iter() for cell in each.get("data-cell", "").split()}
    assert all(sheet.cells[cell].expression is not None for cell in cells)
    parts = {part for each in figure.iter() for part in each.get("data-part", "").split()}
    steps = [step for step in sheet.steps if step.focus]
    assert steps
    assert all(parts.intersection(step.focus) for step in steps)


def test_the_boundary_separates_the_samples_as_drawn():
    figure = tree(drawn(GALLERY["perceptron"]))
    paths = {path.get("class"): path.get("d") for path in figure.iter("path")}
    x0, y0, x1, y1 = map(int, re.findall(r"-?\d+", paths["line"]))
    sides = []
    for point in figure.iterfind(".//path[@data-part]"):
        if point.get("class").startswith("point"):
            x, y = map(int, re.findall(r"-?\d+", point.get("d"))[:2])
            length = ((x1 - x0) ** 2 + (y1 - y0) ** 2) ** 0.5
            sides.append(((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / length)
    # 2·x1 + x2 − 3 is −3, −2, −1 and 0 at the four corners.
    assert [round(3 * side / sides[0]) for side in sides] == [3, 2, 1, 0]
    assert "no line" in "".join(figure.find("figcaption").itertext())


def test_a_window_covers_the_numbers_that_make_its_output():
    figure = tree(drawn(GALLERY["pool"]))
    window = figure.find(".//g[@data-part='window1.0']/rect[@class='window']")
    x, y, wide, high = (int(window.get(name)) for name in ("x", "y", "width", "height"))
    covered = [
        text.text
        for text in figure.iterfind(".//g[@class='middle']/text")
        if 0 < int(text.get("x")) - x < wide and 0 < int(text.get("y")) - y < high
    ]
    assert covered == ["0", "2", "6", "4", "0", "1", "2", "3", "0"]


@pytest.mark.parametrize(
    "name", ["branches", "sigmoid", "perceptron", "descent", "network", "conv"]
)
def test_variants_differ_but_compress_together(name):
    sheets = generate.variants(statement(GALLERY[name]), Conventions())
    pictures = [figures.draw(sheet) for sheet in sheets]
    assert len(set(pictures)) > len(sheets) / 2
    assert len(gzip.compress("".join(pictures).encode())) < 7000


def test_a_step_that_goes_too_far_is_drawn():
    fields = {"kind": "descent", "x": ["1", "2"], "y": ["2", "4"], "rate": "0.5"}
    lines = tree(drawn(fields)).iterfind(".//*[@data-part='after']")
    assert any(path.get("d") for line in lines for path in line.iter("path"))
