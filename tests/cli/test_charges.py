"""No file loses a charge, and no saved scene a force."""

import subprocess

import ase.io
import gsd.hoomd
import numpy as np
import pytest
import tomllib

IONS = """world.size = [12, 9]
    balls = [{ name = "plus", count = 3, radius = 0.3, charge = 0.1, speed = 1 },
             { name = "minus", count = 2, radius = 0.4, mass = 3, charge = -2 }]
    """
CHARGES = [0.1] * 3 + [-2] * 2


def saved(balls, name, *flags):
    balls.json("run", balls.write("ions.toml", IONS), "--steps", 0, "--save", name, *flags)
    return balls.folder / name


@pytest.mark.parametrize("name", ["x.csv", "x.xyz", "x.gsd", "x.data", "x.toml", "x.npz"])
def test_charges_come_back_and_are_not_added_twice(balls, name):
    saved(balls, name)
    assert balls.load(name)[0]["charge"] == pytest.approx(CHARGES)
    if name not in ("x.toml", "x.npz"):
        table, said = balls.load("ions.toml", "--load", name)
        assert table["charge"] == pytest.approx(CHARGES)
        assert "Ignoring" not in said


@pytest.mark.parametrize("name", ["x.csv", "x.xyz", "x.gsd", "x.data"])
def test_a_file_without_charges_takes_the_scenes(balls, name):
    assert (
        b"charge"
        not in saved(balls, name, "--set", "balls.0.charge=0", "--set", "balls.1.charge=0").read_bytes()
    )
    assert balls.load("ions.toml", "--load", name)[0]["charge"] == pytest.approx(CHARGES)


def test_other_programs_find_the_charges(balls):
    assert ase.io.read(saved(balls, "x.xyz")).get_initial_charges() == pytest.approx(CHARGES)
    assert gsd.hoomd.open(saved(balls, "x.gsd"))[0].particles.charge == pytest.approx(CHARGES)
    assert np.load(saved(balls, "x.npz"))["charge"] == pytest.approx(CHARGES)


@pytest.mark.needs("lmp")
def test_lammps_reads_the_charges_and_writes_them_back(balls):
    saved(balls, "x.data")
    script = """units si
        dimension 2
        atom_style hybrid sphere charge
        boundary f f p
        read_data x.data
        run 0
        write_dump all custom seen.dump id type x y vx vy radius mass q modify format float %.17g
        write_data seen.data
        """
    command = ["lmp", "-log", "none", "-screen", "none", "-in", balls.write("in.lammps", script)]
    subprocess.run(command, cwd=balls.folder, check=True, timeout=60)
    assert "names its parts" in balls.load("seen.data")[1]
    text = (balls.folder / "seen.data").read_text()
    balls.write("seen.data", text.replace("# hybrid", "# hybrid sphere charge"))
    ours = balls.load("ions.toml")[0]
    for name in ("seen.dump", "seen.data"):
        theirs = balls.load(name)[0]
        for key in ("x", "vy", "radius", "mass", "charge"):
            assert theirs[key] == pytest.approx(ours[key], rel=1e-6)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "x,y,Q\n1,1,2\n3,3,-1\n"),
        ("a.csv", "x;y;Charge (µC);q\n1;1;2e6;0\n3;3;−1e6;0\n"),
        ("a.xyz", "2\nProperties=species:S:1:pos:R:3:charges:R:1\nA 1 1 0 2\nA 3 3 0 -1\n"),
        ("a.xyz", "2\nProperties=pos:R:3:initial_charges:R:1:charge:R:1\n1 1 0 0 2\n3 3 0 0 -1\n"),
        (
            "a.data",
            "t\n\n2 atoms\n1 atom types\n0 9 xlo xhi\n0 9 ylo yhi\n\n"
            "Atoms # full\n\n1 1 1 2 1 1 0\n2 1 1 -1 3 3 0\n",
        ),
    ],
)
def test_a_charge_goes_by_several_names_and_a_group_adds_its_own(balls, name, text):
    assert balls.load(balls.write(name, text))[0]["charge"] == pytest.approx([2, -1])
    scene = balls.write("s.toml", f'balls = [{{ csv = "{name}", charge = 0.5 }}]')
    assert balls.load(scene)[0]["charge"] == pytest.approx([2.5, -0.5])


def test_a_trajectory_follows_charges_that_come_and_go(balls):
    timeline = """timeline = [{ at = 0.25, set = { "balls.0.charge" = 2 } },
                              { at = 0.45, set = { "balls.0.charge" = 0 } }]"""
    for first in (0, 1):
        scene = balls.write("s.toml", f"balls = [{{ count = 2, speed = 1, charge = {first} }}]\n{timeline}")
        for name in ("whole.gsd", "whole.xyz"):
            balls.json("run", scene, "--time", 0.6, "--every", 0.1, "--trajectory", name)
        wanted = [first] * 3 + [2] * 2 + [0] * 2
        assert [frame.particles.charge[0] for frame in gsd.hoomd.open(balls.folder / "whole.gsd")] == wanted
        assert [
            atoms.get_initial_charges()[0] for atoms in ase.io.read(balls.folder / "whole.xyz", ":")
        ] == wanted

        # The second stretch is made twice, so that it cuts the file back to before the charges.
        flags = ["--every", 0.1, "--trajectory", "parts.gsd"]
        balls.json("run", scene, "--time", 0.1, *flags, "--save", "early.npz")
        balls.json("run", "early.npz", "--time", 0.5, *flags)
        once = (balls.folder / "parts.gsd").read_bytes()
        balls.json("run", "early.npz", "--time", 0.5, *flags)
        assert (balls.folder / "parts.gsd").read_bytes() == once
        assert [frame.particles.charge[0] for frame in gsd.hoomd.open(balls.folder / "parts.gsd")] == wanted


FORCES = """world = { size = [20, 20], gravitation = 0.1, coulomb = 2 }
    fields = [{ name = "coil", magnetic = 0.5, drag = { linear = 0.1, wind = [3, 0] } }]
    pairs = [{ groups = ["stars", "stars"], collide = false },
             { groups = ["swimmers", "swimmers"], lennard-jones = { epsilon = 2 }, sigma = 0.8 },
             { groups = ["swimmers", "walls"], potential = [[0, 5], [1, 0]] }]
    [[balls]]
    name = "stars"
    count = 5
    radius = 0.1
    orbit = { radius = [2, 4] }
    [[balls]]
    name = "swimmers"
    count = 3
    charge = 0.5
    propulsion = { speed = 2, diffusion = 0.3 }
    """


def scene_after(balls, text, *flags):
    balls.json("run", balls.write("s.toml", text), *flags, "--save", "x.toml")
    return tomllib.loads((balls.folder / "x.toml").read_text())


def test_a_saved_scene_and_a_snapshot_keep_every_force(balls):
    given, kept = tomllib.loads(FORCES), scene_after(balls, FORCES, "--time", 0.1)
    balls.json("run", "s.toml", "--time", 0.1, "--save", "x.npz")
    start = tomllib.loads(balls("scenes", "x.npz").stdout)
    for scene in (kept, start):
        assert (scene["fields"], scene["pairs"]) == (given["fields"], given["pairs"])
        assert scene["balls"][1]["propulsion"] == given["balls"][1]["propulsion"]
        assert (scene["world"]["gravitation"], scene["world"]["coulomb"]) == (0.1, 2)
    assert start["balls"][0]["orbit"] == given["balls"][0]["orbit"]
    assert list(balls.load("x.toml")[0]["charge"]) == [0] * 5 + [0.5] * 3


def test_set_and_the_timeline_know_the_fields(balls):
    assert scene_after(balls, FORCES, "--steps", 0, "--set", "fields.Coil.drag.wind.1=4")["fields"][0][
        "drag"
    ]["wind"] == [3, 4]
    assert "Did you mean 'coil'" in balls.error(
        "run", "s.toml", "--steps", 0, "--set", "fields.coyl.magnetic=1"
    )
    assert "Did you mean 'fields'" in balls.error(
        "run", "s.toml", "--steps", 0, "--set", "field.coil.magnetic=1"
    )
    timeline = """timeline = [{ at = 0, over = 0.4, ease = "linear", set = { "fields.coil.magnetic" = 2.5 } },
        { at = 0.1, add = { fields = { name = "lift", acceleration = [0, 2] } } },
        { at = 0.5, remove = ["fields.coil"] }]
        """
    coil, lift = scene_after(balls, timeline + FORCES, "--time", 0.2)["fields"]
    assert coil["magnetic"] == pytest.approx(1.5, abs=0.1)
    assert scene_after(balls, timeline + FORCES, "--time", 0.6)["fields"] == [lift]
    assert lift == {"name": "lift", "acceleration": [0, 2]}
