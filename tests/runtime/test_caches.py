import tracemalloc

import pytest

from inview.runtime.caches import by_hash


@pytest.mark.parametrize("number", [0, 1, (1 << 22) - 1, 1 << 22, 1 << 70, -1])
def test_a_number_of_any_size_comes_back_as_it_was_measured(number):
    remembered = by_hash(lambda _: number)
    assert [remembered("text"), remembered("text")] == [number, number]


def test_two_measures_of_one_text_stay_apart():
    letters, words = by_hash(len), by_hash(lambda text: len(text.split()))
    assert [letters("one two"), words("one two"), letters("one two")] == [7, 2, 7]


def test_ever_new_texts_take_no_more_memory_and_the_latest_are_remembered():
    measured = [0]

    def measure(text):
        measured[0] += 1
        return int(text)

    remembered = by_hash(measure)
    tracemalloc.start()
    try:
        assert all(remembered(str(number)) == number for number in range(100_000))
        assert tracemalloc.get_traced_memory()[1] < 100_000
    finally:
        tracemalloc.stop()
    assert all(remembered(str(number)) == number for number in range(99_000, 100_000))
    assert measured[0] < 100_020
