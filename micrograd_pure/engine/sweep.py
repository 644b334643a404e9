"""The backward sweep: from the gradient of a result to the gradients of all that is behind it.

A node is always made after its operands. So if the newest waiting node goes first, everything
that uses a node has added its share before that node's turn comes: a topological order, for free.
"""

from heapq import heappop, heappush

from .._portable.hints import (
    Callable,
    Container,
    Function,
    Gradient,
    Iterator,
    Settings,
    Shares,
    Value,
)
from .._portable.runtime import tidying
from .mode import check_anomaly, mode

_pop_newest = tidying(heappop)


def sweep(
    grads: "dict[Value, Gradient]", shares_of: "Callable[[Value, Gradient], Shares]"
) -> "Iterator[Value]":
    """Fill `grads`, which starts with a result's own gradient. Yield each node as it is done."""
    waiting = sorted([(-node._serial, node) for node in grads if node._operands])
    while waiting:
        node = _pop_newest(waiting)[1]
        for operand, share in shares_of(node, grads[node]):
            if operand in grads:
                grads[operand] = grads[operand] + share
            elif operand.requires_grad:
                grads[operand] = share
                if operand._operands:
                    heappush(waiting, (-operand._serial, operand))
        yield node


def shares_of(
    node: Value,
    g: Gradient,
    saved: Settings = (),
    wanted: "Container[Value] | None" = None,
    rules: "Function | None" = None,
) -> Shares:
    """The chain rule for one node: what its rules hand to each operand, given its gradient `g`.

    `grad` and its kin give the rules other `saved` data, and limit them to the `wanted` operands.
    A shortcut may stand in for the `rules`.
    """
    op, saved = node._origin, saved or node._saved
    shapes = [  # None, for an operand that needs no share
        x.shape if x is not None and x.requires_grad and (wanted is None or x in wanted) else None
        for x in node._operands
    ]
    shares = rules(op, g, saved, shapes) if rules else op.shares(g, saved, shapes)
    if mode.get().checking:
        check_anomaly("backward", op, node._operands, (g,) + saved, shares)
    return [pair for pair in zip(node._operands, shares) if pair[1] is not None]  # type: ignore[misc]
