"""Tries the invariants on scenes that are made of two features each.

By default each feature is in one pair. BALLS_PAIRS=all tries every pair, and BALLS_PAIRS=NAME every pair
with that feature. BALLS_SEED picks other scenes.
"""

import itertools
import os
import random
import zlib

import balls
import pytest
from features import FEATURES
from invariants import INVARIANTS, DoesNotApplyError
from stage import Stage

SEED = int(os.environ.get("BALLS_SEED", "1"))


def chosen_pairs():
    if wanted := os.environ.get("BALLS_PAIRS"):
        pairs = [
            two for two in itertools.combinations(FEATURES, 2) if wanted in ("all", two[0].name, two[1].name)
        ]
        assert pairs, f"no feature is named {wanted}"
        return pairs
    # Two invariants pass over a stepwise feature, so its partner would miss them too.
    stepwise = [own for own in FEATURES if "stepwise" in own.traits]
    others = [own for own in FEATURES if own not in stepwise]
    pairs = []
    for ring in (random.Random(SEED).sample(others, len(others)), stepwise):
        closed = [*ring, ring[0]]
        pairs += [sorted(closed[first : first + 2], key=FEATURES.index) for first in range(0, len(ring), 2)]
    return pairs


def check(features, invariant, folder):
    seed = zlib.crc32(f"{SEED} {features[0].name} {features[1].name}".encode())
    if features[1].name == "periodic" and "distant" in features[0].traits:
        with pytest.raises(balls.Error, match="cannot act in a periodic world"):
            Stage(features, seed).open(folder)
        return
    try:
        invariant(lambda count=12: Stage(features, seed, count), folder)
    except DoesNotApplyError:
        pytest.skip("the invariant does not apply")


@pytest.mark.parametrize("invariant", INVARIANTS, ids=lambda own: own.__name__)
@pytest.mark.parametrize("features", chosen_pairs(), ids=lambda two: "+".join(own.name for own in two))
def test_pair(tmp_path, features, invariant):
    check(features, invariant, tmp_path)
