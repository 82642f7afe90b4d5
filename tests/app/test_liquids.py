"""A box that floats or sinks, built in an empty window."""

import pytest
from test_mechanics import FREE, G, play_for, show_forces
from test_tasks import MOTION, in_empty, pick, show

SELECTION_TAB, DENSITY = (1005, 57), (1180, 195)


def late_mean(table, heading, start):
    return table[heading][table["time (s)"] > start].mean()


def test_a_block_floats_until_it_is_made_denser_than_water(open_window):
    window = open_window("empty")
    pick(window, "Water")
    window.drag(in_empty(0, 0), in_empty(6, 1.3))
    pick(window, "Gauge")
    window.drag(in_empty(4.6, 0.2), in_empty(5.6, 0.6))
    pick(window, "Block")
    window.drag(in_empty(2, 1), in_empty(3.2, 1.6))
    window.click(*MOTION)
    show_forces(window)
    window.click(*SELECTION_TAB)
    table = play_for(window, 1.5)
    show(window, "task-float")
    displaced = 1000 * G * 1.2 * 0.6
    assert late_mean(table, "block 1.buoyancy (N)", 0.5) == pytest.approx(displaced / 2, rel=0.05)
    assert late_mean(table, "block 1.y (m)", 0.5) == pytest.approx(1.3, abs=0.03)
    assert late_mean(table, "gauge 1.pressure (N/m)", 0.5) == pytest.approx(1000 * G * 0.9, rel=0.05)
    window.keys("Home")
    window.type_at(*DENSITY, 2000)
    assert play_for(window, 1)["block 1.y (m)"][-1] < 0.6
    window.keys("Home")
    window.click(*FREE)
    pick(window, "Select")
    window.drag(in_empty(2.3, 1.3), in_empty(2.3, 0.7))
    play_for(window, 1)
    report, _ = window.quit("q", "d")
    assert report["components"][0]["buoyancy"] == pytest.approx(displaced, rel=0.05)
