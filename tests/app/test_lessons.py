"""A projectile's range against its angle, and a locked lesson: tasks of docs/teachers.md."""

import numpy as np
import pytest
import tomllib
from test_tasks import readings, show

G = 9.81


def names_of(window, *kinds):
    return {own.name for own in window.controls() if own.kind in kinds}


def test_a_lesson_is_built_locked_and_handed_to_a_pupil(open_window, shown):
    window = open_window("empty")
    window.tool("Ball")
    window.click(*window.at(1, 1))
    window.fill("Direction", "acos(0.5)")
    window.fill("Speed", "2*sqrt(4)")
    assert [float(window.value("Velocity", k)) for k in (0, 1)] == pytest.approx([2, 2 * np.sqrt(3)], 1e-5)
    window.tool("Text")
    window.click(*window.at(3, 3.5))
    window.type("Hit the far wall: 100% ##sure")
    window.press("Lesson")
    window.fill("Title", "Throwing")
    window.choose("Ball 0", "Direction")
    window.choose("The world", "Gravity")
    window.press("Lock for pupils")
    window.keys("ctrl+s")
    window.type("throw")
    window.wait_for_title("throw.toml, ")
    window.keys("F2")
    assert "Edit" in names_of(window, "button")
    window.quit()
    saved = (shown.folder / "throw.toml").read_text()
    assert [own["key"] for own in tomllib.loads(saved)["controls"]] == [
        "ball 0.direction",
        "world.gravity",
    ]

    window = open_window("throw.toml")
    assert names_of(window, "button", "tool", "tick", "list") == {"Play", "Reset"}
    assert names_of(window, "slider") == {"Direction", "Gravity"}
    assert "Hit the far wall: 100% ##sure" in window.tags()
    window.keys("Escape", "F2", "g", "plus", "ctrl+a", "Delete", "ctrl+n", "ctrl+s", "b")
    window.click(*window.at(4, 2))
    window.drag(window.at(1, 1), window.at(2, 2))
    window.fill("Gravity", 1000)
    assert float(window.value("Gravity")) == G
    window.fill("Gravity", "10/2")
    window.press("Play")
    window.wait_for(lambda: float(window.value("Time").split()[0]) > 0.1, "the throw")
    slider = window.control("Direction", "slider")
    window.click(slider.x, slider.y)
    assert (window.value("Direction"), window.value("Time")) == ("45", "0.00 s")
    window.keys("period")
    report, (ball,) = window.quit()
    time = report["time"]
    assert [ball["x"], ball["vx"], ball["vy"]] == pytest.approx(
        [1 + np.sqrt(8) * time, np.sqrt(8), np.sqrt(8) - 5 * time], rel=1e-4
    )
    assert (shown.folder / "throw.toml").read_text() == saved


def range_in_air(speed, angle, drag):
    """By small steps. The drag is the acceleration at 1 m/s."""
    place, velocity = np.zeros(2), speed * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    while place[1] >= 0:
        velocity -= 1e-4 * (drag * np.hypot(*velocity) * velocity + [0, G])
        place += 1e-4 * velocity
    return place[0]


def test_a_projectile_s_range_is_plotted_against_its_angle_with_and_without_drag(open_window):
    def fire(angle):
        window.fill("Angle", angle)
        window.press("Fire")
        window.wait_for(lambda: any(tag.startswith("range") for tag in window.tags()), "the landing")

    window = open_window("projectile")
    window.fill("Speed", 8)
    for angle in (20, 45, 60):
        fire(angle)
    window.press("Air resistance")
    fire(40)
    show(window, "lesson")

    window.press("Edit")
    table = readings(window, "ranges.csv")
    shots = np.column_stack([table["angle (°)"], table["range (m)"]])
    window.press("Lesson")
    assert shots[:, 0] == pytest.approx([20, 45, 60, 40], abs=0.01)
    assert shots[:3, 1] == pytest.approx(64 / G * np.sin(np.radians(2 * shots[:3, 0])), rel=1e-3)
    assert shots[3, 1] == pytest.approx(range_in_air(8, 40, 0.15 * 0.24 / 0.5), rel=2e-3)
