"""Installs the last commit as a user would, with the newest NumPy, gsd and ASE."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_pip_makes_a_wheel_from_a_git_url_that_gives_the_module_and_the_program(program):
    def run(*command):
        env = {key: value for key, value in program.env.items() if key != "PYTHONPATH"}
        env["CCACHE_BASEDIR"] = tempfile.gettempdir()  # where pip builds; see .ci/run
        result = subprocess.run(command, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "wheel", "--no-deps", f"git+{ROOT.as_uri()}")
    (wheel,) = program.folder.glob("balls-*.whl")
    run("venv/bin/pip", "install", wheel, "gsd", "ase", "mypy")

    report = json.loads(run("venv/bin/balls", "run", "gas", "100", "--time", "2", "--json"))
    script = """import ase.io, balls, gsd.hoomd
world = balls.open("gas", 100)
world.run(2, trajectory="t.gsd")
print(world.measure()["state_hash"], balls.__version__, world.picture(size=(64, 36))[1:4].decode())
world.run(0, trajectory="t.xyz")
last = gsd.hoomd.open("t.gsd")[-1].particles
print((last.mass[:, None] * last.velocity**2).sum() / 2, ase.io.read("t.xyz").get_kinetic_energy())
"""
    *words, by_gsd, by_ase = run("venv/bin/python", "-c", script).split()
    assert words == [report["state_hash"], report["version"], "PNG"]
    assert [float(by_gsd), float(by_ase)] == pytest.approx([report["kinetic_energy"]] * 2, rel=1e-5)
    typed = run("venv/bin/mypy", "--strict", "-c", "import balls; reveal_type(balls.open().positions)")
    assert "float64" in typed
