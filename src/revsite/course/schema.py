"""JSON Schemas, with which an editor completes and checks YAML."""

from revsite.course.settings import Settings
from revsite.course.yaml.front_matter import YamlPage
from revsite.fields import JsonSchema, schema


def page_schema() -> JsonSchema:
    return schema(YamlPage, "A revsite page")


def settings_schema() -> JsonSchema:
    return schema(Settings, "A revsite course")
