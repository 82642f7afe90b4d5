"""A liquid's bad values get an error with the file and line."""

import pytest

SCENE = """[world]
size = [2, 1]
[[balls]]
count = 100
{}
"""
EMITTER = "[[emitters]]\nregion = [[0, 0], [1, 1]]\nrate = 5\n"


@pytest.mark.parametrize(
    ("keys", "line", "cause"),
    [
        ("liquid = { viscosity = -1 }", 5, "viscosity"),
        ("liquid = { viscosity = nan }", 5, "viscosity"),
        ('liquid = { viscosity = "honey" }', 5, "viscosity"),
        ("liquid = { surface-tension = -0.07 }", 5, "surface-tension"),
        ("liquid = { viscocity = 1 }", 5, "'viscosity'"),
        ("liquid = 3", 5, "liquid"),
        ("liquid = {}\ndensity = 0", 6, "density"),
        ("liquid = {}\nradius = 0.01", 6, "radius"),
        ('liquid = {}\nlayout = "random"', 6, "layout"),
        ("liquid = {}\nregion = [[0, 0.5], [2, 0.5]]", 6, "region"),
        ("liquid = {}\nregion = [[0, 0], [3, 0.5]]", 6, "region"),
        (f"liquid = {{}}\n{EMITTER}liquid = {{ viscosity = -1 }}", 9, "viscosity"),
    ],
)
def test_a_bad_value_is_named_with_its_line(balls, keys, line, cause):
    message = balls.error("run", balls.write("wet.toml", SCENE.format(keys)), "--steps", 0)
    assert f"wet.toml:{line}:" in message
    assert cause in message


def test_a_liquid_with_no_room_is_refused(balls):
    solid = '[[components]]\nshape = "box"\nposition = [1, 0.5]\nsize = [1.5, 0.9]'
    scene = SCENE.format(f'name = "water"\nliquid = {{}}\nregion = [[0.5, 0.2], [1.5, 0.8]]\n{solid}')
    message = balls.error("run", balls.write("wet.toml", scene), "--steps", 0)
    assert "water" in message
    assert "no room" in message


def test_a_liquid_takes_no_packing(balls):
    scene = balls.write("wet.toml", SCENE.format("liquid = {}"))
    assert "packing" in balls.error("run", scene, "--packing", 0.3, "--steps", 0)
