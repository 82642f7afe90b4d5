"""--set, and the tables that it works from."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BRIEF = ("--steps", 60)


def test_the_manuals_reference_is_what_the_tables_say(balls):
    page = (ROOT / "docs/reference.md").read_text()
    assert balls("reference").stdout == page, "run: build/balls reference > docs/reference.md"


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("size", "20x12"),
        ("boundary", "periodic-x"),
        ("gravity", "3"),
        ("restitution", "0.5"),
        ("dt", "0.001"),
        ("seed", "5"),
        ("partition", "pairs"),
        ("packing", "0.1"),
    ],
)
def test_a_flag_gives_the_same_bits_as_its_key(balls, key, value):
    def result(*args):
        report = balls.json("run", "bounce", 40, *BRIEF, *args)
        return report["state_hash"], report["partition"]

    assert result(f"--{key}", value) == result("--set", f"world.{key}={value}") != result()


def test_a_list_goes_by_name_or_by_index_and_the_last_value_wins(balls):
    def angle(*keys):
        sets = [word for key in keys for word in ("--set", key)]
        return balls.json("run", "drum", 30, "--time", 0.25, *sets)["components"][0]["angle"]

    for key in (
        "components.drum.rotate",
        "components.0.rotate",
        "components[0].rotate",
        'components."Drum".rotate',
    ):
        assert angle(f"{key}=0.1", f"{key}=0.4") == pytest.approx(36, abs=1e-3)


def test_a_value_is_not_scaled_with_the_scene(balls):
    report = balls.json(
        "run", "drum", 30, "--size", "2x2", "--set", "components.drum.position.0=0.98", *BRIEF
    )
    assert report["components"][0]["position"] == [0.98, 1]


@pytest.mark.parametrize("size", [(8, 4.5), (32, 4.5)])
def test_a_group_is_set_in_a_world_of_another_size(balls, size):
    scene = balls.write(
        "s.toml", "world.size = [16, 9]\nballs = [{ count = 50, radius = 0.1, region = [[8, 4], [16, 9]] }]"
    )
    table, _ = balls.load(scene, "--size", "{}x{}".format(*size), "--set", "balls.0.mass=3")
    assert set(table["mass"]) == {3}
    assert table["x"].min() > size[0] / 2
    assert table["y"].min() > 2


def test_an_index_past_the_end_adds_an_element(balls):
    peg = 'components.0={ name = "peg", shape = "circle", position = [8, 4], radius = 1 }'
    assert [own["name"] for own in balls.json("run", "--set", peg, *BRIEF)["components"]] == ["peg"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("world.gravty=3", "Did you mean 'world.gravity'?"),
        ("gravity=3", "Did you mean 'world.gravity'?"),
        ("components.drun.rotate=1", "Did you mean 'drum'?"),
        ("components.drum.rotat=1", "Did you mean 'components.drum.rotate'?"),
        ("components.7.rotate=1", "count from 0"),
        ("world.restitution=2", "world.restitution: expected a number from 0 to 1"),
        ("world.gravity=9,81", "expected a number"),
        ("world.gravity", "expected KEY=VALUE"),
        ("=3", "expected a key"),
    ],
)
def test_a_wrong_key_or_value_is_named(balls, change, message):
    assert message in balls.error("run", "drum", *BRIEF, "--set", change)


def test_it_changes_a_snapshot_as_that_resumes(balls):
    balls.json("run", "drum", 30, "--time", 0.5, "--save", "a.npz")
    report = balls.json("run", "a.npz", "--time", 0.25, "--set", "components.drum.rotate=-0.1")
    assert report["components"][0]["angle"] == pytest.approx(27 - 9, abs=1e-3)
    assert "its own scene and balls" in balls.error("run", "a.npz", *BRIEF, "--set", "balls.0.count=5")


def test_it_reaches_rays_benchmarks_checks_and_printed_scenes(balls):
    assert balls.json("trace", "prism", "--set", "sources.0.count=123")["rays"] >= 123
    assert balls.json("trace", "rainbow", 500, "--set", "materials.0.index=1")["distinct_histories"] == 1
    assert balls.json("bench", "gas", 50, "--steps", 5, "--set", "world.dt=0.0125")["dt"] == 0.0125
    assert balls("validate", "--only", "galperin", "--set", "world.dt=5").returncode == 1
    assert "rotate = 0.4\n" in balls("scenes", "drum", "--set", "components.drum.rotate=0.4").stdout


@pytest.mark.draws
def test_it_reaches_the_window_and_films(shown):
    change = ("--set", "components.drum.angle=50", "--resolution", "64x64")
    film = shown.json("record", "drum", 30, "--seconds", 0, "--output", "a.png", *change)
    window = shown.json("drum", 30, "--paused", "--frames", 1, *change)
    assert film["components"][0]["angle"] == window["components"][0]["angle"] == pytest.approx(50)


def test_the_manuals_sweep_finds_the_gas_law(balls):
    script = balls.manual_block("usage.md", "sh", "sweep.csv")
    env = balls.env | {"PATH": f"{balls.build}:{balls.env['PATH']}"}
    subprocess.run(["bash", "-ec", script], cwd=balls.folder, env=env, check=True)
    sweep = balls.table("sweep.csv")
    assert list(sweep["pressure"] / sweep["temperature"]) == pytest.approx([1.441] * 3, rel=0.015)


def test_a_speed_and_a_temperature_replace_each_other(balls):
    fast = balls.json("run", "gas", 200, "--steps", 0, "--set", "balls.0.speed=2")
    assert fast["temperature"] == pytest.approx(2, rel=1e-4)
    cold = balls.json(
        "run", "bounce", 50, "--steps", 0, "--set", "balls.0={ temperature = 0.001, swirl = 0 }"
    )
    assert cold["temperature"] == pytest.approx(0.001, rel=1e-4)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run fall --set balls.0.radius=0.1", "Change it in their list"),
        ("run cradle --set balls.0.mass=5", "list of balls"),
        ("run gas 100 --set balls.0.count=200", "Give one of them"),
        ("run gas 100 --packing 0.2 --size 20x20 --set balls.0.radius=0.25", "Give one of them"),
        ("run prism --set materials.0.name=foo", "materials: 'flint' is not known"),
    ],
)
def test_a_value_that_could_not_hold_is_refused(balls, line, message):
    assert message in balls.error(*line.split(), *BRIEF)


def test_a_resumed_piston_takes_a_new_speed_and_a_snapshot_prints_its_scene(balls):
    piston = "piston = { direction = [1, 0], mass = 1, stroke = [0, 9] }"
    text = f'[[components]]\nshape = "box"\nposition = [5, 6]\nsize = [1, 1]\n{piston}'
    balls.json("run", balls.write("s.toml", text), "--time", 1, "--save", "a.npz")
    report = balls.json("run", "a.npz", "--time", 1, "--set", "components.0.piston.speed=3")
    assert report["components"][0]["position"][0] == pytest.approx(8, abs=1e-3)
    printed = balls("scenes", "a.npz", "--gravity", 2).stdout
    assert "gravity = 2" in printed
    assert "stroke = [0, 9]" in printed
