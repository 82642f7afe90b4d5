"""Rays and the table of histories."""

import numpy as np


def part(window, left, top, right, bottom):
    """The rows and columns of a picture that show a region of the world."""
    (x0, y0), (x1, y1) = window.at(left, top), window.at(right, bottom)
    return np.s_[round(y0) : round(y1), round(x0) : round(x1)]


def lit(pixels):
    return np.count_nonzero(pixels.max(axis=2) > 90)


def click_row(window, index):
    row = window.wait_for(
        lambda: [own for own in window.controls() if own.kind == "entry"][index:], "the row"
    )[0]
    window.click(row.x, row.y)


def test_a_click_on_a_row_shows_only_that_history(open_window):
    window = open_window("rainbow", 2000)
    inside_the_drop, far_beyond = part(window, 0.812, 0.584, 0.998, 0.411), part(window, 1.37, 0.7, 1.59, 0.3)
    everything = window.picture_when(lambda picture: lit(picture[far_beyond]) > 1000)
    assert lit(everything[inside_the_drop]) > 1000
    click_row(window, 1)  # TO BR SA
    reflected = window.picture_when(lambda picture: lit(picture[inside_the_drop]) == 0)
    assert lit(reflected[part(window, 0.06, 0.7, 0.65, 0.3)]) > 1000
    click_row(window, 1)
    # Not to the bit: a GPU adds the lines in any order, and rounds as it goes.
    world = part(window, 0, 1, 1.6, 0)
    window.picture_when(lambda picture: np.abs(picture - everything)[world].mean() < 0.4)


def test_rays_follow_a_component_while_it_is_dragged(open_window):
    window = open_window("prism", 500, "--no-overlay")
    spectrum, below = part(window, 1.03, 0.44, 1.465, 0.153), window.at(0.4, 0.3)
    assert lit(window.picture()[spectrum]) > 1000
    window.move(*window.at(0.4, 0.73))
    window.xdo("mousedown", 1)
    window.move(*below)
    window.picture_when(lambda picture: lit(picture[spectrum]) == 0)


def test_a_click_on_a_history_of_balls_hides_the_others_and_draws_its_path(open_window, shown):
    scene = """materials = [{ name = "unused", light-yield = 1 }]
        balls = [{ table = "x,y,vx,colour\\n15,7,8,#ff0000\\n4,2,0,#00ff00\\n6,2,0,#00ff00" }]
        view = { pause-at-collisions = true }"""
    window = open_window(shown.write("s.toml", scene))
    window.wait_for_title("(paused)")
    world = part(window, 0, 9, 16, 0)

    def has(picture, channel):
        stage = picture[world]
        return np.any((stage[..., channel] > 200) & (stage.sum(axis=2) < 300))

    window.picture_when(lambda picture: has(picture, 0) and has(picture, 1))
    click_row(window, 1)  # TO SR
    window.picture_when(lambda picture: has(picture, 0) and not has(picture, 1))


def test_the_drop_is_dragged_by_its_inside_and_its_histories_are_exported(open_window):
    window = open_window("rainbow", 2000)
    window.drag_at((0.9, 0.5), (0.9, 0.94))
    window.picture()
    rows = (window.saved("ctrl+e", "balls-001-data") / "histories.csv").read_text().splitlines()
    assert rows[1:] == ["rays from sources,TO SA,2000"]
