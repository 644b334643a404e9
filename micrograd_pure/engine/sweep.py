"""The backward sweep: from the gradients of some results to the gradients of all behind them.

A node is always made after its operands. So if the newest waiting node goes first, everything
that uses a node has added its share before that node's turn comes: a topological order, for free.
"""

from heapq import heappop, heappush

from .._portable.hints import Any, Function, Sequence, Tensor
from .._portable.loading import load_part
from .._portable.standard import tidying
from ..kernels.shapes import ShapeError, broadcast_shapes
from ..ops.picking import Patches
from ..ops.primitive import as_operand, shape_of
from ..ops.shaping import stretched, sum_to
from ..tensors.array import wrap
from . import anomaly
from .mode import mode

_next_turn = tidying(heappop)
_FUSED: "dict[Function, Function]" = {}  # for each built-in elementwise rule that has met a tensor


def pull_back(
    seeds: "Sequence[tuple[Any, Tensor]]", wanted: Any = None, saved_of: "Function | None" = None
) -> "dict[Any, Tensor]":
    """The gradient of each node that the `(node, gradient)` pairs in `seeds` reach.

    No `.grad` is touched. `wanted`, a set of nodes, limits the sweep to them. `saved_of(node)`
    replaces the data that rules get: handed Values, they record this pass, for higher orders.
    """
    grads: "dict[Any, Tensor]" = {}
    waiting: "list[tuple[int, Any]]" = []  # a heap: the newest node has the lowest serial number
    picked_from: "list[Any]" = []
    checking = mode.get().checking
    usual = wanted is None and saved_of is None and not checking
    shares: Any = seeds
    following = just_before = None
    while True:
        for node, share in shares:  # gradients add; a node's first share puts it in line
            if node in grads:
                grads[node] = grads[node] + share
            elif node is not None and node.requires_grad:
                grads[node] = share
                if not node._operands:
                    continue
                if node._serial == just_before:  # nothing that waits can be newer
                    following = node
                else:
                    heappush(waiting, (node._serial, node))
        if following is not None:
            node, following = following, None
        elif waiting:
            node = _next_turn(waiting)[1]
        else:
            break
        g, op, just_before = grads[node], node._origin, node._serial + 1
        if usual and type(g) is float and op.direct:  # skip what only tensors need
            operands, rules, saved = node._operands, op.rules, node._saved
            try:
                if not rules:
                    shares = zip(operands, op.joint_rule(g, saved[0], saved[1]))
                elif len(rules) == 1:
                    shares = ((operands[0], rules[0](g, saved[0], saved[1])),)
                else:
                    (a, b), (out, x, y) = operands, saved
                    to_a = None if a is None else rules[0](g, out, x, y)
                    shares = ((a, to_a), (b, None if b is None else rules[1](g, out, x, y)))
                continue
            except ArithmeticError:  # such as 1.0 / 0.0, for which run_rule has an answer
                pass
        if type(g) is Patches:  # the general way: tensors, higher orders, users' own operations
            g = grads[node] = g.assemble()
        saved = saved_of(node) if saved_of else node._saved
        shares = shares_of(node, g, saved, wanted)
        for operand, share in shares:
            if type(share) is Patches:
                picked_from.append(operand)
            elif checking:
                anomaly.check("backward", op, node._operands, (g,) + saved, share)
    for node in picked_from:
        if type(grads[node]) is Patches:
            grads[node] = grads[node].assemble()
    return grads


def shares_of(node: Any, g: Tensor, saved: Any, wanted: Any) -> "list[tuple[Any, Tensor]]":
    """What `node` owes each operand that needs a gradient, in that operand's shape."""
    op = node._origin
    joint = op.joint_rule(g, *saved) if op.joint_rule else None
    shares = []
    for i, operand in enumerate(node._operands):
        if (
            operand is None
            or not operand.requires_grad
            or not (wanted is None or operand in wanted)
        ):
            continue
        if joint is not None:
            share = joint[i]
        elif op.rules[i]:
            share = fitted(op, run_rule(op, op.rules[i], g, saved), operand.shape)
        else:
            continue
        if share is not None:
            shares.append((operand, as_operand(share) if isinstance(share, float) else share))
    return shares


def run_rule(op: Any, rule: Function, g: Tensor, saved: Any) -> Tensor:
    if not op.elementwise or not all(type(x) is float or type(x) is bool for x in (g,) + saved):
        if op.elementwise and op.builtin and rule not in _FUSED:
            _FUSED[rule] = load_part("codegen.fusion").fused(rule)
        return as_operand(_FUSED.get(rule, rule)(g, *saved))
    try:
        share = rule(g, *saved)
        if type(share) is not complex:
            return as_operand(share)
    except ArithmeticError:
        pass
    # Python's floats gave up where IEEE has an answer. Arrays do not.
    return as_operand(sum_to(as_operand(rule(*[wrap([float(x)], (1,)) for x in (g,) + saved])), ()))


def fitted(op: Any, share: Tensor, shape: Any) -> Tensor:
    """Undo broadcasting. It happens here alone, so that no rule has to think about it."""
    found = shape_of(share)
    if found == shape:
        return share
    if len(found) < len(shape) and not op.elementwise:
        raise ShapeError(f"a rule of {op.name} gave shape {found} for an operand of shape {shape}")
    return as_operand(sum_to(stretched(share, broadcast_shapes(op.name, [found, shape])), shape))
