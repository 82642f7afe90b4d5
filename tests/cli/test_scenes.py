import zipfile
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parent.parent.parent
GALLERY = """bounce gas pile cradle pi galton hourglass drum brownian diffusion piston demon convection blast
wind-tunnel boyle relax fall rainbow prism cerenkov scintillator neutron-guide empty collision ramp charles
billiards states droplets dam-break oil-and-water wet-sand pendulum rope jelly bridge brazil-nut
melody mosaic zoom-out seesaw atwood block water-wheel dominoes car
orbit galaxy planet-rings rutherford cyclotron shear tank waves fountain projectile race rings"""


def test_the_gallery_is_listed_and_a_printed_scene_runs_as_the_built_in_one(balls):
    assert {scene["name"] for scene in balls.json("scenes")["scenes"]} == set(GALLERY.split())
    assert {path.stem for path in (ROOT / "assets/thumbnails").iterdir()} == set(GALLERY.split())
    balls.write("mine.toml", balls("scenes", "demon").stdout)
    mine, built_in = (
        balls.json("run", name, "--steps", 100, "--gravity", 0.1) for name in ("mine.toml", "demon")
    )
    assert mine["state_hash"] == built_in["state_hash"]
    assert mine["potential_energy"] > 0


def test_pi_and_the_demon_do_what_they_say(balls):
    report = balls.json("run", "pi", "--time", 60)
    assert report["collisions"] + report["wall_collisions"] == 314
    balls.json("run", "demon", 300, "--time", 400, "--save", "end.csv")
    table = balls.table("end.csv")
    energy = table["vx"] ** 2 + table["vy"] ** 2
    right = table["x"] > table["x"].max() / 2
    assert energy[right].mean() > 1.5 * energy[~right].mean()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[world]\n\ngravty = 1", "s.toml:3: key 'gravty': unknown here. Did you mean 'gravity'?"),
        ("[world]\nrestitution = 2", "s.toml:2: key 'restitution': expected a number from 0 to 1"),
        ("[wrld]", "Did you mean 'world'?"),
        ("[balls]\ncount = 1", "double brackets"),
        ("[[balls]]\ncuont = 3", "s.toml:2: key 'cuont'"),
        ("[[balls]]\ncount = 3\nregion = [[0, 0], [99, 1]]", "within the world"),
        ("[[balls]]\ncsv = 'none.csv'", "s.toml:2: key 'csv': cannot read none.csv"),
        ("[[components]]\nshape = 'cirle'", "Did you mean 'circle'?"),
        ("[[components]]\nshape = 'circle'\nposition = [1, 1]", "key 'radius': it is needed"),
        (
            "[[components]]\nshape = 'segment'\npoints = [[1, 1], [2, 2]]\nscattering = 'surface'",
            "add up to 1",
        ),
        ("[world\n", "s.toml:1:"),
    ],
)
def test_a_wrong_scene_is_refused_with_its_place(balls, text, message):
    assert message in balls.error("run", balls.write("s.toml", text), "--steps", 1)


def test_the_manuals_first_scene_runs(balls):
    report = balls.json(
        "run", balls.write("s.toml", balls.manual_block("scenes.md", "toml", "first scene")), "--time", 3
    )
    histogram = report["components"][1]["histogram"]
    assert report["emitted"] == report["balls"] + report["removed"]
    assert sum(histogram["counts"]) > 10
    assert histogram["errors"] == pytest.approx(np.sqrt(histogram["counts"]))


def test_the_manuals_user_kernels_work_and_travel_in_a_snapshot(balls):
    balls.env["BALLS_TRUST_KERNELS"] = "1"
    balls.write("kick.cl", balls.manual_block("scenes.md", "c", "float16 scatter"))
    balls.write("slope.cl", balls.manual_block("scenes.md", "c", "float8 intersect("))
    balls.write("s.toml", balls.manual_block("scenes.md", "toml", "kick.cl"))
    balls.json("run", "s.toml", "--time", 1, "--save", "s.npz")
    for name in ("kick.cl", "slope.cl", "s.toml"):
        (balls.folder / name).unlink()
    balls.json("run", "--load", "s.npz", "--time", 3, "--save", "end.csv")
    (ball,) = balls.table("end.csv")
    assert (ball["vx"], ball["vy"]) == pytest.approx((-2, 0), abs=1e-5)


def test_a_ball_rests_on_a_users_shape(balls):
    balls.env["BALLS_TRUST_KERNELS"] = "1"
    balls.write("slope.cl", balls.manual_block("scenes.md", "c", "float8 intersect("))
    scene = """world = { size = [10, 10], gravity = 9.81, restitution = 0.2 }
        balls = [{ table = "x,y\\n5,6" }]
        components = [{ shape = "slope.cl", shape-parameters = [0], position = [5, 3], radius = 2 }]"""
    balls.json("run", balls.write("s.toml", scene), "--time", 3, "--save", "end.csv")
    (ball,) = balls.table("end.csv")
    assert (ball["y"], ball["vy"]) == pytest.approx((3.5, 0), abs=0.02)


def test_a_users_helpers_may_have_the_engines_names(balls):
    balls.env["BALLS_TRUST_KERNELS"] = "1"
    kernel = """#define KEPT_GAP 3
        typedef struct Primitive { float gain; } Primitive;
        static float impact(Primitive own) { return KEPT_GAP * own.gain; }
        float16 scatter(float16 neutron, float8 intersection, Hit* hit) {
          neutron = movedToHit(neutron, intersection);
          NEUTRON_VX *= -impact((Primitive){hit->parameters[0]});
          return neutron;
        }"""
    balls.write("own.cl", kernel)
    scene = """world = { size = [20, 10], restitution = 0.5 }
        balls = [{ table = "x,y,vx\\n14,5,1" }]
        [[components]]
        shape = "segment"
        points = [[15, 0], [15, 10]]
        scattering = "own.cl"
        parameters = [0.5]"""
    balls.json("run", balls.write("s.toml", scene), "--time", 1, "--save", "end.csv")
    assert balls.table("end.csv")[0]["vx"] == pytest.approx(-1.5)


def test_a_compile_error_names_the_users_file_and_line(balls):
    balls.env["BALLS_TRUST_KERNELS"] = "1"
    balls.write(
        "demon.cl", "float16 scatter(float16 neutron, float8 intersection, Hit* hit) {\n\n  return oops;\n}"
    )
    balls.write("s.toml", balls("scenes", "demon").stdout)
    assert "demon.cl:3:" in balls.error("run", "s.toml", "--steps", 1)


def test_a_snapshot_resumes_bit_for_bit_and_numpy_opens_it(balls):
    whole = balls.json("run", "galton", "--steps", 3000)
    balls.json("run", "galton", "--steps", 1777, "--save", "s.npz")
    resumed = balls.json("run", "--load", "s.npz", "--steps", 1223, "--save", "end.npz")
    for key in ("state_hash", "steps", "time", "collisions", "emitted", "components"):
        assert resumed[key] == whole[key]
    with np.load(balls.folder / "end.npz") as snapshot:
        assert all(snapshot[name].size >= 0 for name in snapshot.files)
        assert snapshot["format_version"] == 3
        assert b"[[emitters]]" in snapshot["scene"].item()
        assert snapshot["position"].shape == (whole["balls"], 2)
        energy = 0.5 * snapshot["mass"] @ np.sum(snapshot["velocity"] ** 2, axis=1)
        assert energy == pytest.approx(whole["kinetic_energy"], rel=1e-4)


def test_a_cut_damaged_or_newer_snapshot_gets_a_clear_error(balls):
    balls.json("run", "gas", 500, "--steps", 5, "--save", "s.npz")
    path = balls.folder / "s.npz"
    good = path.read_bytes()
    with np.load(path) as snapshot:
        arrays = dict(snapshot)

    def error():
        return balls.error("run", "--load", "s.npz", "--steps", 1)

    path.write_bytes(good[: len(good) // 2])
    assert "cut short" in error()
    at = good.index(b"state_ticks.npy") + 1000
    path.write_bytes(good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :])
    assert "damaged" in error()
    np.savez(path, **{**arrays, "format_version": 4})
    assert "newer" in error()
    np.savez(path, **{**arrays, "state_bin_starts": arrays["state_bin_starts"][::-1]})
    assert "damaged" in error()
    for name in ("census_radius_sum", "census_area_sum", "census_min_mass", "plan_reach"):
        for wrong in (-1, np.nan):
            np.savez(path, **{**arrays, f"state_{name}": np.full_like(arrays[f"state_{name}"], wrong)})
            assert f"its '{name}'" in error()
    np.savez(path, **{**arrays, "state_census_classes": arrays["state_census_classes"] * [1e-99, 1]})
    assert "its 'census_classes'" in error()
    zipfile.ZipFile(path, "w").close()
    assert "s.npz" in error()


def live_contacts(snapshot):
    """By the ids of owner and partner: the three forces, or for a bouncing contact its decay."""
    ids = snapshot["state_id"]
    if snapshot["format_version"] == 1:
        keys = snapshot["state_contact_key"]
        return {
            (ids[slot // 8], keys[slot, 0]): tuple(row[:3]) if row[3] == 2 else row[3]
            for slot, row in enumerate(snapshot["state_contact"])
            if keys[slot, 1] == snapshot["state_steps"][0] + 1
        }
    rows = snapshot["state_contacts"]
    forces = np.ascontiguousarray(rows[:, 2:5]).view(np.float32)
    return {
        (ids[row[0]], row[1]): tuple(own) if row[5] == 2 else own[0]
        for row, own in zip(rows, forces, strict=True)
    }


@pytest.mark.parametrize("version", [1, 2])
def test_snapshots_of_every_format_version_open_whole(balls, version):
    fixture = ROOT / f"tests/fixtures/snapshot-{version}.npz"
    report = balls.json("run", "--load", fixture, "--steps", 0, "--save", "again.npz")
    with np.load(fixture) as old, np.load(balls.folder / "again.npz") as new:
        assert old["format_version"] == version
        for name in ("id", "position", "velocity", "radius", "mass", "spin", "time"):
            assert np.array_equal(old[name], new[name])
        assert live_contacts(old) == live_contacts(new)
        assert len(live_contacts(new)) > 0
    later = balls.json("run", "--load", fixture, "--time", 1)
    assert later["emitted"] > report["emitted"]
    assert later["max_overlap"] < 0.1


def test_a_resting_pile_of_format_version_1_stays_at_rest(balls):
    fixture = ROOT / "tests/fixtures/resting-pile-1.npz"
    balls.json("run", "--load", fixture, "--time", 1, "--save", "later.npz")
    with np.load(fixture) as old, np.load(balls.folder / "later.npz") as new:
        assert old["format_version"] == 1
        assert np.max(np.abs(new["position"] - old["position"])) < 0.02 * np.min(old["radius"])


def test_scenes_of_format_version_1_still_open_whole(balls):
    assert len(balls.json("run", ROOT / "tests/fixtures/scene-1.toml", "--steps", 50)["components"]) == 7


def test_the_manuals_thermostat_acts_in_a_run_and_resumes_from_a_snapshot(balls):
    scene = balls.write("s.toml", balls.manual_block("scenes.md", "toml", "thermostat"))
    balls.json("run", scene, "--warmup", 15, "--time", 100, "--log", "l.csv")
    assert np.mean(balls.table("l.csv")["temperature"]) == pytest.approx(2, rel=0.02)
    balls.json("run", scene, "--steps", 45, "--save", "s.npz")
    assert (
        balls.json("run", "s.npz", "--steps", 55)["state_hash"]
        == balls.json("run", scene, "--steps", 100)["state_hash"]
    )
    cooled = balls.json("run", "gas", 100_000, "--thermostat", "{ temperature = 0.5, rate = 2 }", "--time", 1)
    assert cooled["temperature"] == pytest.approx(0.5 + 0.5 * np.exp(-2), rel=0.01)


def test_an_arc_meets_all_rays_but_those_in_its_gap(balls):
    scene = """sources = [{ position = [8, 4.5], spread = 180, count = 40000 }]
        components = [
          { shape = "arc", position = [8, 4.5], radius = 2, gap = 90, angle = 33, scattering = "drain" },
          { shape = "arc", position = [8, 4.5], radius = 1, gap = 180, scattering = "monitor" }]"""
    drain, monitor = balls.json("trace", balls.write("s.toml", scene))["components"]
    assert [drain["detected"], monitor["detected"]] == pytest.approx([30000, 20000], abs=400)
