"""Limits, and a driver, a disk and names that misbehave."""

import resource

import pytest

PICTURE = ("record", "--seconds", 0, "--resolution", "160x90", "--output")
BALL = "[[balls]]\ncount = 1\n"


@pytest.mark.draws
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("context", "clCreateContext"),
        ("wrap", "clCreateFromGLBuffer"),
        ("acquire", "acquiring the VBO"),
        ("release", "releasing the VBO"),
        ("silent", "did not see what a kernel wrote"),
    ],
)
def test_a_failure_at_any_stage_of_sharing_falls_back_on_the_same_picture(balls, fault, cause):
    balls.json(*PICTURE, "plain.png", "--sharing", "off")
    balls.fail_driver(fault)
    result = balls(*PICTURE, "fallback.png")
    assert "Drawing from a copy" in result.stderr
    assert cause in result.stderr
    assert (balls.folder / "fallback.png").read_bytes() == (balls.folder / "plain.png").read_bytes()
    assert "--sharing auto" in balls.error(*PICTURE, "forced.png", "--sharing", "on")


@pytest.mark.parametrize("fault", ["allocate", "touch"])
def test_a_device_out_of_memory_harms_no_file(balls, fault):
    balls.write("out.csv", "earlier")
    balls.fail_driver(fault)
    assert "try fewer balls" in balls.error("run", "gas", "200k", "--steps", 1, "--save", "out.csv")
    assert [path.read_text() for path in balls.folder.iterdir()] == ["earlier"]


@pytest.mark.parametrize("flag", ["--save", "--log", "--trajectory"])
def test_a_full_disk_is_an_error(balls, flag):
    assert "No space left" in balls.error("run", "--steps", 1, flag, "/dev/full")


@pytest.mark.parametrize("flag", ["--save", "--log", "--trajectory", "--event"])
@pytest.mark.parametrize("path", ["file/below", "/proc/x"])
def test_a_bad_output_path_is_found_before_the_run(balls, flag, path):
    balls.write("file", "")
    assert path in balls.error("run", "--time", 1e9, flag, path)


REFUSED = {
    "deep keys": ("s.toml", "a" + ".a" * 100_000 + " = 1", "nested more than 256"),
    "deep lists": ("s.toml", "a = " + "[" * 100_000, "nested value depth"),
    "groups": ("s.toml", BALL * 1001, "1000 groups at most"),
    "count": ("s.toml", "[[balls]]\ncount = 2e9\nradius = 1e-5", "At most"),
    "copies": (
        "s.toml",
        '[[components]]\nshape = "circle"\nposition = [1,1]\nradius = 1\nrepeat = [1e5,1e5]\nspacing = [1,1]',
        "100000 copies",
    ),
    "packing": ("s.toml", "[[balls]]\ncount = 1e6", "no way to place"),
    "scene nan": ("s.toml", "[world]\ngravity = nan", "key 'gravity'"),
    "scene radius": ("s.toml", BALL + "radius = -1", "key 'radius'"),
    "decimal comma": ("s.toml", "[world]\ngravity = 9,81", "decimal point"),
    "curly quotes": ("s.toml", "description = “a”", "straight quotes"),
    "empty scene": ("s.toml", "\n", "is empty"),
    "thousands": ("b.csv", 'x,y,mass\n1,1,"1,250"', "decimals or thousands"),
    "unit": ("b.csv", "x (cm),y\n1,1", "must be in m"),
    "bare word": ("s.toml", "[world]\nboundary = walls", "in quotes"),
    "wide row": ("b.csv", "x,y\n" + "," * 200_000, "more than 100,000 cells"),
    "nan": ("b.csv", "x,y\nnan,1", "line 2, column x"),
    "radius": ("b.csv", "x,y,radius\n1,1,-1", "above 0"),
    "outside": ("s.toml", 'balls = [{ table = "x,y\\n-1,1" }]', "outside the world"),
    "too full": ("b.csv", "x,y,r\n" + "1,1,1\n" * 9, "cannot all fit"),
    "spreadsheet": ("b.csv", "PK\3\4\0\0\0\0", "export it as CSV"),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_past_a_limit_is_refused_in_little_memory(balls, case):
    name, text, message = REFUSED[case]
    assert message in balls.error("run", balls.write(name, text), "--steps", 1, preexec_fn=cap_memory)


@pytest.mark.parametrize(("name", "size"), [("s.toml", 257 << 20), ("b.csv", 9 << 30)])
def test_a_file_past_its_limit_is_refused_unread(balls, name, size):
    with open(balls.folder / name, "wb") as file:
        file.write(b"#" * 100_000)
        file.truncate(size)
    assert "longer than the limit" in balls.error("run", name, "--steps", 1, preexec_fn=cap_memory)


def test_names_stay_text(balls):
    name = 'a"\n#error ??/ %s {0} */ \\'
    source = (
        "float16 scatter(float16 neutron, float8 intersection, Hit* hit) { NEUTRON_DIE = 1; return neutron; }"
    )
    quoted = name.encode("unicode_escape").decode().replace('"', '\\"')
    scene = f"""
        [[balls]]
        table = "x,y,vx\\n2,2,1"
        [[components]]
        name = "{quoted}"
        shape = "circle"
        position = [4, 2]
        radius = 1
        scattering = "{quoted}.cl"
        scattering-source = "{source}"
    """
    balls.env["BALLS_TRUST_KERNELS"] = "1"
    balls.json("run", balls.write("%s {0} $(x).toml", scene), "--steps", 0, "--save", "s.npz")
    report = balls.json("run", "s.npz", "--time", 1)
    assert (report["components"][0]["name"], report["removed"]) == (name.replace("\n", " "), 1)
