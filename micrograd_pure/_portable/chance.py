"""The functions of `random` that some runtime lacks, with a stand-in for each."""

import math
import random

from .hints import Function
from .standard import native, supply


def portable_gauss(mean: float, deviation: float) -> float:
    radius = math.sqrt(-2.0 * math.log(1.0 - random.random()))  # Box and Muller's transform
    return mean + deviation * radius * math.cos(2.0 * math.pi * random.random())


def portable_shuffle(items: "list[object]") -> None:
    for i in range(len(items) - 1, 0, -1):
        j = random.randrange(i + 1)
        items[i], items[j] = items[j], items[i]


gauss: Function = supply("random", "gauss", portable_gauss)
shuffle: Function = native("random", "shuffle", portable_shuffle)
