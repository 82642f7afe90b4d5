"""Lessons with bodies, each built in an empty window."""

import numpy as np
import pytest
from test_tasks import MOTION, PLAY, SURFACE, in_empty, pick, play_until, readings, show

G = 9.81
LOOK_TAB, FORCE_ARROWS, FREE = (1160, 57), (1107, 187), (1149, 86)


def place_block(window, x, y, mass):
    pick(window, "Block")
    window.click(*in_empty(x, y))
    window.click(*MOTION)
    window.type_at(1180, 170, mass)


def show_forces(window):
    window.click(*LOOK_TAB)
    window.click(*FORCE_ARROWS)


def play_for(window, seconds):
    window.click(*PLAY)
    play_until(window, "time (s)", lambda time: time > seconds)
    window.click(*PLAY)
    return readings(window)


def slope_of(table, heading, until):
    chosen = (table["time (s)"] > 0.1) & (table["time (s)"] < until) & np.isfinite(table[heading])
    return np.polyfit(table["time (s)"][chosen], table[heading][chosen], 1)[0]


def test_a_seesaw_balances(open_window):
    window = open_window("empty")
    pick(window, "Block")
    window.drag(in_empty(1, 0.9), in_empty(5, 1))
    pick(window, "Hinge")
    window.click(*in_empty(3, 0.95))
    place_block(window, 2.5, 1.1, 3)
    place_block(window, 4.5, 1.1, 1)
    show_forces(window)
    table = play_for(window, 0.5)
    show(window, "task-seesaw")
    assert table["block 1.torque (N m)"][-1] == pytest.approx(0, abs=0.05)
    assert table["block 1.force-y (N)"][-1] == pytest.approx(-4 * G, rel=0.01)


def test_atwoods_machine_has_its_acceleration(open_window):
    window = open_window("empty", "--time-rate", 0.2)
    pick(window, "Pulley")
    window.click(*in_empty(3, 3.5))
    place_block(window, 2.7, 2.5, 1.2)
    place_block(window, 3.3, 1, 1)
    pick(window, "Link")
    window.move(*in_empty(2.7, 2.5))
    window.xdo("mousedown", 1)
    window.move(*in_empty(3, 3.5))
    window.picture()
    window.move(*in_empty(3.3, 1))
    window.xdo("mouseup", 1)
    table = play_for(window, 0.4)
    assert slope_of(table, "block 2.vy (m/s)", 1.5) == pytest.approx(G / 11, rel=0.005)
    assert table["rope 1.tension (N)"][1] == pytest.approx(G * 12 / 11, rel=0.005)


def test_a_block_holds_on_a_ramp_until_its_static_friction_is_lowered(open_window):
    window = open_window("empty", "--time-rate", 0.2)
    pick(window, "Wall")
    window.drag(in_empty(1, 3), in_empty(1 + 4.02 * np.cos(np.pi / 6), 3 - 2.01))
    pick(window, "Block")
    window.click(*in_empty(1.5, 2.85))
    window.click(*SURFACE)
    window.type_at(1180, 245, 0.3)
    window.type_at(1180, 270, 0.7)
    assert abs(play_for(window, 0.2)["block 1.velocity (m/s)"][-1]) < 1e-3
    window.keys("Home")
    window.type_at(1180, 270, 0.5)
    show_forces(window)
    table = play_for(window, 0.4)
    show(window, "task-block")
    expected = G * (0.5 - 0.3 * np.cos(np.pi / 6))
    assert slope_of(table, "block 1.velocity (m/s)", 1.2) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("holds_ball", [True, False], ids=["resonance", "wave"])
def test_a_swinging_support_drives_what_hangs_on_it(open_window, holds_ball):
    window = open_window("empty")
    pick(window, "Circle")
    window.click(*in_empty(1, 3))
    window.click(*MOTION)
    window.click(1160, 140)
    for x, y, value in ((1130, 170, 0), (1220, 170, 0.05), (1180, 195, 1.3)):
        window.type_at(x, y, value)
    if holds_ball:
        pick(window, "Ball")
        window.click(*in_empty(1, 2))
    pick(window, "Link")
    window.drag(in_empty(1, 3), in_empty(1, 2) if holds_ball else in_empty(4, 3))
    play_for(window, 1)
    report, balls = window.quit("q", "d")
    height = report["components"][0]["position"][1]
    assert report["links"]["broken"] == 0
    assert np.abs(balls["vy"]).max() < 3
    if holds_ball:
        assert balls["y"] == pytest.approx(height - 1, abs=1e-3)
    else:
        assert balls["y"][0] == pytest.approx(height, abs=0.03)


def test_poured_balls_turn_a_wheel_that_has_been_set_free(open_window):
    window = open_window("empty")
    pick(window, "Wall")
    window.drag(in_empty(2, 2), in_empty(4, 2))
    window.click(*FREE)
    pick(window, "Hinge")
    window.click(*in_empty(3, 2))
    pick(window, "Source")
    window.drag(in_empty(3.4, 3.2), in_empty(3.9, 3.6))
    table = play_for(window, 1.5)
    assert np.nanmin(table["wall 1.spin (rad/s)"]) < -1
    assert table["wall 1.y (m)"][-1] == pytest.approx(2, abs=1e-3)
