"""Everyday tasks, in a real window. Its pictures go to BALLS_PICTURES."""

import os
from pathlib import Path

import numpy as np
import pytest
import tomllib
from PIL import Image


def open_scene(window, name):
    window.press("Scenes")
    window.type(name)
    window.wait_for_title(name)


def show(window, name):
    """Also waits until all earlier input has been handled."""
    window.move(900, 19)
    window.picture()
    if folder := os.environ.get("BALLS_PICTURES"):
        window.xdo("sleep", 5.2)  # until the note has gone
        Image.fromarray(window.picture().astype(np.uint8)).save(Path(folder) / f"{name}.png")


def readings(window, name="quantities.csv"):
    """The columns of one file of an export, by their headings: by default, every quantity so far."""
    folder = window.saved("ctrl+e", "balls-001-data")
    table = columns(folder / name)
    for path in folder.iterdir():
        path.unlink()
    folder.rmdir()
    return table


def columns(path):
    names = path.read_text().splitlines()[0].split(",")
    return dict(zip(names, np.genfromtxt(path, delimiter=",", skip_header=1, ndmin=2).T, strict=True))


def play_until(window, heading, condition):
    window.wait_for(lambda: condition(readings(window)[heading][-1]), heading)


def play_for(window, seconds):
    window.press("Play")
    play_until(window, "time (s)", lambda time: time > seconds)
    window.press("Pause")
    return readings(window)


def test_a_collision_stops_at_the_touch_and_repeats_with_another_restitution(open_window):
    window = open_window()
    open_scene(window, "collision")
    window.tool("Pointer")
    for x, mass, speed in ((2.5, 2, 3), (7, 1, -1.5)):
        window.click_at(x, 2.25)
        window.fill("Mass", mass)
        window.fill("Velocity", speed)
    window.press("Play")
    window.picture()
    window.wait_for_title("(paused)")
    show(window, "task-collision")
    elastic = readings(window)
    assert [elastic[f"ball {k}.vx (m/s)"][-1] for k in (0, 1)] == pytest.approx([0, 4.5], abs=1e-4)

    window.press(",")
    window.press("World")
    window.fill("Restitution", 0)
    window.press("Play")
    window.picture()
    window.wait_for_title("(paused)")
    report, balls = window.quit("q", "d")
    assert report["time"] == pytest.approx((4.5 - 0.95) / 4.5, abs=1e-4)
    assert list(balls["vx"]) == pytest.approx([1.5, 1.5], abs=1e-3)


def test_a_ramp_is_built_and_two_gates_time_a_rolling_ball(open_window, shown):
    def on_ramp(distance, height=0):
        return window.at(1 + distance * np.cos(np.pi / 6) + height / 2, 3 - distance / 2 + height * 0.866)

    window = open_window()
    window.press("New")
    window.tool("Wall")
    window.drag(on_ramp(0), on_ramp(2.02))
    window.tool("Gate")
    window.click(*on_ramp(0.6))
    window.click(*on_ramp(1.6))
    window.tool("Ball")
    window.click(*on_ramp(0.2))
    scene = tomllib.loads(window.saved("ctrl+w", "balls-001.toml").read_text())
    ramp, first, second = scene["components"]
    assert (ramp["angle"], ramp["points"]) == (-30, [[-1, 0], [1, 0]])
    assert (scene["instruments"][0]["start"], scene["instruments"][0]["stop"]) == (
        first["name"],
        second["name"],
    )

    window.press("Play")
    play_until(window, "gate 2.count", lambda count: count > 0)
    window.press("Pause")
    window.tool("Pointer")
    window.click(*on_ramp(1.1))
    show(window, "editor")
    table = readings(window)
    ball = np.array(scene["balls"][0]["table"].splitlines()[1].split(",")[1:3], float)
    for gate in (first, second):
        way = np.dot(gate["position"] - ball, [np.cos(np.pi / 6), -0.5])
        after = np.argmax(table[f"{gate['name']}.count"] > 0)
        assert table["time (s)"][after - 1] - 1e-3 < np.sqrt(2 * way / 3.27) < table["time (s)"][after] + 1e-3


def test_a_funnel_and_a_heated_box_are_saved_and_reopened(open_window, shown):
    window = open_window()
    window.press("New")
    window.tool("Wall")
    window.drag_at((0.4, 3), (1.2, 2))
    window.drag_at((2.6, 3), (1.8, 2))
    window.choose("Surface", "Counter")
    window.drag_at((0.8, 1.6), (2.2, 1.6))
    window.choose("Surface", "Solid")
    window.tool("Source")
    window.drag_at((0.8, 3.4), (2.2, 3.7))
    window.tool("Box")
    window.drag_at((3.4, 1), (5.6, 3))
    window.press("Split into walls")
    for y, button in ((1, "Hot"), (3, "Cold")):
        window.click_at(4, y)
        window.press("Surface")
        window.press(button)
    window.tool("Fill")
    window.drag_at((3.5, 1.1), (5.5, 2.9))
    window.press("Save")
    window.type("my funnel")
    window.wait_for_title("my funnel.toml, ")
    window.quit()

    window = open_window()
    window.press("Open")
    window.press("my funnel.toml")
    window.keys("Return")
    window.wait_for_title("my funnel.toml, ")
    window.press("Play")
    play_until(window, "counter 1.count", lambda count: count > 15)
    window.press("Pause")
    show(window, "task-funnel")
    report, _ = window.quit()
    scene = tomllib.loads((shown.folder / "my funnel.toml").read_text())
    walls = {own["position"][1]: own for own in scene["components"] if own.get("scattering") == "thermal"}
    assert walls[1]["temperature"] > 10 * walls[3]["temperature"]
    assert next(own["hits"] for own in report["components"] if own["name"] == walls[1]["name"]) > 20


def export_left_plot(window):
    window.press("CSV")
    window.press("PNG")
    window.picture()
    picture, numbers = (window.balls.folder / f"plot-001.{ending}" for ending in ("png", "csv"))
    pixels = np.asarray(Image.open(picture)).astype(int)
    assert pixels.shape == (800, 1280, 3)
    assert np.count_nonzero(pixels[..., 2] > pixels[..., 0] + 100) > 500
    table = columns(numbers)
    picture.unlink()
    numbers.unlink()
    return table


def test_a_piston_heats_its_gas_and_the_gas_laws_are_drawn_and_exported(open_window):
    def push_piston():
        window.keys("space")
        window.drag_at((162, 40), (79, 40))
        play_until(window, "gas.volume (m²)", lambda volume: volume < 6500)
        window.keys("space")

    window = open_window("--paused")
    open_scene(window, "piston")
    window.keys("space", "Home")
    window.press("Piston stays put")
    push_piston()
    assert readings(window)["temperature (J)"][-1] > 2

    window.press("Home")
    window.press("Thermostat")
    push_piston()
    show(window, "task-piston")
    pushed = readings(window)["time (s)"][-1]
    window.keys("space")
    play_until(window, "time (s)", lambda time: time > 3 * pushed)
    window.keys("space")
    volume, pressure = export_left_plot(window).values()
    # The balls' own area counts twice. The push stirs the gas, so it has had time to settle.
    # On an adiabat this would be 1,700.
    assert np.median((pressure * (volume - 2 * 1200 * np.pi / 4))[5:]) == pytest.approx(1200, rel=0.15)

    open_scene(window, "charles")
    for temperature in (1.6, 2.2, 2.8):
        window.fill("Temperature", temperature)
        end = readings(window)["time (s)"][-1] + 200
        play_until(window, "time (s)", lambda time, end=end: time > end)
    temperature, volume = export_left_plot(window).values()
    assert np.polyfit(temperature, volume, 1)[0] == pytest.approx(700 * 110 / 12.3, rel=0.2)


def test_a_throw_is_scrubbed_back_and_played_again_slowly_to_the_bit(open_window, shown):
    window = open_window(100, "--time-rate", 1)
    play_until(window, "time (s)", lambda time: time > 5)
    window.tool("Repel")
    window.hold(*window.at(8, 1.5), frames=2)
    window.keys("space")
    end = np.load(window.saved("F5", "balls-001.npz"))
    window.keys(*["Left"] * 5)
    play_until(window, "time (s)", lambda time: time < end["time"] - 4.8)
    scrubber = window.control("Time", "slider")
    window.click(scrubber.x + 130, scrubber.y)  # shortly before the push
    window.fill("Playing speed", 0.5)
    window.press("Play")
    play_until(window, "time (s)", lambda time: time > end["time"])
    report, _ = window.quit("space", "q")
    onward = shown.json("run", "balls-001.npz", "--steps", report["steps"] - int(end["state_steps"][0]))
    assert (report["time_rate"], report["state_hash"]) == (0.5, onward["state_hash"])


def test_a_ball_is_dropped_in_a_turning_ring(open_window):
    window = open_window()
    window.press("New")
    window.tool("Arc")
    window.drag_at((3, 2), (3, 3.5))
    window.press("Motion")
    window.press("Turns")
    window.tool("Ball")
    window.click_at(3.6, 2.5)
    window.keys("t")
    window.press("Play")
    play_until(window, "collisions", lambda count: count > 1)
    window.press("Pause")
    window.tool("Pointer")
    window.click_at(3, 3.5)
    show(window, "task-ring")
    report, (ball,) = window.quit("q", "d")
    (ring,) = report["components"]
    assert ring["hits"] > 1
    assert (ring["angle"] - 90 - 72 * report["time"] + 180) % 360 == pytest.approx(180, abs=0.01)
    assert ball["spin"] != 0


def test_a_pendulum_is_tied_and_a_gas_is_made_to_attract(open_window):
    window = open_window()
    window.press("New")
    window.tool("Ball")
    window.click_at(1, 3)
    window.tool("Link")
    window.drag_at((1, 3), (2, 3))
    window.fill("Length", 1.2)
    window.tool("Fill")
    window.drag_at((4, 0.2), (5.8, 1.4))
    window.press("Attraction")
    window.press("Lennard-Jones")
    ball, rod = np.array(window.at(0.8, 3), int), np.array(window.at(1.5, 3), int)
    picture = window.picture()
    assert picture[ball[1] - 5, ball[0], 0] > 150  # the ball, where the rod has drawn it
    assert picture[rod[1], rod[0]].min() > 150  # the rod
    window.press("Play")
    play_until(window, "time (s)", lambda time: time > 0.7)
    report, table = window.quit("q", "d")
    assert np.hypot(table["x"][0] - 2, table["y"][0] - 3) == pytest.approx(1.2, abs=0.002)
    assert report["potential_energy"] < 0.9 * 9.81 * table["mass"] @ table["y"]
