"""Kinds, attraction and links, from scene files."""

from pathlib import Path

import numpy as np
import pytest
import tomllib

ROOT = Path(__file__).parent.parent.parent
TWO = '[[balls]]\nname = "a"\ncount = 2\n'


def groups_of(report):
    return {group["name"]: group for group in report["groups"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '[[pairs]]\ngroups = ["a", "b"]',
            "s.toml:5: key 'groups': no group, emitter or component has the name 'b'",
        ),
        ('[[pairs]]\ngroups = ["a"]', "s.toml:5: key 'groups': expected two names"),
        ('[[pairs]]\ngroups = ["walls", "walls"]', "s.toml:5: key 'groups': surfaces do not act"),
        (
            '[[pairs]]\ngroups = ["a", "a"]\nlennard-jones = { cutoff = 4.6 }\n'
            '[world]\nboundary = "periodic"',
            "s.toml:6: key 'lennard-jones': its cutoff of 4.6 m is beyond half the periodic world",
        ),
        (
            '[[pairs]]\ngroups = ["a", "a"]\nlennard-jones = {}\ncohesion = { force = 1 }',
            "s.toml:7: key 'cohesion'",
        ),
        ("[[links]]\nballs = [0, 2]", "s.toml:5: key 'balls': there is no ball 2"),
        ("[[links]]\nanchor = [1, 1]\nball = 7", "s.toml:6: key 'ball': there is no ball 7"),
        ("[[links]]\nballs = [1, 1]", "s.toml:5: key 'balls': ball 1 cannot be linked to itself"),
        ("[[links]]\nballs = [0, 0.5]", "s.toml:5: key 'balls': an id is a whole number"),
        ("[[links]]\nballs = [0, 1]\nlength = 0.2", "a length of 0.2 m is too short"),
        ("[[links]]\nball = 0", "s.toml:5: key 'ball': it needs an anchor"),
        ("[[links]]\nball = 0\nanchor = [99, 1]", "s.toml:6: key 'anchor': it must lie within the world"),
        ("[[links]]\nchain = 'b'", "s.toml:5: key 'chain': no group has the name 'b'"),
        ("[[links]]\nchain = 'a'\nmesh = 'a'", "s.toml:6: key 'mesh': give 'chain' or 'mesh', not both"),
        ("[[links]]\nchain = 'a'\nkind = 'spring'", "s.toml:4: key 'stiffness': a spring needs one"),
        ("[[links]]\nchain = 'a'\nkind = 'rod'\nstiffness = 3", "s.toml:7: key 'stiffness': only a spring"),
        ("[[links]]\nkind = 'rod'", "s.toml:4: key 'balls': a link needs"),
        ("line = [[1, 1], [1.5, 1]]", "do not fit on a line of 0.5 m"),
        ("[world]\ngravity = [1, 2, 3]", "s.toml:5: key 'gravity': expected two numbers"),
    ],
)
def test_a_wrong_pair_or_link_is_refused_with_its_place(balls, text, message):
    assert message in balls.error("run", balls.write("s.toml", TWO + text), "--steps", 1)


def test_a_count_that_makes_the_world_too_small_for_the_cutoff_names_its_line(balls):
    scene = balls.write("s.toml", balls.manual_block("matter.md", "toml", "lennard-jones"))
    assert "s.toml:17: key 'lennard-jones'" in balls.error("run", scene, 12, "--steps", 1)


def test_the_manuals_fluid_has_the_published_pressure(balls):
    scene = balls.write("s.toml", balls.manual_block("matter.md", "toml", "lennard-jones"))
    report = balls.json("run", scene, "--warmup", 10, "--time", 40)
    assert report["pressure"] == pytest.approx(1.814, rel=0.02)
    assert report["potential_energy"] / 2000 == pytest.approx(-1.7632, rel=0.02)


def test_the_manuals_kinds_are_measured_apart_and_fall_to_the_right(balls):
    report = balls.json(
        "run", balls.write("s.toml", balls.manual_block("matter.md", "toml", "clay")), "--time", 8
    )
    groups = groups_of(report)
    assert [groups["rubber"]["balls"], groups["clay"]["balls"]] == [30, report["balls"] - 30]
    assert sum(group["kinetic_energy"] for group in groups.values()) == pytest.approx(
        report["kinetic_energy"], rel=1e-4
    )
    assert groups["rubber"]["centre"][0] > 5


def test_the_manuals_links_carry_on_from_a_snapshot_and_from_a_saved_scene(balls):
    scene = balls.write("s.toml", balls.manual_block("matter.md", "toml", "tether"))
    whole = balls.json("run", scene, "--steps", 3000)
    assert [link["name"] for link in whole["named_links"]] == ["tether"]
    part = balls.json("run", scene, "--steps", 1777, "--save", "s.npz")
    assert balls.json("run", "s.npz", "--steps", 1223)["state_hash"] == whole["state_hash"]
    saved = balls.json("run", "s.npz", "--steps", 0, "--save", "now.toml")
    again = balls.json("run", "now.toml", "--steps", 0)
    assert again["links"]["whole"] == saved["links"]["whole"] == part["links"]["whole"] > 150
    assert again["potential_energy"] == pytest.approx(part["potential_energy"], rel=1e-5)


def test_balls_from_a_csv_take_the_scenes_kinds_or_are_refused(balls):
    before = balls.json("run", "wet-sand", "--steps", 0, "--save", "sand.csv")
    again = balls.json("run", "wet-sand", "--load", "sand.csv", "--steps", 0)
    assert again["potential_energy"] == pytest.approx(before["potential_energy"], rel=1e-5)
    assert [group["balls"] for group in again["groups"]] == [600, 600]
    assert "does not say which" in balls.error("run", "rope", "--load", "sand.csv", "--steps", 0)


def test_a_snapshot_with_matter_opens_whole(balls):
    fixture = ROOT / "tests/fixtures/snapshot-2-matter.npz"
    report = balls.json("run", fixture, "--steps", 0, "--save", "again.npz")
    assert report["links"]["broken"] == 1
    with np.load(fixture) as old, np.load(balls.folder / "again.npz") as new:
        for name in ("position", "velocity", "state_bonds", "state_pull", "state_group"):
            assert np.array_equal(old[name], new[name])
        arrays = dict(old)
    assert balls.json("run", fixture, "--time", 1)["warnings"] == []
    arrays["state_bonds"][0, 0] = 10**6
    np.savez(balls.folder / "bad.npz", **arrays)
    assert "damaged" in balls.error("run", "bad.npz", "--steps", 1)


def watched(balls, scene, *options, seconds=8):
    """The report and the balls after so many real seconds in the window."""
    view = tomllib.loads(balls("scenes", scene).stdout).get("view", {})
    report = balls.json(
        "run", scene, "--time", seconds * view.get("time-rate", 1), "--save", "end.csv", *options
    )
    assert report["warnings"] == []
    return report, balls.table("end.csv")


def test_one_thermostat_gives_a_solid_a_liquid_and_a_gas(balls):
    def spread_at(temperature):
        thermostat = f"{{ temperature = {temperature}, rate = 0.2 }}"
        _, table = watched(balls, "states", "--thermostat", thermostat)
        return np.std(table["x"]), np.mean(table["y"])

    solid, liquid, gas = (spread_at(temperature) for temperature in (0.2, 0.47, 1))
    assert solid[0] < 10.5 < 13 < liquid[0]
    assert liquid[1] < 12 < 15 < gas[1]


def test_vapour_condenses_and_oil_rises(balls):
    assert watched(balls, "droplets")[0]["potential_energy"] / 2400 < -1.5
    groups = groups_of(watched(balls, "oil-and-water")[0])
    assert groups["oil"]["centre"][1] > 1.3 * groups["water"]["centre"][1]


def test_the_dam_breaks_and_only_wet_sand_stands(balls):
    assert groups_of(watched(balls, "dam-break")[0])["water"]["centre"][0] > 80
    groups = groups_of(watched(balls, "wet-sand")[0])
    assert groups["wet"]["centre"][1] > 2.5 * groups["dry"]["centre"][1]


def test_the_nut_rises_and_the_bridge_holds_at_first_and_then_breaks(balls):
    groups = groups_of(watched(balls, "brazil-nut")[0])
    assert groups["nut"]["centre"][1] > groups["grains"]["centre"][1]
    assert watched(balls, "bridge", seconds=2)[0]["links"]["broken"] == 0
    assert groups_of(watched(balls, "bridge")[0])["truss"]["centre"][1] < 1.3


@pytest.mark.parametrize(
    "scene", ["states", "droplets", "dam-break", "oil-and-water", "wet-sand", "rope", "jelly", "brazil-nut"]
)
def test_a_scene_takes_a_smaller_or_a_larger_count(balls, scene):
    for count in (100, 333, 20011):
        report = balls.json("run", scene, count, "--steps", 40)
        assert (report["balls"], report["warnings"]) == (count, [])
