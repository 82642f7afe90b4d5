"""Names and pictures on balls, the camera that follows the leader, and rankings."""

import numpy as np
import pytest
import tomllib
from PIL import Image

FINISH = """
[[components]]
name = "line"
shape = "segment"
points = [[0, 2], [9, 2]]
scattering = "{}"

[[instruments]]
kind = "ranking"
finish = "line"
position = [8, 0]
"""


def frames(balls, scene, seconds=0, fps=10, size="90x160"):
    balls.write("s.toml", scene)
    balls.json(
        "record", "s.toml", "--seconds", seconds, "--fps", fps, "--resolution", size, "--output", "f.png"
    )
    paths = sorted(balls.folder.glob("f*.png"))
    pictures = [np.asarray(Image.open(path)).astype(int) for path in paths]
    for path in paths:
        path.unlink()
    return pictures


def place_of(picture, channel):
    """The column and the row of what is red, green or blue, or None."""
    rows, columns = np.nonzero(picture[..., channel] > np.delete(picture, channel, 2).max(axis=2) + 70)
    return np.array([columns.mean() + 0.5, rows.mean() + 0.5]) if len(rows) else None


@pytest.mark.parametrize(("surface", "reach"), [("monitor", 0), ("drain", 0.1)])
def test_a_ranking_has_the_names_and_the_times_of_free_fall(balls, surface, reach):
    scene = """world = { size = [9, 16], gravity = 10 }
        balls = [{ count = 3, line = [[2, 12], [6, 4]], radius = 0.1, names = ["Ruby", "", "Jade, é"] },
                 { table = "x,y,radius\\n8,3,0.1" }]"""
    balls.write("s.toml", scene + FINISH.format(surface))
    (ranking,) = balls.json("run", "s.toml", "--time", 1.5)["rankings"]
    assert [(own["place"], own["ball"], own["name"]) for own in ranking["places"]] == [
        (1, 2, "Jade, é"),
        (2, 0, "Ruby"),
    ]
    assert [own["time"] for own in ranking["places"]] == pytest.approx(
        np.sqrt((np.array([2, 10]) - reach) / 5), rel=1e-3
    )

    # A snapshot has the names, and those that had finished.
    balls.json("run", "s.toml", "--time", 1, "--save", "s.npz")
    (resumed,) = balls.json("run", "s.npz", "--time", 0.5)["rankings"]
    assert [own["name"] for own in resumed["places"]] == ["Jade, é", "Ruby"]


def test_names_stay_with_their_balls_at_another_count(balls):
    balls.write(
        "s.toml",
        """balls = [{ count = 10, radius = 0.1 },
        { count = 2, fixed = true, radius = 0.1, names = ["Ruby", "Jade"] }]""",
    )
    balls.json("run", "s.toml", 52, "--steps", 0, "--save", "more.toml")
    racers = [{"ball": 50, "name": "Ruby"}, {"ball": 51, "name": "Jade"}]
    assert tomllib.loads((balls.folder / "more.toml").read_text())["racers"] == racers


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ('names = ["a", "b", "c"]', "key 'names': there are 3 of them, but the group has only 2 balls"),
        ('pictures = ["gone.png"]', "gone.png"),
        ('pictures = ["s.toml"]', "s.toml: it is not a picture"),
        ('pictures = ["data:0g"]', "damaged"),
    ],
)
def test_wrong_names_and_pictures_are_refused(balls, key, message):
    assert message in balls.error(
        "run", balls.write("s.toml", f"balls = [{{ count = 2, {key} }}]"), "--steps", 0
    )


@pytest.mark.draws
@pytest.mark.parametrize("name", ["flag.png", "flag.jpg"])
def test_a_picture_fills_the_disc_turns_with_it_and_outlives_its_file(balls, name):
    flag = np.zeros((300, 600, 3), np.uint8)
    flag[:150, :, 0] = flag[150:, :, 1] = 255
    flag[:, :140] = 0, 0, 255  # beyond the square in the middle
    Image.fromarray(flag).save(balls.folder / name)
    scene = f"""world = {{ size = [9, 16], friction = 0.5 }}
        balls = [{{ table = "x,y,radius,spin\\n4.5,8,3,{np.pi / 2}", pictures = ["{name}"] }}]"""
    balls.json("run", balls.write("own.toml", scene), "--steps", 0, "--save", "saved.toml")
    (balls.folder / name).unlink()
    first, second = frames(balls, (balls.folder / "saved.toml").read_text(), seconds=2, fps=1)
    half = 4 / (3 * np.pi) * 3 * 9.6  # to the centre of a half disc
    assert place_of(first, 0) == pytest.approx([45, 80 - half], abs=1)
    assert place_of(first, 1) == pytest.approx([45, 80 + half], abs=1)
    assert place_of(first, 2) is None
    assert place_of(second, 0) == pytest.approx([45 - half, 80], abs=1)


# Red starts ahead, and green passes it at 1 s. With no gravity, a race goes to the right.
OVERTAKING = """world = { size = [60, 40] }
balls = [{ table = "x,y,vx,colour\\n14,18,4,#ff0000\\n10,22,8,#00ff00" }]
view = { follow = "leader", zoom = 4 }"""


@pytest.mark.draws
def test_the_camera_passes_to_a_new_leader_smoothly_and_alike_at_any_frame_rate(balls):
    fine, coarse = (frames(balls, OVERTAKING, 3, fps, "160x90") for fps in (40, 10))
    path = np.array([place_of(picture, 1) for picture in fine])
    assert path[0, 1] == pytest.approx(45 - 4 * 8.64, abs=1)
    assert path[-1] == pytest.approx([80 + 8 * 0.32 * 8.64, 45], abs=1.5)
    assert np.abs(np.diff(path, axis=0)).max() < 2  # a cut would be 35 pixels
    assert np.array([place_of(picture, 1) for picture in coarse]) == pytest.approx(path[::4], abs=0.7)


@pytest.mark.draws
@pytest.mark.parametrize("follow", ['"leader"', "0"])
def test_the_camera_shows_nothing_beyond_the_world(balls, follow):
    scene = f"""world = {{ size = [18, 32] }}
        balls = [{{ table = "x,y,colour\\n1,1,#ff0000" }}]
        view = {{ follow = {follow}, zoom = 4 }}"""
    (picture,) = frames(balls, scene)
    assert place_of(picture, 0) == pytest.approx([19.2, 160 - 19.2], abs=1)


@pytest.mark.draws
def test_on_a_zigzag_the_leader_is_the_one_with_the_shortest_way_left(balls):
    """Red is lower than green, and nearer to the finish, but green is nearer to the gap in the shelf."""
    scene = """world = { size = [30, 30], gravity = 0.001 }
        balls = [{ table = "x,y,colour\\n5,11,#ff0000\\n24,16,#00ff00" }]
        view = { follow = "leader", zoom = 5 }
        [[components]]
        shape = "segment"
        points = [[0, 10], [27, 10]]"""
    (lowest,), (nearest,) = (
        frames(balls, scene + more, size="400x400") for more in ("", FINISH.format("monitor"))
    )
    assert place_of(lowest, 0) == pytest.approx([200, 200], abs=3)
    assert place_of(nearest[100:300, 100:300], 1) == pytest.approx([100, 100], abs=3)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_every_marble_of_the_built_in_race_finishes_within_its_film(balls, seed):
    seconds = tomllib.loads(balls("scenes", "race").stdout)["film"]["seconds"]
    (ranking,) = balls.json("run", "race", "--seed", seed, "--time", seconds)["rankings"]
    assert len({own["name"] for own in ranking["places"]}) == 8


@pytest.mark.draws
def test_sand_is_sandy_and_has_no_glint(balls):
    scene = 'world = { size = [9, 16] }\nballs = [{ count = 12, radius = 1 }]\nview.palette = "sand"\n'
    (beads,), (grains,) = (frames(balls, scene + more) for more in ("", 'view.texture = "sand"'))

    def spread(picture):
        """From the dark side of the balls to their light one, without their edges."""
        inside = picture[..., 0] > 90
        for axis in (0, 1):
            inside &= np.roll(inside, 1, axis) & np.roll(inside, -1, axis)
        assert (picture[inside][:, 0] >= picture[inside][:, 2]).all()
        return np.std(picture[inside][:, 0])

    assert 3 < spread(grains) < spread(beads)
