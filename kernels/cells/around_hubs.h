// A large ball among fine grains has hundreds of contacts, which bids would take one at a time. It outweighs
// them all, so each can meet it as it was before any did, and their changes to it are added up. The sums are
// of whole numbers, so their order does not count.
#pragma once

// A grain's radius is less than the hub's by this factor at least, and its mass by this times that of the
// radii.
#define HUB_RATIO 8.0f
#define HUB_MARGIN 6.0f

INLINE bool isAroundHub(const SolverContext* solver, uint2 pair) {
  if (pair.x & IS_DONE) return false;
  const BallProperties hub = ballOf(solver, pair.x), grain = ballOf(solver, pair.y);
  return hub.radius > HUB_RATIO * grain.radius &&
         hub.mass * grain.radius > HUB_MARGIN * grain.mass * hub.radius &&
         !((marksOf(solver, pair.x) | marksOf(solver, pair.y)) & IS_TIED);
}

// The units in which the velocity, the spin, their warm starts, and the load are summed.
INLINE float8 unitsOfHub(const Step* step, const Body* hub) {
  const float ofSpeed = step->impulseScale / hub->inverseMass, h = step->plannedH;
  return (float8)(1, 1, hub->radius, h, h, h * hub->radius, h * hub->inverseMass, 1) * ofSpeed;
}

INLINE float8 motionOfHub(const Body* hub) {
  return (float8)(hub->velocity, hub->spin, hub->warmStart, hub->spinWarmStart, hub->pressed, 0);
}

// Marks the pairs that it has met as done. All of the group must call it.
INLINE void meetAroundHubs(SolverContext* solver, local Bids* bids, global uint2* pairs,
                           global StoredContact* contacts, uint size) {
  if (HAS_HISTORIES(solver)) return;
  const uint lane = get_local_id(0);
  for (;;) {
    if (lane == 0) bids->hub = NO_BALL;
    for (uint k = lane; k < HUB_SUMS; k += GROUP_SIZE) bids->changes[k] = (WideSum){0, 0};
    SYNC_GROUP();
    for (uint k = lane; k < size; k += GROUP_SIZE) {
      if (isAroundHub(solver, pairs[k])) atomic_min(&bids->hub, pairs[k].x);
    }
    SYNC_GROUP();
    const uint slot = bids->hub;
    if (slot == NO_BALL) return;
    Body hub = loadBody(solver, slot);
    const float8 units = unitsOfHub(solver->step, &hub);
    long8 changes = 0;
    int2 shift = 0;
#pragma unroll 1
    for (uint k = lane; k < size; k += GROUP_SIZE) {
      const uint2 pair = pairs[k];
      if (pair.x != slot || !isAroundHub(solver, pair)) continue;
      pairs[k].x = pair.x | IS_DONE;
      if (isRemoved(solver, pair.x) || isRemoved(solver, pair.y) || !isHardPair(solver, pair.x, pair.y))
        continue;
      Body own = hub, grain = loadBody(solver, pair.y);
      Contact contact = unpackContact(contacts[k]);
      if (isOutOfTouch(solver->step, &own, &grain, &contact)) continue;
      meetBodies(solver, materialOfPair(solver, pair.x, pair.y), pair, &own, &grain, &contact);
      contacts[k] = packContact(contact, 0);
      storeBody(solver, pair.y, &grain);
      changes += convert_long8_rte((motionOfHub(&own) - motionOfHub(&hub)) * units);
      shift += as_int2(as_uint2(own.position) - as_uint2(hub.position));
    }
    const long each[] = {changes.s0, changes.s1, changes.s2, changes.s3, changes.s4,
                         changes.s5, changes.s6, shift.x,    shift.y};
#pragma unroll
    for (int k = 0; k < HUB_SUMS; ++k) ADD_WIDE(bids->changes[k], each[k]);
    SYNC_GROUP();
    if (lane == 0) {
      float8 motion = 0;
#pragma unroll
      for (int k = 0; k < 7; ++k)
        ((float*)&motion)[k] = (float)(long)upsample(bids->changes[k].high, bids->changes[k].low);
      motion = motionOfHub(&hub) + motion / units;
      const uint2 position = as_uint2(hub.position) + (uint2)(bids->changes[7].low, bids->changes[8].low);
      hub = (Body){as_int2(position), hub.radius, hub.inverseMass, motion.s01, motion.s2,
                   hub.load,          motion.s34, motion.s5,       motion.s6};
      storeBody(solver, slot, &hub);
    }
    SYNC_GROUP();
  }
}
