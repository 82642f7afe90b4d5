"""Sampling, warnings and saving, as the command line shows them."""

import json

import numpy as np
import pytest

PILE = """world = { size = [0.6, 0.6], gravity = 9.81, restitution = 0.5 }
    balls = [{ count = 60, radius = [0.02, 0.03], mass = 1 }]"""
PRESS = """world = { size = [1, 0.3] }
    balls = [{ table = "x,y,vx,vy,radius\\n0.1,0.1,1,0.3,0.03" }]
    [[components]]
    name = "press"
    shape = "box"
    position = [0.3, 0.15]
    size = [0.05, 0.4]
    oscillate = { amplitude = [0.25, 0], frequency = 0.5 }"""
BALL_SCENES = """bounce gas pile cradle pi galton hourglass drum brownian diffusion piston demon convection
    blast wind-tunnel boyle relax fall cerenkov scintillator"""


@pytest.mark.parametrize("end", [("--time", 1), ("--steps", 700)])
def test_logs_and_trajectories_change_no_bit(balls, end):
    run = ("run", balls.write("s.toml", PILE), "--warmup", 10, *end)
    plain = balls.json(*run)
    every = 7.01 * plain["dt"]
    logged = balls.json(*run, "--log", "l.csv", "--trajectory", "t.xyz", "--every", every)
    assert (logged["state_hash"], logged["steps"]) == (plain["state_hash"], plain["steps"])
    log = balls.table("l.csv")
    assert log["time"] == pytest.approx(every * np.arange(int(plain["time"] / every) + 1), abs=1e-9)
    assert log["kinetic_energy"].max() < 1e-6


def test_a_log_that_is_finer_than_the_step_follows_the_parabola(balls):
    balls.write("in.csv", "x,y,radius,mass\n5,9,0.5,1")
    options = ("--size", "10x10", "--gravity", 10, "--time", 0.1, "--log", "l.csv", "--every", 0.001)
    assert balls.json("run", "in.csv", *options)["steps"] < 20
    log = balls.table("l.csv")
    assert log["momentum_y"] == pytest.approx(-0.01 * np.arange(101), abs=1e-5)


def test_a_crushed_elastic_ball_stops_the_run_and_nothing_is_lost(balls):
    result = balls(
        "run", balls.write("s.toml", PRESS), "--time", 2, "--json", "--log", "l.csv", "--save", "end.csv"
    )
    assert result.returncode == 1
    assert "ball 0 is being crushed by component 'press'" in result.stderr
    # The face of the press is then one diameter from the wall.
    assert json.loads(result.stdout)["time"] == pytest.approx(1 + np.arcsin(0.215 / 0.25) / np.pi, abs=1e-3)
    assert (len(balls.table("l.csv")), len(balls.table("end.csv"))) == (67, 1)


def test_a_warning_is_given_once_on_stderr_and_in_json(balls):
    result = balls("run", "pile", 200, "--dt", 0.02, "--time", 20, "--json")
    (warning,) = json.loads(result.stdout)["warnings"]
    assert (result.returncode, warning["kind"]) == (0, "overlap")
    assert 0 < warning["time"] < 10
    assert f"ball {warning['ball']} " in warning["message"]
    assert "--dt" in warning["message"]
    assert result.stderr.count(warning["message"]) == 1


@pytest.mark.parametrize("name", BALL_SCENES.split())
def test_every_scene_can_be_saved_in_motion_and_opened_again(balls, name):
    scene = balls.json("run", name, "--steps", 200, "--save", "moment.npz")
    assert scene["warnings"] == []
    assert (
        balls.json("run", "moment.npz", "--steps", 0, "--save", "moment.toml")["state_hash"]
        == scene["state_hash"]
    )
    again = balls.json("run", "moment.toml", "--steps", 0)
    for key in ("balls", "kinetic_energy", "potential_energy"):
        assert again[key] == pytest.approx(scene[key], rel=1e-4)
    for before, after in zip(scene["components"], again["components"], strict=True):
        assert [*after["position"], after["angle"]] == pytest.approx(
            [*before["position"], before["angle"]], abs=1e-4
        )
