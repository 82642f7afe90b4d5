"""The manual's pool, and a stored one."""

from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_the_manuals_crate_floats(balls):
    scene = balls.write("s.toml", balls.manual_block("liquids.md", "toml"))
    crate = balls.json("run", scene, 800, "--warmup", 3, "--time", 3)["components"][0]
    assert crate["buoyancy"] == pytest.approx(400 * 0.4 * 0.2 * 9.81, rel=0.03)
    assert crate["position"][1] == pytest.approx(0.616 + 0.1 * 0.2, abs=0.03)


def test_a_stored_liquid_carries_on(balls):
    """The manual's pool with 300 particles after 4 s, in snapshot format 3."""
    report = balls.json("run", FIXTURES / "snapshot-3-liquid.npz", "--warmup", 0.1, "--time", 2)
    assert (report["balls"], report["step_limit"]) == (300, "sound")
    assert report["wall_forces"]["floor"] == pytest.approx(9.81 * (1000 * 2 * 0.6 + 32), rel=0.01)


POOL = """world = { size = [2, 1.2], gravity = 9.81 }
balls = [{ region = [[0, 0], [2, 0.6]], count = 300, liquid = {} }]
"""


def test_a_drain_empties_a_pool(balls):
    drain = "components = [{ shape = 'segment', points = [[0.5, 0.05], [1.5, 0.05]], scattering = 'drain' }]"
    assert balls.json("run", balls.write("s.toml", POOL + drain), "--time", 3)["removed"] > 240


def test_a_wall_that_is_eased_in_raises_the_water(balls):
    cue = "timeline = [{ at = 0.2, over = 1, set = { 'world.size' = [1.4, 1.2] } }]"
    result = balls("run", balls.write("s.toml", POOL + cue), "--time", 2, "--save", "end.csv")
    assert "warning" not in result.stderr
    assert balls.table("end.csv")["y"].mean() == pytest.approx(0.3 * 2 / 1.4, rel=0.03)


def test_a_count_or_a_size_keeps_a_liquids_amount_in_proportion(balls):
    tap = "emitters = [{ region = [[1, 1], [9, 5]], rate = 80, count = 80, radius = 0.1, liquid = {} }]"
    balls.json("run", balls.write("tap.toml", tap), 20, "--time", 1.2, "--save", "tap.csv")
    assert balls.table("tap.csv")["mass"].sum() == pytest.approx(80 * 1000 * 3.14159 * 0.1**2, rel=1e-3)
    by_mass = balls.write("mass.toml", tap.replace("liquid", "mass = 30, liquid"))
    balls.json("run", by_mass, 20, "--time", 1.2, "--save", "mass.csv")
    assert balls.table("mass.csv")["mass"].sum() == pytest.approx(80 * 30, rel=1e-3)
    balls.json("run", balls.write("s.toml", POOL), "--steps", 1, "--save", "saved.toml")
    balls.json("run", "saved.toml", "--size", "4x2.4", "--steps", 0, "--save", "large.csv")
    assert balls.table("large.csv")["mass"].sum() == pytest.approx(4 * 1200, rel=1e-3)
