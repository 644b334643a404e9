"""Pictures of the graph behind a Value: as DOT text for Graphviz, and as SVG without it."""

from .._portable.files import path_text, write_atomically
from .._portable.hints import Path
from ..engine.mode import note_effect
from ..engine.value import Value
from .dot import dot_source
from .graph import Graph, trace
from .svg import svg_source

__all__ = ["Drawing", "draw_dot", "trace"]


class Drawing:
    """A graph as it was when it was drawn. A notebook shows it inline."""

    def __init__(self, graph: Graph, rankdir: str) -> None:
        self._graph, self._rankdir = graph, rankdir
        self.source = dot_source(graph, rankdir)
        """The DOT text."""

    def __str__(self) -> str:
        return self.source

    def __repr__(self) -> str:
        return f"<Drawing of {len(self._graph.nodes)} nodes: use .source, .svg() or .save(path)>"

    def svg(self) -> str:
        """The picture, as SVG text."""
        return svg_source(self._graph, self._rankdir)

    _repr_svg_ = svg

    def save(self, path: Path) -> None:
        """Write a `.dot` or an `.svg` file."""
        note_effect("save")
        suffix = path_text(path)[-4:].lower()
        if suffix not in (".dot", ".svg"):
            raise ValueError(
                f"cannot tell the format of {path_text(path)!r}: end it in .dot or .svg"
            )
        write_atomically(path, [(self.source if suffix == ".dot" else self.svg()).encode()])


def draw_dot(root: Value, rankdir: str = "LR") -> Drawing:
    """Draw the graph behind `root`: a box for each Value or constant, an ellipse for each op.

    `rankdir` is the direction of flow: "LR", "RL", "TB" or "BT". More than 2,000 boxes are refused.

    >>> import micrograd_pure as mp
    >>> print(mp.draw_dot(mp.Value(2.0, label="x").relu()))
    digraph {
      rankdir=LR;
      n0 [shape=record, label="{ x | data 2.0000 | grad 0.0000 }"];
      n1 [shape=ellipse, label="relu"];
      n2 [shape=record, label="{  | data 2.0000 | grad 0.0000 }"];
      n0 -> n1;
      n1 -> n2;
    }
    """
    if rankdir not in ("LR", "RL", "TB", "BT"):
        raise ValueError(f"rankdir must be 'LR', 'RL', 'TB' or 'BT', not {rankdir!r}")
    return Drawing(Graph(root), rankdir)
