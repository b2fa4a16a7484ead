"""Putting whole, translated messages together."""

import re
from functools import lru_cache

from revsite.latex import text_tex


def sentences(*whole: str) -> str:
    """A paragraph of those that are not empty."""
    return " ".join(filter(None, whole))


@lru_cache(maxsize=1024)
def in_maths(message: str, **formulas: str) -> str:
    r"""A message as TeX: `in_maths("rows of {matrix}", matrix="X")` is `\text{rows of } X`."""
    parts = enumerate(re.split(r"\{(\w+)\}", message))
    return " ".join(
        formulas[part] if index % 2 else text_tex(part) for index, part in parts if part
    )
