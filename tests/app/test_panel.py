"""The panels in a window of 1280x720."""

import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

GRAVITY, RESTITUTION = (1230, 111), (1230, 136)


def is_refusal(picture, y):
    """Whether red text stands under the row at this height."""
    line = picture[y + 12 : y + 34, 975:1270]
    return np.count_nonzero(line[..., 0] > line[..., 2] + 80) > 100


def test_escape_closes_the_gallery_a_list_and_the_help_before_it_quits(open_window):
    window = open_window("--paused")
    window.click(50, 19)
    window.keys("Escape")
    window.click(200, 509)
    window.keys("Escape", "h", "Escape", "plus")
    assert window.quit()[0]["balls"] == 375


def test_a_typed_value_takes_a_decimal_comma_and_is_refused_in_place_beyond_its_range(open_window):
    window = open_window("--paused")
    window.type_at(*GRAVITY, "1,62")
    assert not is_refusal(window.picture(), RESTITUTION[1])
    window.type_at(*RESTITUTION, "2")
    assert is_refusal(window.picture(), RESTITUTION[1])
    assert window.quit()[0]["gravity"] == pytest.approx(1.62)


def test_a_click_on_the_world_takes_what_was_being_typed(open_window):
    window = open_window("--paused")
    window.click(*GRAVITY)
    window.xdo("type", "3")
    window.click(130, 300)
    assert window.quit()[0]["gravity"] == 3


@pytest.mark.parametrize(
    ("layout", "keys", "expected"),
    [
        (["fr"], ["minus"], {"balls": 240}),  # on the key of 6, which is Heat
        (["de"], ["bracketright"], {"time_rate": 1}),  # on 9, which is Move
        (["us", "dvorak"], ["apostrophe", "minus"], {"balls": 240}),  # on Q
        (["fr", "bepo"], ["period"], {"steps": 1}),  # on V
    ],
)
def test_a_key_does_only_what_it_types(open_window, shown, layout, keys, expected):
    subprocess.run(["setxkbmap", *layout], env=shown.env, check=True)
    try:
        window = open_window("--paused")
        tools = window.picture()[40:680, :110]
        window.keys(*keys)
        assert np.array_equal(window.picture()[40:680, :110], tools)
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
