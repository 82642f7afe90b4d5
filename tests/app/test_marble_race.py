"""A race, built and run in the window, and pictures that open as their scenes."""

import itertools

import pytest
from PIL import Image
from test_tasks import play_for

pytestmark = pytest.mark.draws

NAMES = ["Ruby", "Amber", "Gold", "Lime", "Jade", "Azure", "Indigo", "Violet"]


def places(window):
    return [(own.name, own.value) for own in window.controls() if own.kind == "place"]


def test_a_race_of_eight_named_marbles(open_window, shown):
    Image.new("RGB", (8, 8), "#ff00ff").save(shown.folder / "flag.png")
    window = open_window("empty")
    window.tool("Ball")
    heights = [3.4, 2.2, 3.0, 2.6, 3.6, 2.0, 2.8, 2.4]
    for k, height in enumerate(heights):
        window.click(*window.at(2.4 + 0.2 * k, height))
    window.fill("Picture", "flag.png")
    window.tool("Pointer")
    window.keys("ctrl+a")
    window.fill("Names", ", ".join(NAMES))
    window.keys("Escape")
    window.tool("Finish")
    window.click(*window.at(1, 0.6))
    tags = [own for own in window.controls() if own.kind == "tag" and own.name in NAMES]
    assert len(tags) == 8
    assert all(abs(a.x - b.x) > 30 or abs(a.y - b.y) > 15 for a, b in itertools.combinations(tags, 2))
    x, y = window.at(3.8, 2.4)
    red, green, blue = window.picture()[round(y), round(x)]
    assert min(red, blue) > 200 > 30 > green

    before = window.at(0, 0)
    window.tool("Pointer")
    window.click(x, y)
    assert window.value("Name") == "Violet"
    window.press("Camera follows the leader")
    assert window.at(0, 0) != before
    window.keys("space")
    window.wait_for(lambda: len(places(window)) == 8, "the ranking to fill")
    window.keys("space")
    expected = sorted(
        (((height - 0.6) / 4.905) ** 0.5, name) for height, name in zip(heights, NAMES, strict=True)
    )
    assert [name for name, _ in places(window)] == [name for _, name in expected]
    times = [float(text.split()[0]) for _, text in places(window)]
    assert times == pytest.approx([time for time, _ in expected], abs=0.002)
    window.keys("Home")
    assert places(window) == []

    # Its picture opens as the same race.
    window.keys("p")
    window.wait_for((shown.folder / "balls-001.png").exists, "the picture")
    (ranking,) = shown.json("run", "balls-001.png", "--time", 1)["rankings"]
    assert [own["name"] for own in ranking["places"]] == [name for _, name in expected]


def test_the_first_run_of_a_course_is_that_of_its_file(open_window, shown):
    window = open_window("empty")
    window.tool("Ball")
    for k in range(7):
        window.click_at(2.4 + 0.2 * k, 3 + 0.1 * (k % 3))
    window.tool("Pointer")
    window.click_at(2.6, 3.1)
    window.keys("Delete")
    window.tool("Wall")
    window.drag_at((1.5, 2.5), (2.9, 1.2))
    window.drag_at((4.5, 2.5), (3.1, 1.2))
    window.tool("Pointer")
    window.click_at(3.4, 3.2)
    window.fill("Name", "Gold")
    window.keys("ctrl+s")
    window.controls()
    window.type("course")
    play_for(window, 2)
    assert window.value("Name") == "Gold"
    report, _ = window.quit()
    assert report["collisions"] > 5
    assert report["state_hash"] == shown.json("run", "course.toml", "--steps", report["steps"])["state_hash"]


def test_a_picture_is_opened_but_never_saved_over(open_window, shown):
    shown.json("gas", 7, "--frames", 1, "--screenshot", "shot.png")
    before = (shown.folder / "shot.png").read_bytes()
    window = open_window("empty")
    window.keys("ctrl+o")
    window.controls()
    window.type("shot.png")
    window.wait_for_title("shot, 7 balls")
    window.keys("ctrl+s")
    window.controls()
    window.type("own")
    window.wait_for((shown.folder / "own.toml").exists, "the scene")
    assert (shown.folder / "shot.png").read_bytes() == before
