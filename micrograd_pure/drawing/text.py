"""Users' text, made safe for a picture."""

MAX_LABEL = 500  # characters


def printable(text: str) -> str:
    """`text`, with what neither DOT, XML nor a terminal can hold spelled as an escape."""

    def is_safe(code: int) -> bool:
        is_letter = 160 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or code > 0xFFFF
        return code == 10 or 32 <= code < 127 or is_letter

    text = text if len(text) <= MAX_LABEL else text[:MAX_LABEL] + "..."
    return "".join(
        [c if is_safe(ord(c)) else f"\\u{ord(c):04x}" for c in text.replace("\r\n", "\n")]
    )


def in_xml(text: str) -> str:
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def columns_of(line: str) -> int:
    """How wide `line` is in a monospace font."""
    return sum([2 if c >= "\u1100" else 1 for c in line])
