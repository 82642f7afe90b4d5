"""RAMP's and Opticks' conventions, and shapes that neither leak nor hide each other."""

import json
import math

import numpy as np
import pytest

WORLD = "world.size = [10, 10]\n"
BALL = 'balls = [{ table = "x,y,vx,radius\\n1,5,1,0.05" }]\n'
NEUTRONS = 'sources = [{ particle = "neutron", count = 1000, position = [1, 5], wavelength = 4 }]\n'


@pytest.fixture(autouse=True)
def _trust_kernels(balls):
    balls.env["BALLS_TRUST_KERNELS"] = "1"


def part(**keys):
    return "[[components]]\n" + "".join(
        f"{key.replace('_', '-')} = {json.dumps(own)}\n" for key, own in keys.items()
    )


def line(x=5, **keys):
    return part(shape="segment", points=[[x, 3], [x, 7]], **keys)


def kernel(body):
    source = f"""float16 scatter(float16 neutron, float8 intersection, Hit* hit) {{
        NEUTRON_POS = INTERSECTION_POS1; NEUTRON_TOF += INTERSECTION_T1; {body}; return neutron; }}"""
    return {"scattering": "own.cl", "scattering_source": source}


def trace(balls, text, *args):
    return balls.json("trace", balls.write("s.toml", WORLD + text), *args)


def counts(report, key="detected"):
    return [own[key] for own in report["components"]]


def histories(report):
    return {row["label"]: row["count"] for row in report["histories"]}


@pytest.mark.slow
def test_a_users_kernel_gets_the_components_frame_on_any_edge_and_copy(balls):
    aperture = kernel(
        "hit->detected = fabs(NEUTRON_Y - 0.5f) < 0.01f && fabs(NEUTRON_X - 1) < 0.06f; NEUTRON_DIE = 1"
    )
    text = (
        BALL
        + NEUTRONS
        + part(
            shape="segment",
            position=[4, 4.5],
            points=[[1, -3], [1, -1]],
            repeat=[1, 2],
            spacing=[0, 2],
            **aperture,
        )
    )
    assert counts(trace(balls, text)) == [1000]
    assert counts(balls.json("run", "s.toml", "--time", 5)) == [1]


def test_kernels_may_keep_their_own_values_in_sd_and_se(balls):
    writer = kernel("if (neutron.sd != 0) NEUTRON_DIE = 1; neutron.sd = 3; neutron.se = 7")
    reader = kernel(
        "hit->detected = neutron.sd == 3 && neutron.se == 7 && "
        "fabs(NEUTRON_WAVELENGTH - 400) < 1; NEUTRON_DIE = 1"
    )
    assert counts(trace(balls, NEUTRONS + line(3, **writer) + line(6, **reader), "--event", "e")) == [0, 1000]
    assert set(np.load(balls.folder / "e/ph.npy")[:, 0, 1]) == {0x111}
    assert np.load(balls.folder / "e/ox.npy")[:, 2, 3] == pytest.approx(400)


def test_those_slots_are_a_kernels_own_even_if_none_writes_to_them(balls):
    reader = kernel(
        "hit->detected = neutron.sd == 0 && neutron.se == 0 && fabs(NEUTRON_WAVELENGTH - 400) < 1 && "
        "NEUTRON_MATERIAL == 1; NEUTRON_DIE = 1"
    )
    assert counts(trace(balls, NEUTRONS + line(**reader))) == [1000]


def test_a_geometry_kernel_has_the_wavelength_too(balls):
    source = """float3 normalAt(float3 point, Geometry shape) { return (float3)(-1, 0, 0); }
        float8 intersect(float16 neutron, float8 intersection, Geometry shape) {
          const float time = NEUTRON_WAVELENGTH > 500 && neutron.sd == 0 ? -NEUTRON_X / NEUTRON_VX : -1;
          return keepEarlier(neutron, intersection, time, time); }"""
    filtered = part(shape="own.cl", shape_source=source, position=[5, 5], radius=1, scattering="drain")
    (long,) = counts(trace(balls, NEUTRONS.replace("= 4", "= [4, 8]") + filtered))
    assert long == pytest.approx(750, abs=50)


@pytest.mark.parametrize("width", [0.2, 0.004])
def test_rays_are_followed_to_their_end(balls, width):
    text = 'materials = [{ name = "glass", index = 1.5 }]\n'
    text += "sources = [{ position = [0.6, 5], direction = 25, count = 100 },"
    text += "{ position = [1, 9], count = 900 }]\n"
    text += part(shape="box", position=[5, 5], size=[9, width], material="glass") + line(
        9.4, scattering="drain"
    )
    report = trace(balls, text, "--event", "e", "--records")
    reflections = (8.8 * math.tan(math.radians(25)) + width / 2) // width
    assert (report["hits"], report["truncated"], report["warnings"]) == (100, 0, [])
    assert counts(report, "hits")[0] == pytest.approx(100 * reflections, rel=0.01)
    assert np.load(balls.folder / "e/rx.npy").shape[1] == 10


def test_rays_that_are_trapped_are_stopped_with_a_warning(balls):
    text = "sources = [{ position = [5, 5], count = 3 }]\n" + line(2) + line(8)
    report = trace(balls, text)
    assert (report["truncated"], sum(counts(report, "hits"))) == (3, 30_000)
    assert "3 rays were still going" in report["warnings"][0]["message"]


@pytest.mark.parametrize(("m", "low", "high"), [(0, 0, 0), (0.5, 1, 30), (1, 989, 991)])
def test_a_supermirror_below_m_1_has_a_smaller_critical_angle(balls, m, low, high):
    text = NEUTRONS.replace("wavelength", "direction = -0.3, wavelength")
    text += part(shape="segment", points=[[1, 4.99], [8, 4.99]], scattering="supermirror", m=m)
    text += line(9, scattering="drain") + 'histogram = { of = "wavelength", range = [3, 5], bins = 1 }'
    assert low <= trace(balls, text)["components"][1]["histogram"]["counts"][0] <= high


def test_a_disc_choppers_slit_sweeps_across_the_beam(balls):
    disc = {"disc_radius": 2, "slit_width": 0.1, "slits": 3, "frequency": 20, "delay": 0.001}
    text = NEUTRONS.replace("wavelength", "width = 1, pulse = 0.05, wavelength")
    text += part(
        shape="segment", position=[5, 5], points=[[0, -1], [0, 1]], scattering="disc-chopper", **disc
    )
    trace(balls, text + line(5, scattering="drain"), 20000, "--event", "e")
    rays = np.load(balls.folder / "e/ox.npy").astype(float)
    turns = 20 * (rays[:, 0, 3] - 0.001) - np.arctan2(rays[:, 0, 1] - 5, 2) / (2 * np.pi)
    off_centre = np.abs((3 * turns + 0.5) % 1 - 0.5) / 3 / (math.atan2(0.1, 2) / (4 * np.pi))
    passed = np.load(balls.folder / "e/ph.npy")[:, 0, 0] == 0x7CD
    assert passed.sum() > 300
    assert off_centre[passed].max() < 1.001
    assert off_centre[~passed].min() > 0.999


def test_an_event_has_the_metadata_that_opticks_reads_and_names_its_numbers(balls):
    report = balls.json("trace", "prism", 500, "--seed", 7, "--event", "e")
    folder = balls.folder / "e"
    notes = json.loads((folder / "parameters.json").read_text())
    assert [notes[key] for key in ("mode", "NumPhotons", "scene", "seed")] == [
        "COMPUTE_MODE",
        500,
        "prism",
        7,
    ]
    assert (notes["version"], notes["device"]) == (report["version"], report["device"])
    assert notes["components"] == [own["name"] for own in report["components"]]
    assert notes["materials"] == (folder / "GMaterialLib.txt").read_text().splitlines()
    assert len(notes["materials"]) == max(
        int(digit) for digit in f"{np.load(folder / 'ph.npy')[:, 0, 1].max():x}"
    )
    for name in ("DeltaTime.ini", "OpticksEvent_launch.ini"):
        assert [float(row.split("=")[1]) for row in (folder / name).read_text().splitlines()] == [-1]
    again = balls.json("trace", balls.write("again.toml", notes["scene_text"]))
    assert again["histories"] == report["histories"]


def test_torches_have_opticks_codes(balls):
    sources = [
        'width = 1, profile = "disc", polarisation = "s"',
        'width = 1, polarisation = "p"',
        "spread = 60",
        'polarisation = "s"',
    ]
    trace(
        balls,
        "sources = [" + ", ".join(f"{{ position = [5, 5], {own} }}" for own in sources) + "]",
        40,
        "--event",
        "e",
    )
    steps = np.load(balls.folder / "e/gs.npy")
    assert steps.view(np.int32)[:, 5, 2:].tolist() == [[1, 3], [2, 6], [0, 1], [1, 2]]
    assert steps[2, 4] == pytest.approx([0, 0.25, 0, 1])


SQUARE = [[-1, -1], [1, -1], [1, 1], [-1, 1]]


@pytest.mark.parametrize(
    "shape",
    [
        {"shape": "circle", "radius": 1},
        {"shape": "polygon", "points": SQUARE},
        {"shape": "polygon", "points": SQUARE[::-1]},
    ],
)
def test_the_boundary_is_negative_going_in_and_stays_after_a_miss_or_an_absorption(balls, shape):
    text = "sources = [{ position = [1, 5] }]\n"
    text += 'materials = [{ name = "fog", index = 1, absorption-length = 2 }]\n'
    trace(balls, text + part(position=[5, 5], material="fog", **shape), 200, "--event", "e")
    codes = np.load(balls.folder / "e/ph.npy")[:, 0, 0]
    boundaries = np.load(balls.folder / "e/ox.npy").view(np.int32)[:, 3, 0]
    assert set(zip(codes.tolist(), boundaries.tolist(), strict=True)) == {(0x4CD, -1), (0x3CCD, 1)}


@pytest.mark.parametrize(("wavelength", "warns"), [(8.2, False), (9, True), (0.5, True)])
def test_a_wavelength_beyond_the_records_gets_a_warning(balls, wavelength, warns):
    balls.write("s.toml", WORLD + NEUTRONS.replace("= 4", f"= {wavelength}"))
    result = balls("trace", "s.toml", "--event", "e", "--records", "--json")
    assert ("1,000 rays had a wavelength" in result.stderr) == warns
    assert len(json.loads(result.stdout)["warnings"]) == warns
    assert balls.json("trace", "s.toml", "--event", "e")["warnings"] == []


def star(corners, inner):
    angles = 2 * np.pi * np.arange(corners) / corners + 0.1
    reach = np.where(np.arange(corners) % 2, inner, 3)
    return (5 + reach[:, None] * np.c_[np.cos(angles), np.sin(angles)]).round(3).tolist()


BOX = [[3, 3], [7, 3], [7, 7], [3, 7]]
MIRROR = {"scattering": "surface", "mirror": 1}


@pytest.mark.parametrize("corners", [BOX, star(3, 3), star(10, 0.8), star(64, 3)], ids=len)
@pytest.mark.parametrize("made_of", ["polygon", "segments", "diffuse"])
def test_no_ray_leaves_a_closed_shape_by_a_corner(balls, corners, made_of):
    aims = [math.degrees(math.atan2(y - 5, x - 5)) for x, y in corners[:10]]
    sources = [
        f"{{ position = [5, 5], direction = {aim}, spread = {spread}, count = 300 }}"
        for aim in aims
        for spread in (0, 2e-5, 1e-3)
    ]
    text = f"rays.bounces = 40\nsources = [{', '.join(sources)}]\n"
    if made_of == "segments":
        text += "".join(
            part(shape="segment", points=[corners[k - 1], corners[k]], **MIRROR) for k in range(len(corners))
        )
    else:
        surface = MIRROR if made_of == "polygon" else {"scattering": "surface", "diffuse": 1}
        text += part(shape="polygon", points=corners, fill="interior", **surface)
    report = trace(balls, text)
    assert report["truncated"] == report["rays"]


def test_a_right_angle_sends_a_ray_back_the_way_it_came(balls):
    text = "rays.bounces = 2\nsources = [{ position = [5, 5], direction = 45, count = 1 }]\n"
    trace(
        balls,
        text + part(shape="box", position=[5, 5], size=[4, 4], fill="interior", **MIRROR),
        "--event",
        "e",
    )
    assert np.load(balls.folder / "e/ox.npy")[0, 1, :2] == pytest.approx([-(0.5**0.5)] * 2, abs=1e-5)


def test_no_ray_leaves_where_an_arc_meets_an_edge(balls):
    sources = [
        f"{{ position = [4, 5], direction = {aim}, spread = 1e-4, count = 3000 }}"
        for aim in (math.degrees(math.atan2(y, 1)) for y in (2, -2))
    ]
    text = f"rays.bounces = 30\nsources = [{', '.join(sources)}]\n"
    text += part(shape="arc", position=[5, 5], radius=2, gap=180, **MIRROR) + line(5, **MIRROR)
    report = trace(balls, text)
    assert report["truncated"] == report["rays"]


def test_a_monitor_on_a_glass_face_counts_all_that_arrive(balls):
    text = 'sources = [{ position = [1, 5], width = 0.5 }]\nmaterials = [{ name = "glass", index = 1.5 }]\n'
    text += part(shape="box", position=[4, 5], size=[2, 4], material="glass")
    report = trace(
        balls,
        text + line(3, scattering="monitor") + line(5, scattering="monitor") + line(9, scattering="drain"),
        200_000,
    )
    # With R = 0.04, (1 - R)/(1 - R²) arrive at the far face, and R times as many come back to the near one.
    assert np.array(counts(report)[1:]) / 200_000 == pytest.approx([1.0385, 0.9615, 0.9231], abs=0.003)


@pytest.mark.slow
@pytest.mark.parametrize("last", [{"scattering": "drain"}, MIRROR], ids=["drain", "mirror"])
@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 3, 1)])
def test_surfaces_in_one_place_all_act_once_on_rays_and_on_balls(balls, last, order):
    counter = {"trigger": "centre", **kernel("hit->detected = true")}
    surfaces = [{"scattering": "monitor"}, counter, counter, {"trigger": "centre", **last}]
    ends = [[4.3, 3.1], [5.9, 7.3]]
    text = "".join(part(shape="segment", points=ends[:: (-1) ** k], **surfaces[k]) for k in order)
    crowd = "balls = [{ count = 20, radius = 0.01, line = [[1, 4], [1, 6]], drift = [1, 0] }]\n"
    assert (
        counts(trace(balls, crowd + NEUTRONS.replace("wavelength", "width = 2, wavelength") + text), "hits")
        == [1000] * 4
    )
    assert counts(balls.json("run", "s.toml", "--time", 5), "hits") == [20] * 4


@pytest.mark.parametrize("angle", [0, 30])
def test_each_of_many_shapes_takes_its_share_of_a_beam(balls, angle):
    """So many are searched through a tree of boxes. The second row stands in the gaps of the first."""
    beam = f"sources = [{{ count = 100000, position = [5, 5], width = 4, direction = {angle} }}]\n"
    frame = {"position": [5, 5], "angle": angle, "scattering": "drain"}
    along = np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
    across = np.array([-along[1], along[0]])
    shapes = [
        part(**frame, shape="segment", points=[[1, y], [1, y + 0.02]])
        for y in np.arange(-2, 1.99, 0.2).tolist()
    ] + [
        part(**frame | {"position": (5 + 2 * along + y * across).tolist()}, shape="circle", radius=0.05)
        for y in np.arange(-1.9, 2, 0.2)
    ]
    found = counts(trace(balls, beam + "".join(shapes)), "hits")
    expected = np.repeat([500, 2500], 20)
    assert np.all(np.abs(found - expected) < 4.5 * np.sqrt(expected))
