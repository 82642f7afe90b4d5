"""Rules, as the window makes them and as films show them."""

import numpy as np
import tomllib
from PIL import Image
from test_tasks import play_until, show


def ball_in_a_ring(open_window):
    """In an elastic world, with the ring's Motion page open."""
    window = open_window("--paused")
    window.press("New")
    window.press("World")
    window.fill("Restitution", "1")
    window.fill("Friction", "0")
    window.tool("Ball")
    window.drag_at((3.1, 2.1), (3.5, 2.4))
    window.tool("Arc")
    window.drag_at((3, 2), (3, 3.5))
    window.press("Motion")
    return window


def components(window):
    """As they stand now."""
    window.keys("ctrl+w")
    window.controls()
    (path,) = window.balls.folder.glob("*-001.toml")
    scene = tomllib.loads(path.read_text())
    path.unlink()
    return scene["components"]


def test_a_ball_escapes_ten_turning_rings_and_each_breaks_as_it_is_passed(open_window):
    window = ball_in_a_ring(open_window)
    window.press("Turns")
    window.press("Shape")
    window.fill("Gap", "140")
    window.press("Rule")
    window.choose("When a ball", "gets out of it")
    window.press("Shatter this")
    window.press("Make rings")
    show(window, "task-rings")
    rings = components(window)
    assert [ring.get("enabled", True) for ring in rings] == [True] * 10
    assert np.all(np.diff([ring["radius"] for ring in rings]) > 0.1)
    assert all(ring["rotate"] != 0 for ring in rings)

    def are_all_broken():
        whole = [ring.get("enabled", True) for ring in components(window)]
        assert whole == sorted(whole)
        return not any(whole)

    window.press("Play")
    window.wait_for(are_all_broken, "the last ring to break")
    window.press("Pause")
    window.keys("Home")
    assert all(ring.get("enabled", True) for ring in components(window))


def test_every_bounce_adds_a_ball(open_window):
    window = ball_in_a_ring(open_window)
    window.press("Rule")
    window.press("Add a ball")
    window.press("Limits")
    window.fill("Most balls", "6")
    window.press("Play")
    play_until(window, "balls", lambda count: count == 6)
    report, balls = window.quit("q", "d")
    assert report["components"][0]["hits"] >= 5
    assert len(balls) == 6
    assert len(set(balls["radius"])) == 1


def test_the_parts_and_the_settings_of_a_rule_are_picked_from_lists(open_window):
    window = ball_in_a_ring(open_window)
    window.tool("Wall")
    window.drag_at((0.5, 0.5), (1.5, 0.5))
    window.press("Rule")
    window.choose("Shatter another", "ring 1")
    window.choose("Change", "The world")
    window.press("Caption")
    window.fill("Caption", 'It\'s "open"')
    window.choose("Change", "ring 1")
    window.press("Switched on")
    show(window, "rule-page")
    assert components(window)[1]["on-hit"] == {
        "remove": ["ring 1"],
        "set": {"view.caption": 'It\'s "open"', "components.ring 1.enabled": False},
    }


def test_the_ball_of_the_scene_rings_is_out_before_its_film_ends(balls):
    balls.json("run", "rings", "--time", 30, "--save", "end.toml")
    *rings, frame = sorted(
        tomllib.loads((balls.folder / "end.toml").read_text())["components"],
        key=lambda own: own["name"] == "frame",
    )
    assert [ring.get("enabled", True) for ring in rings] == [False] * 10
    assert frame.get("enabled", True)


def test_shards_have_the_colour_of_their_part_and_fall_and_fade(balls):
    scene = balls.write(
        "s.toml",
        """world = { size = [8, 8], gravity = 3 }
        balls = [{ table = "x,y,vy,radius,colour\\n4,6.11,-1,0.1,#000000" }]
        view = { background = "#000000", outlines = false }
        [[components]]
        shape = "box"
        position = [4, 5.5]
        size = [2, 1]
        colour = "#ff0000"
        on-hit = { breaks-after = 1 }""",
    )

    for fps in (4, 8):
        film = ("--resolution", "128x128", "--fps", fps, "--seconds", 2, "--output", f"{fps}.png")
        assert balls("record", scene, *film).returncode == 0

    def heights_of_red(fps, frame):
        pixels = np.asarray(Image.open(balls.folder / f"{fps}-{frame:05}.png")).astype(int)
        return 128 - np.nonzero(pixels[..., 0] - pixels[..., 1] > 60)[0]

    early, late, last = (heights_of_red(4, frame) for frame in (2, 4, 8))
    assert len(early) > len(late) > len(last) == 0
    assert late.mean() < early.mean() - 5
    np.testing.assert_array_equal(heights_of_red(8, 7), late)
