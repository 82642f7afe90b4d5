// Makes a manifold for each pair that the host has listed. One that was touching keeps its points and forces.
#include "layouts/bodies.h"
#include "status.h"

KERNEL renewManifolds(const uint count, global const Pairing* pairings, global const Manifold* old,
                      global Manifold* manifolds) {
  FOR_EACH (k, count) {
    const Pairing pair = pairings[k];
    Manifold own = {0};
    if (pair.old != NO_SOURCE && old[pair.old].count > 0) own = old[pair.old];
    own.movers = pair.movers;
    own.pieces = pair.pieces;
    own.expiry = 0;
    own.restitution = pair.restitution;
    own.friction = pair.friction;
    own.staticFriction = pair.staticFriction;
    own.rolling = pair.rolling;
    if (own.grip != pair.staticFriction) own.grip = pair.friction;
    manifolds[k] = own;
  }
}
