"""Lessons with gravitation, charge and fields, each built in an empty window."""

import numpy as np
import pytest
import tomllib
from PIL import Image
from test_tasks import columns, show


def paths(window):
    """What has been measured on each path, by its heading."""
    folder = window.saved("ctrl+e", "balls-001-data")
    table = columns(folder / "paths.csv") | {"now": columns(folder / "quantities.csv")["time (s)"][-1]}
    for path in folder.iterdir():
        path.unlink()
    folder.rmdir()
    return table


def play(window, is_done):
    window.press("Play")
    window.wait_for(lambda: is_done(paths(window)), "the paths")
    window.press("Pause")
    return paths(window)


def world_of(window):
    path = window.saved("ctrl+w", "balls-001.toml")
    scene = tomllib.loads(path.read_text())
    path.unlink()
    return scene


def test_planets_are_put_on_orbits_and_show_keplers_third_law(open_window):
    window = open_window("empty")
    window.tool("Orbit")
    for x, y in ((3, 2), (3.4, 2), (3, 2.7), (2, 2), (3, 0.7)):
        window.click_at(x, y)
    window.press("Plot T² against a³")
    scene = world_of(window)
    table = play(window, lambda table: np.isfinite(table["period (s)"][1:]).all())
    window.tool("Pointer")
    show(window, "task-kepler")
    _, balls = window.quit("q", "d")
    radii, periods = table["semi-major axis (m)"][1:], table["period (s)"][1:]
    assert radii == pytest.approx([0.4, 0.7, 1, 1.3], rel=0.005)
    pull = scene["world"]["gravitation"] * balls["mass"][0]
    assert periods**2 / radii**3 == pytest.approx([4 * np.pi**2 / pull] * 4, rel=0.01)
    assert scene["plots"] == [{"kind": "orbits"}]


def directions_to_the_ceiling(height, strength):
    """In degrees, for each millisecond of a shot from (0.4, height) at 3 m/s past a nucleus at (3, 2)."""
    offset, velocity, directions = complex(-2.6, height - 2), 3, []
    while offset.imag < 2 - 0.06:
        offset += velocity * 0.0005
        velocity += strength * offset / abs(offset) ** 3 * 0.001
        offset += velocity * 0.0005
        directions.append(np.angle(velocity, deg=True))
    return directions


def test_a_charge_is_scattered_by_a_nucleus_and_then_circles_in_a_magnetic_field(open_window):
    window = open_window("empty")
    window.keys("g")
    window.tool("Ball")
    window.click_at(3, 2)
    window.fill("Mass", 1000)
    window.fill("Charge", 10)
    window.click_at(0.4, 2.2)
    window.fill("Speed", 3)
    window.fill("Charge", 1)
    window.press("Let charges attract and repel")
    window.press("All paths")
    strength = world_of(window)["world"]["coulomb"] * 10 / 0.1
    for height in (2.2, 2.5, 3):
        window.keys("Home")
        window.fill("Position", height, index=1)
        expected = directions_to_the_ceiling(height, strength)
        table = play(window, lambda table, expected=expected: table["now"] > len(expected) / 1000)
        # The path is measured up to the last frame before the ceiling, and a frame plays 0.1 s at most.
        assert expected[-120] - 0.2 < table["deflection (°)"][-1] < expected[-1] + 0.2
    window.tool("Pointer")
    show(window, "task-rutherford")
    assert list(table["ended"]) == [1, 1, 0, 0]

    window.keys("Home")
    window.click_at(3, 2)
    window.keys("Delete")
    window.drag_at((0.4, 3), (3, 3))
    window.press("Clear earlier paths")
    window.tool("Field")
    window.choose("Kind", "Magnetic")
    window.click_at(1, 1)
    (field,) = world_of(window)["fields"]
    table = play(window, lambda table: np.isfinite(table["period (s)"][-1]))
    show(window, "task-cyclotron")
    assert list(table["ended"]) == [0]
    assert table["period (s)"][-1] == pytest.approx(2 * np.pi * 0.1 / field["magnetic"], rel=0.003)
    assert table["semi-major axis (m)"][-1] == pytest.approx(0.1 * 3 / field["magnetic"], rel=0.003)


def test_a_film_has_fields_beneath_the_balls_and_signs_on_charges(shown):
    def picture(text):
        balls = 'balls = [{ table = "x,y,radius,charge\\n4,4.5,2,1\\n12,4.5,2,-1" }]\n'
        scene = shown.write("signs.toml", f'view = {{ colour = "charge" }}\n{balls}{text}')
        shown.json("record", scene, "--seconds", 0, "--resolution", "640x360", "--output", "signs.png")
        pixels = np.asarray(Image.open(shown.folder / "signs.png").convert("RGB")).astype(int)
        (shown.folder / "signs.png").unlink()
        return pixels

    plain = picture("")
    plus, minus = plain[130:230, 116:216], plain[130:230, 424:524]
    assert plus[25, 25, 0] > plus[25, 25, 2] + 50
    assert minus[25, 25, 2] > minus[25, 25, 0] + 50
    assert [sign[row, 50].min() > 240 for sign in (plus, minus) for row in (50, 80)] == [
        True,
        True,
        True,
        False,
    ]
    changes = [
        np.abs(picture(f"fields = [{{ magnetic = 1, enabled = {enabled} }}]") - plain).sum(axis=2)
        for enabled in ("true", "false")
    ]
    assert not changes[0][130:230, 116:216].any()
    assert changes[0].sum() > 2 * changes[1].sum() > 0
