"""A pair's own sigma, and potentials from tables: against closed forms, and against the real LAMMPS."""

import subprocess

import numpy as np
import pytest
import tomllib

KOB_ANDERSEN = """pairs = [{ groups = ["all", "all"], lennard-jones = { epsilon = 1 }, sigma = 1 },
    { groups = ["a", "b"], lennard-jones = { epsilon = 1.5 }, sigma = 0.8 },
    { groups = ["b", "b"], lennard-jones = { epsilon = 0.5 } }, { groups = ["b", "b"], sigma = 0.88 }]
"""
TWO = 'world.size = [9, 9]\nballs = [{ name = "a", count = 2 }]\n'
INSTANT = 1e-5


def points(r, potential):
    return str([[float(each), float(potential(each))] for each in r])


def lennard_jones(r):
    return 4 * (r**-12 - r**-6)


def yukawa(r):
    return 50 * np.exp(-2 * r) / r


def pair(keys, other="all"):
    return f'pairs = [{{ groups = ["all", "{other}"], {keys} }}]\n'


def energy_of(report):
    return report["kinetic_energy"] + report["potential_energy"]


def forces_at_rest(balls, scene):
    """Of balls of unit mass, with the report."""
    report = balls.json("run", scene, "--dt", INSTANT, "--steps", 1, "--save", "kicked.csv")
    end = balls.table("kicked.csv")
    return np.c_[end["vx"], end["vy"]] / INSTANT, report


def pushes_at(balls, table, distances):
    """Between pairs that are far from each other. They are said to have been so, lest they be moved apart."""
    rows = "".join(f"1,{10 * k + 5}\\n{1 + r},{10 * k + 5}\\n" for k, r in enumerate(distances))
    scene = f'world.size = [9, {10 * len(distances)}]\nballs = [{{ table = "x,y\\n{rows}", overlap = 1 }}]\n'
    forces, report = forces_at_rest(balls, balls.write("s.toml", scene + pair(f"potential = {table}")))
    return forces[1::2, 0], report["potential_energy"]


@pytest.mark.needs("lmp")
@pytest.mark.parametrize(
    ("density", "pairs", "style"),
    [
        (
            1.2,
            KOB_ANDERSEN,
            "lj/cut 2.5\npair_coeff 1 1 1 1 2.5\npair_coeff 1 2 1.5 0.8 2\npair_coeff 2 2 0.5 0.88 2.2",
        ),
        (
            0.5,
            pair(f"potential = {points(np.geomspace(4, 0.3, 200), yukawa)}"),
            "yukawa 2 4\npair_coeff * * 50",
        ),
    ],
    ids=["kob-andersen", "yukawa"],
)
def test_forces_energy_and_pressure_are_those_of_lammps(balls, density, pairs, style):
    script = f"""dimension 2
        lattice sq {density}
        region box block 0 20 0 20 -0.1 0.1
        create_box 2 box
        create_atoms 1 box
        set type 1 type/ratio 2 0.35 5
        mass * 1
        pair_style {style}
        pair_modify shift yes
        neigh_modify every 1 delay 0
        velocity all create 1 7
        timestep 0.003
        fix bath all nvt temp 1 1 0.3
        run 2000
        unfix bath
        velocity all set 0 0 0
        run 0
        print "$(pe * atoms) $(press)" file state.txt
        write_dump all custom still.dump id type x y mass fx fy modify sort id format float %.17g
        """
    command = ["lmp", "-log", "none", "-screen", "none", "-in", balls.write("in.lammps", script)]
    subprocess.run(command, cwd=balls.folder, check=True, timeout=120)
    energy, pressure = np.loadtxt(balls.folder / "state.txt")
    theirs = np.loadtxt(balls.folder / "still.dump", skiprows=9)
    side = 20 / density**0.5
    scene = f'world = {{ size = [{side}, {side}], boundary = "periodic" }}\n{pairs}'
    # No cutoff follows these radii.
    for name, kind, radius in (("a", 1, 0.3), ("b", 2, 0.05)):
        rows = "".join(f"{row[0]:.0f},{row[2]},{row[3]}\\n" for row in theirs if row[1] == kind)
        scene += f'[[balls]]\nname = "{name}"\nradius = {radius}\ntable = "id,x,y\\n{rows}"\n'
    ours, report = forces_at_rest(balls, balls.write("s.toml", scene))
    assert report["potential_energy"] == pytest.approx(energy, rel=1e-4)
    assert report["pressure"] == pytest.approx(pressure, rel=1e-3)
    assert np.std(ours - theirs[:, 5:]) < 1e-3 * np.std(theirs[:, 5:])


@pytest.mark.parametrize(
    "r", [np.linspace(0.8, 2.5, 200), np.geomspace(2.5, 0.8, 120)], ids=["even", "falling"]
)
def test_a_table_gives_the_force_of_its_function(balls, r):
    at = np.linspace(0.81, 2.45, 83)
    forces, energy = pushes_at(balls, points(r, lennard_jones), at)
    assert forces == pytest.approx(48 * at**-13 - 24 * at**-7, rel=2e-3, abs=2e-3)
    assert energy == pytest.approx(sum(lennard_jones(at) - lennard_jones(2.5)), rel=1e-4)


def test_a_coarse_table_has_a_continuous_force_and_no_wells_of_its_own(balls):
    at = np.arange(0.3, 3.2, 0.005)
    forces, _ = pushes_at(balls, [[0.5, 9], [1, 3], [1.1, 3], [2, 3], [2.2, 1], [3, 1]], at)
    assert forces.min() > -1e-3
    assert max(abs(np.diff(forces))) < 0.1 * forces.max()
    assert forces[at < 0.5] == pytest.approx(forces[0], rel=1e-4)
    assert not forces[at > 3].any()
    assert np.trapz(forces[at > 0.499], dx=0.005) == pytest.approx(8, rel=2e-3)


@pytest.mark.parametrize(
    "keys",
    [
        f"potential = {points(np.linspace(0.75, 2.5, 300), lennard_jones)}",
        f"potential = {points(np.linspace(0.05, 4, 300), yukawa)}",
        f"potential = {points(np.linspace(0, 1, 11), lambda r: 2000 * (1 - r) ** 2)}",
        f"potential = {points(np.linspace(0, 3, 60), lambda r: 0.3 * np.exp(-4 * r * r))}",
        "potential = [[0.6, 40], [1, 0]]",
        "lennard-jones = { epsilon = 1 }, sigma = 1.1",
    ],
    ids=["lennard-jones", "yukawa", "harmonic", "gaussian", "two-points", "sigma"],
)
def test_small_balls_that_start_anywhere_keep_their_energy(balls, keys):
    scene = """world = { size = [30, 30], boundary = "periodic" }
        balls = [{ count = 400, radius = [0.1, 0.2], mass = 1, temperature = 1, layout = "random" }]
        """
    name = balls.write("s.toml", scene + pair(keys))
    start, end = (balls.json("run", name, *more) for more in (["--steps", 1], ["--time", 10]))
    assert energy_of(end) == pytest.approx(energy_of(start), abs=0.004 * end["kinetic_energy"])
    assert end["temperature"] < 200
    assert (end["warnings"], end["collisions"]) == ([], 0)


def test_balls_may_be_much_wider_than_their_sigma(balls):
    scene = 'world.size = [9, 9]\nballs = [{ table = "x,y\\n4,4\\n4.3,4", radius = 1 }]\n'
    name = balls.write("s.toml", scene + pair("lennard-jones = {}, sigma = 0.25"))
    forces, report = forces_at_rest(balls, name)
    assert forces[1, 0] == pytest.approx((48 * 1.2**-13 - 24 * 1.2**-7) / 0.25, rel=1e-3)
    assert report["max_overlap"] == 0


@pytest.mark.parametrize("surface", ["walls", "shelf"])
def test_a_ball_floats_on_a_surface_that_repels_it(balls, surface):
    base = 0 if surface == "walls" else 10
    scene = f"""world = {{ size = [20, 20], gravity = 10, thermostat = {{ temperature = 0, rate = 4 }} }}
        balls = [{{ table = "x,y,radius\\n10,{base + 3.5},0.1" }}]
        components = [{{ name = "shelf", shape = "segment", points = [[2, 10], [18, 10]] }}]
        """
    table = points(np.linspace(0, 3, 7), lambda r: 5 * (3 - r) ** 2)
    balls.json(
        "run",
        balls.write("s.toml", scene + pair(f"potential = {table}", surface)),
        "--time",
        12,
        "--save",
        "e.csv",
    )
    assert balls.table("e.csv")["y"] == pytest.approx([base + 2], abs=2e-3)


def test_a_surface_attracts_by_the_pairs_sigma(balls):
    scene = 'world.size = [20, 20]\nballs = [{ table = "x,y,radius\\n10,0.7,0.1" }]\n'
    forces, _ = forces_at_rest(
        balls, balls.write("s.toml", scene + pair("lennard-jones = {}, sigma = 2", "walls"))
    )
    r = 2 ** (1 / 6) + 0.6 / 2
    assert forces[0, 1] == pytest.approx((48 * r**-13 - 24 * r**-7) / 2, rel=1e-3)


@pytest.mark.needs("oclgrind")
def test_a_gpu_has_no_races_and_finds_the_same_energy(balls):
    scene = """world.size = [9, 9]
        balls = [{ name = "a", count = 25, radius = 0.3, speed = 1 },
                 { name = "b", count = 25, radius = 0.2 }]
        pairs = [{ groups = ["all", "all"], potential = [[0.5, 9], [0.7, 2], [1.5, -1], [2, 0]] },
                 { groups = ["b", "b"], lennard-jones = {}, sigma = 0.7 },
                 { groups = ["a", "walls"], potential = [[0, 3], [1, 0]] }]"""
    log, args = balls.folder / "oclgrind.log", ("run", balls.write("s.toml", scene), "--steps", 2)
    options = ("--data-races", "--uniform-writes", "--build-options", "-cl-opt-disable", "--log", log)
    grind = balls.json(*args, prefix=("env", "BALLS_SELF_CHECK=off", "oclgrind", *options))
    assert "Oclgrind" in grind["device"]
    assert log.read_text() == ""
    assert grind["potential_energy"] == pytest.approx(balls.json(*args)["potential_energy"], rel=1e-3)


def test_a_table_is_saved_whole_and_a_run_repeats_without_its_file(balls):
    r = np.linspace(0.3, 3, 50)
    np.savetxt(balls.folder / "u.csv", np.c_[r, yukawa(r)], delimiter=",", header="r,U")
    scene = "world.size = [20, 20]\nballs = [{ count = 150, radius = 0.3, mass = 1, temperature = 2 }]\n"
    name = balls.write("s.toml", scene + pair('potential = "u.csv"'))
    whole = balls.json("run", name, "--steps", 300, "--save", "saved.toml")
    balls.json("run", name, "--steps", 110, "--save", "half.npz")
    (balls.folder / "u.csv").unlink()
    assert balls.json("run", "half.npz", "--steps", 190)["state_hash"] == whole["state_hash"]
    saved = tomllib.loads((balls.folder / "saved.toml").read_text())
    assert saved["pairs"][0]["potential"] == np.c_[r, yukawa(r)].tolist()


@pytest.mark.parametrize(
    "text",
    [
        "0.5,4\n1,1.5\n2,0\n",
        "A potential\n\nU (J);F;r (mm)\n4;1;500\n1,5;1;1000\n0;0;2000\n",
        "# r U\n0.5  4\n1.0  1.5\n# half way\n2.0  0\n",
        "r, U\r\n0.5, 4\r\n1, 1.5\r\n2, 0\r\n",
        "# for LAMMPS\nSOFT\nN 3 R 0.5 2\n\n1 0.5 4 9\n2 1 1.5 3\n3 2 0 0\n",
    ],
)
def test_the_file_of_a_table_may_be_typed_in_many_ways(balls, text):
    balls.write("u.txt", text)
    balls.json(
        "run", balls.write("s.toml", TWO + pair('potential = "u.txt"')), "--steps", 0, "--save", "x.toml"
    )
    saved = tomllib.loads((balls.folder / "x.toml").read_text())
    assert saved["pairs"][0]["potential"] == [[0.5, 4], [1, 1.5], [2, 0]]


@pytest.mark.parametrize(
    ("resize", "flags", "factor"),
    [
        ("balls", [400], 0.5),
        ("balls", ["--size", "60x60"], 2),
        ("world", [400], 1),
        ("world", ["--size", "60x60"], 1),
    ],
)
def test_lengths_follow_the_radii(balls, resize, flags, factor):
    scene = f"""world = {{ size = [30, 30], resize = "{resize}" }}
        balls = [{{ count = 100, radius = 0.5 }}]
        pairs = [{{ groups = ["all", "all"], lennard-jones = {{}}, sigma = 0.8 }},
                 {{ groups = ["all", "walls"], potential = [[0, 5], [2, 0]] }}]
        timeline = [{{ at = 1e-3, set = {{ "pairs.0.sigma" = 0.9 }} }}]"""
    for time, sigma in ((0, 0.8), (0.01, 0.9)):
        balls.json("run", balls.write("s.toml", scene), *flags, "--time", time, "--save", "x.toml")
        pairs = tomllib.loads((balls.folder / "x.toml").read_text())["pairs"]
        assert pairs[0]["sigma"] == pytest.approx(sigma * factor)
        assert pairs[1]["potential"][1] == pytest.approx([2 * factor, 0])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("potential = [[1, 0]]", "s.toml:3: key 'potential': expected from 2 to"),
        ("potential = [[1, 3], [2, 1], [2, 0], [3, 0]]", "points 2 and 3 both have r = 2"),
        ("potential = [[1, 3], [3, 1], [2, 0], [4, 0]]", "point 3 has r = 2, after 3"),
        ("potential = [[-1, 3], [3, 1]]", "point 1 has r = -1"),
        ("potential = [[1, nan], [3, 1]]", "expected a number"),
        (
            "potential = [[1, 3], [5, 0]]",
            "key 'potential': its cutoff of 5 m is beyond half the periodic world",
        ),
        ("lennard-jones = {}, sigma = 2", "its cutoff of 5 m is beyond half the periodic world"),
        ("potential = [[1, 3], [2, 0]], cohesion = { force = 1 }", "give cohesion or potential, not both"),
        ("potential = [[1, 3], [2, 0]], sigma = 2", "`sigma` has no effect between all and all"),
        ("sigma = 2", "`sigma` has no effect"),
        ("potential = [[1, 3], [2, 0]], collide = false", "no effect with `collide = false`"),
        ("potential = [[1, 3], [2, 0]], friction = 1", "`friction` has no effect"),
        ('potential = "first.csv"', "first.csv: line 2: expected a finite number, got 'inf'"),
        ('potential = "error.csv"', "line 3: expected a finite number, got '#DIV/0!'"),
        ('potential = "wide.csv"', "line 1 has 3 cells, and no header says which are r and U"),
        ('potential = "none.csv"', "none.csv"),
    ],
)
def test_a_faulty_potential_is_refused(balls, keys, message):
    balls.write("first.csv", "r,U\n0,inf\n1,2\n2,0\n")
    balls.write("error.csv", "0,3\n1,2\n#DIV/0!,1\n2,0\n")
    balls.write("wide.csv", "1,2,3\n2,1,1\n")
    assert message in balls.error(
        "run", balls.write("s.toml", TWO + pair(keys)), "--boundary", "periodic", "--steps", 0
    )
