"""Two aids for a training loop: mini-batches, and a progress bar."""

import sys

from ._portable import chance, standard
from ._portable.hints import Any, Iterable, Iterator, Tensor
from .engine.value import Value
from .kernels.shapes import ShapeError, whole_number

_BAR_WIDTH = 24
_REDRAW_SECONDS = 0.1


def batches(*columns: Any, size: int, shuffle: bool = True) -> "Iterator[Any]":
    """Cut a data set into mini-batches, for one pass over its rows.

    Args:
        *columns: Lists or tensors of one length, such as the inputs and the targets. Their rows
            stay together.
        size: The number of rows in a batch. The last batch may be smaller.
        shuffle: Whether the rows come in a random order, which is new at each call.

    Returns:
        An iterator of batches. Each is a tuple with a piece of each column; with one column, it is
            that piece. A piece of a tensor is a tensor, and any other is a list.

    >>> import micrograd_pure as mp
    >>> list(mp.batches([[1], [2], [3]], "abc", size=2, shuffle=False))
    [([[1], [2]], ['a', 'b']), ([[3]], ['c'])]
    """
    lengths = [len(column) for column in columns]
    if len(set(lengths)) != 1:
        raise ShapeError(f"batches needs columns of one length, not of lengths {lengths}")
    size = whole_number("batches: size", size)
    if size < 1:
        raise ValueError(f"batches: size must be at least 1, not {size}")
    order = list(range(lengths[0]))
    if shuffle:
        chance.shuffle(order)

    def batch(rows: "list[int]") -> Any:
        pieces = [c[rows] if hasattr(c, "shape") else [c[i] for i in rows] for c in columns]
        return tuple(pieces) if len(pieces) > 1 else pieces[0]

    return (batch(order[start : start + size]) for start in range(0, len(order), size))


class progress:
    """Iterate, with a bar on standard error if that is a terminal. Elsewhere it is silent.

    Args:
        iterable: What to loop over. If it has no length, the bar is only a count. One that yields
            losses, as floats or scalar Values, has them shown with no assignment.

    Attributes:
        loss: Assign a number or a scalar Value to show it beside the bar.

    >>> import micrograd_pure as mp
    >>> bar = mp.progress(range(3))
    >>> for step in bar:
    ...     bar.loss = 1 / (step + 1)
    """

    def __init__(self, iterable: "Iterable[Any]") -> None:
        self._iterable: Any = iterable
        self.loss: "Tensor | float | None" = None

    def __iter__(self) -> "Iterator[Any]":
        return (
            self._shown()
            if hasattr(sys.stderr, "isatty") and sys.stderr.isatty()
            else iter(self._iterable)
        )

    def _shown(self) -> "Iterator[Any]":
        total = len(self._iterable) if hasattr(self._iterable, "__len__") else 0
        done, drawn, item = 0, standard.clock(), None
        try:
            for item in self._iterable:
                yield item
                done += 1
                if done == 1 or standard.clock() - drawn >= _REDRAW_SECONDS:
                    self._draw(done, total, item)
                    drawn = standard.clock()
        finally:
            self._draw(done, total, item)
            sys.stderr.write("\n")

    def _draw(self, done: int, total: int, item: object) -> None:
        text = str(done)
        if total:
            filled = _BAR_WIDTH * done // total
            text = f"[{'#' * filled}{'.' * (_BAR_WIDTH - filled)}] {done}/{total}"
        loss = self.loss
        if loss is None and (type(item) is float or (type(item) is Value and not item.shape)):
            loss = item
        if loss is not None:
            text += f"  loss {loss.item() if hasattr(loss, 'item') else loss:<10.4g}"
        sys.stderr.write("\r" + text)
        sys.stderr.flush()
