"""Splits long lists, since SQLite takes only so many values in one query."""

from collections.abc import Iterator
from typing import TypeVar

BATCH = 900
T = TypeVar("T")


def batches(things: list[T]) -> Iterator[list[T]]:
    return (things[start : start + BATCH] for start in range(0, len(things), BATCH))
