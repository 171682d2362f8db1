"""Dictionaries as small caches."""

from typing import TypeVar

CAPACITY = 8
Key = TypeVar("Key")
Value = TypeVar("Value")


def remember(cache: dict[Key, Value], key: Key, value: Value) -> Value:
    """Stores a value and returns it. A full cache forgets its oldest."""
    for oldest in list(cache)[: 1 - CAPACITY]:
        cache.pop(oldest, None)
    cache[key] = value
    return value
