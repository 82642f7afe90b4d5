"""Data files, to and from the real LAMMPS."""

import subprocess

import numpy as np
import pytest

needs_lmp = pytest.mark.needs("lmp")
HEADER = "a title\n\n2 atoms\n2 atom types\n\n0 10 xlo xhi\n0 8 ylo yhi\n-0.5 0.5 zlo zhi\n\n"
MASSES = "Masses\n\n1 2\n2 3\n\n"
PLACES = ["x", "y", "vx", "vy", "mass"]


def lmp(balls, script):
    command = ["lmp", "-log", "none", "-in", balls.write("in.lammps", script)]
    result = subprocess.run(command, cwd=balls.folder, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stdout + result.stderr


def dump_command(columns):
    return f"write_dump all custom seen.dump {columns} modify sort id format float %.17g\n"


def dumped(balls):
    lines = (balls.folder / "seen.dump").read_text().splitlines()
    return np.genfromtxt([lines[8].removeprefix("ITEM: ATOMS"), *lines[9:]], names=True)


@needs_lmp
def test_lammps_reads_a_saved_data_file_and_so_do_we(balls):
    long = "é" * 200
    scene = f"""world = {{ size = [12, 7], boundary = "periodic-x", friction = 0.3, restitution = 0.9 }}
        balls = [{{ name = "a # b\\n3 atoms", count = 30, radius = [0.15, 0.25], speed = 4, drift = [9, 0] }},
                 {{ name = "{long}", count = 5, radius = 0.5, mass = 6, speed = 2 }}]"""
    balls.json(
        "run", balls.write("a\nb.toml", scene), "--time", 2, "--trajectory", "t.xyz", "--save", "x.data"
    )
    ours, _ = balls.load("t.xyz")
    columns = "id type xu y vx vy radius mass omegaz ix"
    lmp(
        balls,
        "units si\ndimension 2\natom_style sphere\nboundary p f p\nread_data x.data\n"
        + dump_command(columns),
    )
    theirs = dumped(balls)
    assert list(theirs["id"]) == list(ours["id"] + 1)
    assert list(theirs["type"]) == [1] * 30 + [2] * 5
    assert any(theirs["ix"])
    assert theirs["xu"] - 12 * theirs["ix"] == pytest.approx(ours["x"])
    for own, other in [(name, name) for name in ("y", "vx", "vy", "radius", "mass")] + [("spin", "omegaz")]:
        assert theirs[other] == pytest.approx(ours[own], rel=1e-6)

    assert np.array_equal(balls.load("x.data")[0], ours)
    report = balls.json("run", "x.data", "--steps", 0, "--save", "again.data")
    assert [own["name"] for own in report["groups"]] == ["a # b 3 atoms", long[:116]]
    first, again = ((balls.folder / name).read_text().splitlines() for name in ("x.data", "again.data"))
    assert first[:1] + first[2:] == again[:1] + again[2:]


@needs_lmp
@pytest.mark.parametrize(
    "style", ["atomic", "charge", "bond", "molecular", "full", "sphere", "hybrid charge bond"]
)
def test_what_lammps_writes_loads_with_or_without_its_style(balls, style):
    script = f"""dimension 2
        atom_style {style}
        lattice sq 0.5
        region box block -2 2 1 4 -0.1 0.1
        create_box 2 box
        create_atoms 1 box
        set atom 3*7 type 2
        {"set type 2 diameter 0.8" if style == "sphere" else "mass * 1.5"}
        {"set type 2 charge 1" if "charge" in style or style == "full" else ""}
        velocity all create 2 7
        velocity all set 5 NULL NULL sum yes
        pair_style lj/cut 2
        pair_coeff * * 1 1
        fix move all nve
        run 300
        write_data data.named
        """
    lmp(balls, script + dump_command("id type xu yu vx vy mass"))
    theirs, corner = dumped(balls), np.sqrt(2) * np.array([-2, 1])
    text = (balls.folder / "data.named").read_text()
    balls.write("bare.lmp", text.replace(f"Atoms # {style}", "Atoms"))  # a hybrid's line stays
    for name in ("data.named", "bare.lmp", "seen.dump"):
        table, said = balls.load(name)
        assert ("Ignoring the section 'Pair Coeffs'" in said) == (name != "seen.dump")
        if style in ("charge", "full") and name != "seen.dump":
            assert list(table["charge"]) == list(theirs["type"] - 1)
        for key in ("id", "vx", "vy", "mass"):
            assert table[key] == pytest.approx(theirs[key], rel=1e-6)
        report = balls.json("run", name, "--steps", 0, "--save", "out.data")
        assert [own["balls"] for own in report["groups"]] == [7, 5]
        atoms = (balls.folder / "out.data").read_text().split("Atoms # ")[1]
        rows = np.loadtxt(atoms.splitlines()[2:14])
        places = rows[:, 2:4] if atoms.startswith("hybrid") else rows[:, 4:6]
        unwrapped = places + rows[:, -3:-1] * report["size"] + corner
        assert unwrapped == pytest.approx(np.c_[theirs["xu"], theirs["yu"]], abs=1e-6)


@pytest.mark.parametrize(
    "sections",
    [
        MASSES + "Atoms # atomic\n\n1 1 2 3 0\n2 2 6 4 0\n",
        "Atoms\n# id type x y z\n2 2 6 4 0 # last\n1 1 2 3 0\n" + MASSES,
        MASSES + "Atoms\n\n1 1 -1 2 3 0\n2 2 1 6 4 0\n",
        MASSES + "Atoms\n\n1 1 1 2 3 0\n2 1 2 6 4 0\n",
        MASSES + "Atoms # made by hand\n\n1 7 1 0.5 2 3 0 0 0 0\n2 7 2 0.5 6 4 0 0 0 0\n",
        "Atoms # sphere\n\n1 1 0 2 2 3 0\n2 2 0 3 6 4 0\n",
        "Atom Type Labels\n\n1 C\n2 O\n\nMasses\n\nO 3\nC 2\n\nAtoms\n\n1 C 2 3 0\n2 O 6 4 0\n",
    ],
)
def test_a_data_file_that_was_typed_loads(balls, sections):
    table, _ = balls.load(balls.write("in.data", HEADER + sections))
    assert np.array([table[key] for key in PLACES]).T.tolist() == [[2, 3, 0, 0, 2], [6, 4, 0, 0, 3]]
    assert balls.json("run", "in.data", "--steps", 0)["size"] == [10, 8]


def test_what_is_left_out_of_a_data_file_is_named(balls):
    header = HEADER.replace("a title", "by write_data, units = real").replace("2 atoms", "2 atoms\n1 bonds")
    sections = "Masses\n\n1 2 # C\n2 3 # O\n\nAtoms\n\n1 1 2 1 2 3 0\n2 1 1 -1 6 4 0\n\nBonds\n\n1 1 1 2\n"
    _, said = balls.load(balls.write("in.data", header + sections))
    for part in ("units are 'real'", "column 'mol'", "section 'Bonds'"):
        assert part in said
    assert [own["name"] for own in balls.json("run", "in.data", "--steps", 0)["groups"]] == ["C", "O"]


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ("Atoms\n1 1 2 2 3 0\n2 2 1 6 4 0\n", "could be charge or molecular"),
        ("Atoms\n1 1 2 3\n2 2 6 4\n", "fit no known atom style"),
        ("Atoms # full\n1 1 2 3 0\n2 2 6 4 0\n", "line 11 has 5 values, but the columns are 7"),
        ("Atoms\n1 1 2 3 0\n2 2 6 4 0.1\n", "a world is a plane"),
        ("Atoms\n1 1 2 3 0\n", "has 1 rows, but the header calls for 2"),
        ("Atoms\n1 1 2 3 0\n2 3 6 4 0\n", "the header has 2 atom types"),
        ("Atoms\n1 1 2 3 0\n2 2 6 4 0\nVelocities\n1 0 0 0\n3 0 0 0\n", "atom 2 is in only one"),
        ("1 0 0 xy xz yz\nAtoms\n1 1 2 3 0\n2 2 6 4 0\n", "tilted"),
        (MASSES, "no section Atoms"),
    ],
)
def test_a_data_file_that_is_faulty_or_ambiguous_is_refused(balls, sections, message):
    assert message in balls.error("run", balls.write("in.data", HEADER + sections), "--steps", 0)
