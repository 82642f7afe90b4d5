"""Timelines, performances and sound in the window."""

import numpy as np
import pytest

BALL = 'balls = [{ table = "x,y,vx,colour\\n8,4.5,10,#ff0000" }]\n'


def test_the_window_plays_a_timeline_as_run_does(shown):
    shown.write(
        "s.toml", BALL + "timeline = [{ at = 0.37, over = 0.2, set = { world.gravity = 9, view.glow = 1 } }]"
    )
    window, run = (shown.json(*command, "s.toml", "--time", 1) for command in ((), ("run",)))
    assert (window["state_hash"], window["gravity"]) == (run["state_hash"], 9)


def test_the_scrubber_shows_an_entry_and_leads_to_it(shown, open_window):
    shown.write(
        "s.toml", BALL + "timeline = [{ at = 50, set = { view.background = '#0000ff' } }, { at = 100 }]"
    )
    window = open_window("s.toml", "--paused", "--resolution", "1280x720")
    bar = window.picture()[-40:]
    columns = np.nonzero(np.all(bar == (0xB9, 0x87, 0x3A), axis=2))[1]
    first, last = columns.min(), columns.max()
    assert 100 < last - first < 300
    window.click(first + 2, window.control("Time", "slider").y)
    window.picture_when(lambda picture: tuple(picture[100, 200]) == (0, 0, 255))
    report, _ = window.quit()
    assert report["time"] == pytest.approx(50, abs=0.1)


def test_a_performance_is_filmed_as_it_was_played(shown, open_window):
    window = open_window("bounce", 100, "--resolution", "1280x720")
    window.keys("shift+v")
    window.wait_for_title("(recording)")
    window.keys("g", "plus")
    window.move(*window.at(7, 5))
    window.xdo("click", 4)
    window.hold(*window.at(7, 2))
    window.keys("space")
    path = window.saved("shift+v", "performance-001.toml")
    live, _ = window.quit()
    assert all(word in path.read_text() for word in ("world.gravity", "count = 125", "view.zoom"))
    assert shown.json("run", path, "--time", repr(live["time"]))["state_hash"] == live["state_hash"]
    assert shown.json("record", path, "--fps", 2, "--resolution", "64x36", "--output", "f.gif")["frames"] > 0


def test_the_window_is_heard_or_else_says_once_that_it_is_not(shown):
    shown.write("s.toml", BALL)
    shown.env.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="heard.raw")
    shown.json("s.toml", "--sound", "--time", 1.5, "--resolution", "320x180")
    left, right = np.abs(np.fromfile(shown.folder / "heard.raw", np.float32).reshape(-1, 2)).max(axis=0)
    assert 1 > right > 0.3 > left

    shown.env["SDL_AUDIODRIVER"] = "none"
    result = shown("s.toml", "--sound", "--time", 1, "--resolution", "320x180")
    assert (result.returncode, result.stderr.count("no audio device")) == (0, 1)
