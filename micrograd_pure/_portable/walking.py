"""The one walk: over a graph's nodes, a trace's Symbols, or Python's objects."""

from .hints import Callable, Function, Item, Iterable, Iterator


def reachable(
    roots: "Iterable[Item]", neighbours: "Callable[[Item], Iterable[Item]]", key: Function = id
) -> "Iterator[Item]":
    """`roots`, their `neighbours`, and so on, each once. It does not recurse."""
    seen, pending = {}, list(roots)
    while pending:
        item = pending.pop()
        if key(item) not in seen:
            seen[key(item)] = item
            yield item
            pending += neighbours(item)
