"""Liquids, as they are drawn."""

import numpy as np
import pytest
from PIL import Image

pytestmark = pytest.mark.draws

WORLD = "world = { size = [4, 2.25], gravity = 9.81 }\n"
SCALE = 0.96 * 480 / 4  # pixels to a metre


def liquid(region, count, more=""):
    return f"[[balls]]\nregion = {region}\ncount = {count}\nliquid = {{}}\n{more}\n"


POOL = WORLD + liquid([[0, 0], [4, 1.2]], 1500)
# Water up to a thin wall, with a ball and a box in it.
TANK = (
    WORLD
    + 'components = [{ shape = "polyline", points = [[2.5, 0], [2.5, 2]] },'
    + ' { shape = "box", size = [0.4, 0.3], position = [1.8, 0.6], angle = 20, colour = "#ff0000" }]\n'
    + '[[balls]]\ntable = "x,y,radius,mass,colour\\n0.7,0.5,0.25,200,#ff0000"\n'
    + liquid([[0, 0], [2.5, 1.2]], 900)
)


def picture(balls, scene, *options, size="480x270", **how):
    """With the lowest row first."""
    balls.write("s.toml", scene)
    balls.json("record", "s.toml", "--seconds", 0, "--resolution", size, "--output", "f.png", *options, **how)
    return np.asarray(Image.open(balls.folder / "f.png")).astype(int)[::-1]


def part(image, low, high):
    """Between two corners, in metres."""
    (left, bottom), (right, top) = (
        np.rint((np.array(corner) - (2, 1.125)) * SCALE + (240, 135)).astype(int) for corner in (low, high)
    )
    return image[bottom:top, left:right]


def is_water(image):
    return image[..., 2] > image[..., 0] + 50


def is_backdrop(image):
    return image.max(axis=-1) < 60


@pytest.mark.parametrize("options", ["", "--theme light", "--draw fans", "--boundary periodic-x"])
def test_a_pool_is_one_body_up_to_its_level_and_darker_below(balls, options):
    image = picture(balls, POOL, *options.split())
    assert is_water(part(image, (0, 0), (4, 1.15))).all()
    assert not is_water(part(image, (0, 1.23), (4, 2.2))).any()
    whole = part(image, (0, 0), (4, 2.2))
    levels = (abs(whole - whole[-1]).max(axis=-1) > 70).sum(axis=0) / SCALE
    assert levels.mean() == pytest.approx(1.2, abs=0.015)
    assert np.ptp(levels[10:-10]) < 1.5 / SCALE
    brightness = part(image, (0, 0), (4, 1.1)).sum(axis=-1)
    assert (np.diff(brightness[::20], axis=0) > 0).all()
    assert np.ptp(brightness, axis=1).max() < 25


def test_it_reaches_what_is_in_it_and_stops_at_a_thin_wall(balls):
    image = picture(balls, TANK)
    assert not is_backdrop(part(image, (0, 0), (2.5, 1.15))).any()
    assert is_backdrop(part(image, (2.52, 0.02), (3.9, 2.2))).all()
    ball = part(image, (0.4, 0.2), (1, 0.8))
    assert (ball[..., 0] > ball[..., 2]).sum() == pytest.approx(np.pi * (0.25 * SCALE) ** 2, rel=0.06)


def test_a_close_view_has_the_colour_of_its_depth(balls):
    close = picture(balls, POOL, "--set", "view.zoom=12", "--set", "view.centre=[1, 0.5]")
    assert is_water(close).all()
    assert close[135, 240] == pytest.approx(part(picture(balls, POOL), (1, 0.5), (2, 1))[0, 0], abs=8)


def test_oil_keeps_its_own_colour_on_water(balls):
    oil = liquid([[0, 0.6], [4, 1.2]], 750, 'density = 800\ncolour = "#e0a020"')
    image = picture(balls, WORLD + liquid([[0, 0], [4, 0.6]], 750) + oil)
    assert is_water(part(image, (0, 0), (4, 0.55))).all()
    assert is_water(part(image, (0, 0.65), (4, 1.15))[..., ::-1]).all()


def test_another_colouring_shows_the_particles_and_force_their_pressure(balls):
    image = picture(
        balls, POOL + '[view]\ncolour = "force"\ncolour-map = "#ff0000, #00ff00"', "--warmup", 0.05
    )
    assert is_backdrop(part(image, (0, 0), (4, 1.1))).mean() > 0.01
    layers = [part(image, (0.5, y - 0.1), (3.5, y + 0.1)).mean(axis=(0, 1)) for y in (0.9, 0.6, 0.3)]
    assert (np.diff([green / (red + green) for red, green, _ in layers]) > 0.1).all()


def test_a_splash_foams_and_still_water_does_not(balls):
    def foam(scene):
        # The rim is white too, but only a pixel or two wide.
        is_white = picture(balls, scene, "--warmup", 0.7).min(axis=-1) > 180
        return np.lib.stride_tricks.sliding_window_view(is_white, (4, 4)).all(axis=(2, 3)).sum()

    pool = WORLD + liquid([[0, 0], [4, 0.4]], 500)
    assert foam(pool) == 0
    assert foam(pool + liquid([[1.7, 1.6], [2.3, 2.2]], 112)) > 100


def test_a_lone_drop_shows_and_motion_blur_draws_it_out(balls):
    drop = WORLD + '[[balls]]\ntable = "x,y,vx,radius\\n1,1.5,10,0.04"\nliquid = {}\n'
    sharp, blurred = (
        np.nonzero(~is_backdrop(part(picture(balls, drop, "--warmup", 0.1, *more), (0.1, 0.1), (3.9, 2.1))))
        for more in ((), ("--set", "view.motion-blur=1", "--fps", 40))
    )
    assert len(sharp[1]) == pytest.approx(np.pi * (0.04 * SCALE) ** 2, rel=0.6)
    assert sharp[1].mean() / SCALE + 0.1 == pytest.approx(2, abs=0.02)
    assert np.ptp(blurred[1]) > 1.5 * np.ptp(sharp[1])


@pytest.mark.needs("oclgrind")
def test_a_gpu_draws_the_same_without_races(balls):
    log = balls.folder / "oclgrind.log"
    scene = (
        WORLD
        + '[[balls]]\ntable = "x,y,radius,mass\\n1,0.5,0.4,500"\n'
        + liquid([[0, 0], [4, 1.2]], 60, 'colour = "#20c060"')
        + '[[balls]]\ntable = "x,y,vx,radius\\n3,1.9,9,0.15"\nliquid = {}\n'
    )
    # Oclgrind and llvmpipe have different versions of LLVM, which cannot share a process.
    balls.env |= {"GALLIUM_DRIVER": "softpipe", "DRAW_USE_LLVM": "0"}
    prefix = ("env", "BALLS_SELF_CHECK=off", "oclgrind", "--data-races", "--uniform-writes", "--log", log)
    grind = picture(balls, scene, size="64x36", prefix=(*prefix, "--build-options", "-cl-opt-disable"))
    assert log.read_text() == ""
    assert abs(grind - picture(balls, scene, size="64x36")).max() <= 4
