"""Broadcasting, as source text: one nested comprehension for one elementwise formula.

A comprehension that holds its formula runs several times faster than a loop that calls a
function for each entry, and it stretches an operand by reusing it, not by copying it.

>>> broadcast_loop("a * b", [("a", "left", (2, 1)), ("b", "right", (3,))])
'[[a * b for b in right] for [a] in left]'
"""

from .._portable.hints import Function, Rows, Sequence, Shape
from .shapes import broadcast_shapes

_MAX_NESTING = 8  # CPython cannot compile 20 comprehensions inside one another


def broadcast_loop(formula: str, operands: "Sequence[tuple[str, str, Shape]]") -> str:
    """Loops around `formula`. An operand is (name of an entry, name of its rows, its shape)."""
    shape = broadcast_shapes("loop", [own for _, _, own in operands])
    levels: "list[list[tuple[str, str]]]" = [[] for _ in shape]
    singles = ""
    for i, (entry, rows, own) in enumerate(operands):
        first = len(shape) - len(own)
        walked = [dim for dim, size in enumerate(own, first) if size == shape[dim]]
        if not walked:  # a single entry, however deeply wrapped
            singles += f"for {entry} in [{rows}{'[0]' * len(own)}] "
            continue
        rows += "[0]" * (walked[0] - first)
        for dim, following in zip(walked, walked[1:] + [len(shape)]):
            name = entry if dim == walked[-1] else f"row{i}_{dim}"
            stretched = following - dim - 1  # dimensions of size 1 are unwrapped on the way
            levels[dim].append(("[" * stretched + name + "]" * stretched, rows))
            rows = name
    for depth, level in enumerate(reversed(levels), 1):
        formula = f"[{formula} {singles if depth == 1 else ''}{_for_clause(level)}]"
        if depth % _MAX_NESTING == 0:
            formula = f"(lambda: {formula})()"
    return formula


def unrolled_loop(formula: str, operands: "Sequence[tuple[str, str, Shape]]") -> str:
    """Likewise for operands of one shape, with no innermost loop. A `#` ends each entry's name.

    >>> unrolled_loop("-a#", [("a#", "rows", (5, 2))])
    '[[-a_0, -a_1] for [a_0, a_1] in rows]'
    """
    length = operands[0][2][-1]

    def whole_row(text: str) -> str:
        return "[" + ", ".join([text.replace("#", f"_{i}") for i in range(length)]) + "]"

    rows = [(whole_row(entry), source, shape[:-1]) for entry, source, shape in operands]
    return broadcast_loop(whole_row(formula), rows)


def _for_clause(level: "list[tuple[str, str]]") -> str:
    targets = ", ".join([target for target, _ in level])
    sources = ", ".join([source for _, source in level])
    return f"for {targets} in " + (f"zip({sources})" if len(level) > 1 else sources)


def with_ieee_retry(build: Function) -> Function:
    """Run `build(False)`, which uses `math` directly; where that raises, run `build(True)`.

    The second version calls the guarded functions of `ieee`. It is built only when needed.
    """
    fast = build(False)
    guarded: "list[Function]" = []

    def run(inputs: "Sequence[Rows]") -> Rows:
        try:
            return fast(inputs)
        except (ArithmeticError, ValueError):
            if not guarded:
                guarded.append(build(True))
        return guarded[0](inputs)

    return run
