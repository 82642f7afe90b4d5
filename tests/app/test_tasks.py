"""The first six tasks of docs/window.md, in a real window of 1280x720. Its pictures go to BALLS_PICTURES."""

import os
from pathlib import Path

import numpy as np
import pytest
import tomllib
from PIL import Image

SCENES, NEW, OPEN, SAVE = ((x, 19) for x in (50, 122, 192, 262))
START, STEP_BACK, PLAY, SPEED = ((x, 700) for x in (25, 63, 124, 835))
WORLD_TAB = (1082, 57)
SHAPE, SURFACE, MOTION = ((x, 111) for x in (1026, 1124, 1222))
LEFT_CSV, LEFT_PNG = (432, 509), (485, 509)
GALLERY = {"collision": (310, 200), "charles": (420, 280), "piston": (860, 280)}
TOOLS = """Grab Select Move Inspect Pour Erase Attract Repel Heat Cool Ball Fill Wall Polyline
Box Polygon Circle Arc Source Lamp Link Jelly Block Hinge Motor Pulley Field Orbit Water Tap
Ruler Angle Gate Watch Gauge Readout""".split()


def pick(window, tool):
    row, column = divmod(TOOLS.index(tool), 2)
    window.click(30 + 52 * column, 60 + 34 * row + 9 * (row >= 5) + 9 * (row >= 15))


def open_scene(window, name):
    window.click(*SCENES)
    window.click(*GALLERY[name])
    window.wait_for_title(name)


def in_empty(x, y):
    """A point of the scene `empty`, which is 6 m by 4."""
    scale = 0.96 * 856 / 6
    return 540 + scale * (x - 3), 374 - scale * (y - 2)


def show(window, name):
    """Also waits until all earlier input has been handled."""
    window.move(900, 19)
    window.picture()
    if folder := os.environ.get("BALLS_PICTURES"):
        window.xdo("sleep", 5.2)  # until the note has gone
        Image.fromarray(window.picture().astype(np.uint8)).save(Path(folder) / f"{name}.png")


def readings(window):
    """Every quantity so far, by its heading."""
    folder = window.saved("ctrl+e", "balls-001-data")
    table = columns(folder / "quantities.csv")
    for path in folder.iterdir():
        path.unlink()
    folder.rmdir()
    return table


def columns(path):
    names = path.read_text().splitlines()[0].split(",")
    return dict(zip(names, np.genfromtxt(path, delimiter=",", skip_header=1, ndmin=2).T, strict=True))


def play_until(window, heading, condition):
    window.wait_for(lambda: condition(readings(window)[heading][-1]), heading)


def test_a_collision_stops_at_the_touch_and_repeats_with_another_restitution(open_window):
    window = open_window()
    open_scene(window, "collision")
    pick(window, "Select")
    for x, mass, speed in ((335, 2, 3), (705, 1, -1.5)):
        window.click(x, 290)
        window.type_at(1150, 111, mass)
        window.type_at(1130, 186, speed)
    window.click(*PLAY)
    window.picture()
    window.wait_for_title("(paused)")
    show(window, "task-collision")
    elastic = readings(window)
    assert [elastic[f"ball {k}.vx (m/s)"][-1] for k in (0, 1)] == pytest.approx([0, 4.5], abs=1e-4)

    window.click(*STEP_BACK)
    window.click(*WORLD_TAB)
    window.type_at(1230, 136, 0)
    window.click(*PLAY)
    window.picture()
    window.wait_for_title("(paused)")
    report, balls = window.quit("q", "d")
    assert report["time"] == pytest.approx((4.5 - 0.95) / 4.5, abs=1e-4)
    assert list(balls["vx"]) == pytest.approx([1.5, 1.5], abs=1e-3)


def test_a_ramp_is_built_and_two_gates_time_a_rolling_ball(open_window, shown):
    def on_ramp(distance, height=0):
        return in_empty(1 + distance * np.cos(np.pi / 6) + height / 2, 3 - distance / 2 + height * 0.866)

    window = open_window()
    window.click(*NEW)
    pick(window, "Wall")
    window.drag(on_ramp(0), on_ramp(2.02))
    pick(window, "Gate")
    window.click(*on_ramp(0.6))
    window.click(*on_ramp(1.6))
    pick(window, "Ball")
    window.click(*on_ramp(0.2))
    scene = tomllib.loads(window.saved("ctrl+w", "balls-001.toml").read_text())
    ramp, first, second = scene["components"]
    assert (ramp["angle"], ramp["points"]) == (-30, [[-1, 0], [1, 0]])
    assert (scene["instruments"][0]["start"], scene["instruments"][0]["stop"]) == (
        first["name"],
        second["name"],
    )

    window.click(*PLAY)
    play_until(window, "gate 2.count", lambda count: count > 0)
    window.click(*PLAY)
    pick(window, "Select")
    window.click(*on_ramp(1.1))
    show(window, "editor")
    table = readings(window)
    ball = np.array(scene["balls"][0]["table"].splitlines()[1].split(",")[1:3], float)
    for gate in (first, second):
        way = np.dot(gate["position"] - ball, [np.cos(np.pi / 6), -0.5])
        after = np.argmax(table[f"{gate['name']}.count"] > 0)
        assert table["time (s)"][after - 1] - 1e-3 < np.sqrt(2 * way / 3.27) < table["time (s)"][after] + 1e-3


def test_a_funnel_and_a_heated_box_are_saved_and_reopened(open_window, shown):
    def set_surface(row):
        window.click(910, 53)
        window.click(890, 80 + 19 * row)

    window = open_window()
    window.click(*NEW)
    pick(window, "Wall")
    window.drag(in_empty(0.4, 3), in_empty(1.2, 2))
    window.drag(in_empty(2.6, 3), in_empty(1.8, 2))
    set_surface(4)
    window.drag(in_empty(0.8, 1.6), in_empty(2.2, 1.6))
    set_surface(0)
    pick(window, "Source")
    window.drag(in_empty(0.8, 3.4), in_empty(2.2, 3.7))
    pick(window, "Box")
    window.drag(in_empty(3.4, 1), in_empty(5.6, 3))
    window.click(1030, 378)  # Split into walls
    for y, button in ((1, 1124), (3, 1222)):
        window.click(*in_empty(4, y))
        window.click(*SURFACE)
        window.click(button, 141)
    pick(window, "Fill")
    window.drag(in_empty(3.5, 1.1), in_empty(5.5, 2.9))
    window.click(*SAVE)
    window.type("my funnel")
    window.wait_for_title("my funnel.toml, ")
    window.quit()

    window = open_window()
    window.click(*OPEN)
    window.click(350, 242)  # the first recent file
    window.keys("Return")
    window.wait_for_title("my funnel.toml, ")
    window.click(*PLAY)
    play_until(window, "counter 1.count", lambda count: count > 15)
    window.click(*PLAY)
    show(window, "task-funnel")
    report, _ = window.quit()
    scene = tomllib.loads((shown.folder / "my funnel.toml").read_text())
    walls = {own["position"][1]: own for own in scene["components"] if own.get("scattering") == "thermal"}
    assert walls[1]["temperature"] > 10 * walls[3]["temperature"]
    assert next(own["hits"] for own in report["components"] if own["name"] == walls[1]["name"]) > 20


def export_left_plot(window):
    window.click(*LEFT_CSV)
    window.click(*LEFT_PNG)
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
        window.drag((805, 280), (470, 280))
        play_until(window, "gas.volume (m²)", lambda volume: volume < 6500)
        window.keys("space")

    window = open_window("--paused")
    open_scene(window, "piston")
    window.keys("space", "Home")
    window.click(1106, 286)  # Piston stays put
    push_piston()
    assert readings(window)["temperature (J)"][-1] > 2

    window.click(*START)
    window.click(1106, 261)  # Thermostat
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
        window.type_at(1230, 286, temperature)
        end = readings(window)["time (s)"][-1] + 200
        play_until(window, "time (s)", lambda time, end=end: time > end)
    temperature, volume = export_left_plot(window).values()
    assert np.polyfit(temperature, volume, 1)[0] == pytest.approx(700 * 110 / 12.3, rel=0.2)


def test_a_throw_is_scrubbed_back_and_played_again_slowly_to_the_bit(open_window, shown):
    window = open_window(100, "--time-rate", 1)
    play_until(window, "time (s)", lambda time: time > 5)
    pick(window, "Repel")
    window.hold(540, 420, frames=2)
    window.keys("space")
    end = np.load(window.saved("F5", "balls-001.npz"))
    window.keys(*["Left"] * 5)
    play_until(window, "time (s)", lambda time: time < end["time"] - 4.8)
    window.click(525, 700)  # the scrubber, shortly before the push
    window.type_at(*SPEED, 0.5)
    window.click(*PLAY)
    play_until(window, "time (s)", lambda time: time > end["time"])
    report, _ = window.quit("space", "q")
    onward = shown.json("run", "balls-001.npz", "--steps", report["steps"] - int(end["state_steps"][0]))
    assert (report["time_rate"], report["state_hash"]) == (0.5, onward["state_hash"])


def test_a_ball_is_dropped_in_a_turning_ring(open_window):
    window = open_window()
    window.click(*NEW)
    pick(window, "Arc")
    window.drag(in_empty(3, 2), in_empty(3, 3.5))
    window.click(*MOTION)
    window.click(1087, 141)  # Turns
    pick(window, "Ball")
    window.click(*in_empty(3.6, 2.5))
    window.keys("t")
    window.click(*PLAY)
    play_until(window, "collisions", lambda count: count > 1)
    window.click(*PLAY)
    pick(window, "Select")
    window.click(*in_empty(3, 3.5))
    show(window, "task-ring")
    report, (ball,) = window.quit("q", "d")
    (ring,) = report["components"]
    assert ring["hits"] > 1
    assert (ring["angle"] - 90 - 72 * report["time"] + 180) % 360 == pytest.approx(180, abs=0.01)
    assert ball["spin"] != 0


def test_a_pendulum_is_tied_and_a_gas_is_made_to_attract(open_window):
    window = open_window()
    window.click(*NEW)
    pick(window, "Ball")
    window.click(*in_empty(1, 3))
    pick(window, "Link")
    window.drag(in_empty(1, 3), in_empty(2, 3))
    window.type_at(1170, 211, 1.2)  # its length
    pick(window, "Fill")
    window.drag(in_empty(4, 0.2), in_empty(5.8, 1.4))
    window.click(1012, 615)  # Attraction
    window.click(1106, 261)  # Lennard-Jones
    ball, rod = np.array(in_empty(0.8, 3), int), np.array(in_empty(1.5, 3), int)
    picture = window.picture()
    assert picture[ball[1] - 5, ball[0], 0] > 150  # the ball, where the rod has drawn it
    assert picture[rod[1], rod[0]].min() > 150  # the rod
    window.click(*PLAY)
    play_until(window, "time (s)", lambda time: time > 0.7)
    report, table = window.quit("q", "d")
    assert np.hypot(table["x"][0] - 2, table["y"][0] - 3) == pytest.approx(1.2, abs=0.002)
    assert report["potential_energy"] < 0.9 * 9.81 * table["mass"] @ table["y"]
