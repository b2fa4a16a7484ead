"""Every variant that the two courses export is read back, and held against the solver."""

import re
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree

import pytest

from revsite.builder import workers
from revsite.exporters.canvas import write_canvas
from revsite.exporters.moodle import write_moodle
from revsite.exporters.quiz import problems
from revsite.exporters.quiz.bank import read_bank
from revsite.marking.tolerance import places_for_step
from revsite.solver.variants import generate
from revsite.solver.worksheet import reworked_answers
from tests.exporters.quiz import readers
from tests.running import ROOT, fuzzed


def exported(course, monkeypatch):
    """The bank, and each problem with its page's filler and the worksheets that were drawn."""
    sheets, draw = {}, problems.draw

    def watched(problem, filler, seed, count):
        unpublished, published = drawn = draw(problem, filler, seed, count)
        sheets[problem.statement.id] = problem, filler, unpublished or published[:count]
        return drawn

    monkeypatch.setattr(problems, "draw", watched)
    monkeypatch.setattr(workers, "worth_sharing", lambda _weights: False)
    # Finding the site's own variants, only to avoid them, would take most of the time.
    monkeypatch.setattr(generate, "USUAL_COUNT", min(fuzzed(1), generate.USUAL_COUNT))
    return read_bank(ROOT / course, "spring", min(fuzzed(2), 5)), sheets


def final_cells(problem, sheet, by_hand):
    """A part that is an MCQ or a typed number has no cell."""
    for part in sorted(set(range(len(problem.parts) or 1)) - by_hand):
        if problem.parts and (item := problem.parts[part].item) and item.type != "card":
            yield item, None
        asks = [ask for step in sheet.steps if step.part == part for ask in step.asks]
        for ask in [ask for ask in asks if ask.final] or asks:
            yield from ((ask, name) for row in ask.rows for name in row)


def typed(value, places):
    rounded = Decimal(f"{float(value):.14g}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return f"{rounded or abs(rounded):f}"


def check_number(blank, sheet, ask, name, rounded_route, power):
    exact = sheet.cells[name].value
    places = 0 if ask.form == "shape" else places_for_step(float(exact), sheet)
    unit = 10.0**-places

    def accepts(value, places):
        entry = typed(value, places)
        return blank.accepts(typed(Decimal(entry).scaleb(power), 4) if power else entry)

    assert accepts(exact, places) and accepts(rounded_route[name], places)
    if ask.form == "shape":
        assert not accepts(exact + 1, 0) and not accepts(exact - 1, 0)
        return
    assert accepts(exact, places + 1)
    if blank.kind == "number":
        key, scale = blank.alternatives[0], 10.0**power
        assert float(key.high - key.low) == pytest.approx(unit * scale)
        assert float(key.high + key.low) / 2 == pytest.approx(exact * scale, abs=unit * scale / 1e4)
    # Mixing rounded and exact values may move an answer a little further than either route does.
    reach = 12 * max(unit, 10.0**-sheet.places) + 3 * abs(float(rounded_route[name] - exact))
    assert not accepts(exact + reach, places) and not accepts(exact - reach, places)


def check_item(blank, item, question, filler):
    if item.numeric:
        value = float(filler.value(item.numeric.expression, item.line, item.numeric.unit))
        assert blank.accepts(typed(value, 4 if value % 1 else 0))
        assert not blank.accepts(typed(3 * abs(value) + 9, 0))
        return
    # The solution lists the options in the question's order, and ticks the right ones.
    lists = re.findall(r'(?s)<ol type="A">.*?</ol>', question.solution)
    ticks = [re.findall("<b>([✓✗])</b>", each) for each in lists]
    keys = ["".join(chr(65 + at) for at, x in enumerate(each) if x == "✓") for each in ticks]
    right = [each.text for each in blank.alternatives if each.share > 0]
    key = right[0] if blank.kind == "text" else "".join(right)
    assert key in keys and len(key) == sum(option.correct for option in item.options)


def check_variant(question, problem, filler, sheet, by_hand):
    rounded_route = reworked_answers.rounded(sheet)
    power = re.search(r"Multiply your answer by \\\(10\^\{(\d+)", question.text)
    cells = list(final_cells(problem, sheet, by_hand))
    for blank, (ask, name) in zip(question.blanks, cells, strict=True):
        if name is None:
            check_item(blank, ask, question, filler.with_variant(problem.statement.id, sheet))
        elif ask.form in ("choice", "yes_no"):
            labels = dict(ask.options) or {1: "Yes", 0: "No"}
            right = [label for label in labels.values() if blank.accepts(label)]
            assert right == [labels[sheet.cells[name].value]]
        else:
            check_number(blank, sheet, ask, name, rounded_route, int(power[1]) if power else 0)
    return len(cells)


@pytest.mark.parametrize("course", ["content", "examples"])
@pytest.mark.slow
def test_every_key_and_tolerance_agrees_with_the_solver(course, monkeypatch, tmp_path):
    bank, sheets = exported(course, monkeypatch)
    pools = {pool.id: pool for topic in bank.topics for pool in topic.pools}
    for write, read in ((write_moodle, readers.moodle), (write_canvas, readers.canvas)):
        report = write(bank, tmp_path / "out")
        questions = read(tmp_path / "out")
        assert {loss.reason for loss in report.losses if loss.left_out} <= {
            "A flashcard, which has no marks"
        }
        groups = defaultdict(list)
        for at, each in enumerate(questions):
            is_alone = read is readers.moodle and not re.search(r"marks?\] $", each.group)
            groups[at if is_alone else each.group].append(each)
        assert sum(group[0].marks for group in groups.values()) == report.marks
        # Moodle has a page's problems after its other questions.
        in_order = [
            pool
            for topic in bank.topics
            for pool in sorted(topic.pools, key=lambda x: x.is_drawn and read is readers.moodle)
        ]
        boxes = 0
        for pool, group in zip(in_order, groups.values(), strict=True):
            if pool.id in sheets:
                by_hand = {at for at in range(26) if f"{pool.id}~{chr(97 + at)}" in pools}
                problem, filler, drawn = sheets[pool.id]
                for question, sheet in zip(group, drawn, strict=True):
                    boxes += check_variant(question, problem, filler, sheet, by_hand)
        assert boxes > 4 * len(sheets)
        for each in questions:
            assert not re.search("<svg|<button|\0", each.text + each.solution)
            for name, data in each.files.items():
                assert not name.endswith(".svg") or ElementTree.fromstring(data).tag.endswith("svg")
