"""What a scene or a command says is either done, or refused."""

import numpy as np
import pytest

BOB = """world = { size = [20, 10], gravity = 10 }
balls = [{ count = 10, radius = 0.2, region = [[0, 0], [20, 3]] }, { table = "x,y,radius\\n10,5,0.3" }]
"""
PAIR = 'balls = [{ name = "a", table = "x,y,vx\\n5,5,1\\n10,5,-1" }]\n'
WELL = "lennard-jones = { epsilon = 1 }"
CHAIN = """world = { size = [8, 4.5], gravity = 9.81 }
balls = [{ name = "c", count = 10, radius = 0.04, line = [[4, 4], [5, 4]] }]
"""


def refusal(balls, scene, *args):
    return balls.error("run", balls.write("s.toml", scene), "--steps", 0, *args)


@pytest.mark.parametrize("count", ["20", "6", "--set balls.0.count=19"])
@pytest.mark.parametrize(
    "link",
    [
        "links = [{ ball = 10, anchor = [10, 8] }]",
        "timeline = [{ at = 0, add = { links = { ball = 10, anchor = [10, 8] } } }]",
    ],
)
def test_a_link_follows_its_ball_when_the_count_changes(balls, count, link):
    balls.json("run", balls.write("s.toml", BOB + link), *count.split(), "--time", 0.5, "--save", "out.csv")
    bob = balls.table("out.csv")[-1]
    assert (bob["radius"], bob["y"]) == pytest.approx((0.3, 5), abs=0.01)


def test_so_does_whatever_else_names_a_ball(balls):
    scene = (
        BOB
        + """view.follow = 10
        plots = [{ kind = "table", balls = [0, 10] }, { y = "ball 10.x, ball 10.y" }]
        timeline = [{ at = 1, place = { ball = 10 }, remove = ["ball.10"], set = { "view.follow" = 10 } }]"""
    )
    text = balls("scenes", balls.write("s.toml", scene), 31).stdout
    for part in (
        '\nfollow = "30"',
        "[0, 30]",
        "ball 30.x, ball 30.y",
        "ball = 30",
        '"ball.30"',
        '"view.follow" = "30"',
    ):
        assert part in text


def test_an_id_that_is_set_stands_as_given(balls):
    balls.write("s.toml", BOB + "links = [{ ball = 7, anchor = [10, 8] }]")
    assert "ball = 2\n" in balls("scenes", "s.toml", 5, "--set", "links.0.ball=2").stdout
    assert "ball 7, which is no longer there" in balls.error("scenes", "s.toml", 5)


def test_a_pin_must_be_on_a_ball(balls):
    pinned = CHAIN + 'links = [{ chain = "c", pins = [[4.05, 4.1]] }]'
    assert balls.json("run", balls.write("s.toml", pinned), "--steps", 0)["links"]["whole"] >= 9
    assert "5.09 m from the nearest" in refusal(balls, pinned.replace("4.05, 4.1", "0.4, 0.4"))


@pytest.mark.parametrize(
    ("rest", "key"),
    [
        (f'pairs = [{{ groups = ["a", "a"], restitution = 0.2, {WELL} }}]', "restitution"),
        (
            f'pairs = [{{ groups = ["all", "all"], {WELL} }}, {{ groups = ["a", "a"], friction = 1 }}]',
            "friction",
        ),
        (
            'components = [{ name = "m", shape = "circle", position = [1, 1], radius = 1, '
            'scattering = "monitor" }]\n'
            'pairs = [{ groups = ["a", "m"], restitution = 0 }]',
            "restitution",
        ),
        (
            'components = [{ shape = "circle", position = [1, 1], radius = 1, '
            'scattering = "supermirror", on-hit.grow = 2 }]',
            "on-hit",
        ),
        ('timeline = [{ at = 1, from = { "world.gravity" = 1 }, set = { "world.gravity" = 2 } }]', "from"),
    ],
)
def test_a_key_that_has_no_effect_is_refused(balls, rest, key):
    assert f"`{key}` has no effect" in refusal(balls, PAIR + rest)


def test_a_wall_stays_hard_under_lennard_jones(balls):
    scene = PAIR + f'pairs = [{{ groups = ["a", "walls"], restitution = 0.2, {WELL} }}]'
    assert balls.json("run", balls.write("s.toml", scene), "--steps", 0)["balls"] == 2


@pytest.mark.parametrize(
    "rest",
    [
        "view.follow = 2",
        'plots = [{ kind = "table", balls = [0, 2] }]',
        'plots = [{ y = "energy, ball 2.x" }]',
        'instruments = [{ kind = "readout", position = [1, 1], quantity = "ball 2.speed" }]',
        "timeline = [{ at = 1, grab = { ball = 2, to = [1, 1] } }]",
        "timeline = [{ at = 1, place = { ball = 2 } }]",
        'timeline = [{ at = 1, change-balls = "id,x,y\\n2,1,1" }]',
        'timeline = [{ at = 1, remove = ["ball.2"] }]',
        'timeline = [{ at = 1, set = { "view.follow" = 2 } }]',
    ],
)
def test_an_id_that_no_ball_will_have_is_refused(balls, rest):
    assert "ball 2, but there is none" in refusal(balls, PAIR + rest)
    balls.write("s.toml", PAIR + "emitters = [{ region = [[1, 1], [2, 2]], rate = 1 }]\n" + rest)
    assert balls("scenes", "s.toml", "--seed", 1).returncode == 0


def test_nor_does_a_log_or_a_snapshot_take_one(balls):
    assert "no ball 2" in refusal(balls, PAIR, "--log", "l.csv", "--quantities", "ball 2.x")
    balls.json("run", "s.toml", "--steps", 0, "--save", "s.npz")
    assert "ball 2, but" in balls.error("run", "s.npz", "--steps", 0, "--set", "view.follow=2")


def test_a_saved_scene_may_outlive_the_ball_that_it_follows(balls):
    scene = PAIR + 'view.follow = 1\ntimeline = [{ at = 0.1, remove = ["ball.1"] }]'
    for name in ("t.toml", "t.npz"):
        balls.json("run", balls.write("s.toml", scene), "--time", 0.2, "--save", name)
        assert balls.json("run", name, "--steps", 1)["balls"] == 1


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("run gas --steps 1", "--sharing off"),
        ("run rainbow --steps 1", "--bounces 3"),
        ("run galton --steps 1", "--hit-mask SD"),
        ("run galton --steps 1", "--chunk 8"),
        ("trace rainbow 9 --event e", "--max-records 4"),
        ("bench rainbow", "--steps 5"),
        ("bench gas 100", "--chunk 8"),
        ("scenes", "--device 0"),
        ("reference", "--device 0"),
        ("history e", "--device 0"),
    ],
)
def test_a_flag_that_would_be_ignored_is_refused(balls, command, flag):
    assert flag.split()[0] in balls.error(*command.split(), *flag.split())


def test_a_snapshot_keeps_gates_and_stopwatches(balls):
    gate = '{{ name = "{0}", shape = "segment", points = [[{1}, 0], [{1}, 2]], scattering = "monitor" }}'
    scene = f"""world.size = [10, 2]
        balls = [{{ table = "x,y,vx,radius\\n1,1,1,0.1" }}]
        components = [{gate.format("g", 1.5)}, {gate.format("h", 1.8)}]
        instruments = [{{ name = "sw", kind = "stopwatch", position = [5, 1], start = "g", stop = "h" }}]"""
    balls.json("run", balls.write("s.toml", scene), "--time", 0.6, "--save", "m.npz")
    balls.json(
        "run",
        "m.npz",
        "--time",
        0.4,
        "--log",
        "l.csv",
        "--every",
        0.2,
        "--quantities",
        "sw.time,g.time,g.speed",
    )
    rows = np.loadtxt(balls.folder / "l.csv", delimiter=",", skiprows=1)
    assert rows[:, 1:] == pytest.approx(np.array([[0.1, 0.5, 1], [0.3, 0.5, 1], [0.3, 0.5, 1]]), abs=1e-5)


def test_a_snapshot_holds_the_start_of_its_scene(balls):
    scene = BOB + 'timeline = [{ at = 0.1, set = { "world.gravity" = 1, "balls.0.radius" = 0.1 } }]'
    balls.json("run", balls.write("s.toml", scene), "--time", 0.2, "--save", "a.npz")
    balls.json("run", "a.npz", "--time", 0.1, "--save", "b.npz")
    balls.write("start.toml", balls("scenes", "b.npz").stdout)
    hashes = {balls.json("run", name, "--time", 0.3)["state_hash"] for name in ("s.toml", "start.toml")}
    assert len(hashes) == 1


@pytest.mark.parametrize(
    "entry",
    [
        'remove = ["ball.11"]',
        'remove = ["ball.3"]',
        'change-balls = "id,x,y,radius\\n12,12,5,0.5"',
        'add-balls = "x,y,radius\\n15,5,0.5"',
    ],
)
def test_what_a_timeline_does_to_balls_is_not_part_of_the_start(balls, entry):
    scene = BOB.replace("10,5,0.3", "10,5,0.3\\n11,5,0.3\\n12,5,0.3")
    scene += f"""links = [{{ balls = [10, 11] }}, {{ ball = 12, anchor = [12, 8] }},
                 {{ ball = 3, anchor = [5, 5] }}]
        timeline = [{{ at = 0.05, set = {{ "links.1.break-force" = 1e3 }} }}, {{ at = 0.1, {entry} }}]"""
    balls.json("run", balls.write("s.toml", scene), "--time", 0.2, "--save", "a.npz")
    balls.write("start.toml", balls("scenes", "a.npz").stdout)
    reports = [balls.json("run", name, "--time", 0.08) for name in ("s.toml", "start.toml")]
    assert len({(own["state_hash"], own["links"]["whole"]) for own in reports}) == 1


def test_a_changed_ball_and_a_loaded_one_are_followed_too(balls):
    scene = BOB + "links = [{ ball = 10, anchor = [10, 8] }]\n"
    balls.write("s.toml", scene + 'timeline = [{ at = 0, change-balls = "id,x,y,vx\\n10,10,5,7" }]')
    balls.json("run", "s.toml", 20, "--steps", 0, "--save", "a.xyz")
    balls.write("t.toml", scene)
    balls.json("run", "t.toml", "--load", "a.xyz", "--time", 0.1, "--save", "out.csv")
    bob = balls.table("out.csv")[-1]
    assert bob["x"] > 10.5
    assert np.hypot(bob["x"] - 10, bob["y"] - 8) == pytest.approx(3, abs=0.01)


def test_a_count_that_leaves_out_the_followed_ball_is_refused(balls):
    assert "`view.follow` names ball 7" in refusal(balls, BOB + "view.follow = 7", 5)


def test_rays_take_no_law_of_balls(balls):
    assert "world.gravity has no effect on rays" in balls.error("trace", "prism", 10, "--gravity", 3)
