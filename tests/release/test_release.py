"""What a release's manual showed still works, and what it stored still opens.

record_release.py made the fixtures: release-0.1 with commit afc8f7f, and release-0.1-late, which has the
later keys and arrays, with 0bffe0b.
"""

import json
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from record_release import EVENTS, keys_of

ROOT = Path(__file__).parents[2]
RELEASE = ROOT / "tests/fixtures/release-0.1"
PROMISE = json.loads((RELEASE / "promise.json").read_text())
LATE = ROOT / "tests/fixtures/release-0.1-late"
STORED = {folder: json.loads((folder / "promise.json").read_text()) for folder in (RELEASE, LATE)}


def each_stored(sort, start=""):
    return [
        pytest.param(folder, name, id=f"{folder.name}/{name}")
        for folder, promise in STORED.items()
        for name in promise[sort]
        if name.startswith(start)
    ]


@pytest.mark.parametrize(
    "command",
    [pytest.param(own, marks=[pytest.mark.draws] if "--theme" in own else []) for own in PROMISE["keys"]],
)
def test_a_command_runs_and_has_the_json_keys_of_the_manual(request, balls, command):
    if "--frames" in command:
        request.getfixturevalue("shown")
    shutil.copytree(RELEASE, balls.folder, dirs_exist_ok=True)
    assert set(PROMISE["keys"][command]) - keys_of(balls.json(*shlex.split(command))) == set()


def test_every_scene_keeps_its_name(balls):
    names = {scene["name"] for scene in balls.json("scenes")["scenes"]}
    assert {path.stem for path in RELEASE.glob("scenes/*.toml")} - names == set()


@pytest.mark.parametrize(("folder", "file"), each_stored("starts"))
def test_a_scene_or_snapshot_opens_whole(balls, folder, file):
    then = dict(STORED[folder]["starts"][file])
    now = balls.json("run", folder / file, "--steps", 0)
    for own, (name, x, y, detected) in zip(now["components"], then.pop("components"), strict=True):
        assert (own["name"], own["detected"]) == (name, detected)
        assert own["position"] == pytest.approx([x, y], abs=1e-6)
    # A release gave a supported ball the velocity that it would have half a step later.
    assert now["kinetic_energy"] == pytest.approx(then.pop("kinetic_energy"), rel=0.01)
    for key, value in then.items():
        assert now[key] == pytest.approx(value), key


@pytest.mark.parametrize(("folder", "file"), each_stored("starts", "saved"))
def test_a_saved_run_carries_on(balls, folder, file):
    report = balls.json("run", folder / file, "--steps", 300)
    assert report["warnings"] == []
    assert report["balls"] + report["removed"] == report["emitted"] >= STORED[folder]["starts"][file]["balls"]


def test_user_kernels_give_the_same_bounce(balls):
    assert balls.json("run", RELEASE / "slope.toml", "--time", 3, "--trust-kernels")[
        "momentum"
    ] == pytest.approx([-2, 0], abs=1e-5)


@pytest.mark.parametrize(("folder", "name"), each_stored("histories"))
def test_an_event_reads_the_same_and_is_written_in_the_same_layout(balls, folder, name):
    def layout(path):
        array = np.load(path)
        return array.dtype, array.shape[1:]

    assert balls.json("history", folder / name)["histories"] == STORED[folder]["histories"][name]
    balls.json(*EVENTS[name].split(), "--event", name)
    files = list((folder / name).rglob("*.npy"))
    assert len(files) >= 10
    for path in files:
        assert layout(balls.folder / path.relative_to(folder)) == layout(path), path
    for path in (folder / name).glob("parameters.json"):
        assert (
            json.loads((balls.folder / name / path.name).read_text()).keys()
            >= json.loads(path.read_text()).keys()
        )


def test_the_manuals_library_example_still_compiles_and_runs(balls):
    (balls.folder / "balls").mkdir()
    shutil.copy(ROOT / "src/library/balls.hpp", balls.folder / "balls")
    library = balls.build / "src"
    build = ["c++", "-std=c++20", "-I.", "-xc++", RELEASE / "library/example.txt", f"-L{library}", "-lballs"]
    subprocess.run([*build, f"-Wl,-rpath,{library}"], cwd=balls.folder, check=True)
    *pair, pressure = subprocess.check_output(["./a.out"], cwd=balls.folder, text=True).splitlines()
    assert pair == ["x = 4.000, vx = 0.000", "x = 6.000, vx = 1.000"]
    assert float(pressure.split()[-1]) == pytest.approx(1.441, rel=0.01)


def test_a_snapshot_of_format_3_carries_on(balls):
    report = balls.json("run", ROOT / "tests/fixtures/snapshot-3.npz", "--steps", 100)
    assert (report["balls"], report["steps"]) == (200, 177)
    assert report["temperature"] == pytest.approx(1, abs=0.3)
