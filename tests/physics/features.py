"""The features that are tried in pairs. A new one needs one row in FEATURES.

A row's function changes a Stage, which is 10 m square. Its traits say which invariants can apply:

    loses     impacts or dampers take energy away
    supplies  something gives or takes energy, or balls
    anchored  something outside the balls pushes on them
    rough     walls and components rub
    random    its outcome is drawn anew in each step
    stepwise  it puts a ball somewhere when a step or an epoch ends, and not at the moment of its cause
    deferred  it does so among more than 256 balls
    global    it acts on all balls, so that no crowd is idle
    distant   balls pull each other at any distance, which a periodic world refuses
    rigid     balls are held by a rod or a rope
    liquid    there is one, which loses energy and clings to surfaces, though the other balls do neither
    stretches its surface does, which no plain motion can match where that rubs
"""

from collections.abc import Callable
from dataclasses import dataclass

from stage import SIDE, Stage


@dataclass(frozen=True)
class Feature:
    name: str
    add: Callable[[Stage], object]
    traits: str = ""


def shape(**keys):
    return lambda stage: stage.add_part(**keys)


def on_part(**keys):
    """On the other feature's component, if it has one that lacks these keys."""
    return lambda stage: stage.part_for(keys).update(keys)


def world(**keys):
    return lambda stage: stage.scene["world"].update(keys)


def pair(other="a", **keys):
    def add(stage):
        name = stage.part_for({})["name"] if other == "part" else other
        stage.append("pairs", groups=["a", name], **keys)

    return add


def link(pinned=False, **keys):
    return lambda stage: stage.add_dumbbell(pinned, **keys)


def body(**keys):
    return lambda stage: stage.add_body(**keys)


def joint(**keys):
    def add(stage):
        x, y = stage.place
        stage.append("joints", components=[stage.add_body()["name"]], at=[x - 0.6, y], **keys)

    return add


def other_balls(**keys):
    return lambda stage: stage.append(
        "balls", count=stage.count // 2, region=stage.region, temperature=1, **keys
    )


def charged(add):
    """The balls and the bodies that there are so far get a charge."""

    def with_charges(stage):
        for group in stage.scene["balls"]:
            group["charge"] = 0.02 if "liquid" in group else 1
        for part in stage.scene.get("components", []):
            part.get("body", {})["charge"] = -2
        add(stage)

    return with_charges


def field(**keys):
    return lambda stage: stage.append("fields", **keys)


def emitter(stage):
    x, _ = stage.place
    stage.append(
        "emitters", region=[[x - 1, 8], [x + 1, 9]], rate=2, count=4, radius=0.2, speed=1, direction=-70
    )


def liquid(**keys):
    return lambda stage: stage.add_liquid(liquid=keys)


def two_liquids(stage):
    stage.add_liquid(depths=(0, 0.7), liquid={})
    stage.add_liquid(depths=(0.7, 1.4), liquid={"viscosity": 0.1}, density=1)


def tap(stage):
    x, _ = stage.place
    keys = {"rate": 60, "count": 100, "radius": 0.11, "speed": 2, "density": 2, "liquid": {}}
    stage.append("emitters", name=stage.name_liquid(), region=[[x - 0.8, 6.6], [x + 0.8, 7.4]], **keys)


def gravity_on_cue(stage):
    stage.append("timeline", at=0.6, set={"world.gravity": 0.3})


ZIGZAG = [[-1, -1], [-0.3, 0.6], [0.3, -0.6], [1, 1]]
STAR = [[-1, -1], [0, -0.4], [1, -1], [0, 1.2]]

FEATURES = [
    # Shapes
    Feature("circle", shape(shape="circle", radius=0.9), "anchored"),
    Feature("box", shape(shape="box", size=[1.6, 1.1], angle=20), "anchored"),
    Feature("polyline", shape(shape="polyline", points=ZIGZAG), "anchored"),
    Feature("concave", shape(shape="polygon", points=STAR), "anchored"),
    Feature("arc", shape(shape="arc", radius=1.2, gap=120, thickness=0.1), "anchored"),
    Feature("pegs", shape(shape="circle", radius=0.1, repeat=[2, 2], spacing=[1.1, 1.1]), "anchored"),
    # Motions
    Feature("turning", on_part(rotate=0.1), "anchored supplies"),
    Feature("swinging", on_part(oscillate={"amplitude": [0, 0.4], "frequency": 0.3}), "anchored supplies"),
    Feature("gliding", Stage.glide, "anchored supplies"),
    Feature("piston", on_part(piston={"direction": [0, 1], "mass": 30, "stroke": [-2, 2]}), "anchored"),
    # Bodies and joints
    Feature("freed", on_part(body={"mass": 4, "spin": 0.3}), "anchored"),
    Feature("body", body(shape="polygon", points=STAR)),
    Feature("hinge", joint(), "anchored"),
    Feature("stops", joint(limits=[-20, 20], spring={"stiffness": 2}), "anchored"),
    Feature("slider", joint(kind="slider", direction=[0, 1], limits=[-1, 1]), "anchored"),
    Feature("motor", joint(motor={"speed": 0.5, "torque": 10}), "anchored supplies"),
    Feature("flail", Stage.add_flail),
    Feature("tether", Stage.add_tether),
    # Materials
    Feature("gravity", world(gravity=0.5), "anchored"),
    Feature("inelastic", world(restitution=0.7), "loses"),
    Feature("friction", world(friction=0.4), "loses rough"),
    Feature("sizes", other_balls(radius=[0.06, 0.5], density=4)),
    Feature("masses", other_balls(radius=0.3, mass=30)),
    Feature("kinds", other_balls(radius=0.3, mass=1, restitution=0.5), "loses"),
    Feature("belt", on_part(belt=1.5, friction=0.5), "anchored supplies loses rough"),
    Feature(
        "wall-belts", world(friction=0.4, belt={"floor": 1, "left": -1}), "anchored supplies loses rough"
    ),
    Feature("stiffness", world(stiffness=20000, restitution=0.7), "loses"),
    Feature("hot-surface", on_part(scattering="thermal", temperature=2), "anchored supplies random"),
    Feature("drain", on_part(scattering="drain"), "anchored supplies"),
    Feature("monitor", shape(shape="segment", points=[[0, -1.2], [0, 1.2]], scattering="monitor")),
    # Liquids
    Feature("liquid", liquid(), "liquid"),
    Feature("viscous", liquid(viscosity=1), "liquid"),
    Feature("tension", liquid(**{"surface-tension": 0.5}), "liquid"),
    Feature("two-liquids", two_liquids, "liquid"),
    Feature("tap", tap, "liquid anchored supplies random"),
    # Attraction
    Feature("cohesion", pair(cohesion={"force": 4})),
    Feature("lennard-jones", pair(**{"lennard-jones": {"epsilon": 0.5}})),
    Feature("sticky-walls", pair("walls", cohesion={"force": 4}), "anchored"),
    Feature("sticky-part", pair("part", cohesion={"force": 4}), "anchored"),
    Feature("sigma", pair(sigma=0.5, **{"lennard-jones": {"epsilon": 0.5}})),
    Feature("potential", pair(potential=[[0.2, 60], [0.4, 8], [0.6, -0.5], [1, 0]])),
    Feature("repelling-walls", pair("walls", potential=[[0, 6], [0.5, 1.5], [1, 0]]), "anchored"),
    # Links
    Feature("rod", link(), "rigid"),
    Feature("rope", link(kind="rope", length=1.2), "rigid"),
    Feature("spring", link(stiffness=20)),
    Feature("pendulum", link(pinned=True), "anchored"),
    # Emitters and rules
    Feature("emitter", emitter, "anchored supplies"),
    Feature("painting", on_part(**{"on-hit": {"colour": "rainbow"}}), "anchored"),
    Feature("speeding", on_part(**{"on-hit": {"speed-up": 1.1}}), "anchored supplies"),
    Feature("splitting", on_part(**{"on-hit": {"split": True}}), "anchored supplies deferred"),
    Feature("spawning", on_part(**{"on-hit": {"spawn": True, "wait": 0.5}}), "anchored supplies stepwise"),
    Feature("teleporting", on_part(**{"on-hit": {"teleport": [5, 8]}}), "anchored supplies stepwise"),
    # The timeline
    Feature("cue", gravity_on_cue, "anchored supplies"),
    Feature("eased-position", Stage.ease_position, "anchored supplies"),
    Feature("eased-size", Stage.ease_size, "anchored supplies stretches"),
    # Forces at a distance
    Feature("gravitation", world(gravitation=0.3), "distant global"),
    Feature("coulomb", charged(world(coulomb=1)), "distant"),
    Feature("updraught", field(region=[[0, 3], [SIDE, 7]], acceleration=[0, 0.6]), "anchored global"),
    Feature("electric", charged(field(electric=[0, -0.5])), "anchored"),
    Feature("magnetic", charged(field(region=[[2, 2], [8, 8]], magnetic=1.5)), "anchored"),
    Feature("drag", field(drag={"linear": 0.1, "quadratic": 0.1}), "anchored loses"),
    Feature("wind", field(region=[[1, 4], [9, 8]], drag={"linear": 1, "wind": [1, 0]}), "anchored supplies"),
    Feature(
        "propelled",
        other_balls(radius=0.3, mass=1, propulsion={"speed": 1, "diffusion": 0.5}),
        "anchored supplies random",
    ),
    Feature("ghosts", pair(collide=False)),
    # The world
    Feature("thermostat", world(thermostat={"temperature": 1.5}), "supplies random global"),
    Feature("periodic", Stage.wrap),
]
