import time

import numpy as np
import pytest
from PIL import Image

# A 10 m square in a 500-pixel window: 48 pixels to the metre, inside a border of 10.
SQUARE = ("--size", "10x10", "--resolution", "500x500", "--no-overlay")
RED_BALL = "x,y,radius,colour\n3,6,1,#ff0000\n"


def pixel_of(x, y):
    return 10 + 48 * x, 490 - 48 * y


def red_disc(picture):
    """The centre, width and height of what is red."""
    rows, columns = np.nonzero(picture[..., 0] > picture[..., 2] + 45)
    return columns.mean() + 0.5, rows.mean() + 0.5, np.ptp(columns) + 1, np.ptp(rows) + 1


def last_frame(shown, *args):
    report = shown.json(*args, "--screenshot", "last.png")
    return report, np.asarray(Image.open(shown.folder / "last.png")).astype(int)


def test_the_default_scene_is_colourful_and_gives_the_bits_of_a_run_without_a_window(shown):
    report, picture = last_frame(shown, "--frames", 30)
    assert (report["frames"], report["balls"]) == (30, 300)
    assert picture.shape == (720, 1280, 3)
    vivid = picture[np.ptp(picture, axis=2) > 100]
    assert np.bincount(vivid.argmax(axis=1), minlength=3).min() > 5000
    assert report["steps"] > 0
    assert shown.json("run", "--steps", report["steps"])["state_hash"] == report["state_hash"]


@pytest.mark.parametrize("resolution", ["500x500", "900x300", "201x640"])
def test_a_disc_is_round_smooth_and_in_its_place_in_any_window(shown, resolution):
    shown.write("in.csv", RED_BALL)
    _, picture = last_frame(shown, "--load", "in.csv", *SQUARE, "--resolution", resolution, "--frames", 1)
    height, width = picture.shape[:2]
    scale = 0.096 * min(width, height)
    centre = (width / 2 - 2 * scale, height / 2 - scale)
    assert red_disc(picture) == pytest.approx((*centre, 2 * scale, 2 * scale), abs=1.5)
    rows, columns = np.indices((height, width)) + 0.5
    from_rim = np.hypot(columns - centre[0], rows - centre[1]) - scale
    red = picture[..., 0]
    assert red[from_rim < -0.6].min() > 130
    assert red[(from_rim > 0.6) & (from_rim < 5)].max() < 30
    assert np.count_nonzero((red > 40) & (red < 120) & (abs(from_rim) < 0.6)) > scale


def test_tiny_balls_have_their_true_brightness(shown):
    random = np.random.default_rng(1)
    for radius in (0.005, 0.012, 0.02):  # points, and the smallest fans
        rows = [
            f"{x},{y},{radius},#ff0000"
            for x, y in np.mgrid[1:9:0.2, 1:9:0.2].reshape(2, -1).T + random.uniform(0, 0.1, (1600, 2))
        ]
        shown.write("in.csv", "x,y,radius,colour\n" + "\n".join(rows))
        _, picture = last_frame(shown, "--load", "in.csv", *SQUARE, "--frames", 1)
        light = (picture[20:-20, 20:-20, 0] / 255) ** 2
        covered = np.sum(light - light[:, :1])
        assert covered == pytest.approx(1600 * np.pi * (48 * radius) ** 2, rel=0.04)


@pytest.mark.parametrize(("count", "radius"), [(200_000, 0.006), (15_000, 0.025)])
def test_a_crowd_gathered_into_pixels_has_its_true_brightness(shown, count, radius):
    scene = f'[world]\nsize = [10, 10]\n[[balls]]\ncount = {count}\nradius = {radius}\ncolour = "#ff0000"\n'
    _, picture = last_frame(shown, shown.write("s.toml", scene), *SQUARE, "--frames", 3)
    light = (picture[20:-20, 20:-20, 0] / 255) ** 2
    assert light.mean() == pytest.approx(count * np.pi * radius**2 / 100, rel=0.03)


def test_draw_fans_draws_a_crowd_of_tiny_balls_as_fans_and_as_bright(shown):
    scene = '[world]\nsize = [10, 10]\n[[balls]]\ncount = 30000\nradius = 0.008\ncolour = "#ff0000"\n'
    args = (shown.write("s.toml", scene), *SQUARE, "--frames", 2)
    assert shown.json(*args)["fans"] == 0
    report, picture = last_frame(shown, *args, "--draw", "fans")
    assert report["fans"] == 30000
    light = (picture[20:-20, 20:-20, 0] / 255) ** 2
    assert light.mean() - light.min() == pytest.approx(30000 * np.pi * 0.008**2 / 100, rel=0.05)
    assert "fans" in shown.error("--draw", "fan")


def test_a_ball_across_a_periodic_corner_shows_four_times(shown):
    shown.write("in.csv", "x,y,radius,colour\n0.1,9.9,1,#ff0000\n")
    _, picture = last_frame(shown, "--load", "in.csv", *SQUARE, "--boundary", "periodic", "--frames", 1)
    assert [picture[row, column, 0] > 120 for row in (15, 485) for column in (15, 485)] == [True] * 4
    assert picture[5, 5, 0] < 30


def test_the_shared_and_copied_paths_give_the_same_picture(shown):
    args = (20_000, "--steps", 20, "--no-overlay")
    automatic, picture = last_frame(shown, *args)
    if not automatic["sharing"]:
        pytest.skip("this OpenCL device cannot share a VBO, so there is no shared picture to compare")
    copied, copy = last_frame(shown, *args, "--sharing", "off")
    assert copied["sharing"] is False
    assert picture.std() > 20
    assert np.array_equal(picture, copy)


def test_sharing_that_is_insisted_on_is_used_or_refused(shown):
    can_share = shown.json(3, "--frames", 1)["sharing"]
    insisting = shown(3, "--frames", 1, "--sharing", "on")
    assert ("shared VBO" if can_share else "cannot share") in insisting.stderr
    assert (insisting.returncode == 0) == can_share


def test_instruments_and_logs_change_no_bit(shown):
    run = ("pile", 200, "--time", 0.3)
    watched = shown.json(*run, "--log", "l.csv", "--every", 0.0123, "--resolution", "1000x700")
    assert watched["state_hash"] == shown.json("run", *run)["state_hash"]


def test_a_warning_shows_in_the_window(open_window, shown):
    scene = """world = { size = [1, 1], gravity = 9.81, restitution = 0.5 }
        balls = [{ table = "x,y,radius\\n0.5,0.7,0.2" }]
        components = [{ shape = "box", fill = "interior", position = [0.5, 0.7], size = [0.2, 0.4] }]"""
    window = open_window(shown.write("s.toml", scene), "--paused", "--resolution", "1000x700")
    before = window.picture()
    window.keys("space")
    assert any("warning: ball 0" in line for line in window.process.stderr)
    window.picture_when(lambda picture: np.abs(picture - before)[42:66, 120:600].mean() > 3)
    assert window.quit()[0]["warnings"][0]["kind"] == "overlap"


def test_pause_step_and_reset(open_window, shown):
    window = open_window("--paused", "--resolution", "400x300")
    window.keys("space")
    start = window.picture()
    window.picture_when(lambda picture: not np.array_equal(picture[200:], start[200:]))
    window.keys("space")
    window.wait_for_title("(paused)")
    window.keys("r", "period", "period", "period")
    report, _ = window.quit()
    assert report["steps"] == 3
    assert report["state_hash"] == shown.json("run", "--steps", 3)["state_hash"]


def test_count_gravity_and_rate_keys(open_window):
    window = open_window(100, "--resolution", "400x300")
    window.keys("plus")
    window.wait_for_title("125 balls")
    window.keys("minus", "minus", "g", "bracketright", "bracketright", "bracketleft")
    report, table = window.quit()
    assert (len(table), report["gravity"], report["time_rate"]) == (80, 0, 1)


def test_colour_help_overlay_and_full_screen(open_window, shown):
    shown.write("in.csv", "x,y,vx,radius,colour\n2,2,0,1,#ff0000\n8,2,1,1,#ff0000\n")
    window = open_window("--load", "in.csv", *SQUARE, "--paused")
    plain = window.picture()
    window.keys("c")
    picture = window.picture()
    slow, fast = picture[394, 106], picture[394, 394]
    assert slow.argmax() == 2
    assert fast.sum() > slow.sum() + 100
    window.keys("c", "c", "c", "c")
    assert np.array_equal(window.picture(), plain)
    for key in ("h", "Tab"):
        window.keys(key)
        window.picture_when(lambda picture: np.count_nonzero((picture - plain).min(axis=2) > 100) > 300)
        window.keys(key)
        assert np.array_equal(window.picture(), plain)
    window.keys("F11")
    window.picture_when(lambda picture: picture.shape == (1080, 1920, 3))
    window.keys("F11")
    window.picture_when(lambda picture: picture.shape == plain.shape)


def test_zoom_pan_fit_and_a_click_that_adds_a_ball(open_window, shown):
    window = open_window("--load", shown.write("in.csv", RED_BALL), *SQUARE)
    x, y = pixel_of(3, 6)
    window.move(x, y)
    window.xdo("click", "--repeat", 3, "--delay", 1, 4)
    zoom = 1.25**3
    assert red_disc(window.picture()) == pytest.approx((x, y, 96 * zoom, 96 * zoom), abs=2)
    window.xdo("mousedown", 3)
    window.move(x + 40, y - 30)
    window.xdo("mouseup", 3)
    assert red_disc(window.picture())[:2] == pytest.approx((x + 40, y - 30), abs=2)
    window.move(x + 40 + 3 * 48 * zoom, y - 30 + 48 * zoom)
    window.xdo("click", 1)
    window.wait_for_title("2 balls")
    window.keys("f")
    assert window.picture()[round(y), round(x - 40), 0] > 120
    _, table = window.quit()
    assert (table["x"][1], table["y"][1]) == pytest.approx((6, 5), abs=0.03)


def test_drag_and_throw(open_window, shown):
    window = open_window("--load", shown.write("in.csv", RED_BALL), *SQUARE, "--time-rate", 0.05)
    window.move(*pixel_of(3, 6))
    window.xdo("mousedown", 1)
    window.picture()
    window.move(*pixel_of(2, 2))
    window.picture_when(lambda picture: red_disc(picture)[:2] == pytest.approx(pixel_of(2, 2), abs=2))
    time.sleep(0.3)
    window.xdo(
        *["mousemove_relative", "--", 10, -5, "sleep", 0.01] * 4,
        "mousemove_relative",
        "--",
        10,
        -5,
        "mouseup",
        1,
        "key",
        "space",
    )
    _, (ball,) = window.quit()
    assert ball["vx"] > 10
    assert ball["vy"] / ball["vx"] == pytest.approx(0.5, abs=0.02)


def test_spin_shows_as_a_mark_that_turns(shown):
    shown.write("in.csv", "x,y,radius,spin,colour\n5,5,2,1,#ff0000\n")
    _, start = last_frame(shown, "--load", "in.csv", *SQUARE, "--time", 0)
    _, later = last_frame(shown, "--load", "in.csv", *SQUARE, "--time", np.pi / 2, "--time-rate", 100)
    right, above = (250, 300, 0), (200, 250, 0)
    assert start[right] < 0.6 * later[right]
    assert later[above] < 0.6 * start[above]
