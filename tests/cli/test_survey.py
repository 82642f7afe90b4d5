"""The search of benchmarks/survey.py, on paces that are known."""

import runpy
from pathlib import Path

import pytest

search = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "survey.py")["search"]


@pytest.mark.parametrize("power", [0.5, 1, 1.5])
@pytest.mark.parametrize("answer", [3000, 50_000, 2_000_000])
def test_a_few_runs_find_the_count_that_runs_in_real_time(answer, power):
    def pace_at(count):
        return min(0.95 * (answer / count) ** power, 30)

    assert search(pace_at, 50_000, lambda: True) == pytest.approx(answer, rel=0.15)


def test_the_answer_lies_below_a_count_that_was_too_slow():
    assert 50_000 < search(lambda count: 10 if count <= 100_000 else 0.01, 50_000, lambda: True) < 200_000


def test_without_time_the_search_stops_after_two_runs():
    tried = []
    assert (
        search(lambda count: tried.append(count) or 0.95 * (3000 / count) ** 1.5, 50_000, lambda: False)
        == 3000
    )
    assert len(tried) == 2
