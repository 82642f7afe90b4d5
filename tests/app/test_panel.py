"""The panel in a window of 1280x720."""

import numpy as np
import pytest

SCENE_LIST = (1060, 22)


def test_escape_closes_the_list_and_the_help_before_it_quits(open_window):
    window = open_window("--paused")
    window.click(*SCENE_LIST)
    window.picture()
    window.picture()
    window.keys("Escape")
    window.picture()
    window.keys("h", "Escape", "plus")
    assert window.quit("Escape")[0]["balls"] == 375


def test_a_typed_comma_is_a_decimal_mark(open_window):
    window = open_window("--paused")
    window.move(1100, 358)
    window.picture()
    window.xdo("keydown", "ctrl", "click", 1, "sleep", 0.5, "keyup", "ctrl")
    window.keys("1", "comma", "6", "2", "Return")
    # Until the slider has taken all that, a Q is only text.
    for _ in range(200):
        if window.process.poll() is None:
            window.xdo("key", "Return", "q", "sleep", 0.2)
    assert window.quit()[0]["gravity"] == pytest.approx(1.62)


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
