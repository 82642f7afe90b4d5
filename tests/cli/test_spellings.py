"""The same input, as people and their programs save it."""

import subprocess

import pytest

SCENE = """description = "Des billes à côté"
[world]
size = [8, 8]
gravity = 9.81
[[balls]]
csv = "mes données.csv"
[[balls]]
count = 20
radius = 0.25
speed = 1.5
"""
TABLE = "x,y,vx,radius\n1.5,2.25,-0.5,0.3\n4,5.5,1,0.4\n"
SPREADSHEET = (
    'Mes billes;;;;\r\n\r\n"Radius";" Y ";note;X;VX\r\n0,3;2,25;"a;b";1,5;-0,5\r\n;;;;\r\n0,4;5,5;;4;1\r\n'
)


def outcome(balls, scene=SCENE, table=TABLE, encoding="utf-8"):
    (balls.folder / "leçon 1").mkdir(exist_ok=True)
    balls.write("leçon 1/mes données.csv", table, encoding)
    report = balls.json(
        "run", balls.write("leçon 1/ma scène.toml", scene, encoding), "--time", 0.25, "--save", "é.csv"
    )
    return report["state_hash"], (balls.folder / "é.csv").read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scene_and_its_table_as_windows_saves_them(balls, encoding):
    assert outcome(balls, SCENE.replace("\n", "\r\n"), SPREADSHEET, encoding) == outcome(balls)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_in_either_order_keeps_every_letter(balls, encoding):
    scene = balls.write("s.toml", '\ufeffworld.boundary = "é Ω 🎱"', encoding)
    assert "é Ω 🎱" in balls.error("run", scene, "--steps", 1)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16-le", "utf-16-be"])
def test_a_scene_in_an_unmarked_encoding_is_refused_with_the_way_out(balls, encoding):
    assert "as UTF-8" in balls.error("run", balls.write("s.toml", SCENE, encoding), "--steps", 1)


@pytest.mark.parametrize("ending", [b"a", b"\x3c\xd8", b"\xb1\xdfa\x00"])
def test_damaged_utf16_is_refused(balls, ending):
    (balls.folder / "s.toml").write_bytes(SCENE.encode("utf-16") + ending)
    assert "damaged" in balls.error("run", "s.toml", "--steps", 1)


def test_a_german_locale_changes_nothing(balls):
    usual = outcome(balls)
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", balls.folder / "de_DE.UTF-8"], check=True)
    balls.env.update(LOCPATH=str(balls.folder), LC_ALL="de_DE.UTF-8")
    assert subprocess.check_output(["locale", "decimal_point"], env=balls.env) == b",\n"
    assert outcome(balls) == usual


@pytest.mark.parametrize("count", ["2e3", "2k", "0.002M", "2_000"])
def test_counts(balls, count):
    assert balls.json("run", "gas", count, "--steps", 0)["balls"] == 2000
    scene = balls.write("s.toml", f'[[balls]]\ncount = "{count}"\nradius = 0.01')
    assert balls.json("run", scene, "--steps", 0)["balls"] == 2000


@pytest.mark.parametrize("count", ["2.000", "2,000"])
def test_an_ambiguous_count_is_refused(balls, count):
    assert f"such as 1000, 1e6 or 2.5M, got '{count}'" in balls.error("run", count, "--steps", 0)


def test_a_column_that_is_ignored_is_named(balls):
    result = balls("run", balls.write("b.csv", "x,y,weight\n1,1,5"), "--steps", 0)
    assert result.returncode == 0
    assert "Ignoring the column 'weight'" in result.stderr
