"""Arrows, paths and instruments in films."""

import numpy as np
import pytest
from PIL import Image

pytestmark = pytest.mark.draws

SHOT = """
world = { size = [8, 4.5], gravity = 9.81, restitution = 0.5 }
balls = [{ table = "x,y,vx,vy,radius,colour\\n1,1,4,5,0.1,#0000ff" }]
"""
COUNTER = 'components = [{ shape = "circle", position = [6, 3], radius = 0.5, scattering = "monitor" }]\n'


def picture(balls, text, *args, height=180):
    size = f"{height * 16 // 9}x{height}"
    scene = balls.write("scene.toml", text)
    report = balls.json("record", scene, "--seconds", 0, "--resolution", size, "--output", "shot.png", *args)
    (path,) = balls.folder.glob("shot*.png")
    pixels = np.asarray(Image.open(path).convert("RGB")).astype(int)
    path.unlink()
    return pixels, report


def test_a_films_strobe_lies_on_the_parabola_and_changes_no_bit(balls):
    plain, before = picture(balls, SHOT, "--warmup", 0.9, height=360)
    marked, after = picture(balls, SHOT + "view = { strobe = 0.25 }", "--warmup", 0.9, height=360)
    assert after["state_hash"] == before["state_hash"]
    rows, columns = np.nonzero(np.abs(marked - plain).sum(axis=2) > 30)
    x, y = 4 + (columns + 0.5 - 320) / 76.8, 2.25 - (rows + 0.5 - 180) / 76.8
    for time in (0, 0.25, 0.5, 0.75):
        own = np.abs(x - 1 - 4 * time) < 0.5
        assert (x[own].mean(), y[own].mean()) == pytest.approx(
            (1 + 4 * time, 1 + 5 * time - 9.81 * time**2 / 2), abs=0.015
        )


def test_an_instrument_grows_with_the_picture(balls):
    readout = 'instruments = [{ kind = "readout", position = [4, 3], quantity = "energy" }]'
    widths = []
    for height in (360, 1080):
        plain, marked = (picture(balls, SHOT + more, height=height)[0] for more in ("", readout))
        widths.append(np.ptp(np.nonzero(np.abs(marked - plain).sum(axis=2) > 30)[1]))
    assert widths[1] / widths[0] == pytest.approx(3, rel=0.06)


@pytest.mark.parametrize(
    ("more", "is_drawn"),
    [
        ("view = { force-arrows = true }", True),
        (COUNTER, True),
        (COUNTER + "view = { outlines = false }", False),
        ('plots = [{ kind = "energies" }]', False),
        ('plots = [{ kind = "energies", in-films = true }]', True),
    ],
)
def test_a_film_shows_the_marks_that_its_scene_asks_for(balls, more, is_drawn):
    bare, marked = (picture(balls, SHOT + more, *flags)[0] for flags in (["--no-overlay"], []))
    assert (bare != marked).any() == is_drawn
