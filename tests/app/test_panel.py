"""The panels of the window."""

import subprocess
import time
from pathlib import Path

import numpy as np
import pytest


def texts(window):
    return [own.name for own in window.controls() if own.kind == "text"]


def test_escape_closes_the_gallery_a_list_and_the_help_and_never_quits(open_window):
    window = open_window("--paused")
    window.press("Scenes")
    window.keys("Escape")
    window.press("Settings")
    edges = window.control("Edges", "list")
    window.click(edges.x, edges.y)
    assert window.control("Wrap round", "entry")
    window.keys("Escape", "h", "Escape", "Escape", "Escape", "plus")
    assert [own for own in window.controls() if own.kind == "entry"] == []
    assert window.quit()[0]["balls"] == 375


def test_a_typed_value_takes_a_decimal_comma_and_is_refused_in_place_beyond_its_range(open_window):
    window = open_window("--paused")
    window.press("Settings")
    before = texts(window)
    window.fill("Gravity", "1,62")
    assert texts(window) == before
    window.fill("Restitution", "2")
    (refusal,) = set(texts(window)) - set(before)
    assert "from 0 to 1" in refusal
    assert window.quit()[0]["gravity"] == pytest.approx(1.62)


def test_a_click_on_the_world_takes_what_was_being_typed(open_window):
    window = open_window("--paused")
    window.press("Settings")
    box, outside = window.control("Gravity", "box"), window.at(8, 9.3)
    window.click(box.x, box.y)
    window.xdo("type", "3")
    window.click(*outside)
    assert window.quit()[0]["gravity"] == 3


def test_a_jelly_shows_a_density_that_agrees_with_its_mass_and_has_its_stiffness(open_window):
    window = open_window("empty")
    window.tool("Jelly")
    window.drag_at((1, 1), (2, 2))
    mass, radius, density = (float(window.value(name)) for name in ("Mass", "Radius", "Density"))
    assert density == pytest.approx(mass / (np.pi * radius**2), rel=1e-4)
    window.fill("Stiffness", 1234)
    assert "stiffness = 1234" in window.saved("ctrl+w", "balls-001.toml").read_text()


def test_a_ball_keeps_its_path_through_a_restart_and_gives_the_next_no_odd_size(open_window):
    window = open_window("empty")
    window.tool("Ball")
    window.click_at(1, 3)
    window.click_at(2, 3)
    window.fill("Mass", 1)
    window.fill("Radius", 0.2)
    window.click_at(3, 3)
    assert (window.value("Mass"), window.value("Radius")) == ("0.1", "0.06")
    window.tool("Pointer")
    window.click_at(1, 3)
    window.fill("Velocity", "2 at 90")
    window.keys("period", "period", "Home")
    assert (window.value("Its path"), window.value("Velocity", index=1)) == ("on", "2")


@pytest.mark.parametrize(
    ("layout", "keys", "expected"),
    [
        (["fr"], ["minus"], {"balls": 240}),  # on the key of 6, which is Heat
        (["de"], ["bracketright"], {"time_rate": 1}),  # on 9, which is the Pointer
        (["us", "dvorak"], ["apostrophe", "minus"], {"balls": 240}),  # on Q
        (["fr", "bepo"], ["period"], {"steps": 1}),  # on V
    ],
)
def test_a_key_does_only_what_it_types(open_window, shown, layout, keys, expected):
    subprocess.run(["setxkbmap", *layout], env=shown.env, check=True)
    try:
        window = open_window("--paused")
        window.tool("Erase")
        window.keys(*keys)
        assert window.control("Erase", "tool").value == "on"
        report, _ = window.quit()
    finally:
        subprocess.run(["setxkbmap", "us"], env=shown.env, check=True)
    assert {key: report[key] for key in expected} == expected
    assert list(shown.folder.glob("*.mp4")) == []


@pytest.mark.parametrize("how", ["paused", "hidden"])
def test_it_draws_nothing_while_it_is_paused_or_hidden(open_window, how):
    window = open_window(*["--paused"] * (how == "paused"))
    if how == "hidden":
        window.xdo("windowunmap", "--sync", window.id)

    def ticks():
        return sum(map(int, Path(f"/proc/{window.process.pid}/stat").read_text().split()[13:15]))

    def is_idle():
        before = ticks()
        time.sleep(1)
        return ticks() - before < 2

    window.wait_for(is_idle, "a second with under 2% of a core")
    window.xdo("windowmap", "--sync", window.id, "windowfocus", "--sync", window.id)
    assert window.picture().std() > 20


def test_a_reset_clears_the_trails_and_can_be_undone(open_window):
    window = open_window("fall", "--no-overlay")
    window.picture()
    start = window.picture()
    window.keys("space")
    window.picture_when(lambda picture: not np.array_equal(picture, start))
    window.wait_for_title("(paused)")
    window.keys("r")
    window.picture_when(lambda picture: np.array_equal(picture, start))
    window.keys("ctrl+z")
    assert window.quit()[0]["wall_collisions"] == 1
