"""Conversions against published factors, and the unit check against textbook problems."""

import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pint
import pytest
import yaml

from revsite.solver.statement_and_errors import SolveError
from revsite.solver.units import listed
from revsite.solver.units.conversion import offset, other_units, size
from revsite.solver.units.spelling import parse
from revsite.solver.worksheet import cited_values, printing
from tests.solver.stating import solve

TEXTBOOK = yaml.load(
    Path(__file__).with_name("textbook-problems.yaml").read_text("utf-8"), yaml.BaseLoader
)


def worked(inputs, let):
    """An input is "value unit", and a step is [expression, unit]."""
    given = {}
    for name, text in inputs.items():
        value, _, unit = text.partition(" ")
        given[name] = {"value": yaml.load(value, yaml.BaseLoader), "unit": unit}
    steps = {name: {"expr": expression, "unit": unit} for name, (expression, unit) in let.items()}
    return solve({"kind": "formula", "inputs": given, "let": steps})


@pytest.mark.parametrize("name", TEXTBOOK)
def test_a_correct_problem_raises_no_alarm(name):
    problem = TEXTBOOK[name]
    assert list(cited_values.plain(worked(problem["inputs"], problem["let"]))) == list(
        problem["let"]
    )


def test_nine_in_ten_planted_mistakes_are_caught():
    planted, missed = 0, []
    for name, problem in TEXTBOOK.items():
        for change in problem["planted"]:
            planted += 1
            inputs, let = (
                {key: change.get(key, old) for key, old in problem[part].items()}
                for part in ("inputs", "let")
            )
            try:
                worked(inputs, let)
                missed.append((name, change))
            except SolveError as error:
                assert any(x in error.message for x in ("unit is given", "adds or", "plain number"))
    assert len(TEXTBOOK) == 60
    assert len(missed) <= planted / 10, missed


@pytest.mark.parametrize(
    ("given", "unit", "expected"),
    [
        ("72 km/h", "m/s", 20),
        ("1 atm", "kPa", 101.325),
        ("6 ft", "m", 1.8288),
        ("2.5 g/cm³", "kg m^-3", 2500),
        ("25 °C", "K", 298.15),
        ("212 °F", "°C", 100),
        ("-40 °C", "°F", -40),
        ("32 °F", "K", 273.15),
        ("90 deg", "rad", 1.5707963268),
        ("1 rad", "deg", 57.295779513),
        ("60 rpm", "rad/s", 6.2831853072),
        ("1 rad/s", "rpm", 9.5492965855),
        ("5 %", "1", 0.05),
        ("0.25", "%", 25),
        ("1 MiB", "bytes", 1048576),
        ("1 kWh", "MJ", 3.6),
    ],
)
def test_to_converts(given, unit, expected):
    sheet = worked({"x": given}, {"y": [f'to(x, "{unit}")', ""]})
    assert cited_values.plain(sheet)["y"] == pytest.approx(expected, rel=1e-10)
    assert sheet.cells["y"].unit == ("" if unit == "1" else unit)
    assert cited_values.names(sheet)["mistakes.no_conversion.y"] == sheet.cells["x"].value


def test_a_typed_power_may_be_a_conversion():
    assert cited_values.plain(worked({"x": "1048576 bytes"}, {"y": ["x/2^20", "MiB"]}))["y"] == 1


def test_a_change_of_temperature_has_no_offset():
    sheet = worked({"a": "20 °C", "b": "30 °C"}, {"d": ["b - a", "°C"], "y": ['to(d, "°F")', ""]})
    assert cited_values.plain(sheet)["y"] == 18


def test_a_conversion_is_a_line_of_working():
    sheet = worked({"v": "72 km/h"}, {"u": ['to(v, "m/s")', ""]})
    assert printing.lines(sheet)["u"][1:] == (r"= \frac{72}{3.6}", r"= 20\,\text{m/s}")


@pytest.mark.parametrize(
    ("expression", "unit", "fix"),
    [
        ("v*t", "m", 'to(v*t, "m")'),
        ("v/t", "m", "Check the formula"),
        ("1 + r", "", "r/100"),
        ("t + h", "", 'to(..., "s")'),
        ('to(v, "kg")', "", "different things"),
        ('to(v, "furlongs")', "", "docs/units.md"),
        ('to(v*9.81, "m/s")', "", "`unit`"),
        ("to(v, m)", "", "in quotes"),
    ],
)
def test_a_contradiction_gives_its_remedy(expression, unit, fix):
    with pytest.raises(SolveError) as refusal:
        worked({"v": "72 km/h", "t": "10 s", "h": "2 h", "r": "5 %"}, {"y": [expression, unit]})
    assert fix in refusal.value.fix


@pytest.mark.parametrize("label", ["pH", "points", "students", "ppm", "ms^-1", "m/", "kg/person"])
def test_any_other_unit_is_a_label(label):
    assert parse(label) is None
    assert other_units(label) == ()


def test_a_box_takes_the_other_units_of_its_dimension():
    factors = {word: unit.factor for unit in other_units("N") for word in unit.spellings}
    assert (factors["kN"], factors["newtons"], "kg" in factors) == (1000, 1, False)


def test_our_definitions_agree_with_pints_own():
    theirs = pint.UnitRegistry()
    names = {"mmHg": "millimeter_Hg", "pound_force": "lbf", "celsius": "K", "fahrenheit": "degR"}
    for name in listed.units().keys() - {"dollar", "euro", "sterling", "cent"}:
        expected = theirs.get_root_units(names.get(name, name))[0]
        assert size({name: 1}).scale == pytest.approx(expected, rel=1e-8, abs=0), name


def test_our_dimensions_and_temperatures_agree_with_pints_own():
    theirs = pint.UnitRegistry()
    # To Pint, angles and bits are plain numbers, and it has no money.
    bases = {"metre": "meter", "gram": "gram", "second": "second", "ampere": "ampere"}
    bases |= {"kelvin": "kelvin", "mole": "mole"}
    for name in listed.units().keys() - {"dollar", "euro", "sterling", "cent"}:
        expected = dict(theirs.Quantity(1, theirs.get_root_units(name)[1]).unit_items())
        ours = {bases.get(x): power for x, power in size({name: 1}).dimensions.items()}
        assert all(ours.get(x) == expected.get(x) for x in bases.values()), name
    for source, target in permutations(("kelvin", "celsius", "fahrenheit"), 2):
        assert offset({source: 1}, {target: 1}) == pytest.approx(theirs.convert(0, source, target))


def test_units_load_no_other_library():
    script = (
        "import sys; from tests.solver.stating import solve;"
        "solve('{kind: formula, let: {n: {expr: 3, unit: m}, m: sqrt(n)}}');"
        "assert not {'pint', 'mpmath'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[3])
