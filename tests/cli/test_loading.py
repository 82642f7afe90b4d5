"""Balls from other programs' XYZ, GSD and tables, and what a scene adds to them."""

import ase
import ase.io
import gsd.hoomd
import numpy as np
import pytest

CELL = 'Lattice="10 0 0 0 8 0 0 0 1"'
DUMP = """ITEM: TIMESTEP
0
ITEM: NUMBER OF ATOMS
2
ITEM: BOX BOUNDS pp pp pp
0 10
0 8
-0.5 0.5
ITEM: ATOMS id type {}
2 2 {}
1 1 {}
"""
DATA = "\n2 atoms\n2 atom types\n0 10 xlo xhi\n0 8 ylo yhi\n\nAtoms\n\n1 1 2 3 0\n2 2 6 4 0\n"
# The same two balls, of two types, with nothing but their places.
BARE = {
    "in.dump": DUMP.format("x y", "6 4", "2 3"),
    "in.data": DATA,
    "in.extxyz": f"2\n{CELL} Properties=species:S:1:pos:R:3\nA 2 3 0\nB 6 4 0\n",
    "in.xyz": "2\n\n1 2 3 0\n2 6 4 0\n",
    "in.csv": "x,y\n2,3\n6,4\n",
    "in.gsd": None,
}
WORLD = 'world = { size = [10, 8], boundary = "periodic" }\n'


def write_frames(path, *frames):
    mode, kind = ("w", "Frame") if hasattr(gsd.hoomd, "Frame") else ("wb", "Snapshot")
    with gsd.hoomd.open(str(path), mode) as file:
        for particles in frames:
            frame = getattr(gsd.hoomd, kind)()
            frame.configuration.box = [10, 8, 0, 0, 0, 0]
            two = {"N": 2, "types": ["A", "B"], "typeid": [0, 1], "position": [[-3, -1, 0], [1, 0, 0]]}
            for key, value in (two | particles).items():
                part, _, name = key.rpartition(".")
                setattr(getattr(frame, part or "particles"), name, value)
            file.append(frame)


def write_bare(balls, name):
    if BARE[name] is None:
        write_frames(balls.folder / name, {})
        return name
    return balls.write(name, BARE[name])


def column(table, *names):
    return np.array([table[name] for name in names]).T.tolist()


def boundary_of(balls, *args):
    balls.json("run", *args, "--steps", 0, "--save", "out.xyz")
    return list(ase.io.read(balls.folder / "out.xyz").pbc[:2])


@pytest.mark.parametrize(
    ("pbc", "periodic"),
    [
        ("pbc=[F, F, F]", [False, False]),
        ("pbc = [ True,False,False ]", [True, False]),
        ("PBC='0 1 0'", [False, True]),
        ("pbc={F T F}", [False, True]),
        ("", [True, True]),
    ],
)
def test_pbc_is_read_however_it_is_spelled(balls, pbc, periodic):
    name = balls.write("in.xyz", f"1\n{pbc} Lattice=[[10, 0, 0], [0, 8, 0], [0, 0, 1]]\nH 2 2 0\n")
    assert boundary_of(balls, name) == periodic


def test_a_cells_origin_becomes_the_worlds_and_other_keys_are_named(balls):
    header = f'{CELL} Origin="2 3 -0.5" pbc="F F F" stress="1 2 3" Properties=species:S:1:pos:R:3:tag:R:1'
    table, said = balls.load(balls.write("in.xyz", f"2\n{header}\nA 3 4 0 1\nA 8 7 0 1\n"))
    assert column(table, "x", "y") == [[1, 1], [6, 4]]
    assert "corner (2, 3)" in said
    assert "Ignoring the header's 'stress'" in said
    assert "Ignoring the column 'tag'" in said


@pytest.mark.parametrize(
    "text",
    [
        "2\ntwo discs\nAr 2 3 0\nAr 6 4 0\n",
        "2\n\nAr 2 3 1.5\nAr 6 4 1.5\n\n",
        "2\nname x y z\nAr 1 1 0\nAr 5 5 0\n2\n\nAr 2 3 0\nAr 6 4 0",
        "2\nAtoms. Timestep: 0\n1 2 3\n1 6 4\n",
        "2\nno names\n2 3 0\n6 4 0\n",
        '2\nLattice="0 0 0 0 0 0 0 0 0"\nAr 2 3 0 0.1\nAr 6 4 0 0.1\n',
    ],
)
def test_flat_xyz_loads_without_names_for_its_columns(balls, text):
    assert column(balls.load(balls.write("in.xyz", text))[0], "x", "y") == [[2, 3], [6, 4]]


@pytest.mark.parametrize("form", ["xyz", "extxyz"])
@pytest.mark.parametrize("cell", [None, [9, 9, 9]])
def test_a_cluster_about_the_origin_is_shifted_whole_into_the_world(balls, form, cell):
    places = np.array([[0, 2, 0], [-2, -1, 0], [2, -1, 0]])
    frames = [ase.Atoms("Ar3", scale * places, cell=cell) for scale in (2, 1)]
    ase.io.write(balls.folder / "in.xyz", frames, format=form)
    table, said = balls.load("in.xyz")
    assert column(table, "x", "y") == (places[:, :2] + [3, 2]).tolist()
    assert "shifted by (3, 2)" in said
    assert balls.json("run", "in.xyz", "--set", "balls.0.radius=1.5", "--steps", 0)["max_overlap"] == 0
    table, _ = balls.load("in.xyz", "--size", "20x10", "--load-frame", 0)
    assert column(table, "x", "y") == [[10, 8], [6, 2], [14, 2]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2\n\nAr 1 1 0\nAr 3 3 1\n", "a world is a plane"),
        ("3\n\nAr 1 1 0\nAr 3 3 0\n", "ends after 2"),
        ("1\n\n1.5 1 0 0.5\n", "expected a name"),
        (f"1\n{CELL} pbc=[F, maybe, F]\nAr 1 1 0\n", "T or F in pbc"),
        ('1\nLattice="10 0 0 5 8 0 0 0 1"\nAr 1 1 0\n', "tilted"),
        (f"1\n{CELL} Properties=species:S:1:pos:R:3:momenta:R:3\nAr 1 1 0 4 0 0\n", "but no masses"),
    ],
)
def test_xyz_that_cannot_be_read_right_is_refused(balls, text, message):
    assert message in balls.error("run", balls.write("in.xyz", text), "--steps", 0)


def test_momenta_go_with_the_scenes_mass(balls):
    ase.Atoms("Ar", [[1, 1, 0]], velocities=[[2, 0, 0]], cell=[10, 8, 1]).write(balls.folder / "in.xyz")
    for keys, load in [("count = 1", ["--load", "in.xyz"]), ('csv = "in.xyz"', [])]:
        scene = balls.write("s.toml", f"{WORLD}balls = [{{ {keys}, mass = 39.948 }}]")
        assert balls.load(scene, *load)[0]["vx"] == pytest.approx([2])


def test_a_gsds_shapes_give_the_diameters_and_the_rest_is_named(balls):
    spheres = [{"type": "Sphere", "diameter": size} for size in (0.5, 2)]
    bond = {"bonds.N": 1, "bonds.types": ["b"], "bonds.group": [[0, 1]]}
    write_frames(
        balls.folder / "in.gsd",
        {"type_shapes": spheres, "body": [0, 0], **bond},
        {"position": [[0, 0, 0], [3, 0, 0]]},
        {"diameter": [0.2, 0.4]},
        {"type_shapes": [{"type": "Polygon", "vertices": [[0, 0], [1, 0], [0, 1]]}, spheres[1]]},
    )
    table, said = balls.load("in.gsd", "--load-frame", 1)
    assert column(table, "x", "radius") == [[5, 0.25], [8, 1]]
    assert "Ignoring the chunk 'bonds' and 'particles/body'" in said
    table, said = balls.load("in.gsd", "--load-frame", 2)
    assert list(table["radius"]) == [0.1, 0.2]
    assert "type_shapes" in said
    table, said = balls.load("in.gsd")
    assert list(table["radius"]) == [0.5, 1]
    assert "Ignoring the shape 'Polygon' of the type 'A'" in said


@pytest.mark.parametrize("name", ["t.gsd", "t.xyz", "t.data"])
def test_our_own_files_leave_nothing_to_be_said(balls, name):
    balls.json("run", "gas", 20, "--steps", 5, "--save", name)
    assert balls.load(name)[1] == ""


@pytest.mark.parametrize("name", BARE)
def test_what_a_file_lacks_comes_from_each_group_of_the_scene(balls, name):
    groups = "balls = [{ count = 1, radius = 0.7, mass = 2 }, { count = 1, radius = 0.2, density = 50 }]"
    scene = balls.write("s.toml", WORLD + groups)
    table, said = balls.load(scene, "--load", write_bare(balls, name))
    expected = [[2, 3, 0.7, 2], [6, 4, 0.2, 2 * np.pi]]
    assert column(table, "x", "y", "radius", "mass") == pytest.approx(np.array(expected))
    assert "With no" not in said
    table, _ = balls.load(scene, "--load", name, "--set", "balls.1.radius=0.4", "--set", "balls.1.mass=3")
    assert column(table, "radius", "mass") == [[0.7, 2], [0.4, 3]]


@pytest.mark.parametrize("name", BARE)
def test_a_groups_own_file_takes_its_keys_and_else_names_the_defaults(balls, name):
    group = f'{WORLD}[[balls]]\ncsv = "{write_bare(balls, name)}"\n'
    table, said = balls.load(balls.write("s.toml", group + "radius = [0.2, 0.3]\ndensity = 5\nspeed = 3"))
    assert 0.2 < min(table["radius"]) < max(table["radius"]) < 0.3
    assert table["mass"] == pytest.approx(5 * np.pi * table["radius"] ** 2)
    assert all(np.hypot(table["vx"], table["vy"]) > 0)
    assert "With no" not in said
    assert ("Ignoring the file's types" in said) == (name != "in.csv")
    for args in [(balls.write("s.toml", group),), (name,)]:
        table, said = balls.load(*args)
        assert column(table, "radius", "mass", "vx") == [[0.5, 1, 0]] * 2
        assert "no radius from the file or the scene, it is 0.5 m" in said
        assert "no mass from the file or the scene, it is 1 kg" in said


def test_a_lennard_jones_scene_keeps_its_sigma_and_its_mass_in_any_box(balls):
    rows = [f"{k + 1} 1 {0.6 + 1.2 * (k // 6)} {0.6 + 1.2 * (k % 6)} {1 - 2 * (k % 2)} 0" for k in range(36)]
    head = "ITEM: NUMBER OF ATOMS\n36\nITEM: BOX BOUNDS pp pp pp\n0 7.2\n0 7.2\n-1 1\n"
    balls.write("in.dump", head + "ITEM: ATOMS id type x y vx vy\n" + "\n".join(rows))
    for side in (7.2, 20):
        scene = f"""world = {{ size = [{side}, {side}], boundary = "periodic" }}
            balls = [{{ name = "atoms", count = 36, radius = 0.5, mass = 2, temperature = 9 }}]
            pairs = [{{ groups = ["atoms", "atoms"], lennard-jones = {{ epsilon = 1, cutoff = 2.5 }} }}]"""
        report = balls.json("run", balls.write("s.toml", scene), "--load", "in.dump", "--steps", 0)
        assert (report["kinetic_energy"], report["potential_energy"]) == pytest.approx((36, -73.68), abs=0.01)


def test_what_a_file_has_prevails_and_only_balls_with_no_velocities_are_set_going(balls):
    balls.write("full.csv", "x,y,vx,radius,mass\n2,3,1,0.3,4\n6,4,0,0.3,4\n")
    balls.write("still.csv", "x,y,vx\n2,3,0\n6,4,0\n")
    keys = "radius = 1, mass = 2, temperature = 5"
    made = balls.write("made.toml", f"{WORLD}balls = [{{ count = 2, {keys} }}]")
    listed = balls.write("listed.toml", f'{WORLD}balls = [{{ csv = "full.csv", {keys} }}]')
    for args in [(made, "--load", "full.csv"), (made, "--set", "balls.0.csv=full.csv"), (listed,)]:
        assert column(balls.load(*args)[0], "vx", "radius", "mass") == [[1, 0.3, 4], [0, 0.3, 4]]
    for key in ("radius", "mass", "speed"):
        assert "each with its" in balls.error("run", "full.csv", "--set", f"balls.0.{key}=1", "--steps", 0)
    assert balls.json("run", made, "--load", "still.csv", "--steps", 0)["temperature"] == 0
    report = balls.json("run", made, "--load", write_bare(balls, "in.xyz"), "--steps", 0)
    assert report["kinetic_energy"] > 0
    report = balls.json("run", made, "--load", write_bare(balls, "in.csv"), "--steps", 0)
    assert report["temperature"] == pytest.approx(5, rel=1e-5)


def test_a_scene_lends_its_listed_sizes_and_gives_up_a_radius_that_cannot_fit(balls):
    scene = balls.write("s.toml", WORLD + 'balls = [{ table = "x,y,r,mass\\n4,1,0.1,2\\n5,5,0.2,3" }]')
    table, _ = balls.load(scene, "--load", write_bare(balls, "in.csv"))
    assert column(table, "radius", "mass") == [[0.1, 2], [0.2, 3]]
    balls.write("many.csv", "x,y\n" + "\n".join(f"{k % 9 + 1},{k // 9 + 1}" for k in range(63)))
    scene = balls.write("s.toml", WORLD + "balls = [{ count = 1, radius = 2 }]")
    table, said = balls.load(scene, "--load", "many.csv")
    assert max(table["radius"]) < 0.5
    assert "would not fit" in said


IMAGED = {
    "flags.dump": DUMP.format("x y ix iy vx", "6 4 -2 0 0", "2 1 1 3 10"),
    "unwrapped.dump": DUMP.format("xu yu vx", "-14 4 0", "12 25 10"),
    "both.dump": DUMP.format("x y xu yu vx", "6 4 -14 4 0", "2 1 12 25 10"),
    "scaled.dump": DUMP.format("xsu ysu ix iy vx", "-1.4 0.5 -2 0 0", "1.2 3.125 1 3 10"),
    "in.data": DATA.split("1 1 2")[0] + "2 2 6 4 0 -2 0 0\n1 1 2 1 0 1 3 0\nVelocities\n1 10 0 0\n2 0 0 0",
    "in.xyz": f"2\n{CELL} Properties=pos:R:3:image:I:3:vx:R:1\n2 1 0 1 3 0 10\n6 4 0 -2 0 0 0\n",
    "in.gsd": None,
}


@pytest.mark.parametrize("name", IMAGED)
def test_images_carry_on_from_the_files(balls, name):
    if IMAGED[name] is None:
        own = {"position": [[-3, -3, 0], [1, 0, 0]], "velocity": [[10, 0, 0], [0, 0, 0]]}
        write_frames(balls.folder / name, own | {"image": [[1, 3, 0], [-2, 0, 0]]})
    else:
        balls.write(name, IMAGED[name])
    scene = balls.write("s.toml", f'{WORLD}balls = [{{ csv = "{name}" }}]')
    for source in (name, scene):
        balls.json("run", source, "--time", 2, "--save", "out.xyz")
        last = ase.io.read(balls.folder / "out.xyz")
        unwrapped = last.positions[:, :2] + last.arrays["image"][:, :2] * [10, 8]
        assert unwrapped == pytest.approx(np.array([[32, 25], [-14, 4]]), abs=1e-4)


def test_images_do_not_put_a_ball_beyond_a_wall(balls):
    balls.write("in.dump", IMAGED["flags.dump"])
    assert column(balls.load("in.dump", "--boundary", "walls")[0], "x", "y") == [[2, 1], [6, 4]]
    assert "Ignoring the file's boundary" in balls.load("bounce", "--load", "in.dump")[1]


def test_a_table_of_tracked_spots_gives_one_frame_in_its_own_unit(balls):
    text = """LABEL,ID,QUALITY,POSITION_X,POSITION_Y,FRAME,RADIUS
Label,Spot ID,Quality,X,Y,Frame,Radius
Label,Spot ID,Quality,X,Y,Frame,R
,,(quality),(pixel),(pixel),,(pixel)
ID1,1,5.5,10,20,0,2.5
ID3,3,5.5,11,21,1,2.5
ID2,2,5.5,30,25,0,2.5
"""
    table, said = balls.load(balls.write("in.csv", text), "--load-frame", 0)
    assert column(table, "id", "x", "y", "radius") == [[1, 10, 20, 2.5], [2, 30, 25, 2.5]]
    for part in ("'QUALITY'", "lines 2, 3, 4", "x in pixel", "2 frames"):
        assert part in said
    table, said = balls.load(balls.write("in.csv", text.replace("pixel", "micron")))
    assert column(table, "x", "radius") == pytest.approx(np.array([[11e-6, 2.5e-6]]))
    assert "Converting" in said


def test_a_table_is_shifted_only_into_a_world_that_is_fitted_to_it(balls):
    balls.write("in.csv", "x (cm),y (cm)\n-10,5\n10,5\n")
    table, _ = balls.load("in.csv")
    assert column(table, "x", "y", "radius") == pytest.approx(
        np.array([[0.01, 0.05, 0.005], [0.21, 0.05, 0.005]])
    )
    assert "outside the world" in balls.error("run", "in.csv", "--size", "1x1", "--steps", 0)
