"""The precision of this runtime's floats, found once."""


def spacing_at_one() -> float:
    gap = 1.0
    while 1.0 + gap / 2.0 != 1.0:
        gap /= 2.0
    return gap


#: The gap between 1 and the next float: 2**-52 for float64, and 2**-23 for float32.
EPSILON = spacing_at_one()
#: Floats hold every whole number up to this.
EXACT = int(2.0 / EPSILON)
