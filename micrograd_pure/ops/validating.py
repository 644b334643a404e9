"""Checks on data, written as operations so that compiled and exported code makes them too."""

from .elementwise import Op
from .primitive import mark_builtin


def checked_class(number: float, count: float) -> float:
    if not 0.0 <= number < count or number % 1.0:
        raise IndexError(f"class {number:g} is not a whole number from 0 to {count - 1:g}")
    return number


def checked_probability(number: float) -> bool:
    if not 0.0 <= number <= 1.0:
        raise ValueError(f"{number} is not a probability: it must lie between 0 and 1")
    return True


#: `valid_class(classes, count)` gives the classes back. Unlike an index, none counts from the end.
valid_class = Op("valid_class", checked_class, None, None, kind=int)

#: A mask that is true everywhere.
valid_probability = Op("valid_probability", checked_probability, None, kind=bool)


mark_builtin(valid_class, valid_probability)
