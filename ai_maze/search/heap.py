"""A binary min-heap that knows where each item is, so that it can lower an item's priority."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)


class MinHeap(Generic[Item]):
    """A priority queue. Pushing, popping and decrease-key each take O(log n).

    The children of the entry at place i are at 2i + 1 and 2i + 2, and neither has a lower priority.
    """

    def __init__(self) -> None:
        self.entries: list[tuple[float, Item]] = []  # (priority, item)
        self.index: dict[Item, int] = {}  # each item's place in `entries`

    def __len__(self) -> int:
        return len(self.entries)

    def __contains__(self, item: Item) -> bool:
        return item in self.index

    def push(self, item: Item, priority: float) -> None:
        if item in self.index:
            raise ValueError(f"{item!r} is in the heap already")
        self.entries.append((priority, item))
        self._sift_up(len(self.entries) - 1, (priority, item))

    def decrease_key(self, item: Item, priority: float) -> None:
        place = self.index[item]
        if priority > self.entries[place][0]:
            raise ValueError(f"{priority} would raise the priority of {item!r}")
        self._sift_up(place, (priority, item))

    def pop(self) -> tuple[Item, float]:
        """Remove the item with the lowest priority, and return both."""
        priority, item = self.entries[0]
        del self.index[item]
        last = self.entries.pop()
        if self.entries:
            self._sift_down(0, last)
        return item, priority

    def _sift_up(self, place: int, entry: tuple[float, Item]) -> None:
        """Put an entry at a place, or above it if its parents there are larger."""
        entries, index = self.entries, self.index
        while place:
            above = (place - 1) // 2
            parent = entries[above]
            if parent[0] <= entry[0]:
                break
            entries[place], index[parent[1]] = parent, place
            place = above
        entries[place], index[entry[1]] = entry, place

    def _sift_down(self, place: int, entry: tuple[float, Item]) -> None:
        """Put an entry at a place, or below it if its children there are smaller."""
        entries, index, size = self.entries, self.index, len(self.entries)
        while (below := 2 * place + 1) < size:
            if below + 1 < size and entries[below + 1][0] < entries[below][0]:
                below += 1
            child = entries[below]
            if entry[0] <= child[0]:
                break
            entries[place], index[child[1]] = child, place
            place = below
        entries[place], index[entry[1]] = entry, place
