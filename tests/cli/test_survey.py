"""The search of benchmarks/survey.py, on paces that are known."""

import runpy

import pytest
from conftest import ROOT

search = runpy.run_path(ROOT / "benchmarks" / "survey.py")["search"]


@pytest.mark.parametrize("power", [0.5, 1, 1.5])
@pytest.mark.parametrize("answer", [3000, 50_000, 2_000_000])
def test_a_few_runs_find_the_count_that_runs_in_real_time(answer, power):
    def pace_at(count):
        return min(0.95 * (answer / count) ** power, 4)

    assert search(pace_at, 50_000, lambda: True) == pytest.approx(answer, rel=0.15)


def test_without_time_the_search_stops_after_two_runs():
    tried = []
    assert (
        search(lambda count: tried.append(count) or 0.95 * (3000 / count) ** 1.5, 50_000, lambda: False)
        == 3000
    )
    assert len(tried) == 2
