"""The files of a new course."""

import json
from pathlib import Path

from revsite.builder.atomic_write import add_files
from revsite.course.schema import kind_schema, page_schema, settings_schema
from revsite.importers.file_names import new_settings, title_from
from revsite.render.theme_assets import TEMPLATES

WORKFLOW = ".github/workflows/pages.yml"
# The brackets keep pip from taking it for the name of a package.
BLANK_SOURCE = "<FILL-IN-GIT-URL>"

_MODELINE = "# yaml-language-server: $schema=../schemas/course.json\n"


def write_starter(folder: Path, url: str) -> dict[str, bool]:
    """For each file, whether it was written. One that is there already is kept."""
    files = {name: text.encode() for name, text in _files(folder, url).items()}
    kept = add_files(folder, files)
    return {name: name not in kept for name in files}


def _files(folder: Path, url: str) -> dict[str, str]:
    def sample(name: str) -> str:
        return (TEMPLATES / "starter" / name).read_text("utf-8")

    settings = _MODELINE + new_settings(title_from(folder.resolve().name) or "My course")
    files = {
        "content/course.yaml": settings,
        WORKFLOW: sample("pages.yml").replace(BLANK_SOURCE, url or BLANK_SOURCE),
        ".gitignore": sample("gitignore"),
        ".vscode/settings.json": sample("editor.json"),
        "schemas/course.json": json.dumps(settings_schema(), indent=2) + "\n",
        "schemas/kind.json": json.dumps(kind_schema(), indent=2) + "\n",
        "schemas/page.json": json.dumps(page_schema(), indent=2) + "\n",
    }
    # A course that has begun, by an import say, wants the workflow but not the examples.
    if not any((folder / "content").glob("[!.]*")):
        for path in sorted((TEMPLATES / "starter" / "content").iterdir()):
            name = f"content/{path.name}"
            files[name] = files.get(name, "") + sample(name)
    return files
