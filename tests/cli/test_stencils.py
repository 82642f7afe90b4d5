"""Text and pictures as shapes and as regions."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps


def ring(balls, mode):
    """A ring of radii 100 and 50, as people might save one."""
    paper, ink = {"L": (255, 0), "RGB": ("black", "yellow"), "RGBA": ((9, 9, 9, 0), "black"), "1": (1, 0)}[
        mode
    ]
    picture = Image.new(mode, (300, 240), paper)
    ImageDraw.Draw(picture).ellipse((20, 20, 220, 220), ink)
    ImageDraw.Draw(picture).ellipse((70, 70, 170, 170), paper)
    picture.save(balls.folder / "ring.png")


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA", "1"])
def test_balls_fill_a_pictures_outline_evenly(balls, mode):
    ring(balls, mode)
    balls.write(
        "s.toml", 'balls = [{ count = 3000, radius = 0.03, image = "ring.png", region = [[2, 1], [14, 9]] }]'
    )
    balls.json("run", "s.toml", "--steps", 0, "--save", "end.csv")
    table = balls.table("end.csv")
    distance = np.hypot(table["x"] - 8, table["y"] - 5)
    assert (distance.min(), distance.max()) == pytest.approx((2, 4), abs=0.07)
    assert np.mean(distance**2) == pytest.approx(10, rel=0.03)


def test_a_traced_shape_keeps_balls_in_its_hole_and_needs_no_file_once_saved(balls):
    ring(balls, "RGBA")
    scene = """balls = [{ count = 200, radius = 0.1, speed = 5 }]
        components = [{ shape = "image", image = "ring.png", position = [8, 4.5], size = [9, 8] }]"""
    balls.json("run", balls.write("s.toml", scene), "--steps", 0, "--save", "start.csv")
    balls.json("run", "s.toml", "--time", 2, "--save", "s.npz")
    (balls.folder / "ring.png").unlink()
    balls.json("run", "--load", "s.npz", "--time", 2, "--save", "end.csv")
    start, end = (np.hypot(t["x"] - 8, t["y"] - 4.5) for t in map(balls.table, ("start.csv", "end.csv")))
    assert np.sum(start < 3) > 10
    assert np.array_equal(start < 3, end < 3)
    assert np.abs(end - 3).min() > 1.03


def test_a_ball_lands_on_a_letter_and_text_can_change(balls):
    scene = """world = { gravity = 10, restitution = 0.2 }
        balls = [{ table = "x,y,radius\\n9,8,0.2" }]
        components = [{ name = "word", shape = "text", text = "T", position = [8, 3], size = [8, 4] }]
        timeline = [{ at = 3, set = { "components.word.text" = "I" } }]"""
    for time, height in [(2.9, 5.2), (6, 0.2)]:
        balls.json("run", balls.write("s.toml", scene), "--time", time, "--save", "end.csv")
        assert balls.table("end.csv")["y"] == pytest.approx(height, abs=0.02)


@pytest.mark.parametrize("orientation", [3, 5, 6, 8])
def test_a_photograph_is_taken_the_way_up_that_it_was_held(balls, orientation):
    picture, tags = Image.new("L", (60, 40), 255), Image.Exif()
    ImageDraw.Draw(picture).polygon([(5, 5), (55, 5), (5, 35)], 0)
    tags[0x0112] = orientation
    picture.save(balls.folder / "photo.jpg", exif=tags, quality=95)
    ImageOps.exif_transpose(Image.open(balls.folder / "photo.jpg")).save(balls.folder / "upright.png")
    centres = []
    for name in ("photo.jpg", "upright.png"):
        balls.write("s.toml", f"balls = [{{ name = 'b', count = 900, radius = 0.02, image = '{name}' }}]")
        centres.append(balls.json("run", "s.toml", "--steps", 0)["groups"][0]["centre"])
    assert centres[0] == pytest.approx(centres[1], abs=0.1)


def test_what_cannot_be_traced_is_refused(balls):
    Image.new("RGB", (9, 9), "white").save(balls.folder / "blank.png")
    for keys, message in [
        ("image = 'blank.png'", "nothing in it to outline"),
        ("text = ' '", "nothing in it to outline"),
        ("text = '球'", "has no '球'"),
        ("text = 'i', radius = 1.5", "within that text or image"),
        ("text = 'a', traced = [[0, 0], [1, 1]]", "expected rings"),
    ]:
        assert message in balls.error(
            "run", balls.write("s.toml", f"balls = [{{ count = 9, {keys} }}]"), "--steps", 0
        )
