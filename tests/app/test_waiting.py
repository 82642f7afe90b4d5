"""The window stays alive while a kernel is built, and can call the work off."""

import subprocess

import numpy as np
import pytest
from PIL import ImageGrab


@pytest.fixture
def slow(shown):
    """While the file that this returns exists, no kernel gets built."""
    shown.fail_driver("slow-build")
    shown.env["BALLS_SELF_CHECK"] = "off"
    return shown.folder / "building"


def screen(window):
    """As the X server has it, since the key P would wait for the work."""
    place = dict(line.split("=") for line in window.xdo("getwindowgeometry", "--shell", window.id).split())
    return np.asarray(ImageGrab.grab(xdisplay=window.balls.env["DISPLAY"]))[int(place["Y"]) :, int(place["X"]) :]


def wait_for_card(window):
    """Its bar and its seconds change the middle of a picture that is otherwise still."""
    pictures = []

    def has_moved():
        pictures.append(screen(window)[320:400, 490:790])
        return len({picture.tobytes() for picture in pictures}) > 4

    window.wait_for(has_moved, "the card")


@pytest.mark.parametrize("by_key", [True, False])
def test_an_edit_that_waits_for_kernels_can_be_cancelled(slow, open_window, by_key):
    window = open_window("gas", 300, "--paused")
    window.keys("period", "period", "o")
    window.picture()
    slow.touch()
    window.drag((300, 200), (330, 200))
    wait_for_card(window)
    before = screen(window)[:, :200]
    window.move(30, 150)  # a tool's button lights up under the pointer
    window.wait_for(lambda: (screen(window)[:, :200] != before).any(), "the panels")
    if by_key:
        window.keys("Escape")
    else:
        window.click(640, 388)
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
    wait_for_card(window)
    window.keys("period")
    slow.unlink()
    report, _ = window.quit("q", "d")
    assert (len(report["components"]), report["steps"]) == (1, 1)


def test_the_window_comes_before_the_first_kernel_and_esc_gives_up(slow, shown):
    slow.touch()
    process = shown.start("gas", 300)

    def xdo(*words):
        return subprocess.run(["xdotool", *words], env=shown.env, capture_output=True, text=True, timeout=60, check=True).stdout.strip()

    xdo("windowfocus", xdo("search", "--sync", "--onlyvisible", "--name", "^Balls$"), "key", "Escape")
    process.communicate(timeout=60)
    assert process.returncode == 0


def test_esc_skips_a_rehearsal(open_window):
    window = open_window("mosaic", "100k")
    window.keys("Escape")
    window.picture()
    window.picture()
    assert window.quit()[0]["steps"] > 0
