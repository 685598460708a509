import random

import pytest

from ai_maze.search.heap import MinHeap


def assert_sound(heap, model):
    for place, (priority, _) in enumerate(heap.entries[1:], 1):
        assert heap.entries[(place - 1) // 2][0] <= priority
    assert heap.index == {item: place for place, (_, item) in enumerate(heap.entries)}
    assert {item: priority for priority, item in heap.entries} == model
    assert len(heap) == len(model)


@pytest.mark.parametrize("seed", range(10))
def test_order_and_index_survive_random_operations(seed):
    rng, heap, model = random.Random(seed), MinHeap(), {}
    for _ in range(400):
        item = rng.randrange(60)
        if model and rng.random() < 0.3:
            lowest = min(model.values())
            item, priority = heap.pop()
            assert priority == model.pop(item) == lowest
        elif item in heap:
            model[item] -= rng.randrange(10)
            heap.decrease_key(item, model[item])
        else:
            model[item] = rng.randrange(30)
            heap.push(item, model[item])
        assert_sound(heap, model)


def test_misuse_is_refused_and_changes_nothing():
    heap = MinHeap()
    with pytest.raises(IndexError):
        heap.pop()
    heap.push("a", 2)
    with pytest.raises(ValueError, match="already"):
        heap.push("a", 1)
    with pytest.raises(ValueError, match="raise the priority"):
        heap.decrease_key("a", 3)
    with pytest.raises(KeyError):
        heap.decrease_key("b", 1)
    assert_sound(heap, {"a": 2})
