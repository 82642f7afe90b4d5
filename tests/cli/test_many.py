"""Inputs that are large enough to be taken in several parts."""

import pytest

BALLS = 4000


def frame_of(ending, number):
    """Its balls all have its number for their vx."""
    rows = [f"{1 + k % 80} {1 + k // 80} 0 {number} 0 0 0.25" for k in range(BALLS)]
    if ending == "xyz":
        return [str(BALLS), 'Lattice="99 0 0 0 99 0 0 0 1" Properties=pos:R:3:velo:R:3:radius:R:1', *rows]
    box = ["ITEM: BOX BOUNDS ff ff pp", "0 99", "0 99", "-1 1"]
    start = ["ITEM: TIMESTEP", str(number), "ITEM: NUMBER OF ATOMS", str(BALLS)]
    return [*start, *box, "ITEM: ATOMS x y z vx vy vz radius", *rows]


@pytest.mark.parametrize(("ending", "line_end"), [("xyz", "\r\n"), ("dump", "\r")])
def test_a_frame_is_found_in_a_long_trajectory_whose_rest_is_left_unread(balls, ending, line_end):
    lines = [line for number in range(30) for line in frame_of(ending, number)]
    lines[-1] += " 1"
    path = balls.folder / f"t.{ending}"
    path.write_text(line_end.join([*lines, ""]), newline="")
    assert f"line {len(lines)} has 8 values" in balls.error("run", "--load", path, "--steps", 0)
    with open(path, "ab") as file:
        file.truncate(9 << 30)
    report = balls.json("run", "--load", path, "--load-frame", 27, "--steps", 0)
    assert (report["balls"], report["momentum"][0]) == (BALLS, pytest.approx(27 * BALLS, rel=1e-4))


def test_each_of_many_gauges_counts_each_of_many_groups(balls):
    scene = "[world]\nsize = [200, 200]\n"
    scene += "".join(f"[[balls]]\nname = 'g{k}'\ncount = {k + 1}\nspeed = 1\n" for k in range(80))
    scene += "".join(
        f"[[instruments]]\nname = 'i{k}'\nkind = 'gauge'\nregion = [[0, 0], [{20 * k}, 200]]\n"
        for k in range(1, 11)
    )
    balls.json(
        "run",
        balls.write("s.toml", scene),
        "--time",
        0.1,
        "--every",
        0.1,
        "--log",
        "q.csv",
        "--quantities",
        "all",
    )
    keys, *_, last = (line.split(",") for line in (balls.folder / "q.csv").read_text().splitlines())
    row = dict(zip(keys, last, strict=True))
    for gauge in range(1, 11):
        assert sum(int(row[f"i{gauge}.g{k}.count"]) for k in range(80)) == int(row[f"i{gauge}.count"])
    for k in range(80):
        assert int(row[f"i10.g{k}.count"]) == int(row[f"g{k}.balls"]) == k + 1


def test_each_named_link_has_its_own_reading(balls):
    table = "x,y\\n" + "".join(f"{1 + 2 * k},1\\n" for k in range(200))
    scene = f'[world]\nsize = [402, 2]\n[[balls]]\ntable = "{table}"\n'
    for first, end, stiffness in [(0, 150, 2), (150, 152, 3), (152, 200, 4)]:
        ids = list(range(first, end))
        scene += f"[[links]]\nname = 'l{first}'\nballs = {ids}\nstiffness = {stiffness}\nlength = 1.5\n"
    links = balls.json("run", balls.write("s.toml", scene), "--steps", 0)["named_links"]
    assert [link["whole"] for link in links] == [149, 1, 47]
    assert [link["tension"] for link in links] == pytest.approx([1, 1.5, 2], rel=1e-3)
