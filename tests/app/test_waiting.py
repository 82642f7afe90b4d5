"""The window stays alive while a kernel is built, and can call the work off."""

import subprocess
import time

import numpy as np
import pytest
from PIL import ImageGrab


@pytest.fixture
def slow(shown):
    """While the file that this returns exists, no kernel gets built."""
    shown.fail_driver("slow-build")
    shown.env["BALLS_SELF_CHECK"] = "off"
    return shown.folder / "building"


CANCEL = (497, 81)  # no control can be found by name meanwhile, since F12 would wait for the work


def screen(balls):
    """As the X server has it, since the key P would wait for the work. The window lies at its corner."""
    return np.asarray(ImageGrab.grab(xdisplay=balls.env["DISPLAY"]))


def wait_for_card(balls):
    """Until it offers Cancel, and its bar has been seen to move."""
    bars, deadline = set(), time.monotonic() + 90
    while len(bars) < 3:
        assert time.monotonic() < deadline, "gave up waiting for the card"
        picture = screen(balls)
        if tuple(picture[CANCEL[::-1]]) == (0x23, 0x28, 0x3E):
            bars.add(picture[45:66, 490:790].tobytes())


@pytest.mark.parametrize("by_key", [True, False])
def test_an_edit_that_waits_for_kernels_can_be_cancelled(slow, open_window, by_key):
    window = open_window("gas", 300, "--paused")
    window.keys("period", "period", "o")
    window.picture()
    slow.touch()
    window.drag((300, 200), (330, 200))
    wait_for_card(window.balls)
    assert screen(window.balls)[50:70, 20:40].max() > 150  # the panels are still there
    if by_key:
        window.keys("Escape")
    else:
        window.click(*CANCEL)
    window.picture()
    report, _ = window.quit()
    slow.unlink()
    assert (report["components"], report["steps"]) == ([], 2)
    assert report["state_hash"] == window.balls.json("run", "gas", 300, "--steps", 2)["state_hash"]


def test_input_that_comes_during_the_wait_is_kept(slow, open_window):
    window = open_window("gas", 300, "--paused")
    window.keys("o")
    window.picture()
    slow.touch()
    window.drag((300, 200), (330, 200))
    wait_for_card(window.balls)
    window.keys("period")
    slow.unlink()
    report, _ = window.quit("q", "d")
    assert (len(report["components"]), report["steps"]) == (1, 1)


def test_the_window_comes_before_the_first_kernel_and_esc_gives_up(slow, shown):
    slow.touch()
    process = shown.start("gas", 300)

    def xdo(*words):
        return subprocess.run(
            ["xdotool", *words], env=shown.env, capture_output=True, text=True, timeout=60, check=True
        ).stdout.strip()

    wait_for_card(shown)
    xdo("windowfocus", xdo("search", "--onlyvisible", "--name", "^Balls$"), "key", "Escape")
    process.communicate(timeout=60)
    assert process.returncode == 0


def test_esc_skips_a_rehearsal(open_window):
    window = open_window("mosaic", "100k")
    window.keys("Escape")
    window.picture()
    window.picture()
    assert window.quit()[0]["steps"] > 0


def test_clicks_during_the_wait_act_afterwards_in_their_order(slow, open_window):
    window = open_window("empty")
    window.keys("o")
    tool, place = window.control("Ball", "tool"), window.at(4, 1)
    slow.touch()
    window.drag_at((1.2, 3.2), (1.4, 3.2))
    wait_for_card(window.balls)
    window.click(tool.x, tool.y)
    window.click(*place)
    slow.unlink()
    report, _ = window.quit("q", "d")
    assert (len(report["components"]), report["balls"]) == (1, 1)
