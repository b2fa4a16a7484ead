from typing import Annotated, Literal

import jsonschema
import pytest

from revsite.fields import About, FieldError, Fields, Shorthand, Source, Whole, read, schema


class Step(Shorthand, frozen=True):
    expr: Annotated[str, About("What to work out.", "x + 1")]
    marks: Annotated[int, Whole(1, 9)] = 1
    let: "dict[str, Step] | None" = None


class Sheet(Fields, frozen=True):
    steps: tuple[Step, ...] = ()
    log: Literal["e", "10"] | None = None
    shown: bool = True


class Collecting(Source):
    def __init__(self):
        self.paths = []

    def report(self, error):
        self.paths.append(error.path)


NESTED = {"steps": ["a", {"expr": "b", "let": {"c": {"expr": "d", "marks": 2}}}], "log": 10}


def test_records_nest_and_may_hold_their_own_type():
    steps = (Step("a"), Step("b", let={"c": Step("d", 2)}))
    assert read(Sheet, NESTED, Source()) == Sheet(steps, "10")
    assert read(Sheet, {"steps": "a", "shown": "No"}, Source()) == Sheet((Step("a"),), shown=False)


WRONG = [
    ({"step": []}, ("step",), 'no field called "step"', 'Did you mean "steps"?'),
    ({"zzz": 1}, ("zzz",), 'no field called "zzz"', "The fields are steps, log, shown."),
    ({"log": 3}, ("log",), '"log" cannot be "3"', "Write e or 10."),
    ({"shown": "maybe"}, ("shown",), '"shown" cannot be "maybe"', "Write true or false."),
    ({"steps": [{"marks": 2}]}, ("steps", 0), '"expr" is missing', "Add `expr: x + 1`."),
    (
        {"steps": [{"expr": "a", "let": {"b": {"expr": "c", "marks": 10}}}]},
        ("steps", 0, "let", "b", "marks"),
        '"marks" cannot be "10"',
        "Write a whole number from 1 to 9.",
    ),
]


@pytest.mark.parametrize(("data", "path", "message", "fix"), WRONG)
def test_an_error_has_its_path_and_remedy(data, path, message, fix):
    with pytest.raises(FieldError) as raised:
        read(Sheet, data, Source())
    assert (raised.value.path, raised.value.message, raised.value.fix) == (path, message, fix)


def test_a_source_may_collect_every_error_and_keep_the_rest():
    source = Collecting()
    data = {"log": "3", "steps": [{"exp": "a"}, {"expr": "b", "marks": "x"}]}
    assert read(Sheet, data, source) == Sheet((Step("b"),))
    assert source.paths == [("log",), ("steps", 0, "exp"), ("steps", 1, "marks")]


def test_the_schema_agrees_with_the_reader():
    jsonschema.Draft202012Validator.check_schema(schema(Sheet, "A sheet"))
    validator = jsonschema.Draft202012Validator(schema(Sheet, "A sheet"))
    assert validator.is_valid(NESTED)
    assert not any(validator.is_valid(data) for data, *_ in WRONG)
