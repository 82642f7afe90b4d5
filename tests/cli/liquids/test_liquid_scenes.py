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
