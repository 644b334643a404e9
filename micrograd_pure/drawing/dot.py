"""A graph as DOT text."""

from ..ops.operands import shape_of
from .graph import Graph

_IN_STRINGS = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"}
_MARKS = {"giving": ", penwidth=3", "getting": ", style=filled"}


def _escaped(text: str) -> str:
    return "".join([_IN_STRINGS.get(c, c) for c in text])


def _field(text: str) -> str:
    """In a record, five more characters are syntax, and some spaces would be dropped.

    Those are the spare ones, and any that follows a character beyond ASCII.
    """
    text = "".join(["\\" + c if c in "{}|<>" else c for c in _escaped(text)])
    fragile = "  " in text or text != text.strip() or len(text.encode()) > len(text)
    return text.replace(" ", "&#32;") if fragile else text


def _number(x: float) -> str:
    return f"{x + 0.0:.4e}" if abs(x) >= 1e9 else f"{x + 0.0:.4f}"


def dot_source(graph: Graph, rankdir: str) -> str:
    lines = [f"rankdir={rankdir}"]
    for number, box in enumerate(graph.boxes):
        if box.data is None:
            shape, label = "ellipse", _escaped(box.name)
        else:
            shape, label = "record", "{ " + " | ".join(map(_field, box.texts(_number))) + " }"
        style = ", fontname=monospace" * bool(shape_of(box.data)) + _MARKS.get(box.mark, "")
        lines.append(f'n{number} [shape={shape}, label="{label}"{style}]')
    lines += [f"n{source} -> n{target}" for source, target in graph.edges]
    return "digraph {\n" + "".join([f"  {line};\n" for line in lines]) + "}"
