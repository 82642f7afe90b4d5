"""Files for other programs, each opened with its own reader, and files from them."""

import csv
import shutil
import signal
import subprocess
import time
from pathlib import Path

import ase
import ase.io
import gsd.hoomd
import numpy as np
import pytest
from PIL import Image

FIXTURES = Path(__file__).parents[1] / "fixtures/formats"
MIXTURE = """world = { size = [12, 7], boundary = "periodic-x", friction = 0.3, restitution = 0.9 }
balls = [{ name = "small", count = 40, radius = [0.15, 0.25], speed = 4, drift = [9, 0] },
         { name = "gros é", count = 5, radius = 0.5, mass = 6, speed = 2, drift = [9, 0] }]
instruments = [{ name = "left", kind = "gauge", region = [[0, 0], [6, 7]] },
               { name = "right", kind = "gauge", region = [[6, 0], [12, 7]] },
               { name = "rule", kind = "ruler", points = [[0, 0], [3, 4]] }]
"""
COLUMNS = ["x", "y", "vx", "vy", "radius", "mass", "spin"]


def frames_of(path):
    with gsd.hoomd.open(str(path)) as trajectory:
        return list(trajectory)


def write_gsd(path, frame):
    mode, kind = ("w", "Frame") if hasattr(gsd.hoomd, "Frame") else ("wb", "Snapshot")
    own = getattr(gsd.hoomd, kind)()
    own.configuration.box = frame.pop("box")
    for key, value in frame.items():
        setattr(own.particles, key, value)
    with gsd.hoomd.open(str(path), mode) as file:
        file.append(own)


def run_mixture(balls, name, *args):
    return balls.json(
        "run",
        balls.write("mix.toml", MIXTURE),
        "--time",
        2,
        "--every",
        0.5,
        "--trajectory",
        name,
        "--save",
        "end.csv",
        *args,
    )


def loaded(balls, *args):
    report = balls.json("run", *args, "--steps", 0, "--save", "loaded.csv")
    return report, balls.table("loaded.csv")


def test_gsd_sees_the_balls_their_energy_and_where_they_came_from(balls):
    report = run_mixture(balls, "t.gsd", "--seed", 5)
    frames, table = frames_of(balls.folder / "t.gsd"), balls.table("end.csv")
    last = frames[-1]
    last.validate()
    own = last.particles
    assert [frame.log["time"][0] for frame in frames] == [0, 0.5, 1, 1.5, 2]
    assert (last.configuration.dimensions, list(last.configuration.box)) == (2, [12, 7, 0, 0, 0, 0])
    assert last.configuration.step == report["steps"]
    assert own.position[:, :2] + [6, 3.5] == pytest.approx(np.c_[table["x"], table["y"]], abs=1e-6)
    assert own.diameter / 2 == pytest.approx(table["radius"])
    assert list(last.log["particles/id"]) == list(table["id"])
    assert [own.types[index] for index in own.typeid] == ["small"] * 40 + ["gros é"] * 5
    spinning = np.sum((own.angmom[:, 3] / 2) ** 2 / (2 * own.moment_inertia[:, 2]))
    assert spinning == pytest.approx(report["rotational_energy"], rel=1e-5)
    assert spinning + np.sum(own.mass[:, None] * own.velocity**2) / 2 == pytest.approx(
        report["kinetic_energy"], rel=1e-5
    )
    assert [bytes(last.log[key]).decode() for key in ("version", "scene", "device")] == [
        report["version"],
        "mix.toml",
        report["device"],
    ]
    assert last.log["seed"][0] == report["seed"] == 5


def test_ase_sees_the_velocities_the_energy_and_where_they_came_from(balls):
    name = balls.write('a "b" = c\\d.toml', MIXTURE)
    report = balls.json("run", name, "--time", 1, "--every", 1, "--trajectory", "t.xyz", "--save", "end.csv")
    last, table = ase.io.read(balls.folder / "t.xyz"), balls.table("end.csv")
    assert last.get_velocities()[:, 1] == pytest.approx(table["vy"], rel=1e-6)
    assert last.get_kinetic_energy() + last.info["rotational_energy"] == pytest.approx(
        report["kinetic_energy"], rel=1e-5
    )
    assert list(last.arrays["group"]) == [0] * 40 + [1] * 5
    assert [last.info[key] for key in ("version", "scene", "seed", "device", "groups")] == [
        report["version"],
        name,
        1,
        report["device"],
        "small,gros é",
    ]
    gas = balls.json("run", "gas", 100, "--time", 1, "--trajectory", "gas.xyz")
    assert ase.io.read(balls.folder / "gas.xyz").get_kinetic_energy() == pytest.approx(
        gas["kinetic_energy"], rel=1e-5
    )


def test_images_do_not_depend_on_the_interval_and_change_no_bit(balls):
    args = ("run", "gas", 30, "--set", "balls.0.drift=[3, -2]", "--time", 40)
    plain = balls.json(*args)
    for name, every in [("fine.gsd", 0.1), ("coarse.gsd", 40), ("coarse.xyz", 40)]:
        assert balls.json(*args, "--trajectory", name, "--every", every)["state_hash"] == plain["state_hash"]
    fine = frames_of(balls.folder / "fine.gsd")
    box = np.array(plain["size"])
    hops = np.diff([frame.particles.position[:, :2] for frame in fine], axis=0)
    crossings = -np.round(hops / box).sum(axis=0)
    assert len(fine) == 401
    assert (crossings * box).mean(axis=0) == pytest.approx([120, -80], abs=3)
    assert np.array_equal(fine[-1].particles.image[:, :2], crossings)
    assert np.array_equal(frames_of(balls.folder / "coarse.gsd")[-1].particles.image[:, :2], crossings)
    assert np.array_equal(ase.io.read(balls.folder / "coarse.xyz").arrays["image"][:, :2], crossings)


def test_a_gsd_follows_balls_that_come_and_go(balls):
    scene = """components = [{ shape = "segment", points = [[0, 1], [16, 1]], scattering = "drain" }]
emitters = [{ region = [[1, 7], [3, 8]], rate = 20, radius = 0.1, count = 20, direction = -90, speed = 5 }]"""
    balls.json(
        "run",
        balls.write("s.toml", scene),
        "--time",
        3,
        "--every",
        0.25,
        "--trajectory",
        "t.gsd",
        "--log",
        "log.csv",
    )
    frames = frames_of(balls.folder / "t.gsd")
    counts = [frame.particles.N for frame in frames]
    assert counts == list(balls.table("log.csv")["balls"])
    assert counts[-1] == 0
    for frame in frames:
        assert len(frame.log["particles/id"]) == len(frame.particles.position) == frame.particles.N
        assert frame.particles.diameter == pytest.approx(0.2)
    report, table = loaded(balls, "s.toml", "--load", "t.gsd", "--load-frame", 7)
    assert list(table["id"]) == list(frames[7].log["particles/id"])
    assert 0 < table["id"][0] < 19


def test_a_gsd_can_be_read_while_it_is_written_and_after_a_kill(balls):
    path = balls.folder / "t.gsd"
    with balls.start("run", "gas", 200, "--time", 1e9, "--every", 1, "--trajectory", path) as process:
        try:
            while process.poll() is None and not (path.exists() and path.stat().st_size > 500_000):
                time.sleep(0.01)
            process.send_signal(signal.SIGSTOP)
            so_far = len(frames_of(path))
        finally:
            process.kill()
    frames = frames_of(path)
    assert len(frames) >= so_far > 30
    assert [frame.log["time"][0] for frame in frames] == list(range(len(frames)))


@pytest.mark.parametrize("name", ["t.gsd", "t.xyz"])
def test_a_frame_loads_with_its_box_and_its_groups(balls, name):
    ran = run_mixture(balls, name)
    end = balls.table("end.csv")
    for scene in ([], ["mix.toml"]):
        report, table = loaded(balls, *scene, "--load", name)
        assert report["size"] == [12, 7]
        assert [(own["name"], own["balls"]) for own in report["groups"]] == [("small", 40), ("gros é", 5)]
        assert report["temperature"] == pytest.approx(ran["temperature"], rel=1e-4)  # so x is periodic
        for column in ["id", *COLUMNS]:
            assert table[column] == pytest.approx(end[column], rel=1e-6, abs=1e-6)
    first = loaded(balls, name, "--load-frame", 0)[1]
    assert first["x"] == pytest.approx(loaded(balls, "mix.toml")[1]["x"], abs=1e-6)
    assert np.array_equal(loaded(balls, name, "--load-frame", -5)[1], first)
    assert "from 0 to 4" in balls.error("run", name, "--load-frame", 5, "--steps", 0)
    assert "being loaded" in balls.error("run", name, "--trajectory", f"./{name}", "--steps", 0)


def test_loading_a_frame_says_that_links_start_afresh(balls):
    balls.json("run", "rope", "--steps", 0, "--trajectory", "t.gsd")
    assert "links are made anew" in balls("run", "rope", "--load", "t.gsd", "--steps", 0).stderr


def test_files_that_gsd_and_ase_have_written_load(balls):
    frame = {
        "N": 2,
        "position": [[-2, 1, 0], [1, 0, 0]],
        "types": ["A", "B"],
        "typeid": [1, 0],
        "mass": [2, 3],
    }
    write_gsd(balls.folder / "in.gsd", {"box": [6.1, 4, 0, 0, 0, 0], **frame})
    report, table = loaded(balls, "in.gsd")
    assert (report["size"], [own["name"] for own in report["groups"]]) == ([6.1, 4], ["A", "B"])
    assert np.c_[table["x"], table["y"], table["radius"], table["mass"]] == pytest.approx(
        np.array([[1.05, 3, 0.5, 2], [4.05, 2, 0.5, 3]])
    )
    write_gsd(
        balls.folder / "deep.gsd", {"box": [6, 4, 4, 0, 0, 0], **frame, "position": [[0, 0, 0], [1, 1, 1]]}
    )
    assert "a world is a plane" in balls.error("run", "deep.gsd", "--steps", 0)
    write_gsd(balls.folder / "tilted.gsd", {"box": [6, 4, 0, 0.5, 0, 0], **frame})
    assert "tilted" in balls.error("run", "tilted.gsd", "--steps", 0)
    assert "not a GSD file" in balls.error("run", balls.write("text.gsd", "x,y\n" * 100), "--steps", 0)

    atoms = ase.Atoms(
        "ArKr", [[1, 1, 0], [3, 2, 0]], masses=[2, 4], velocities=[[1, 0, 0], [0, -2, 0]], cell=[5, 4, 1]
    )
    atoms.write(balls.folder / "in.xyz")
    report, table = loaded(balls, "in.xyz")
    assert report["kinetic_energy"] == pytest.approx(atoms.get_kinetic_energy())
    assert [own["name"] for own in report["groups"]] == ["Ar", "Kr"]


def test_a_lammps_dump_loads_by_its_column_names(balls):
    for name in ("discs.dump", "scaled.dump"):
        shutil.copy(FIXTURES / name, balls.folder)
    report, table = loaded(balls, "discs.dump")
    expected = [[1.5, 1.25, 0.5, 0.25, 0.4, 2, 1.5], [4, 4.5, 0, 0, 0.6, 3, 0], [0.9, 2, 1, -0.5, 0.4, 2, 0]]
    assert np.array([table[key] for key in COLUMNS]).T == pytest.approx(np.array(expected), abs=1e-6)
    assert (list(table["id"]), report["size"]) == ([1, 2, 3], [8, 6])
    assert [(own["name"], own["balls"]) for own in report["groups"]] == [("type 1", 2), ("type 2", 1)]
    assert loaded(balls, "discs.dump", "--load-frame", 0)[1]["x"] == pytest.approx([1, 4, 7.9])
    assert loaded(balls, "scaled.dump")[1]["x"] == pytest.approx(table["x"], abs=1e-5)
    theirs = ase.io.read(balls.folder / "scaled.dump", format="lammps-dump-text")
    assert table["y"] == pytest.approx(theirs.positions[:, 1], abs=1e-5)

    scene = balls.write(
        "s.toml", 'world = { size = [8, 6], boundary = "periodic" }\nballs = [{ csv = "discs.dump" }]'
    )
    assert np.array_equal(loaded(balls, scene)[1], table)
    text = (FIXTURES / "discs.dump").read_text()
    for broken, message in [
        (text[: text.rindex("\n", 0, -1)], "--load-frame -2"),
        (text.replace(" xu ", " q "), "no x and y"),
        (text.replace(" omegaz", ""), "has 10 values, but the columns are 9"),
    ]:
        assert message in balls.error("run", balls.write("bad.dump", broken), "--steps", 0)


@pytest.mark.parametrize("header", ["x,y,vx,vy,radius", "x [m] y [m] vx [m/s] vy [m/s] radius [m]"])
@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
def test_savetxt_gives_the_same_balls_however_it_is_called(balls, header, delimiter):
    rows = np.array([[1.5, 2.25, 0.5, -1.25, 0.25], [3.5, 4.25, -0.75, 0.5, 0.375]])
    np.savetxt(balls.folder / "in.txt", rows, header=header, delimiter=delimiter)
    table = loaded(balls, "--load", "in.txt", "--size", "10x10")[1]
    assert np.array_equal(np.array([table[key] for key in COLUMNS[:5]]).T, rows)


def read_log(path):
    with path.open() as file:
        rows = list(csv.DictReader(file))
    return {key: np.array([float(row[key] or "nan") for row in rows]) for key in rows[0]}


def test_a_log_holds_any_quantity_by_group_and_by_region(balls):
    report = run_mixture(balls, "t.gsd", "--log", "log.csv", "--quantities", "all, ball 42.vx")
    log, table = read_log(balls.folder / "log.csv"), balls.table("end.csv")
    assert report["state_hash"] == balls.json("run", "mix.toml", "--time", 2)["state_hash"]
    assert list(log["time"]) == [0, 0.5, 1, 1.5, 2]
    assert list(log["left.small.count"] + log["right.small.count"]) == [40] * 5
    assert np.array_equal(log["left.small.count"] + log["left.gros é.count"], log["left.count"])
    own = table[(table["id"] < 40) & (table["x"] < 6)]
    velocities = np.c_[own["vx"], own["vy"]]
    about_drift = velocities - np.average(velocities, axis=0, weights=own["mass"])
    temperature = np.sum(own["mass"][:, None] * about_drift**2) / 2 / (len(own) - 1)
    assert log["left.small.temperature"][-1] == pytest.approx(temperature, rel=1e-3)
    assert log["small.kinetic-energy"][-1] == pytest.approx(report["groups"][0]["kinetic_energy"])
    assert log["ball 42.vx"][-1] == pytest.approx(table["vx"][42])
    assert list(log["rule.length"]) == [5] * 5

    balls.json(
        "run",
        "mix.toml",
        "--time",
        2,
        "--every",
        0.5,
        "--log",
        "two.csv",
        "--quantities",
        "left.small.count,energy",
    )
    two = read_log(balls.folder / "two.csv")
    assert list(two) == ["time", "left.small.count", "energy"]
    assert all(np.array_equal(two[key], log[key]) for key in two)
    refusal = balls.error(
        "run", "mix.toml", "--warmup", 1e9, "--time", 1, "--log", "no.csv", "--quantities", "left.presure"
    )
    assert "Did you mean 'left.pressure'" in refusal
    assert not (balls.folder / "no.csv").exists()


def test_a_log_has_a_light_gates_time_and_a_stopwatch(balls):
    scene = """balls = [{ table = "x,y,vx\\n1,4,2" }]
        components = [{ name = "a", shape = "segment", points = [[2, 0], [2, 9]], scattering = "monitor" },
                      { name = "=b", shape = "segment", points = [[5, 0], [5, 9]], scattering = "monitor" }]
        instruments = [{ kind = "stopwatch", position = [1, 1], start = "a", stop = "=b" }]"""
    balls.json(
        "run",
        balls.write("s.toml", scene),
        "--time",
        3,
        "--every",
        1,
        "--log",
        "log.csv",
        "--quantities",
        "stopwatch.time, =b.speed, group 0.x",
    )
    log = read_log(balls.folder / "log.csv")
    assert log["stopwatch.time"] == pytest.approx([0, 0.5, 1.5, 1.5], abs=1e-5)
    assert log["'=b.speed"][[0, 3]] == pytest.approx([np.nan, 2], nan_ok=True)
    assert log["group 0.x"] == pytest.approx([1, 3, 5, 7], abs=1e-5)


def test_standard_errors_come_with_enough_blocks_and_survive_a_snapshot(balls):
    args = ("run", "gas", 300, "--boundary", "walls")
    assert balls.json(*args, "--steps", 100)["pressure_standard_error"] is None
    whole = balls.json(*args, "--steps", 3000)
    balls.json(*args, "--steps", 1234, "--save", "part.npz")
    resumed = balls.json("run", "part.npz", "--steps", 3000 - 1234)
    assert 0 < whole["pressure_standard_error"] < 0.1 * whole["pressure"]
    for key in ("pressure_standard_error", "wall_forces_standard_error"):
        assert resumed[key] == whole[key]


def test_snapshots_and_scenes_say_where_they_came_from(balls):
    name = balls.write("two\nlines.toml", MIXTURE)
    report = balls.json("run", name, "--seed", 9, "--steps", 1, "--save", "a.npz")
    saved = np.load(balls.folder / "a.npz")
    assert [saved[key].item() for key in ("version", "name", "seed", "device")] == [
        report["version"].encode(),
        name.encode(),
        9,
        report["device"].encode(),
    ]
    balls.json("run", "a.npz", "--steps", 0, "--save", "a.toml")
    sentence = f"# Made by Balls {report['version']} from two lines.toml with seed 9 on {report['device']}\n"
    assert (balls.folder / "a.toml").read_text().startswith(sentence)


@pytest.mark.draws
def test_pictures_and_films_say_where_they_came_from(balls):
    args = ("record", "cradle", "--seed", 9, "--resolution", "64x36", "--fps", 10)
    report = balls.json(*args, "--seconds", 0, "--output", "a.png")
    sentence = f"Made by Balls {report['version']} from cradle with seed 9 on {report['device']}"
    assert Image.open(balls.folder / "a.png").text["Comment"] == sentence
    for name in ("a.mp4", "a.webm"):
        balls.json(*args, "--seconds", 0.2, "--sound", "--output", name)
        assert (
            sentence
            in subprocess.run(["ffprobe", balls.folder / name], capture_output=True, text=True).stderr
        )
