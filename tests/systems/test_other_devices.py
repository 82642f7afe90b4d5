"""Devices that are not at hand. Oclgrind, or the usual driver with a fault, stands in for them."""

import subprocess

import pytest

# As in the self-check: contacts and components, which make the largest kernel.
SHELF = """world = { size = [8, 8], gravity = 5, restitution = 0.3 }
    balls = [{ count = 10, radius = 0.4 }]
    components = [{ shape = "box", position = [4, 1], size = [3, 1] }]"""

# Every ball touches its neighbours, so the tiles are full.
CROWD = """world = { size = [30, 14], gravity = 5, restitution = 0.3 }
    balls = [{ count = 400, radius = 0.5, layout = "lattice", speed = 1 }]"""


@pytest.mark.needs("ocloc")
@pytest.mark.needs("oclgrind")
def test_intels_compiler_builds_a_pile_with_components_for_iris_xe(balls):
    balls.json("run", balls.write("s.toml", SHELF), "--steps", 1, prefix=balls.on_oclgrind("record"))
    programs = sorted(balls.folder.glob("*.cl"))
    assert any("#define GATHERS" in program.read_text() for program in programs)
    for program in programs:
        options = program.with_suffix(".options").read_text()
        command = ["ocloc", "compile", "-device", "tgllp", "-file", program, "-options", options]
        result = subprocess.run(command, cwd=balls.folder, capture_output=True, text=True)
        assert result.returncode == 0, f"{program}: {result.stdout}"


@pytest.mark.parametrize("restitution", [0.3, 1])
@pytest.mark.needs("oclgrind")
def test_a_gpu_whose_kernels_take_only_small_groups_gives_the_same_bits(balls, restitution):
    args = ("run", balls.write("s.toml", CROWD), "--restitution", restitution, "--dt", 0.02, "--steps", 3)
    usual = balls.json(*args, prefix=balls.on_oclgrind(""))
    assert usual["collisions"] > 0
    assert balls.json(*args, prefix=balls.on_oclgrind("small-groups"))["state_hash"] == usual["state_hash"]


@pytest.mark.needs("oclgrind")
def test_tiles_fit_a_gpu_with_little_local_memory(balls):
    args = ("run", balls.write("s.toml", CROWD), "--dt", 0.02, "--steps", 3)
    usual = balls.json(*args)
    small = balls.json(*args, prefix=balls.on_oclgrind("", "--local-mem-size", 16384))
    assert small["kinetic_energy"] == pytest.approx(usual["kinetic_energy"], rel=0.02)


def test_tiles_fit_a_cpu_with_little_local_memory(balls):
    balls.env["BALLS_SELF_CHECK"] = "off"
    args = ("run", balls.write("s.toml", CROWD), "--time", 10)
    usual = balls.json(*args)
    balls.fail_driver("small-local")
    small = balls.json(*args)
    assert small["potential_energy"] == pytest.approx(usual["potential_energy"], rel=0.02)
    assert small["kinetic_energy"] < 1e-3 * small["potential_energy"]


def test_mending_a_quotient_leaves_one_that_is_right_as_it_is(balls):
    balls.env |= {"BALLS_SELF_CHECK": "off", "OCL_ICD_VENDORS": "pocl.icd"}
    args = ("run", "gas", 1000, "--steps", 200)
    usual = balls.json(*args)
    balls.fail_driver("rough-division")
    assert balls.json(*args)["state_hash"] == usual["state_hash"]
