"""JSON Schemas, with which an editor completes and checks YAML."""

from collections.abc import Mapping

from revsite.course.kinds.kind_files import (
    FORMULA_FIELDS,
    KindFields,
    KindFile,
    library_kind,
    library_names,
)
from revsite.course.kinds.merging import needs_value
from revsite.course.settings import Settings
from revsite.course.yaml.front_matter import YamlPage
from revsite.course.yaml.item_fields import kind_case
from revsite.fields import JsonSchema, properties, schema


def page_schema(own: Mapping[str, KindFile] | None = None) -> JsonSchema:
    """`own` are the course's own kinds."""
    from revsite.solver.kinds.formula.fields import Formula

    page = schema(YamlPage, "A revsite page")
    problem = page["$defs"]["course.yaml.item_fields.ProblemFields"]
    kinds = {name: library_kind(name) for name in library_names()} | dict(own or {})
    formula = properties(Formula, page["$defs"])[0]
    added = {name: formula.get(name, True) for name in FORMULA_FIELDS}
    cases = [x for x in problem["allOf"] if x["if"]["properties"]["kind"]["const"] not in kinds]
    for name, kind in kinds.items():
        inputs = kind.fields.inputs
        fields = {x: _described(each) for x, each in inputs.items()}
        required = [x for x, each in inputs.items() if needs_value(each)]
        cases.append(kind_case(name, list(problem["properties"]), added | fields, required))
    problem["allOf"] = cases
    problem["properties"]["kind"]["enum"] = sorted({*problem["properties"]["kind"]["enum"], *kinds})
    return page


def _described(declared: JsonSchema) -> JsonSchema:
    described = {"description": declared["say"]} if "say" in declared else {}
    return described | ({"examples": declared["choices"]} if "choices" in declared else {})


def kind_schema() -> JsonSchema:
    from revsite.solver.kinds.formula.fields import FromKindFile

    kind = schema(KindFields, "A kind of problem")
    formula = properties(FromKindFile, kind["$defs"])[0]
    kind["properties"] |= {
        x: formula[x] for x in ("inputs", "let", "prompt", "show") if x in formula
    }
    example = {"description": "The value that `revsite kinds NAME` prints."}
    kind["$defs"]["solver.kinds.formula.fields.Input"]["properties"]["example"] = example
    return kind


def settings_schema() -> JsonSchema:
    return schema(Settings, "A revsite course")
