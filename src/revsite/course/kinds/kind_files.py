"""Reading a kind's file. Its steps stay as typed, since the solver reads those.

`read_kind("_kinds/flight.yaml", data)` gives a `KindFile` named "flight", and any faults.
"""

from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import Annotated, Any

from msgspec import Struct, field, structs

from revsite import limits
from revsite.course.diagnostics import Diagnostic
from revsite.course.file_context import FileContext
from revsite.course.yaml import nodes
from revsite.course.yaml.comment_stripping import published
from revsite.course.yaml.item_fields import ProblemFields
from revsite.course.yaml.parser import parse
from revsite.course.yaml.records import read_record
from revsite.fields import About, Fields, FieldType, Whole
from revsite.message_formatting import quoted
from revsite.solver.statement_and_errors import with_degree_units

# What a problem of such a kind may have, besides the kind's inputs and every problem's fields.
FORMULA_FIELDS = ("inputs", "let", "ask", "show", "figures", "vars")


class KindFields(Fields, frozen=True):
    title: Annotated[str, About("The heading of its problems.", "Time of flight")]
    let: Annotated[dict[str, Any], About("Named steps and loops.", "{t: 2*v/g}")]
    about: Annotated[str, About("Its conventions, for `revsite kinds`.")] = ""
    inputs: Annotated[dict[str, Any], About("The fields of its problems.")] = field(
        default_factory=dict
    )
    vars: Annotated[Any, FieldType(), About("The unknowns of its formulas.")] = ""
    prompt: Annotated[tuple[Any, ...], About(r"The question's paragraphs, with \val.")] = ()
    ask: Annotated[tuple[str, ...], About("The final answers.")] = ()
    show: Annotated[tuple[Any, ...], About("Tables and plots.")] = ()
    vary: Annotated[dict[str, Any], About("How to draw each input.")] = field(default_factory=dict)
    require: Annotated[tuple[str, ...], About("Tests that every variant must pass.")] = ()
    places: Annotated[int | None, Whole(0, limits.PLACES), About("Decimal places.")] = None
    figures: Annotated[int | None, Whole(1, limits.PLACES), About("Significant figures.")] = None


class KindFile(Struct, frozen=True):
    """Each of `fields.inputs` is a mapping. The library's kinds have no `file` or `lines`."""

    name: str
    file: str
    fields: KindFields
    lines: dict[str, int]


def read_kind(file: str, data: bytes) -> tuple[KindFile | None, list[Diagnostic]]:
    from revsite.course.reader import source_text

    context, name = FileContext(file), PurePosixPath(file).stem
    if not name.isidentifier() or name == "formula":
        fix = "Rename the file, with letters, digits and underscores, as in free_fall.yaml."
        context.fault(1, f"{quoted(name)} cannot be a kind's name", fix)
    source = source_text(data, context)
    root = None if context.diagnostics else parse(source, 1, context)
    fields = None if root is None else read_record(KindFields, root, context)
    if root is None or fields is None:
        return None, context.diagnostics
    lines = nodes.lines(root)
    # A kind may have an input called vars, and its problems then add no unknowns.
    taken = {*ProblemFields.__struct_fields__, *FORMULA_FIELDS} - {"vars"}
    for each in fields.inputs.keys() & taken:
        message = f"an input cannot be called {quoted(each)}, since any problem has that field"
        context.fault(lines[f"inputs.{each}"], message, "Give it another name.")
    inputs = with_degree_units(published(fields.inputs, "inputs", context))
    fields = structs.replace(
        fields,
        title=published(fields.title, "say", context),
        inputs={
            x: each if isinstance(each, dict) else {"value": each} for x, each in inputs.items()
        },
        let=published(fields.let, "let", context),
        prompt=tuple(published(list(fields.prompt), "say", context)),
        show=tuple(published(list(fields.show), "", context)),
        vary=nodes.data(fields.vary),
        vars=nodes.data(fields.vars),
    )
    is_valid = all(each.warning for each in context.diagnostics)
    return KindFile(name, file, fields, lines) if is_valid else None, context.diagnostics


def read_kinds(sources: dict[str, bytes]) -> tuple[dict[str, KindFile], list[Diagnostic]]:
    read = [read_kind(file, data) for file, data in sources.items()]
    return {kind.name: kind for kind, _ in read if kind}, [x for _, faults in read for x in faults]


@cache
def _library_files() -> dict[str, Traversable]:
    """The library has a folder for each subject."""
    subjects = resources.files("revsite.solver").joinpath("library").iterdir()
    files = (file for subject in subjects if subject.is_dir() for file in subject.iterdir())
    return {x.name.removesuffix(".yaml"): x for x in files if x.name.endswith(".yaml")}


def library_names() -> tuple[str, ...]:
    return tuple(sorted(_library_files()))


@cache
def library_kind(name: str) -> KindFile:
    kind, faults = read_kind(f"{name}.yaml", _library_files()[name].read_bytes())
    if kind is None:
        raise ValueError(f"the library's kind {name} is damaged: {faults}")
    return structs.replace(kind, file="", lines={})
