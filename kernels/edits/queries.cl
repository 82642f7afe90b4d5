// Finding and changing single balls. A work-item owns its balls.
#include "edits/maxwell.h"
#include "layouts/readings.h"

// Run twice. The first run finds the least gap between the point and a ball, 0 if it is inside one;
// the second finds the lowest id at that gap. Non-negative floats sort like their bits.
KERNEL findNearest(STEP_AND_BALLS, const int2 point, const float within, const uint secondRun,
                   global uint* gapAndId) {
  FOR_EACH (i, step.count) {
    const float radius = properties[i & step.propertyMask].radius;
    const float gap = max(0.0f, length(separation(&step, point, positions[i])) - radius);
    if (gap > within || ids[i] == NO_BALL) continue;
    if (!secondRun) {
      atomic_min(&gapAndId[0], as_uint(gap));
    } else if (as_uint(gap) == gapAndId[0]) {
      atomic_min(&gapAndId[1], ids[i]);
    }
  }
}

KERNEL removeFromId(STEP_AND_BALLS, const uint firstId) {
  FOR_EACH (i, step.count) {
    if (ids[i] >= firstId) ids[i] = NO_BALL;
  }
}

static bool isAmong(uint id, global const uint* wanted, uint count) {
  return count > 0 && wanted[placeAmongIds(id, wanted, count)] == id;
}

// No two balls have one id, so no two work-items write to one place.
KERNEL findSlots(STEP_AND_BALLS, global const uint* wanted, const uint count, global uint* slots) {
  FOR_EACH (i, step.count) {
    if (ids[i] != NO_BALL && isAmong(ids[i], wanted, count)) slots[placeAmongIds(ids[i], wanted, count)] = i;
  }
}

KERNEL removeAmong(STEP_AND_BALLS, global const uint* wanted, const uint count) {
  FOR_EACH (i, step.count) {
    if (isAmong(ids[i], wanted, count)) ids[i] = NO_BALL;
  }
}

// The later groups move down by `shift`.
KERNEL removeGroup(STEP_AND_BALLS, const uint group, const uint shift) {
  FOR_EACH (i, step.count) {
    const uint own = groups ? groups[i] : 0;
    if (own == group) ids[i] = NO_BALL;
    if (own > group && own < FIRST_EMITTER_GROUP) groups[i] = own - shift;
  }
}

// Lists the balls that are `wanted`, or whose centres lie in a rectangle, in no fixed order. The first record
// holds no ball: its id counts them all, even those that there is no room to list.
KERNEL pickBalls(STEP_AND_BALLS, global const uint* wanted, const uint count, const float4 rectangle,
                 const uint room, global PickedBall* picked) {
  FOR_EACH (i, step.count) {
    const float2 place = placeOf(&step, positions[i]);
    const bool isWithin = all(place >= rectangle.lo) && all(place < rectangle.hi);
    if (ids[i] == NO_BALL || !(isWithin || isAmong(ids[i], wanted, count))) continue;
    const uint index = atomic_inc(&picked->id);
    if (index >= room) continue;
    const ContactState held = contactStates ? contactStates[i] : (ContactState){0};
    const float3 motion = motionNow(&step, velocities[i], held);
    const BallProperties shape = properties[i & step.propertyMask];
    const float2 resultant = forces && held.pressed == 0 ? forces[i].acceleration : held.warmStart;
    picked[index + 1] = (PickedBall){positions[i],
                                     motion.xy,
                                     resultant,
                                     shape.radius,
                                     shape.mass,
                                     motion.z,
                                     ids[i],
                                     colours ? colours[i] : 0,
                                     groups ? groups[i] : 0,
                                     held.pressed,
                                     held.spinWarmStart,
                                     charges ? charges[i] : 0,
                                     held.angle};
  }
}

// Lists the discs (x, y, radius, the bits of the slot) that reach into a rectangle, in no fixed order.
// The first row's x counts them all, even those that there is no room to list.
KERNEL findWithin(STEP_AND_BALLS, const int2 centre, const float2 halfSize, const uint room,
                  global float4* discs) {
  FOR_EACH (i, step.count) {
    const float2 offset = separation(&step, centre, positions[i]);
    const float radius = properties[i & step.propertyMask].radius;
    if (ids[i] == NO_BALL || fabs(offset.x) > halfSize.x + radius || fabs(offset.y) > halfSize.y + radius)
      continue;
    const uint index = atomic_inc((global uint*)discs);
    if (index < room) discs[index + 1] = (float4)(offset, radius, as_float(i));
  }
}

// Puts the balls in some slots elsewhere. No slot comes twice.
KERNEL moveSlots(STEP_AND_BALLS, global const uint* slots, global const int2* places, const uint count) {
  FOR_EACH (k, count) {
    positions[slots[k]] = places[k];
    if (previousPositions) previousPositions[slots[k]] = places[k];
  }
}

// The slots are sorted by place, so evenly spaced ones are spread over all the balls. An empty one gives a
// NaN.
KERNEL samplePlaces(STEP_AND_BALLS, const uint count, global float2* places) {
  FOR_EACH (k, count) {
    const uint i = (ulong)k * step.count / count;
    places[k] = ids[i] == NO_BALL ? (float2)(NAN) : placeOf(&step, positions[i]);
  }
}

KERNEL applyBrush(STEP_AND_BALLS, const Brush brush) {
  FOR_EACH (i, step.count) {
    const float2 inward = separation(&step, positions[i], brush.centre);
    const float distance = length(inward);
    if (distance > brush.radius) continue;
    const float turns =
        philox((uint4)(ids[i], step.stamp, as_uint(velocities[i].x), 1), step.seed).x * 0x1p-31f;
    velocities[i] = velocities[i] * brush.scale + inward * (brush.pull / max(distance, 0.2f * brush.radius)) +
                    brush.jiggle * (float2)(cospi(turns), sinpi(turns)) +
                    thermalVelocity(&step, ids[i], (uint2)(as_uint(velocities[i].x), 3), brush.heat,
                                    properties[i & step.propertyMask].mass);
    if (brush.erase) ids[i] = NO_BALL;
  }
}
