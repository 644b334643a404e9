"""A graph as DOT text."""

from .graph import Graph

_IN_STRINGS = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"}


def _escaped(text: str) -> str:
    return "".join([_IN_STRINGS.get(c, c) for c in text])


def _field(text: str) -> str:
    """In a record, five more characters are syntax, and some spaces would be dropped.

    Those are the spare ones, and any that follows a character beyond ASCII.
    """
    text = "".join(["\\" + c if c in "{}|<>" else c for c in _escaped(text)])
    fragile = "  " in text or text != text.strip() or len(text.encode()) > len(text)
    return text.replace(" ", "&#32;") if fragile else text


def dot_source(graph: Graph, rankdir: str) -> str:
    lines = [f"rankdir={rankdir}"]
    for number, texts in enumerate(graph.nodes):
        if len(texts) == 1:
            shape, label = "ellipse", _escaped(texts[0])
        else:
            shape, label = "record", "{ " + " | ".join([_field(text) for text in texts]) + " }"
        lines.append(f'n{number} [shape={shape}, label="{label}"]')
    lines += [f"n{source} -> n{target}" for source, target in graph.edges]
    return "digraph {\n" + "".join([f"  {line};\n" for line in lines]) + "}"
