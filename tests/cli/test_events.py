"""Event files, opened with plain NumPy."""

import re
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

FLAGS = ["", "CK", "SI", "MI", "AB", "RE", "SC", "SD", "SA", "DR", "SR", "BR", "BT", "TO", "NA"]
MIRRORS = """sources = [{ count = 50, position = [8, 4.5], spread = 180 }]
    components = [{ shape = "circle", position = [8, 4.5], radius = 4, fill = "interior" }]"""


def load(folder):
    event = SimpleNamespace(**{path.stem: np.load(path) for path in folder.glob("*.npy")})
    event.nibbles = (event.ph[:, 0, :1] >> (4 * np.arange(16, dtype=np.uint64)) & np.uint64(15)).astype(int)
    event.points = np.count_nonzero(event.nibbles, axis=1)
    event.flags = event.ox.view(np.int32)[:, 3]
    return event


def labels(event):
    return [" ".join(FLAGS[n] for n in row if n) for row in event.nibbles]


def check_layout(event, hit_mask=64):
    n, m = len(event.ox), event.idom[0, 0, 3]
    for name, shape, dtype in [
        ("gs", (len(event.gs), 6, 4), "f4"),
        ("no", (len(event.no), 4, 4), "f4"),
        ("ox", (n, 4, 4), "f4"),
        ("ht", (len(event.ht), 4, 4), "f4"),
        ("rx", (n, m, 2, 4), "i2"),
        ("ph", (n, 1, 2), "u8"),
        ("ps", (n, 1, 4), "u1"),
        ("rs", (n, m, 1, 4), "u1"),
        ("fdom", (3, 1, 4), "f4"),
        ("idom", (1, 1, 4), "i4"),
    ]:
        assert (getattr(event, name).shape, getattr(event, name).dtype) == (shape, dtype), name
    assert event.fdom[2, 0].tolist() == [60, 820, 20, 760]
    assert event.gs.view(np.int32)[:, 0, 3].sum() == n
    assert np.array_equal(event.flags[:, 2], np.arange(n))

    whole = event.points < 16
    masks = np.bitwise_or.reduce(1 << event.nibbles >> 1, axis=1)
    assert np.array_equal(event.flags[whole, 3], masks[whole])
    assert event.ht.tobytes() == event.ox[event.flags[:, 3] & hit_mask == hit_mask].tobytes()
    assert np.array_equal(event.rs, np.repeat(event.ps[:, None], m, axis=1))
    for column in (0, 1):
        codes, rows, counts = np.unique(event.ph[:, 0, column], return_inverse=True, return_counts=True)
        ranks = np.argsort(np.lexsort((codes, -counts))) + 1
        assert np.array_equal(event.ps[:, 0, column], np.where(ranks > 32, 255, ranks)[rows])
    if m:
        kept = (event.points <= m) & whole  # a full code may stand for more points
        assert np.array_equal(event.rx.view(np.uint8)[kept, :, 1, 7], event.nibbles[kept, :m])


@pytest.mark.parametrize("scene", ["rainbow", "prism", "cerenkov", "scintillator", "neutron-guide"])
def test_a_traced_event_has_the_layout_and_its_last_records_decode_to_the_photons(balls, scene):
    report = balls.json("trace", scene, 20000, "--event", "e", "--records")
    event = load(balls.folder / "e")
    check_layout(event)
    assert (len(event.ox), len(event.ht)) == (20000, report["hits"])
    assert report["histories"][0]["count"] == np.sum(event.ps[:, 0, 0] == 1)
    assert (len(event.no) > 0) == (scene in ("cerenkov", "scintillator"))

    last = event.rx[np.arange(20000), np.minimum(event.points, event.rx.shape[1]) - 1]
    *centre, extent = event.fdom[0, 0].astype(float)
    start, end = event.fdom[1, 0, :2].astype(float)
    exact = 32767 * (event.ox[:, 0] - [*centre, start]) / [extent, extent, extent, end - start]
    assert np.abs(last[:, 0] - exact).max() <= 0.51
    packed = last.view(np.uint8)[:, 1]
    assert np.abs(packed[:, :3] - 127 * (event.ox[:, 2, :3] + 1)).max() <= 0.501
    assert np.abs(packed[:, 3] - 255 * (event.ox[:, 2, 3] - 60) / 760).max() <= 0.501
    assert np.array_equal(packed[:, 6].view(np.int8), event.flags[:, 0])


def test_materials_boundaries_and_times_of_a_ray_through_the_drop(balls):
    balls.json("trace", "rainbow", 1000, "--event", "e", "--records", "--hit-mask", "SA|BR")
    event = load(balls.folder / "e")
    check_layout(event, 128 | 1024)
    through = event.ph[:, 0, 0] == 0x8CCD
    assert np.all(event.ph[through, 0, 1] == 0x1121)
    assert np.all(event.rx.view(np.int8)[through, 1:3, 1, 6] == [-1, 1])
    points = event.rx[through, :4, 0, :2] * event.fdom[0, 0, 3] / 32767
    optical_path = np.linalg.norm(np.diff(points, axis=1), axis=2) @ [1, 1.335, 1]
    assert event.ox[through, 0, 3] * 299792458 == pytest.approx(optical_path, abs=2e-4)


def test_the_17th_step_leaves_the_first_16_alone(balls):
    balls.write("s.toml", MIRRORS)
    for bounces in (15, 16, 40):
        report = balls.json("trace", "s.toml", "--bounces", bounces, "--event", "e", "--records")
        event = load(balls.folder / "e")
        assert np.all(event.ph[:, 0] == np.array([0xAAAAAAAAAAAAAAAD, 0x1111111111111111], dtype=np.uint64))
        assert event.ox[:, 0, 3] * 299792458 == pytest.approx(8 * bounces - 4, rel=1e-4)
        assert report["truncated"] == 50
    balls.write(
        "s.toml",
        MIRRORS.replace('"interior"', '"interior", scattering = "surface", mirror = 0.98, detect = 0.02'),
    )
    assert balls.json("trace", "s.toml", "--bounces", 5000, "--event", "e")["hits"] == 50
    event = load(balls.folder / "e")
    assert np.sum(event.ph[:, 0, 0] == np.uint64(0xAAAAAAAAAAAAAAAD)) > 20


def test_the_result_depends_on_the_seed_and_not_on_the_chunk(balls):
    def run(*options):
        report = balls.json("trace", "neutron-guide", 30000, *options)
        return [report[key] for key in ("histories", "components", "hits")]

    whole = run("--event", "a", "--records")
    assert run("--chunk", 777) == whole
    assert run("--chunk", 4099, "--event", "b", "--records") == whole
    for path in (balls.folder / "a").iterdir():
        assert path.read_bytes() == (balls.folder / "b" / path.name).read_bytes()
    assert run("--seed", 2) != whole

    hits = load(balls.folder / "a").ht
    histogram = whole[1][-1]["histogram"]
    for key, power in (("counts", 1), ("errors", 2)):
        sums = np.histogram(hits[:, 0, 3], histogram["edges"], weights=hits[:, 1, 3].astype(float) ** power)[
            0
        ]
        assert np.array(histogram[key]) ** power == pytest.approx(sums, abs=1.01)


def test_a_maxwellian_source_and_the_bulks_scattering_have_their_closed_forms(balls):
    source = '{ particle = "neutron", position = [1, 1], temperature = 300, wavelength = [0.01, 1000] }'
    balls.json("trace", balls.write("s.toml", f"sources = [{source}]"), "--event", "e")
    millivolts = 81.8042 / (load(balls.folder / "e").ox[:, 2, 3] / 100) ** 2
    assert millivolts.mean() == pytest.approx(2 * 25.852, rel=0.01)

    for polarisation, mean_square in (("s", 0.5), ("p", 0.75)):
        scene = f"""rays = {{ material = "fog", bounces = 1 }}
            sources = [{{ position = [1, 4], polarisation = "{polarisation}" }}]
            [[materials]]
            name = "fog"
            scattering-length = 0.1
            absorption-length = 0.3
            reemission = 0.4
            emission = [600, 610]"""
        report = balls.json("trace", balls.write("s.toml", scene), "--event", "e")
        shares = {row["label"]: row["fraction"] for row in report["histories"]}
        assert shares == pytest.approx({"TO SC": 0.75, "TO AB": 0.15, "TO RE": 0.1}, abs=0.006)
        event = load(balls.folder / "e")
        assert np.mean(event.ox[event.nibbles[:, 1] == 6, 1, 0] ** 2) == pytest.approx(mean_square, abs=0.006)
        assert event.ox[event.nibbles[:, 1] == 5, 2, 3] == pytest.approx(605, abs=5.001)


@pytest.mark.parametrize(("earlier", "later", "absorbed"), [("ink", "clear", 0), ("clear", "ink", 100)])
def test_the_later_of_two_shapes_fills_their_overlap(balls, earlier, later, absorbed):
    scene = f"""materials = [{{ name = "ink", absorption-length = 0.001 }}, {{ name = "clear" }}]
        sources = [{{ count = 100, position = [4, 4] }}]
        components = [
            {{ shape = "circle", position = [4, 4], radius = 2, material = "{earlier}" }},
            {{ shape = "box", position = [4, 4], size = [2, 2], material = "{later}" }},
        ]"""
    report = balls.json("trace", balls.write("s.toml", scene), "--bounces", 1)
    assert {row["label"]: row["count"] for row in report["histories"]}.get("TO AB", 0) == absorbed


def test_the_four_outcomes_of_a_surface_that_lies_on_a_boundary(balls):
    scene = """materials = [{ name = "glass", index = 1.5 }]
        sources = [{ position = [7, 4], direction = 10 }]
        [[components]]
        shape = "box"
        position = [4, 4]
        size = [8, 8]
        material = "glass"
        [[components]]
        shape = "segment"
        points = [[8, 0], [8, 8]]
        scattering = "surface"
        mirror = 0.1
        diffuse = 0.2
        absorb = 0.3
        detect = 0.4"""
    report = balls.json("trace", balls.write("s.toml", scene), "--bounces", 1, "--event", "e")
    shares = {row["label"]: row["fraction"] for row in report["histories"]}
    assert shares == pytest.approx({"TO SR": 0.1, "TO DR": 0.2, "TO SA": 0.3, "TO SD": 0.4}, abs=0.006)
    assert np.all(load(balls.folder / "e").ht.view(np.int32)[:, 3, 1] == 1)


@pytest.mark.parametrize("options", ["", "--restitution 0.9"])
def test_a_runs_balls_have_a_point_for_each_collision_and_move_as_they_would_unwatched(balls, options):
    args = ("run", "gas", 400, "--boundary", "walls", "--time", 0.6, *options.split())
    report = balls.json(*args, "--event", "e", "--records", "--save", "end.csv")
    assert report["state_hash"] == balls.json(*args)["state_hash"]
    event, table = load(balls.folder / "e/balls"), balls.table("end.csv")
    check_layout(event)
    assert np.all(event.nibbles[:, 0] == FLAGS.index("TO"))
    assert np.sum(event.nibbles == FLAGS.index("SC")) == 2 * report["collisions"] > 0
    assert np.sum(event.nibbles == FLAGS.index("SR")) == report["wall_collisions"] > 0
    assert event.ox[:, 0, 0] == pytest.approx(table["x"], abs=1e-4)
    assert event.ox[:, 1, 1] * event.ox[:, 2, 3] == pytest.approx(table["vy"], abs=1e-5)
    assert balls.json("history", "e")["particles"] == 400


def test_emitted_balls_that_a_drain_took_are_the_hits(balls):
    scene = """emitters = [{ region = [[1, 1], [2, 8]], rate = 10, direction = 0, speed = 10, radius = 0.01 }]
        components = [{ shape = "segment", points = [[6, 0], [6, 9]], scattering = "drain" }]"""
    report = balls.json("run", balls.write("s.toml", scene), "--time", 3, "--event", "e")
    event = load(balls.folder / "e/balls")
    check_layout(event)
    assert len(event.ox) == report["emitted"]
    assert len(event.ht) == report["removed"] == labels(event).count("TO SD") > 20
    assert event.ht[:, 0, 0] == pytest.approx(5.99, abs=1e-3)


def test_a_collision_makes_one_genstep_inside_a_scintillator_and_none_outside(balls):
    scene = """materials = [{ name = "crystal", light-yield = 10000, decay-time = 0.001 }]
        balls = [{ table = "x,y,vx\\n3,4,1\\n5,4,-1\\n11,4,1\\n13,4,-1" }]
        components = [{ shape = "circle", position = [4, 4], radius = 3, material = "crystal" }]"""
    report = balls.json("run", balls.write("s.toml", scene), "--time", 1, "--event", "e")
    event = load(balls.folder / "e")
    check_layout(event)
    assert report["collisions"] == 2
    assert event.gs.view(np.int32)[:, 0, :3].tolist() == [[2, 0, 2]]
    assert event.gs[0, 1] == pytest.approx([4, 4, 0, 0.5], abs=1e-4)
    assert np.array_equal(event.no[:, 0], event.gs[:, 1])
    assert len(event.ox) == pytest.approx(10000, abs=400)
    assert np.mean(event.ox[:, 0, 3] - 0.5) == pytest.approx(0.001, rel=0.05)


def test_history_compares_by_chi_squared(balls):
    for name, options in (("a", ()), ("b", ("--seed", 2)), ("c", ("--bounces", 3))):
        balls.json("trace", "rainbow", 50000, "--event", name, *options)
    assert re.search(r"1 +8ccd +0.8\d+ +4\d,\d+ +4 +TO BT BT SA", balls("history", "a").stdout)
    same, other = (balls.json("history", "a", name) for name in "bc")
    rows = [(row["count"], row["other_count"]) for row in same["histories"]]
    terms = [(a - b) ** 2 / (a + b) for a, b in rows if a + b > 30]
    assert (same["chi2"], same["degrees_of_freedom"]) == pytest.approx((sum(terms), len(terms) - 1))
    assert same["chi2"] < 30 < 1000 < other["chi2"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("trace rainbow 1e11 --event e --records", "takes 3.48e+04 GB"),
        ("trace gas", "has no [[sources]]"),
        ("trace rainbow --records", "--event"),
        ("trace rainbow --hit-mask XY", "no flag 'XY'"),
        ("run --steps 1 --event /proc/none", "cannot make the folder"),
        ("history none", "no ph.npy"),
    ],
)
def test_refusals(balls, command, message):
    assert message in balls.error(*command.split())
    assert not list(balls.folder.iterdir())


@pytest.mark.parametrize("scene", ["prism", "scintillator", "neutron-guide"])
def test_a_saved_scene_keeps_its_optics(balls, scene):
    balls.json("run", scene, "--steps", 0, "--save", "s.toml")
    saved, built_in = (balls.json("trace", name, 3000) for name in ("s.toml", scene))
    assert saved["histories"] == built_in["histories"]


def test_the_manuals_analysis_finds_the_rainbow(balls):
    script = balls.manual_block("events.md", "python")
    balls.json("trace", "rainbow", 100000, "--event", "bow")
    output = subprocess.check_output([sys.executable, "-c", script], cwd=balls.folder, text=True)
    assert re.search(r"6\.\d% .* 138\.2", output)
