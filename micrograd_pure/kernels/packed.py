"""Matrix products through long integers, which Python multiplies and adds in C.

The weights are rounded to whole numbers, and each column becomes one integer with a *lane* of bits
for each output. Multiplying it by a small integer then scales the whole column at once, and adding
such integers adds the columns.

Each row, of weights or of inputs, is scaled to a fixed length before it is rounded. A dot product
is at most the product of two lengths (Cauchy and Schwarz), so no lane can overflow.
"""

import math
import struct
from array import array

from .._portable.hints import Any, Rows
from .._portable.standard import mul, sumprod

#: For each precision: a lane's type and bytes, and log2 of the length of an input and of a row of
#: weights. The two add up to no more than a lane holds. An input fits one digit of a CPython int.
LANES = {"half": ("i", 4, 15.5, 15.5), "single": ("q", 8, 29.9, 33.0)}


def rounded(row: Rows, bits: float) -> "tuple[list[int], float] | None":
    """Whole numbers whose length is below `2 ** bits`, and what 1 stands for among them.

    It is None for a row with an inf or a nan, or whose squares could overflow or vanish.
    """
    squares = sumprod(row, row)
    if not 1e-30 < squares < 1e30:
        return None if any(row) else ([0] * len(row), 0.0)
    scale = (2.0**bits - math.sqrt(len(row))) / math.sqrt(squares)  # which leaves room to round
    floor = math.floor
    return [floor(x * scale + 0.5) for x in row], 1.0 / scale


def top_bits(lanes: int, size: int) -> int:
    """An integer with the top bit of each lane set. Adding it lets a lane be negative."""
    return int.from_bytes((b"\0" * (size - 1) + b"\x80") * lanes, "little")


def packed_block(rows: Rows, precision: str) -> Any:
    """The columns as integers; each row's step; and the rows that must stay floats, by position."""
    code, size, _, bits = LANES[precision]
    wholes, steps, unrounded = [], [], []
    for i, row in enumerate(rows):
        found = rounded(row, bits)
        unrounded += [] if found else [(i, row)]
        wholes.append(array(code, found[0] if found else [0] * len(row)))
        steps.append(found[1] if found else 0.0)
    signs = top_bits(len(steps), size)
    form = f"<{len(steps)}{code}"
    lanes = [int.from_bytes(struct.pack(form, *column), "little") for column in zip(*wholes)]
    return [(column ^ signs) - signs for column in lanes], signs, steps, unrounded


def packed_dots(x: Rows, blocks: "list[Any]", precision: str) -> Rows:
    """The dot product of `x` with each packed row; or None, if `x` cannot be rounded."""
    code, size, bits, _ = LANES[precision]
    found, dots = rounded(x, bits), []
    if found is None:
        return None
    whole, step = found
    for columns, signs, steps, unrounded in blocks:
        total = sum(map(mul, whole, columns), signs) ^ signs
        lanes = struct.unpack(f"<{len(steps)}{code}", total.to_bytes(size * len(steps), "little"))
        block = [lane * own * step for lane, own in zip(lanes, steps)]
        for i, row in unrounded:
            block[i] = sumprod(x, row)
        dots += block
    return dots
