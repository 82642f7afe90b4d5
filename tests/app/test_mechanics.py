"""Lessons with bodies and links, each built in an empty window."""

import numpy as np
import pytest
from test_tasks import play_for, play_until, readings, show

G = 9.81


def number_in(text):
    return float(text.replace("−", "-").split()[0])


def place_block(window, x, y, mass):
    window.tool("Block")
    window.click_at(x, y)
    window.press("Motion")
    window.fill("Mass", mass)


def place_ball(window, x, y, **values):
    window.tool("Ball")
    window.click_at(x, y)
    for name, value in values.items():
        window.fill(name, value)


def turn_on(window, name):
    window.press("Look")
    window.press(name)
    window.press("Selection")


def slope_of(table, heading, until):
    chosen = (table["time (s)"] > 0.1) & (table["time (s)"] < until) & np.isfinite(table[heading])
    return np.polyfit(table["time (s)"][chosen], table[heading][chosen], 1)[0]


def place_shaker(window, tool, x, y, amplitude, frequency):
    window.tool(tool)
    window.click_at(x, y)
    window.press("Motion")
    window.press("Swings")
    window.fill("Amplitude", 0)
    window.fill("Amplitude", amplitude, index=1)
    window.fill("Frequency", frequency)


def test_a_seesaw_balances_and_reads_the_torque_of_a_load_that_is_too_heavy(open_window):
    window = open_window("empty")
    window.tool("Block")
    window.drag_at((1, 0.9), (5, 1))
    window.tool("Hinge")
    window.click_at(3, 0.95)
    place_block(window, 2.5, 1.1, 3)
    place_block(window, 4.5, 1.1, 1)
    turn_on(window, "Force arrows")
    table = play_for(window, 0.5)
    show(window, "task-seesaw")
    assert table["block 1.torque (N m)"][-1] == pytest.approx(0, abs=0.05)
    assert table["block 1.force-y (N)"][-1] == pytest.approx(-4 * G, rel=0.01)

    window.keys("Home")
    window.fill("Mass", 2)
    window.tool("Pointer")
    window.click_at(1.5, 0.95)
    window.fill("Mass", 60)
    torques = [number_in(window.value(name)) for name in ("Anticlockwise", "Clockwise", "Net torque")]
    # The loads take a little of their weights' torque to get moving themselves.
    plank = 60 * 4**2 / 12
    turning = G * (3 * 0.5 - 2 * 1.5) / (plank + 3 * 0.5**2 + 2 * 1.5**2)
    expected = [3 * 0.5 * (G - 0.5 * turning), 2 * 1.5 * (G + 1.5 * turning), plank * turning]
    assert torques == pytest.approx(expected, rel=0.01)


def test_atwoods_machine_has_its_acceleration_and_its_tension_from_the_start(open_window):
    window = open_window("empty", "--time-rate", 0.2)
    window.tool("Pulley")
    window.click_at(3, 3.5)
    place_block(window, 2.7, 2.5, 1.2)
    place_block(window, 3.3, 1, 1)
    window.tool("Link")
    points = [window.at(*point) for point in ((2.7, 2.5), (3, 3.5), (3.3, 1))]
    window.move(*points[0])
    window.xdo("mousedown", 1)
    window.move(*points[1])
    window.picture()
    window.move(*points[2])
    window.xdo("mouseup", 1)
    assert number_in(window.value("Tension")) == pytest.approx(G * 12 / 11, rel=0.002)
    turn_on(window, "Acceleration arrows")
    assert window.tags().count("0.892 m/s²") == 2
    table = play_for(window, 0.3)
    assert slope_of(table, "block 2.vy (m/s)", 1.5) == pytest.approx(G / 11, rel=0.005)
    assert table["block 1.ay (m/s²)"][-1] == pytest.approx(-G / 11, rel=0.005)
    assert table["rope 1.tension (N)"][-1] == pytest.approx(G * 12 / 11, rel=0.005)


def test_a_block_holds_on_a_ramp_until_its_static_friction_is_lowered(open_window):
    window = open_window("empty", "--time-rate", 0.2)
    window.tool("Wall")
    window.drag_at((1, 3), (1 + 4.02 * np.cos(np.pi / 6), 3 - 2.01))
    place_block(window, 1.5, 2.85, 1)
    window.press("Surface")
    window.fill("Friction", 0.3)
    window.fill("Static friction", 0.7)
    turn_on(window, "Force arrows")
    assert abs(play_for(window, 0.2)["block 1.velocity (m/s)"][-1]) < 1e-3
    tags = window.tags()
    assert {"weight", "normal force", "friction"} <= set(tags)
    forces = sorted(number_in(tag) for tag in tags if tag.endswith(" N"))
    assert forces == pytest.approx([G / 2, G * np.cos(np.pi / 6), G], abs=0.02)

    window.keys("Home")
    window.fill("Static friction", 0.5)
    table = play_for(window, 0.3)
    show(window, "task-block")
    expected = G * (0.5 - 0.3 * np.cos(np.pi / 6))
    assert slope_of(table, "block 1.velocity (m/s)", 1.2) == pytest.approx(expected, rel=0.02)
    assert table["block 1.acceleration (m/s²)"][table["time (s)"] > 0.05][0] == pytest.approx(
        expected, rel=0.02
    )


def test_a_ball_on_a_spring_resonates_with_a_box_that_is_set_swinging_afterwards(open_window):
    mass, stiffness, amplitude = 0.1, 10, 0.02
    omega = np.sqrt(stiffness / mass)
    window = open_window("empty")
    place_ball(window, 3, 1.8)
    window.tool("Box")
    window.drag_at((2.8, 3.3), (3.2, 3.7))
    window.tool("Link")
    window.choose("Kind", "Spring")
    window.drag_at((3, 1.8), (3, 3.3))
    window.fill("Stiffness", stiffness)
    window.tool("Pointer")
    window.click_at(2.8, 3.6)
    window.press("Motion")
    window.press("Swings")
    window.fill("Amplitude", 0)
    window.fill("Amplitude", amplitude, index=1)
    window.fill("Frequency", omega / (2 * np.pi))
    window.click_at(3, 1.8)
    table = play_for(window, 2)
    time, height = table["time (s)"], table["ball 0.y (m)"]
    phase = omega * time[time < 4]
    expected = (
        1.8 + amplitude / 2 * (np.sin(phase) - phase * np.cos(phase)) - G / omega**2 * (1 - np.cos(phase))
    )
    assert height[time < 4] == pytest.approx(expected, abs=0.003)


def test_a_taut_chain_on_a_shaker_has_a_standing_wave(open_window):
    stiffness, slack, length = 400, 0.05, 4
    window = open_window("empty", "--time-rate", 3)
    window.keys("g")
    place_shaker(window, "Circle", 1, 2, 0.004, 1)
    window.tool("Link")
    window.choose("Kind", "Spring")
    window.drag_at((1, 2), (1 + length, 2))
    window.fill("Mass", 0.1)
    window.press("Parts")
    window.press("chain 1", index=1)
    window.fill("Stiffness", stiffness)
    window.fill("Length", slack)
    tension = number_in(window.value("Most tension"))
    speed = np.sqrt(tension * (slack + tension / stiffness) / 0.1)
    window.tool("Pointer")
    window.click_at(0.9, 2.1)
    window.fill("Frequency", speed / length)  # one whole wave
    seconds = play_for(window, 8 * length / speed)["time (s)"][-1]
    show(window, "task-wave")
    _, balls = window.quit("q", "d")
    swing = np.hypot(balls["y"] - 2, balls["vy"] / (2 * np.pi * speed / length))
    shape = np.abs(np.sin(2 * np.pi * (balls["x"] - 1) / length))
    assert swing.max() == pytest.approx(0.004 * speed * seconds / length, rel=0.1)
    assert swing / swing.max() == pytest.approx(shape, abs=0.12)


@pytest.mark.parametrize("holds_ball", [True, False], ids=["ball", "chain"])
def test_a_rod_rides_on_a_support_that_already_swings(open_window, holds_ball):
    window = open_window("empty")
    place_shaker(window, "Circle", 1, 3, 0.05, 1.3)
    if holds_ball:
        place_ball(window, 1, 2)
    window.tool("Link")
    window.drag_at((1, 3), (1, 2) if holds_ball else (4, 3))
    play_for(window, 1)
    report, balls = window.quit("q", "d")
    height = report["components"][0]["position"][1]
    assert report["links"]["broken"] == 0
    assert np.abs(balls["vy"]).max() < 3
    if holds_ball:
        assert balls["y"] == pytest.approx(height - 1, abs=1e-3)
    else:
        assert balls["y"][0] == pytest.approx(height, abs=0.03)


def test_a_click_with_link_takes_a_chains_pin_away(open_window):
    window = open_window("empty")
    window.tool("Link")
    window.drag_at((3, 3), (3, 2))
    window.click_at(3, 3)
    play_for(window, 1)
    _, balls = window.quit("q", "d")
    assert balls["y"].max() < 2


def test_a_bullet_sticks_in_a_pendulum_whose_peak_gives_its_speed(open_window):
    window = open_window("empty")
    place_ball(window, 3, 1, Radius=0.15, Mass=2)
    window.tool("Link")
    window.drag_at((3, 1), (3, 3))
    place_ball(window, 2.5, 1, Radius=0.03, Mass=0.01, Speed=300)
    window.press("Balls stick together")
    turn_on(window, "Paths")
    window.press("Play")
    play_until(window, "time (s)", lambda time: time > 0.85)
    window.press("Pause")
    show(window, "task-ballistic")
    peaks = [number_in(tag.removeprefix("peak")) for tag in window.tags() if tag.startswith("peak")]
    assert peaks[0] == pytest.approx((300 * 0.01 / 2.01) ** 2 / (2 * G), rel=0.015)
    _, balls = window.quit("q", "d")
    assert np.hypot(np.diff(balls["x"]), np.diff(balls["y"])) == pytest.approx(0.18, abs=0.002)


def test_falling_balls_turn_a_wheel_on_a_free_axle(open_window):
    window = open_window("empty", "--time-rate", 0.3)
    window.press("World")
    window.fill("Friction", 0)
    window.tool("Block")
    window.drag_at((2, 1.9), (4, 2))
    window.press("Motion")
    window.fill("Mass", 1)
    window.tool("Hinge")
    window.click_at(3, 1.95)
    place_ball(window, 3.7, 2.5)
    table = play_for(window, 0.4)
    speed, inertia = np.sqrt(2 * G * (2.5 - 2.06)), (2**2 + 0.1**2) / 12
    spin = table["block 1.spin (rad/s)"]
    assert spin[spin < -0.01][0] == pytest.approx(
        -1.6 * 0.1 * speed * 0.7 / (inertia + 0.1 * 0.7**2), rel=0.01
    )

    window.tool("Source")
    window.drag_at((3.4, 3.2), (3.9, 3.6))
    window.fill("Playing speed", 1)
    window.press("Play")
    play_until(window, "hinge 1.travel (°)", lambda travel: travel < -180)
    assert readings(window)["block 1.y (m)"][-1] == pytest.approx(1.95, abs=1e-3)


def test_a_wall_that_is_set_free_is_a_wheel_too(open_window):
    window = open_window("empty")
    window.tool("Wall")
    window.drag_at((2, 2), (4, 2))
    window.press("Free")
    window.tool("Hinge")
    window.click_at(3, 2)
    assert window.value("Fixed to") == "wall 1"
    window.fill("Fixed to", " wall 1 ,")
    window.tool("Source")
    window.drag_at((3.4, 3.2), (3.9, 3.6))
    table = play_for(window, 1.5)
    assert np.nanmin(table["wall 1.spin (rad/s)"]) < -1
    assert table["wall 1.y (m)"][-1] == pytest.approx(2, abs=1e-3)


def test_a_welded_cross_turns_on_an_axle_as_one(open_window):
    window = open_window("empty")
    window.tool("Block")
    window.drag_at((2, 1.9), (4, 2.1))
    window.drag_at((2.9, 1), (3.1, 3))
    window.tool("Hinge")
    window.click_at(3, 2)
    window.choose("Kind", "Weld")
    window.click_at(3, 2)
    place_ball(window, 3.8, 2.5, Mass=3)
    play_for(window, 0.6)
    first, second = window.quit("q", "d")[0]["components"]
    assert first["position"] == pytest.approx([3, 2], abs=1e-3)
    assert first["angle"] == pytest.approx(second["angle"], abs=0.01)
    assert first["angle"] < -5
