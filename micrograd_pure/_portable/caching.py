"""Caches that stay small."""

from .hints import Any, Item
from .runtime import SMALL_HEAP

_USUAL_SIZE = 0 if SMALL_HEAP else 512


def remember(cache: "dict[Any, Item]", key: object, item: Item, size: int = _USUAL_SIZE) -> Item:
    """Store and return `item`. A full cache starts afresh, so memory stays bounded."""
    if len(cache) >= size:
        cache.clear()
    if size:
        cache[key] = item
    return item
