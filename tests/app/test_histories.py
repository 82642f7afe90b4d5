"""Rays and the table of histories, in a window of 1280x720 whose stage runs from (112, 68) to (968, 490)."""

import numpy as np

FIRST_ROW = 553


def lit(picture, left, top, right, bottom):
    return np.count_nonzero(picture[top:bottom, left:right].max(axis=2) > 90)


def test_a_click_on_a_row_shows_only_that_history(open_window):
    window = open_window("rainbow", 2000)
    inside_the_drop, far_beyond = (545, 245, 620, 315), (770, 200, 860, 360)
    everything = window.picture_when(lambda picture: lit(picture, *far_beyond) > 1000)
    assert lit(everything, *inside_the_drop) > 1000
    window.click(140, FIRST_ROW + 19)  # TO BR SA
    reflected = window.picture_when(lambda picture: lit(picture, *inside_the_drop) == 0)
    assert lit(reflected, 240, 200, 480, 360) > 1000
    window.click(140, FIRST_ROW + 19)
    # Not to the bit: a GPU adds the lines in any order, and rounds as it goes.
    window.picture_when(lambda picture: np.abs(picture - everything)[70:480, 112:960].mean() < 0.3)


def test_rays_follow_a_component_while_it_is_dragged(open_window):
    window = open_window("prism", 500, "--no-overlay")
    spectrum = (800, 400, 1100, 600)
    assert lit(window.picture(), *spectrum) > 1000
    window.move(365, 200)
    window.xdo("mousedown", 1)
    window.move(365, 500)
    window.picture_when(lambda picture: lit(picture, *spectrum) == 0)


def test_a_click_on_a_history_of_balls_hides_the_others_and_draws_its_path(open_window, shown):
    scene = """materials = [{ name = "unused", light-yield = 1 }]
        balls = [{ table = "x,y,vx,colour\\n15,7,8,#ff0000\\n4,2,0,#00ff00\\n6,2,0,#00ff00" }]
        view = { pause-at-collisions = true }"""
    window = open_window(shown.write("s.toml", scene))
    window.wait_for_title("(paused)")

    def has(picture, channel):
        stage = picture[70:490, 112:960]
        return np.any((stage[..., channel] > 200) & (stage.sum(axis=2) < 300))

    window.picture_when(lambda picture: has(picture, 0) and has(picture, 1))
    window.click(140, FIRST_ROW + 2 * 19)  # TO SR
    window.picture_when(lambda picture: has(picture, 0) and not has(picture, 1))


def test_the_drop_is_dragged_by_its_inside_and_its_histories_are_exported(open_window):
    window = open_window("rainbow", 2000)
    window.drag((580, 280), (580, 100))
    window.picture()
    rows = (window.saved("ctrl+e", "balls-001-data") / "histories.csv").read_text().splitlines()
    assert rows[1:] == ["rays from sources,TO SA,2000"]
