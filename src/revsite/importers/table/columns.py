"""Which column of a table holds what."""

import re

from msgspec import Struct

from revsite.importers.notes import Unreadable
from revsite.importers.rich_text.html_tokens import looks_like_html
from revsite.importers.table.separators import Row
from revsite.phrases import squeezed
from revsite.spelling import suggest

_ROLES = {
    name: role
    for role, names in {
        "front": "front,question,q,term,word,prompt,text,side a,side 1,lato a,domanda,fronte,"
        "termine,pregunta,anverso,término,frage,vorderseite,begriff,recto,terme,pergunta,frente,"
        "vraag,вопрос,问题,正面,質問,表面",
        "back": "back,answer,a,definition,meaning,translation,response,extra,back extra,side b,"
        "side 2,lato b,risposta,retro,definizione,respuesta,reverso,definición,antwort,rückseite,"
        "verso,réponse,définition,resposta,antwoord,ответ,答案,背面,答え,裏面",
        "tags": "tags,tag,labels,etiquetas,étiquettes,schlagwörter",
        "topic": "deck,topic,category,chapter",
        "guid": "guid",
        # Unlike a GUID, an id is not unique across files, so it is not used as the item's key.
        "id": "id",
        "number": "#,no,no.,nr,number",
    }.items()
    for name in names.split(",")
}


class Columns(Struct, frozen=True):
    """Indices from 0. `roles` may place "tags", "topic", "guid", "notetype", "id" and "number"."""

    front: int
    back: list[int]
    roles: dict[str, int]


def is_header(row: Row) -> bool:
    roles = {_role(cell) for cell in row.cells}
    return len({"front", "back", "tags"} & roles) > 1 or (
        len(roles - {None}) > 1 and row.filled() > 2
    )


def choose_columns(
    rows: list[Row], names: list[str], declared: dict[str, int], asked: dict[str, str]
) -> Columns:
    """What the user `asked` for wins, then what the file `declared`, then its columns' names."""
    width = max([len(names), *(len(row.cells) for row in rows)])
    wanted = {
        role: [_index(each, names, width) for each in value.split(",")]
        for role, value in asked.items()
    }
    taken = {index for indices in wanted.values() for index in indices}
    named = {_role(name): index for index, name in reversed(list(enumerate(names)))}
    roles = {
        role: index
        for role, index in (*named.items(), *declared.items())
        if role is not None and index not in taken
    } | {role: indices[0] for role, indices in wanted.items()}
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell.strip()})
    if not (names or declared or asked) and len(used) == 3 and _holds_tags(rows, used[2]):
        roles["tags"] = used[2]
    placed = taken | set(roles.values())
    free = [index for index in used if index not in placed]
    front = roles.pop("front") if "front" in roles else free.pop(0) if free else width
    back = [roles.pop("back")] if "back" in roles else []
    return Columns(front, wanted.get("back", back + free), roles)


def _role(name: str) -> str | None:
    name = squeezed(name.casefold().replace("_", " ").strip(" :*"))
    return _ROLES.get(name) or (_ROLES.get(name.removesuffix("s")) if len(name) > 4 else None)


def _index(column: str, names: list[str], width: int) -> int:
    column = column.strip()
    known = [name.strip().casefold() for name in names]
    if column.casefold() in known:
        return known.index(column.casefold())
    if re.fullmatch(r"\d{1,6}", column) and 1 <= int(column) <= width:
        return int(column) - 1
    raise Unreadable(
        f'there is no column "{column}"',
        suggest(column, names, f"Give a number from 1 to {width}."),
    )


def _holds_tags(rows: list[Row], column: int) -> bool:
    """Anki's custom is front, back, tags; but a third column of prose belongs on the back."""
    cells = [cell for row in rows for cell in row.cells[column : column + 1] if cell.strip()]
    if any(looks_like_html(cell) or not re.fullmatch(r"\w[\w:/ -]*+", cell) for cell in cells):
        return False
    if any(cell[0].isdigit() for cell in cells):
        return False
    repeats = len(set(cells)) * 2 <= len(cells)
    return repeats or all(" " not in cell.strip() or "::" in cell for cell in cells)
