"""The force on a component, in the rows of a log."""

import numpy as np
import pytest

# The ball strikes the plate at 1.2 s, and gives it 2 m v = 12 N s.
SCENE = """
balls = [{ table = "x,y,vx,radius,mass\\n4.1,4,2,0.5,3" }]
components = [{ name = "plate", shape = "box", position = [7.5, 4], size = [1, 4] }]
"""
LOG = ("--every", 0.5, "--log", "log.csv", "--quantities", "plate.force-x")


def forces(balls):
    return np.genfromtxt(balls.folder / "log.csv", delimiter=",", skip_header=2)[:, 1]


def test_a_logged_force_is_the_mean_over_its_own_row(balls):
    balls.json("run", balls.write("plate.toml", SCENE), "--time", 2.5, *LOG)
    assert forces(balls) == pytest.approx([0, 0, 24, 0, 0], abs=0.01)


def test_it_is_so_in_a_run_that_is_carried_on(balls):
    balls.json("run", balls.write("plate.toml", SCENE), "--time", 1.5, *LOG, "--save", "run.npz")
    balls.json("run", "--load", "run.npz", "--time", 1, "--log", "log.csv")
    assert forces(balls) == pytest.approx([0, 0, 24, 0, 0], abs=0.01)
