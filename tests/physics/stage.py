"""Builds a small scene, to which features add their parts."""

import json

import balls

SIDE = 10
RADIUS = 0.3
MOTIONS = {"rotate", "oscillate", "glide", "piston", "body"}


def as_toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(key)} = {as_toml(own)}" for key, own in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value)


class Stage:
    """The first feature has its parts on the left, and the second on the right."""

    def __init__(self, features, seed, count=12):
        self.count = count
        self.region = [[0.4, 0.4], [SIDE - 0.4, SIDE - 0.4]]
        self.scene = {"world": {"size": [SIDE, SIDE], "seed": seed}}
        self.traits = {trait for feature in features for trait in feature.traits.split()}
        self.linked = 0
        self.plain_motions = []
        self.liquids = []
        self.append("balls", name="a", count=count, radius=RADIUS, mass=1, temperature=1, region=self.region)
        for self.place, feature in zip([(2.9, 5), (7.1, 5)], features, strict=True):
            feature.add(self)

    def append(self, kind, /, **keys):
        self.scene.setdefault(kind, []).append(keys)
        return keys

    def add_part(self, **keys):
        name = f"part{len(self.scene.get('components', []))}"
        return self.append("components", **{"name": name, "position": list(self.place)} | keys)

    def part_for(self, keys):
        """The first component, if it can take these keys, or else a new one."""
        for part in self.scene.get("components", [])[:1]:
            taken = set(part) | (MOTIONS if MOTIONS & set(part) or "timeline" in self.scene else set())
            taken |= {"scattering"} if "belt" in part else set()
            if not taken & set(keys) and not ("scattering" in part and keys.keys() - {"on-hit"} - MOTIONS):
                if "scattering" not in part or (keys and not {"piston", "body"} & keys.keys()):
                    return part
        return self.add_part(shape="box", size=[2, 0.4])

    def glide(self, part=None, way=2):
        part = part or self.part_for({"glide": None})
        x, y = part["position"]
        part["glide"] = {"to": [x, y + way], "speed": abs(way) / 4}

    def ease(self, part, key, value, as_plain):
        """Over four seconds. `as_plain` makes the same motion without the timeline."""
        cue = self.append(
            "timeline", at=0, over=4, ease="linear", set={f"components.{part['name']}.{key}": value}
        )
        self.plain_motions += [lambda: self.scene["timeline"].remove(cue), as_plain]

    def ease_position(self):
        part = self.part_for({"glide": None})
        x, y = part["position"]
        self.ease(part, "position", [x, y + 2], lambda: self.glide(part))

    def ease_size(self):
        part = self.add_part(shape="box", size=[1, 1])
        x, y = self.place
        self.append("balls", table=f"x,y,radius,mass\n{x},{y + 0.85},{RADIUS},1")

        def as_two_boxes():
            self.glide(self.add_part(shape="box", size=[1, 1], position=[x, y]), -1)
            self.glide(part, 1)

        self.ease(part, "size", [1, 3], as_two_boxes)

    def add_dumbbell(self, pinned, **keys):
        x, y = self.place[0], 1.6
        first, second = f"{x - 0.5},{y},0,{0 if pinned else -0.7}", f"{x + 0.5},{y},0,1.2"
        rows = f"x,y,vx,vy,radius,mass\n{first},{RADIUS},1\n{second},{RADIUS},1"
        name = f"linked{len(self.scene.get('links', []))}"
        self.append("balls", name=name, table=rows)
        self.append("links", chain=name, **keys, **({"pins": [[x - 0.5, y]]} if pinned else {}))

    def add_body(self, **keys):
        return self.add_part(**(keys or {"shape": "box", "size": [1.6, 0.4]}), body={"mass": 3})

    def add_flail(self):
        x, y = self.place
        head = self.add_body(shape="box", size=[0.4, 1.2], position=[x + 0.7, y + 0.5])
        self.append("joints", components=[self.add_body()["name"], head["name"]], at=[x + 0.7, y])

    def add_tether(self):
        x, y = self.place
        ball = sum(group.get("count") or group["table"].count("\n") for group in self.scene["balls"])
        self.append("balls", table=f"x,y,radius,mass\n{x},{y - 1.2},{RADIUS},1")
        self.append("links", ball=ball, components=[self.add_body()["name"]], at=[[x - 0.5, y]])

    def name_liquid(self):
        self.liquids.append(f"liquid{len(self.liquids)}")
        return self.liquids[-1]

    def add_liquid(self, depths=(0, 1.4), density=2, **keys):
        """A slab that drifts against both features' parts: the first from below, the second from above."""
        side = 1 if self.place[0] > SIDE / 2 else -1
        low, high = sorted(SIDE / 2 + side * depth for depth in depths)
        keys |= {"region": [[2, low], [8, high]], "drift": [-side / 2, -side], "density": density}
        self.append("balls", name=self.name_liquid(), count=round(150 * (high - low)), **keys)

    def has_bodies(self):
        return any({"body", "piston"} & part.keys() for part in self.scene.get("components", []))

    def wrap(self):
        self.scene["world"]["boundary"] = "periodic-x"

    def enclose_in_circle(self):
        self.scene["world"].update(size=[SIDE + 4, SIDE + 4], boundary="walls")
        self.append("components", shape="circle", fill="interior", position=[6.9, 6.9], radius=6.8)

    def add_crowd(self, count):
        """Beyond a fence, and at rest: on the floor, or in a periodic world on a lid."""
        world = self.scene["world"]
        if "boundary" in world:
            rows = 1 + count // 12
            world["size"] = [SIDE, SIDE + 3 + 2000]
            fence, place = (
                [[-1, SIDE], [SIDE + 1, SIDE]],
                {"region": [[0, SIDE + 2], [SIDE, SIDE + 3 + rows]]},
            )
        else:
            world["size"] = [SIDE + 3 + 0.7 * 20_000, SIDE]
            fence, place = (
                [[SIDE, -1], [SIDE, SIDE + 1]],
                {"line": [[SIDE + 2, RADIUS], [SIDE + 2 + 0.7 * count, RADIUS]]},
            )
        self.append("components", shape="segment", points=fence)
        if count:
            self.append("balls", name="crowd", count=count, radius=RADIUS, mass=1, **place)

    def open(self, folder):
        path = folder / "stage.toml"
        path.write_text("".join(f"{key} = {as_toml(value)}\n" for key, value in self.scene.items()))
        return balls.open(path)
