"""Caches that stay small."""

from .hints import Any, Item


def remember(cache: "dict[Any, Item]", key: object, item: Item, size: int = 512) -> Item:
    """Store and return `item`. A full cache starts afresh, so memory stays bounded."""
    if len(cache) >= size:
        cache.clear()
    cache[key] = item
    return item
