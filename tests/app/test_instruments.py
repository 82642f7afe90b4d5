import numpy as np
import pytest


def read(path):
    return np.atleast_1d(np.genfromtxt(path, delimiter=",", names=True))


def test_the_exported_instruments_agree_with_the_saved_state(open_window):
    window = open_window("relax", "--time-rate", 200)
    window.keys("space")
    start = window.picture()
    window.picture_when(lambda picture: not np.array_equal(picture[:, :900], start[:, :900]))
    window.keys("space")
    window.wait_for_title("(paused)")
    folder = window.saved("ctrl+e", "balls-001-data")
    report, balls = window.quit()

    last = read(folder / "time.csv")[-1]
    for key in ("time", "kinetic_energy", "temperature", "collisions"):
        assert last[key] == pytest.approx(report[key], rel=1e-6)
    assert last["momentum_x"] == pytest.approx(balls["vx"].sum(), abs=1e-2)

    speeds = read(folder / "speeds.csv")
    edges = 2 * speeds["speed"][0] * np.arange(len(speeds) + 1)
    assert np.abs(speeds["balls"] - np.histogram(np.hypot(balls["vx"], balls["vy"]), edges)[0]).sum() <= 2
    expected = -len(balls) * np.diff(np.exp(-(edges**2) / (2 * report["temperature"])))
    assert speeds["maxwell"] == pytest.approx(expected, rel=1e-3)

    width, height = report["size"]
    density = read(folder / "density.csv")["balls_per_square_metre"]
    counts = np.histogram(balls["y"], len(density), (0, height))[0]
    assert np.abs(density * width * height / len(density) - counts).sum() <= 2.001


@pytest.mark.parametrize("count", [0, 1])
def test_the_instruments_are_finite_with_hardly_any_balls(open_window, count):
    window = open_window(count)
    window.picture()
    folder = window.saved("ctrl+e", "balls-001-data")
    for name in ("time", "speeds", "density"):
        assert np.isfinite(np.loadtxt(folder / f"{name}.csv", delimiter=",", skiprows=1)).all()
    assert read(folder / "speeds.csv")["balls"].sum() == count


def test_the_falling_ball_stops_the_clock_as_it_lands(open_window):
    window = open_window("fall", "--time-rate", 2)
    window.keys("space")
    window.picture()
    window.wait_for_title("(paused)")
    assert window.quit()[0]["time"] == pytest.approx(np.sqrt(2 / 9.81), abs=0.001)
