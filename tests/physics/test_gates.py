"""Monitors count bodies as they do balls, and a dense gas as they do a thin one."""

import numpy as np
import pytest

G = 9.81


def gate(name, points, more=""):
    return f'{{ name = "{name}", shape = "segment", points = {points}, scattering = "monitor"{more} }}'


def test_a_gate_times_a_falling_body_by_its_centre_of_mass(scene):
    world = scene(f"""world = {{ size = [8, 6], gravity = {G}, restitution = 0 }}
components = [{gate("first", [[1, 3], [7, 3]])}, {gate("second", [[1, 2], [7, 2]])},
  {gate("aside", [[5, 2], [7, 2]])},
  {{ shape = "polygon", points = [[3, 4], [4.5, 4], [3, 4.9]], body = {{ mass = 1 }} }}]""")
    world.advance(2)
    for name, drop in (("first", 1.3), ("second", 2.3)):
        assert world.quantities(f"{name}.count", f"{name}.time", f"{name}.speed") == pytest.approx(
            {
                f"{name}.count": 1,
                f"{name}.time": np.sqrt(2 * drop / G),
                f"{name}.speed": np.sqrt(2 * G * drop),
            },
            rel=1e-3,
        )
    assert world.quantities("aside.count") == {"aside.count": 0}


def test_a_gate_counts_a_body_once_in_each_lap_of_a_periodic_world(scene):
    world = scene(f"""world = {{ size = [4, 4], boundary = "periodic" }}
balls = [{{ count = 20, radius = 0.05, speed = 0.01, region = [[1, 3], [3, 3.5]] }}]
components = [{gate("edge", [[0.01, 0.5], [0.01, 1.5]])},
  {{ shape = "box", position = [2, 1], size = [0.4, 0.4], body = {{ mass = 1, velocity = [4, 0] }} }}]""")
    world.advance(5)
    assert world.quantities("edge.count") == {"edge.count": 5}


def test_a_monitor_in_a_dense_gas_counts_the_flux_of_kinetic_theory(scene):
    lines = ", ".join(gate(f"m{k}", [[k + 0.5, 0], [k + 0.5, 40]]) for k in range(0, 40, 2))
    world = scene(f"""world = {{ size = [40, 40], boundary = "periodic" }}
balls = [{{ count = 815, radius = 0.5, mass = 1, temperature = 1 }}]
components = [{lines}]""")
    world.advance(3)
    world.reset_averages()
    world.advance(60)
    passes = sum(own["detected"] for own in world.measure()["components"])
    assert passes == pytest.approx(2 * 815 / 40 * 20 * 60 / np.sqrt(2 * np.pi), rel=0.025)
