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
    # Its compiler takes minutes over the kernel that finishes a step's impacts.
    report = mesa.json("validate", "--only", "two-balls", "--partition", "grid", timeout=900)
    assert "llvmpipe" in report["device"]
    assert report["passed"]
