"""How a message counts things, and cites what was typed."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: str) -> str:
    text = " ".join(text[:200].split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
