"""JSON Schemas, with which an editor completes and checks YAML."""

from typing import Any

import msgspec

from revsite.course.settings import Settings
from revsite.course.yaml.forms import PageForm

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_TEXT = {"type": ["string", "number"]}


def page_schema() -> dict[str, Any]:
    from revsite.solver.solve import field_schemas

    schema = _schema(PageForm, "A revsite page")
    problem, kinds = schema["$defs"]["ProblemForm"], field_schemas()
    common = dict.fromkeys(problem["properties"], True)
    problem["properties"]["kind"] = {"enum": list(kinds)}
    problem["anyOf"] = [{"required": ["kind"]}, {"required": ["like"]}]
    del problem["additionalProperties"]
    problem["allOf"] = [
        {
            "if": {"properties": {"kind": {"const": kind}}, "required": ["kind"]},
            "then": {
                "properties": common | fields["properties"],
                "additionalProperties": False,
                "anyOf": [{"required": fields.get("required", [])}, {"required": ["like"]}],
            },
        }
        for kind, fields in kinds.items()
    ]
    return schema


def settings_schema() -> dict[str, Any]:
    """The settings record, widened to the shorter ways of writing it."""
    schema = _schema(Settings, "A revsite course")
    own, exam, draw = (
        each["properties"] for each in (schema, schema["$defs"]["Exam"], schema["$defs"]["Draw"])
    )
    own["id"] = {**_TEXT, "description": "Keys students' progress, so never change it."}
    own["title"] = _TEXT
    own["macros"] = {
        "anyOf": [{"type": "object", "additionalProperties": _TEXT}, {"type": ["string", "array"]}],
        "description": r"Names and what they stand for, or pasted \newcommand lines.",
    }
    count = {**_TEXT, "description": "A number, or a range such as 2..3."}
    exam["date"] = {"type": "string", "description": "Such as 2027-03-25 or 25 March 2027."}
    exam["minutes"] = _TEXT
    for name in ("mcqs", "problems"):
        exam[name] = {"anyOf": [count, {"$ref": "#/$defs/Draw"}]}
    draw["count"] = count
    for name in ("pages", "tags"):
        draw[name] = {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}
    return schema


def _schema(record: type, title: str) -> dict[str, Any]:
    definitions = msgspec.json.schema(record)["$defs"]
    for definition in definitions.values():
        definition.pop("description", None)  # A docstring, written for programmers.
    root = definitions.pop(record.__name__)
    return {"$schema": _DIALECT, **root, "title": title, "$defs": definitions}
