"""A second driver: Mesa's Rusticl on the CPU, with the kernels of a GPU. Its launches are slow."""

import pytest


@pytest.fixture
def mesa(balls):
    balls.env |= {
        "OCL_ICD_VENDORS": "rusticl.icd",
        "RUSTICL_DEVICE_TYPE": "gpu",
        "RUSTICL_ENABLE": "llvmpipe",
        "LP_CL": "1",
    }
    return balls


def test_it_passes_the_self_check_and_validates_an_impact(mesa):
    report = mesa.json("validate", "--only", "two-balls", "--partition", "grid")
    assert "llvmpipe" in report["device"]
    assert report["passed"]


def test_a_ball_rests_on_a_component(mesa):
    scene = """world = { size = [2, 2], gravity = 10, restitution = 0.5 }
        balls = [{ table = "x,y,radius\\n1,0.55,0.05" }]
        components = [{ shape = "segment", points = [[0, 0.5], [2, 0.5]] }]"""
    report = mesa.json("run", mesa.write("s.toml", scene), "--steps", 40)
    assert report["wall_collisions"] == 0
    assert report["potential_energy"] == pytest.approx(5.5, rel=1e-5)
