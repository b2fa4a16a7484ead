"""As much of protocol buffers as Anki's settings need. Damage raises ValueError."""

from collections.abc import Iterator


def string(message: bytes, number: int) -> str:
    return next((value for each, value in fields(message) if each == number), b"").decode()


def fields(message: bytes) -> Iterator[tuple[int, bytes]]:
    """Each field's number and its bytes."""
    at = 0
    while at < len(message):
        key, start = _varint(message, at)
        match key & 7:
            case 0:
                at = _varint(message, start)[1]
            case 2:
                length, start = _varint(message, start)
                at = start + length
            case 1 | 5 as wire:
                at = start + (8 if wire == 1 else 4)
            case _:
                raise ValueError("its settings are damaged")
        yield key >> 3, message[start:at]


def _varint(message: bytes, start: int) -> tuple[int, int]:
    value = 0
    for index, byte in enumerate(message[start : start + 10]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, start + index + 1
    raise ValueError("its settings are cut short")
