"""Charges and fields, from Python."""

import copy

import balls
import numpy as np
import pytest


def test_charges_are_given_read_written_and_added():
    world = balls.from_arrays([[2, 2], [5, 2]], charges=[1, -2], size=[10, 10])
    assert world.charges.tolist() == [1, -2]
    world.step(3)
    world.charges *= 0.5
    world.add([[8, 8]], charges=3)
    world.add([[8, 5]])
    assert copy.copy(world).charges.tolist() == [0.5, -1, 3, 0]
    with pytest.raises(balls.Error, match="charge"):
        world.charges = np.nan
    with pytest.raises(balls.Error, match="charges of shape"):
        world.charges = [1, 2]


def test_charges_that_are_written_in_mid_run_act():
    world = balls.from_arrays([[45, 50], [55, 50]], size=[100, 100], coulomb=100)
    world.advance(1)
    assert world.charges.tolist() == [0, 0]
    world.charges = [1, 2]
    world.advance(0.1)
    assert world.velocities[:, 0] == pytest.approx([-0.2, 0.2], rel=0.01)


def test_a_field_is_added_set_and_removed_in_mid_run():
    world = balls.from_arrays([[50, 50]], charges=2, size=[100, 100])
    world.advance(1)
    for key, value, velocity in [
        ("fields.0", {"name": "plates", "electric": [1, 0]}, [2, 0]),
        ("fields.plates.electric", [0, 1.5], [2, 3]),
        ("fields", [], [2, 3]),
    ]:
        world.set(key, value)
        world.advance(1)
        assert world.velocities[0] == pytest.approx(velocity, abs=1e-4), key
