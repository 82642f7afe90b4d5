// Fills in the movers at the start of the mechanism's turn, and hands the results back at its end.
#pragma once

#include "bodies/blows.h"
#include "forces/forces.h"

#define BALL_PARAMETERS_OF_MECHANISM SOLVER_ARRAYS(AS_BALL_PARAMETER)
#define BALLS_OF_MECHANISM SOLVER_ARRAYS(AS_BALL_ARGUMENT)

// The mouse steers the point that it holds as it does a ball, and bears the weight there.
INLINE float4 pullOfMouseOn(const Mechanism* m, global const Mover* body, float2 weight) {
  const Step* step = m->step;
  const MouseJoint mouse = step->mouse;
  const float2 arm = armOf(body, m->is.mousePoint), lever = tangentOf(arm);
  const float2 way = (separation(step, body->position, mouse.target) - arm) * mouse.rate;
  const float2 wanted = way * min(1.0f, mouse.maxSpeed * rsqrt(inner(way, way) + FLT_MIN));
  const float4 velocity = body->motion[VELOCITY];
  const float2 change =
      (wanted - velocityAtArm(velocity, arm)) * min(4 * mouse.rate, step->inversePlannedH) - weight;
  // A force across the arm turns the body too.
  const float share = body->yield.z / (body->yield.x + body->yield.z * inner(arm, arm));
  const float2 pull = change - lever * (share * inner(lever, change));
  return (float4)(pull, momentOf(arm, pull) * body->yield.z / body->yield.x - 0.2f * mouse.rate * velocity.z,
                  0);
}

// The balls' impulse is for a whole step about this instant. Half of the force that they keep is still to
// come.
INLINE void loadBody(const Mechanism* m, uint index, global const float4* farForces) {
  const Step* step = m->step;
  global Mover* body = &m->movers[index];
  float4 outside = (float4)(step->gravity + body->force * body->yield.x, 0, 0);
  if (farForces) outside.xyz += farForces[index].xyz;
  if (index == m->is.mouseMover)
    outside += pullOfMouseOn(m, body, step->gravity + (farForces ? farForces[index].xy : 0));
  body->start = body->motion[VELOCITY];
  if (m->turn == TURN_OF_STEP) {
    const float4 impulse = takePushes(body) * (float4)(1, 1, body->reach, 0) / step->impulseScale;
    const float4 drift = body->start;
    body->borne += (impulse - body->borne * step->h) * step->inversePlannedH;
    body->sharers = body->touches;
    body->touches = 0;
    const float4 kick = outside * (0.5f * step->h) + (impulse - body->borne * (0.5f * step->h)) * body->yield;
    body->motion[VELOCITY] = (float4)(accelerated(step, drift.x, kick.x), accelerated(step, drift.y, kick.y),
                                      accelerated(step, drift.z, kick.z), 0);
    body->start = drift - body->first * (0.5f * step->h) + outside * step->h;
  }
  body->steady = outside + body->borne * body->yield;
}

// At the instant of its position. Before the step's forces are found, it lacks their half kick.
INLINE void loadBall(const Mechanism* m, global Mover* mover BALL_PARAMETERS_OF_MECHANISM) {
  const Step* step = m->step;
  const uint i = mover->slot;
  if (i >= step->count || ids[i] != mover->id) {
    mover->kind = MOVER_GONE;
    mover->yield = mover->motion[VELOCITY] = 0;
    return;
  }
  const ContactState state = contactStates ? contactStates[i] : (ContactState){0};
  const BallProperties shape = properties[i & step->propertyMask];
  const float2 forced = forces ? forces[i].acceleration : 0;
  const float lead = m->turn == TURN_OF_STEP ? 0.5f * step->h : step->lead;
  const float4 resting = (float4)(step->gravity + state.warmStart, state.spinWarmStart, 0);
  float4 velocity = (float4)(velocities[i], state.spin, 0);
  if (m->is.isEarly && state.load == 0) velocity.xy += forced * lead;
  if (!m->is.isEarly && state.load > 0) velocity -= resting * lead;
  mover->position = positions[i];
  mover->turn = (float2)(1, 0);
  mover->reach = shape.radius;
  mover->yield = (float4)(1, 1, contactStates ? 2 / square(shape.radius) : 0, 0) / shape.mass;
  mover->start = mover->motion[VELOCITY] = velocity;
  mover->steady = state.pressed > 0 ? resting : (float4)(step->gravity + forced, 0, 0);
}

INLINE void loadDriven(const Mechanism* m, global Mover* mover, global const Frame* frames) {
  global const Frame* frame = &frames[mover->component];
  const float2 before = mover->turn, arm = turnedOut(frame->now, mover->centre);
  const int2 position = shiftedFar(m->step, frame->now.origin, arm);
  const float turned = atan2(momentOf(before, frame->now.turn), inner(before, frame->now.turn));
  mover->odometer += travelOf(mover, (float4)(separation(m->step, mover->position, position), turned, 0));
  mover->angle += convert_long_rte(turned / RADIANS_PER_PHASE);
  mover->position = position;
  mover->turn = frame->now.turn;
  mover->motion[VELOCITY] = (float4)(frame->velocity + frame->spin * tangentOf(arm), frame->spin, 0);
  mover->steady = (float4)(m->table[mover->component].axis * frame->acceleration, 0, 0);
}

INLINE void loadMover(const Mechanism* m, uint index, global const Frame* frames,
                      global const float4* farForces BALL_PARAMETERS_OF_MECHANISM) {
  global Mover* mover = &m->movers[index];
  mover->held = 0;
  if (mover->kind == MOVER_BODY) loadBody(m, index, farForces);
  if (mover->kind == MOVER_DRIVEN) loadDriven(m, mover, frames);
  if (mover->kind == MOVER_DRIFTING && m->turn == TURN_OF_STEP)
    displace(m->step, mover, mover->motion[VELOCITY] * m->step->h);
  if (mover->kind != MOVER_BALL) return;
  const uint i = mover->slot;
  if (i < m->step->count && ids[i] == mover->id) {
    Step step = *m->step;
    if (m->turn != TURN_OF_STEP) step.h = 0;
    if (m->turn == TURN_TO_SETTLE) {
      addForce(&step, velocities, contactStates, forces, m->status, i,
               (Force){-mover->first.xy, -mover->energy}, false);
    } else if (m->is.earlierForces == EARLIER_ON_NONE ||
               (m->is.earlierForces == EARLIER_ON_NODES && !mover->isNode)) {
      addForce(&step, velocities, contactStates, forces, m->status, i, (Force){0}, true);
    }
  }
  loadBall(m, mover BALLS_OF_MECHANISM);
}

// The mover of one of a blow's balls. One that is free gets the blow's own.
INLINE uint moverOfBall(const Mechanism* m, global const uint* tiedIds, uint blow, uint id,
                        uint slot BALL_PARAMETERS_OF_MECHANISM) {
  if (materialIds[slot] & IS_TIED)
    return m->is.bodies + placeAmongIds(id, tiedIds, m->is.tied - m->is.bodies);
  global Mover* mover = &m->movers[m->is.movers + blow];
  mover->kind = MOVER_BALL;
  mover->component = NO_COMPONENT;
  mover->id = id;
  mover->slot = slot;
  loadBall(m, mover BALLS_OF_MECHANISM);
  return m->is.movers + blow;
}

// The last mover stands for every surface that is no body.
INLINE void loadBlow(const Mechanism* m, global const uint* tiedIds, global const Frame* frames,
                     uint index BALL_PARAMETERS_OF_MECHANISM) {
  global Blow* blow = &m->blows[index];
  const uint second = moverOfBall(m, tiedIds, index, blow->ids.y, blow->slots.y BALLS_OF_MECHANISM);
  global const Mover* ball = &m->movers[second];
  const float2 normal = blow->normal, tangent = tangentOf(normal), toRim = -blow->toCentre * ball->reach;
  uint first = m->is.movers - 1;
  float2 arm = 0;
  if (blow->boundary == 0) {
    first = moverOfBall(m, tiedIds, index, blow->ids.x, blow->slots.x BALLS_OF_MECHANISM);
    arm = normal * m->movers[first].reach;
  } else if (blow->boundary < 0) {
    const uint component = -blow->boundary - 1;
    if (m->table[component].motion == MOTION_BODY) first = m->table[component].mover;
    const int2 centre = first < m->is.bodies ? m->movers[first].position : frames[component].now.origin;
    arm = separation(m->step, centre, ball->position) + toRim;
  }
  // Until it is rewound, the ball lies beyond the point that it touched.
  const bool isOfBody = first < m->is.bodies;
  const float2 carried = isOfBody ? velocityAtArm(m->movers[first].motion[VELOCITY], arm) : blow->carried;
  if (blow->boundary < 0) {
    const float2 relative = ball->motion[VELOCITY].xy - carried, back = relative * blow->since;
    // On a spinning body the two may not have been closing there, and they then meet where they are.
    const float spin = isOfBody ? m->movers[first].motion[VELOCITY].z : 0;
    if (spin * momentOf(back, normal) > -0.9f * inner(relative, normal) && spin != 0) blow->since = 0;
    arm -= relative * blow->since;
  }
  blow->movers = (uint2)(first, second);
  blow->along[0] = -leverOf(arm, normal);
  blow->along[1] = (float4)(normal, 0, 0);
  blow->across[0] = -leverOf(arm, tangent);
  blow->across[1] = leverOf(toRim, tangent);
  blow->rate = isOfBody ? 0 : (float2)(inner(carried, normal), inner(carried, tangent));
  const bool hasGone = ball->kind == MOVER_GONE || m->movers[first].kind == MOVER_GONE;
  blow->slowest = hasGone ? FLT_MAX : 1e-3f * max(0.0f, closingOf(m, blow, false));
  if (hasGone) blow->extra = 0;
  blow->restraint = NO_SOURCE;
}

// Changes a ball by as much as its mover has changed.
INLINE void storeBall(const Mechanism* m, global const Mover* mover,
                      float4 velocity BALL_PARAMETERS_OF_MECHANISM) {
  const uint i = mover->slot;
  const float4 change = velocity - mover->start;
  if (forces)
    forces[i].energy -=
        inner(forces[i].acceleration, separation(m->step, positions[i], mover->position)) / mover->yield.x;
  positions[i] = mover->position;
  velocities[i] += change.xy;
  if (contactStates) contactStates[i].spin += change.z;
  checkSpeed(m->status, m->step, velocities[i]);
}

// What balls, contacts and links have given a body in this step. Its joints, its weight and the hand are left
// out.
INLINE void noteLoadOnBody(const Mechanism* m, global const Mover* body, float4 velocity) {
  const float4 change = velocity - body->start;
  float4 impulse = (float4)(change.xy / body->yield.x, body->yield.z > 0 ? change.z / body->yield.z : 0, 0);
  for (uint end = body->firstEnd; end < body->firstEnd + body->ends; ++end) {
    global const Restraint* row = &m->restraints[m->ends[end] / 2];
    if (!row->isLink) impulse -= row->along[m->ends[end] % 2] * (row->total + row->blown);
  }
  impulse.z = body->yield.z > 0 ? impulse.z + momentOf(armOf(body, body->centre), impulse.xy) : 0;
  addLoad(m->step, m->counters + m->table[body->component].firstLoad, impulse.xyz);
}

// Whether it may now meet something that the host has not listed.
INLINE bool hasStrayed(const Step* step, global const Mover* mover, float4 velocity) {
  const float4 shift = (float4)(separation(step, mover->listedAt, mover->position),
                                distance(mover->turn, mover->listedTurn), 0);
  return travelOf(mover, shift) + 1.5f * travelOf(mover, velocity * step->plannedH) > mover->allowance;
}
