import numpy as np


def test_an_edited_scene_is_reloaded_and_a_wrong_one_is_not(open_window, shown):
    window = open_window(shown.write("s.toml", "[[balls]]\ncount = 5"), "--resolution", "400x300")
    shown.write("s.toml", "[[balls]]\ncount = 12")
    window.wait_for_title("12 balls")
    shown.write("s.toml", "[[balls]]\ncount = 7\nradus = 1")
    assert any("Did you mean 'radius'" in line for line in window.process.stderr)
    assert window.quit()[0]["balls"] == 12


def test_ctrl_s_and_ctrl_o_return_to_a_moment(open_window, shown):
    window = open_window("--paused", "--resolution", "400x300")
    window.keys("period", "period", "ctrl+s", "period", "minus")
    window.wait_for_title("240 balls")
    window.keys("ctrl+o")
    window.wait_for_title("300 balls")
    window.keys("period")
    assert window.quit()[0]["state_hash"] == shown.json("run", "--steps", 3)["state_hash"]


def test_components_are_drawn_and_flow_shows_in_colour(open_window, shown):
    scene = """world = { size = [100, 100], boundary = "periodic" }
        balls = [{ count = 2000, region = [[0, 0], [100, 50]], drift = [1, 0] },
                 { count = 2000, region = [[0, 50], [100, 100]] }]
        components = [{ shape = "box", position = [50, 75], size = [20, 10], colour = "#00ff00" }]
        view = { colour = "flow" }"""
    picture = open_window(
        shown.write("s.toml", scene), "--paused", "--no-overlay", "--resolution", "500x500"
    ).picture()
    assert np.array_equal(picture[130, 250], [0, 107, 0])
    assert picture[340:400, 50:450, 0].mean() > 3 * picture[60:90, 50:450, 0].mean()
