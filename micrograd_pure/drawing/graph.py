"""Walk the graph behind a Value, and decide what each node of a drawing says."""

from .._portable.hints import Iterator, Tensor
from ..engine.graph import behind, moment_of, operands_of, read_gradients
from ..engine.mode import note_effect
from ..engine.value import Value
from ..ops.operands import entries_of, rows_of
from ..ops.shaping import stretched
from ..tensors.array import Array

MAX_BOXES = 2000
MAX_LABEL = 500  # characters
_SHOWN_ENTRIES = 4


def _behind(root: Value) -> "Iterator[Value]":
    if not isinstance(root, Value):
        raise TypeError(f"only a Value has a graph, not a {type(root).__name__}")
    note_effect("draw_dot or trace")
    return behind([root])


def trace(root: Value) -> "tuple[set[Value], set[tuple[Value, Value]]]":
    """The Values behind `root`, itself included, and the `(operand, result)` edges among them.

    >>> import micrograd_pure as mp
    >>> x = mp.Value(2.0)
    >>> nodes, edges = mp.trace(x * x + 1)
    >>> len(nodes), len(edges)
    (3, 2)
    """
    nodes = set(_behind(root))
    return nodes, {(operand, node) for node in nodes for operand in node._prev}


class Graph:
    """Numbered nodes, operands first. A node is a list of texts: one for an op, more for a box."""

    def __init__(self, root: Value) -> None:
        self.nodes: "list[list[str]]" = []
        self.edges: "list[tuple[int, int]]" = []
        values, boxes = [], 0
        for value in _behind(root):
            values.append(value)
            boxes += 1 + len(operands_of(value)) - len(value._prev)
            if boxes > MAX_BOXES:
                raise ValueError(
                    f"the graph is past the limit of {MAX_BOXES} boxes: draw one sample or one "
                    "layer, cut it with detach(), or use tensors in place of many scalars"
                )
        self._numbers: "dict[Value, int]" = {}
        for value in sorted(values, key=moment_of):
            self._add_value(value)

    def _add(self, texts: "list[str]", sources: "list[int]") -> int:
        self.edges += [(source, len(self.nodes)) for source in sources]
        self.nodes.append([_printable(text) for text in texts])
        return len(self.nodes) - 1

    def _add_value(self, value: Value) -> None:
        sources = [
            self._numbers[x]
            if isinstance(x, Value)
            else self._add(["const", "data " + _summary(x)], [])
            for x in operands_of(value)
        ]
        made_by = [self._add([value._op], sources)] if sources else []
        [grad] = read_gradients([value])
        grad = stretched(0.0, value.shape) if grad is None else grad
        texts = [str(value.label), "data " + _summary(value.data), "grad " + _summary(grad)]
        self._numbers[value] = self._add(texts, made_by)


def _number(x: float) -> str:
    return f"{x + 0.0:.4e}" if abs(x) >= 1e9 else f"{x + 0.0:.4f}"


def _summary(data: Tensor) -> str:
    """A number; or a tensor's shape and its first entries."""
    if type(data) is not Array:
        return _number(rows_of(data))
    entries = entries_of(data)
    shown = [_number(x) for x in entries[:_SHOWN_ENTRIES]]
    more = ", ..." if len(entries) > _SHOWN_ENTRIES else ""
    return f"{data.shape} [{', '.join(shown)}{more}]"


def _printable(text: str) -> str:
    """`text`, with what neither DOT nor XML can hold spelled as an escape."""

    def is_safe(code: int) -> bool:
        return (
            code == 10
            or 32 <= code < 127
            or 160 <= code < 0xD800
            or 0xE000 <= code < 0xFFFE
            or code > 0xFFFF
        )

    text = text if len(text) <= MAX_LABEL else text[:MAX_LABEL] + "..."
    return "".join(
        [c if is_safe(ord(c)) else f"\\u{ord(c):04x}" for c in text.replace("\r\n", "\n")]
    )
