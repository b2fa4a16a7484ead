import ast
import hashlib
import re
import subprocess

import pytest

from tests.running import ROOT

PACKAGE = ROOT / "src/revsite"
FLOW = [
    *("solver", "marking", "course", "render", "builder"),
    *("importers", "exporters", "starter", "commands", "cli", "__main__"),
]
SOLVER_FLOW = ["numbers", "operations", "expressions", "worksheet", "variants", "kinds"]
BARRED = {
    "solver": {"pathlib", "os", "html", "markdown_it", "yaml", "jinja2", "markupsafe", "click"},
    "course": {"jinja2", "markupsafe", "click"},
    "render": {"markdown_it", "yaml", "click"},
    "builder": {"click"},
}
WRITES = {"write_text", "write_bytes", "mkdir", "makedirs", "unlink", "rmtree", "rename", "touch"}


def nodes(layer):
    for path in [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]:
        yield from ast.walk(ast.parse(path.read_text("utf-8")))


def imports(layer):
    for node in nodes(layer):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", sorted(path.stem for path in PACKAGE.glob("[!_p]*")))
def test_data_flows_one_way(layer):
    later = FLOW[FLOW.index(layer) + 1 :] if layer in FLOW else FLOW
    found = list(imports(layer))
    assert [name for name in found if name[0] == "revsite" and name[1] in later] == []
    assert [name for name in found if name[0] in BARRED.get(layer, ())] == []


@pytest.mark.parametrize("folder", SOLVER_FLOW)
def test_the_solvers_folders_import_one_way(folder):
    later = SOLVER_FLOW[SOLVER_FLOW.index(folder) + 1 :]
    found = [name for name in imports(f"solver/{folder}") if name[:2] == ["revsite", "solver"]]
    assert found
    assert [name for name in found if name[2] in later] == []


@pytest.mark.parametrize("layer", ["solver", "marking", "course", "render"])
def test_the_first_stages_write_no_files(layer):
    assert {node.attr for node in nodes(layer) if isinstance(node, ast.Attribute)} & WRITES == set()


def test_content_is_never_executed():
    names = {node.id for layer in FLOW for node in nodes(layer) if isinstance(node, ast.Name)}
    assert names & {"eval", "exec"} == set()


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, Debian 12's among them, gets `(?:…)++` wrong. Write `(?>(?:…)+)`."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[0-9,]+\})\+")
    found = [
        node.value
        for layer in FLOW
        for node in nodes(layer)
        if isinstance(node, ast.Constant) and possessive.search(str(node.value))
    ]
    assert found == []


@pytest.mark.parametrize(
    "library", sorted(ROOT.glob("[!.]*/vendor/*/")), ids=lambda path: path.name
)
def test_vendored_code_is_as_released(library):
    listed = dict(line.split()[::-1] for line in (library / "SHA256SUMS").read_text().splitlines())
    files = {
        path.relative_to(library).as_posix(): path for path in library.rglob("*") if path.is_file()
    }
    del files["SHA256SUMS"], files["VERSION"]
    assert {
        name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in files.items()
    } == listed
    assert any(name.startswith("LICENSE") for name in files)


def test_the_workflow_passes_actionlint():
    done = subprocess.run(["actionlint", ROOT / ".github/workflows/pages.yml"], capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"")
