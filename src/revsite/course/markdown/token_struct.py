"""markdown-it's token as a Struct, which takes a tenth as long to make. A card has twenty."""

from typing import TYPE_CHECKING, Any

from markdown_it import token
from msgspec import Struct

if TYPE_CHECKING:
    Token = token.Token
else:

    class Token(Struct, gc=False):
        type: str
        tag: str
        nesting: int
        attrs: dict[str, Any] = {}
        map: list[int] | None = None
        level: int = 0
        children: "list[Token] | None" = None
        content: str = ""
        markup: str = ""
        info: str = ""
        hidden: bool = False
        meta: dict[str, Any] | None = None

        attrSet = token.Token.attrSet
