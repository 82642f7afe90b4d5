"""Paths, the strobe and the plots, against closed forms."""

import numpy as np
import pytest
from test_tasks import play_for, readings, show

G = 9.81
SHOT = """
world = { size = [8, 4], gravity = 9.81, restitution = 0.5 }
balls = [{ table = "x,y,vx,vy,radius,mass\\n1,0.1,6,4,0.1,0.5" }]
view = { paused = true, paths = true, strobe = 0.15 }
"""
DRAG = "fields = [{ drag = { linear = 2 } }]\n"


def listed(window, kind):
    return [own for own in window.controls() if own.kind == kind]


@pytest.mark.parametrize("rate", [1, 40], ids=["many frames", "one frame"])
def test_a_range_a_peak_and_a_strobe_do_not_depend_on_the_frames(open_window, shown, rate):
    window = open_window(shown.write("shot.toml", SHOT + DRAG), "--time-rate", rate)
    play_for(window, 1)
    k = 2 * 0.1 * 2 / 0.5

    def place(time):
        spent = (1 - np.exp(-k * time)) / k
        return 1 + 6 * spent, 0.1 + (4 + G / k) * spent - G * time / k

    times = np.linspace(0.5, 1, 10_000)
    landing = np.interp(-0.1, -place(times)[1], times)
    assert readings(window, "ranges.csv")["range (m)"] == pytest.approx([place(landing)[0] - 1], abs=5e-4)
    (peak,) = (float(tag.split()[1]) for tag in window.tags() if tag.startswith("peak"))
    assert peak == pytest.approx(place(np.log(1 + 4 * k / G) / k)[1] - 0.1, abs=2e-4)
    flashes = listed(window, "flash")[:5]
    assert [float(own.name) for own in flashes] == pytest.approx(0.15 * np.arange(5))
    seen = np.array([own.value.split() for own in flashes], float)
    assert seen.T == pytest.approx(np.array(place(0.15 * np.arange(5))), abs=2e-4)


def test_shots_stay_until_they_are_cleared(open_window, shown):
    window = open_window(shown.write("shot.toml", SHOT + 'plots = [{ y = "ball 0.y" }]'))
    window.choose("Plot", "Range against angle")
    window.click_at(1, 0.1)
    window.fill("Speed", 7)
    for angle in (30, 45, 30, 60):
        window.keys("Home")
        window.fill("Direction", angle)
        play_for(window, 1.3)
    table = readings(window, "ranges.csv")
    assert table["angle (°)"] == pytest.approx([30, 45, 60], abs=1e-3)
    assert table["range (m)"] == pytest.approx(49 / G * np.sin(np.radians([60, 90, 120])), abs=2e-4)
    assert {"45°, 4.99 m", "range 4.326 m"} <= set(window.tags())
    show(window, "task-ranges")
    window.press("Clear")
    assert readings(window, "ranges.csv")["angle (°)"] == pytest.approx([60], abs=1e-3)


def test_each_unit_has_an_axis_that_fits_this_run_and_the_last(open_window, shown):
    scene = 'balls = [{ table = "x,y,vx,mass\\n5,4,1,1" }]\nplots = [{ y = "ball 0.x, energy" }]\n'
    window = open_window(shown.write("drift.toml", scene), "--paused")

    def axes():
        return {own.name: [float(end) for end in own.value.split()] for own in listed(window, "axis")}

    reached = play_for(window, 1)["ball 0.x (m)"][-1]
    window.keys("Home")
    low, high = axes()["Ball 0: position in x (m)"]
    assert 4 < low < 5 < reached < high < reached + 1
    assert axes()["Total energy (J)"] == pytest.approx([0.5, 0.5], abs=0.06)
    window.press("Clear")
    assert axes()["Ball 0: position in x (m)"][1] < reached


def test_the_bars_of_energy_account_for_an_impact_but_not_for_an_edit(open_window, shown):
    scene = """
    world = { gravity = 10, restitution = 0, friction = 0 }
    balls = [{ table = "x,y,radius,mass\\n4,1,0.5,2" }]
    plots = [{ kind = "energies" }]
    """
    window = open_window(shown.write("drop.toml", scene), "--paused")

    def bars():
        return [float(window.value(name).split()[0]) for name in ("Gravitational", "Lost as heat", "Total")]

    assert bars() == [20, 0, 20]
    play_for(window, 0.6)
    assert bars() == pytest.approx([10, 10, 20], abs=0.1)
    window.click_at(4, 0.5)
    window.fill("Speed", 3)
    assert bars() == pytest.approx([10, 10, 29], abs=0.1)
    assert window.value("Kinetic") == "9 J"


def test_a_ball_that_is_placed_with_a_drag_shows_its_velocity(open_window):
    window = open_window("empty")
    window.tool("Ball")
    window.drag_at((2, 2), (2.5, 2.4))
    (tag,) = (tag for tag in window.tags() if tag.endswith("m/s"))
    assert float(tag.split()[0]) == pytest.approx(float(window.value("Speed")), rel=0.005)
