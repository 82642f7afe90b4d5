"""A box that floats or sinks, built in an empty window."""

import pytest
from test_tasks import play_for, show

G = 9.81


def late_mean(table, heading, start):
    return table[heading][table["time (s)"] > start].mean()


def test_a_block_that_came_before_the_water_floats_in_real_water(open_window):
    window = open_window("empty")
    window.tool("Block")
    window.drag_at((2, 1.4), (3, 1.9))
    window.press("Motion")
    assert float(window.value("Density")) == pytest.approx(float(window.value("Mass")) / 0.5)
    window.tool("Water")
    window.drag_at((0, 0), (6, 1.3))
    assert float(window.value("Density")) == 1000
    window.tool("Pointer")
    window.click_at(2.5, 1.6)
    assert float(window.value("Density")) == 500


def test_a_block_floats_until_it_is_made_denser_than_water(open_window):
    window = open_window("empty")
    window.tool("Water")
    window.drag_at((0, 0), (6, 1.3))
    window.tool("Gauge")
    window.drag_at((4.6, 0.2), (5.6, 0.6))
    window.tool("Block")
    window.drag_at((2, 1), (3.2, 1.6))
    window.press("Motion")
    window.press("Look")
    window.press("Force arrows")
    window.press("Selection")
    table = play_for(window, 1.5)
    show(window, "task-float")
    displaced = 1000 * G * 1.2 * 0.6
    assert late_mean(table, "block 1.buoyancy (N)", 0.5) == pytest.approx(displaced / 2, rel=0.05)
    assert late_mean(table, "block 1.y (m)", 0.5) == pytest.approx(1.3, abs=0.03)
    assert late_mean(table, "gauge 1.pressure (N/m)", 0.5) == pytest.approx(1000 * G * 0.9, rel=0.05)
    window.keys("Home")
    window.fill("Density", 2000)
    assert play_for(window, 1)["block 1.y (m)"][-1] < 0.6
    window.keys("Home")
    window.press("Free")
    window.tool("Pointer")
    window.drag_at((2.3, 1.3), (2.3, 0.7))
    play_for(window, 1)
    report, _ = window.quit("q", "d")
    assert report["components"][0]["buoyancy"] == pytest.approx(displaced, rel=0.05)
