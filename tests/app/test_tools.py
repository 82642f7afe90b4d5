"""Each tool in the real window. The world is 20 m square, 24 pixels to the metre, inside a border of 10."""

import numpy as np
import pytest

SQUARE = ("--size", "20x20", "--resolution", "500x500", "--no-overlay", "--paused")
BRUSH, WIDE_BRUSH = 45 / 24, 140 / 24  # m


def pixel_of(x, y):
    return 10 + 24 * x, 490 - 24 * y


@pytest.fixture
def lattice(shown):
    """Balls a metre apart, all moving right at 1 m/s."""
    rows = [f"{x + 0.5},{y + 0.5},1,0.2" for x in range(20) for y in range(20)]
    return "--load", shown.write("in.csv", "x,y,vx,radius\n" + "\n".join(rows))


@pytest.mark.parametrize("key", "4567")
def test_a_brush_changes_the_balls_under_it_and_no_others(open_window, lattice, key):
    window = open_window(*lattice, *SQUARE)
    window.keys(key)
    window.hold(*pixel_of(6, 12))
    _, table = window.quit()
    outward = np.stack([table["x"] - 6, table["y"] - 12])
    velocity = np.stack([table["vx"], table["vy"]])
    under = np.hypot(*outward) < (WIDE_BRUSH if key == "4" else BRUSH)
    assert np.array_equal((velocity[0] != 1) | (velocity[1] != 0), under)
    radial = np.mean(np.sum(outward * velocity, axis=0)[under])
    spread, speed = velocity[1][under].std(), np.hypot(*velocity)[under].mean()
    assert {"4": radial < -0.5, "5": radial > 0.5, "6": spread > 0.3, "7": speed < 0.6}[key]


def test_pour_erase_and_undo(open_window, lattice):
    window = open_window(*lattice, *SQUARE)
    window.keys("3")
    window.click(*pixel_of(6, 12))
    window.wait_for_title("388 balls")
    window.click(*pixel_of(15, 4))
    window.wait_for_title("376 balls")
    window.keys("ctrl+z")
    window.wait_for_title("388 balls")
    window.keys("2")
    window.hold(*pixel_of(6, 12))
    report, table = window.quit()
    poured = table[table["id"] >= 400]
    assert len(poured) > 5
    assert np.hypot(poured["x"] - 6, poured["y"] - 12).max() < BRUSH
    assert (report["emitted"], report["removed"], report["max_overlap"]) == (400 + len(poured), 12, 0)


def test_draw_move_delete_and_save_as_a_scene(open_window, shown):
    window = open_window("--load", shown.write("in.csv", "x,y,vx\n2,10,5\n"), *SQUARE)
    window.keys("8")
    window.drag(pixel_of(6, 6), pixel_of(6, 14))
    window.click(*pixel_of(15, 15))
    window.click(*pixel_of(15, 5))
    window.keys("9")
    window.drag(pixel_of(6, 8), pixel_of(9, 8))
    window.keys("Escape")  # with nothing selected, Delete takes what is pointed at
    window.move(*pixel_of(15, 15))
    window.keys("Delete")
    scene = window.saved("ctrl+w", "balls-001.toml")
    window.quit("q", "d")
    report = shown.json("run", scene, "--time", 2)
    wall, peg = report["components"]
    assert [*wall["position"], *peg["position"]] == pytest.approx([9, 10, 15, 5], abs=0.05)
    assert wall["hits"] == 1
    assert report["momentum"] == pytest.approx([-5, 0], abs=1e-3)


def test_a_click_rings_the_ball_and_draws_its_path(open_window, shown):
    window = open_window("--load", shown.write("in.csv", "x,y,vx,colour\n3,10,5,#ff0000\n"), *SQUARE)
    window.keys("0")
    window.click(*pixel_of(3, 10))
    window.keys("space")
    window.picture_when(lambda picture: picture[250, 90:200, 1].min() > 90)


@pytest.mark.parametrize("scale", [1, 1.25])
def test_picking_is_right_after_a_resize_and_a_zoom_beside_the_panel(open_window, shown, scale):
    balls = shown.write("in.csv", "x,y,radius,colour\n5,15,0.3,#ff0000\n6,15,0.3,#0000ff\n")
    window = open_window(
        "--load", balls, "--size", "20x20", "--resolution", "1000x500", "--paused", "--ui-scale", scale
    )
    window.xdo("windowsize", window.id, 1300, 700)

    def red_centre(picture):
        left = round(112 * scale)
        stage = picture[: round(700 - 230 * scale), left : round(1300 - 312 * scale)]
        rows, columns = np.nonzero(stage[..., 0] > stage[..., 2] + 80)
        return left + columns.mean(), rows.mean()

    window.move(*red_centre(window.picture_when(lambda picture: picture.shape[:2] == (700, 1300))))
    window.xdo("click", "--repeat", 6, "--delay", 1, 4)
    x, y = red_centre(window.picture())
    window.xdo("keydown", "ctrl")  # no snapping
    window.drag((x, y), (x, y + 100))
    window.xdo("keyup", "ctrl")
    window.click(1290, 600)  # on the panel, so it adds no ball
    _, table = window.quit("q", "d")
    pixels_per_metre = 0.96 * (700 - 298 * scale) / 20 * 1.25**6
    assert [*table["x"], *table["y"]] == pytest.approx([5, 6, 15 - 100 / pixels_per_metre, 15], abs=0.01)


def test_a_window_with_no_room_carries_on(open_window):
    window = open_window("--resolution", "600x400")
    window.xdo("windowsize", window.id, 1, 1)
    window.picture_when(lambda picture: picture.shape == (1, 1, 3))
    window.xdo(
        "windowunmap",
        "--sync",
        window.id,
        "windowsize",
        window.id,
        600,
        400,
        "windowmap",
        "--sync",
        window.id,
    )
    window.xdo("windowfocus", "--sync", window.id)
    assert window.picture_when(lambda picture: picture.shape == (400, 600, 3)).std() > 20


def test_trails_and_the_light_theme(open_window, shown):
    window = open_window("--load", shown.write("in.csv", "x,y,vx,colour\n2,10,15,#ff0000\n"), *SQUARE)
    window.keys("t", "space")
    window.picture_when(lambda picture: np.count_nonzero(picture[250, :, 0] > 45) > 60)
    window.keys("l")
    assert window.picture()[100, 100].min() > 240
