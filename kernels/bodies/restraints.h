// The rows of joints and links: what each measures where its movers now are, and what it asks of a solve.
#pragma once

#include "bodies/cables.h"
#include "forces/springs.h"

#define MOST_MENDED 0.01f      // of its scale: a row that is further out comes back by this much in a step
#define BREAKING_STRAIN 0.01f  // against a blow, a row is as a spring that breaks at this stretch
#define ENGAGED_GAP 2e-5f      // likewise of the scale: a stop or a rope that is no looser holds at once

INLINE bool isWhole(const Mechanism* m, global const Restraint* row) {
  return !m->restraints[row->lead].isBroken && m->movers[row->movers.x].kind != MOVER_GONE &&
         m->movers[row->movers.y].kind != MOVER_GONE;
}

// 1 if it only pushes, -1 if it only pulls, and otherwise 0.
INLINE float sideOf(global const Restraint* row) {
  return row->role != ROLE_HOLD ? 0 : row->bounds.x == 0 ? 1 : row->bounds.y == 0 ? -1 : 0;
}

// Something that is driven may pull on a loop that cannot follow, such as a taut chain. Beyond any force that
// the scene could account for, that yields.
INLINE float2 boundsOf(const Mechanism* m, global const Restraint* row) {
  const bool yields = row->give > 0 && row->role == ROLE_HOLD && row->measure != MEASURE_ANGLE;
  return yields ? clamp(row->bounds, -m->is.mostInLoop, m->is.mostInLoop) : row->bounds;
}

// The force runs along `directions`, from the first anchor and into the second.
INLINE void aimRestraint(global Restraint* row, float4 arms, float4 directions) {
  row->along[0] = -leverOf(arms.xy, directions.xy);
  row->along[1] = leverOf(arms.zw, directions.zw);
  row->across[0] = -leverOf(arms.xy, tangentOf(directions.xy));
  row->across[1] = leverOf(arms.zw, tangentOf(directions.zw));
  row->radial = (float2)(inner(arms.xy, directions.xy), -inner(arms.zw, directions.zw));
}

// Returns the measure.
INLINE float measureRestraint(const Mechanism* m, global Restraint* row) {
  global const Mover *a = &m->movers[row->movers.x], *b = &m->movers[row->movers.y];
  row->rate = row->restRate;
  if (row->measure == MEASURE_ANGLE) {
    row->along[0] = (float4)(0, 0, -1, 0);
    row->along[1] = (float4)(0, 0, 1, 0);
    return (float)(b->angle - a->angle) * RADIANS_PER_PHASE;
  }
  const float4 arms = (float4)(armOf(a, row->anchors[0]), armOf(b, row->anchors[1]));
  if (row->cable != NO_SOURCE) {
    global Cable* cable = &m->cables[row->cable];
    const Course course = followCable(m, cable);
    aimRestraint(row, arms, (float4)(course.first.direction, course.last.direction));
    row->along[0].z -= cable->wraps[0].radius;
    row->along[1].z += cable->wraps[cable->count - 1].radius;
    row->bend = cable->count == 2 ? (float4)(0, 0, 1 / course.first.length, 0)
                                  : (float4)(1 / course.first.length, 1 / course.last.length, 0, 0);
    row->rate -= course.lengthening;
    return course.length;
  }
  const float2 apart =
      armTo(m->step, (Pose){a->position, (float2)(1, 0)}, b->position, row->apart + arms.xy - arms.zw) +
      (arms.zw - arms.xy);
  if (row->measure == MEASURE_OFFSET) {
    const float2 axis = armOf(a, row->axis);
    row->apart = apart;
    aimRestraint(row, arms + (float4)(apart, 0, 0), axis.xyxy);
    row->bend = (float4)(0, 0, 0, 2);
    return inner(apart, axis);
  }
  const float distance = sqrt(inner(apart, apart));
  aimRestraint(row, arms, (distance > 0 ? apart / distance : (float2)(0, 1)).xyxy);
  row->bend = (float4)(0, 0, 1 / max(distance, 0.1f * row->scale), 0);
  return distance;
}

// The second derivative of the measure, while both movers drift.
INLINE float curvatureOf(const Mechanism* m, global const Restraint* row) {
  const float4 a = m->movers[row->movers.x].motion[VELOCITY], b = m->movers[row->movers.y].motion[VELOCITY];
  const float first = inner3(row->across[0], a), second = inner3(row->across[1], b), both = first + second;
  return inner3(row->bend, (float4)(square(first), square(second), square(both), 0)) +
         row->bend.w * a.z * both + row->radial.x * square(a.z) + row->radial.y * square(b.z);
}

INLINE void setHeld(SHARED Shared* shared, global Restraint* row, bool isHeld) {
  if (row->isHeld != isHeld) atomic_or(&shared->isStale, 1);
  row->isHeld = isHeld;
}

// Sets the bounds of the impulse in a solve, and the guess that it starts from. The change is still to be
// gathered.
INLINE void openWindow(SHARED Shared* shared, global Restraint* row, float2 window, float guess) {
  row->window = window;
  row->change = row->impulse = clamp(guess, window.x, window.y);
  setHeld(shared, row, row->impulse > window.x && row->impulse < window.y);
}

// Of a rope or a stop: how loose it is, and how fast it tightens.
INLINE float2 approachOf(const Mechanism* m, global const Restraint* row) {
  return sideOf(row) * (float2)(row->error, row->rate - rateOf(m, row->along, row->movers, VELOCITY));
}

INLINE float slowestJerk(const Mechanism* m, global const Restraint* row) {
  global const Mover *a = &m->movers[row->movers.x], *b = &m->movers[row->movers.y];
  const float steady = fabs(inner3(row->along[0], a->steady)) + fabs(inner3(row->along[1], b->steady)) +
                       fabs(curvatureOf(m, row));
  return slowestImpact(m, fabs(row->force) * yieldOf(m, row->along, row->movers) + 0.5f * steady, row->scale);
}

// Such a row is left to arrive, and its jerk is a blow. Other blows may take all the rounds, step after step,
// so one that is well overdue holds instead.
INLINE bool isTighteningFast(const Mechanism* m, global const Restraint* row) {
  if (sideOf(row) == 0) return false;
  const float2 approach = approachOf(m, row);
  const float overdue = 3 * approach.y * max(m->step->h, m->step->plannedH) + MOST_MENDED * row->scale;
  return approach.y > slowestJerk(m, row) && -approach.x < overdue;
}

// Before any velocity has had the second half of its kick.
INLINE void prepareRestraint(const Mechanism* m, global Restraint* row) {
  const Step* step = m->step;
  if (!isWhole(m, row)) return;
  const float measure = measureRestraint(m, row);
  if (isnan(row->rest)) row->rest = measure - row->restRate * step->trendTime;
  row->error = row->role == ROLE_MOTOR ? 0 : measure - (row->rest + row->restRate * step->trendTime);
  // A link that has yielded stays longer, or it would snap back.
  if (row->give > 0 && row->isLink && row->measure == MEASURE_DISTANCE &&
      -row->first > 0.999f * m->is.mostInLoop) {
    row->rest += max(row->error, 0.0f);
    row->error = min(row->error, 0.0f);
  }
}

// A spring's force acts from outside, as those on balls do. Its damper takes the velocity of the instant,
// which has half a step of that force in it. One that could stop its ends within that half would then ring,
// so it looks further `ahead`.
INLINE void pullSpring(const Mechanism* m, global Restraint* row) {
  const Step* step = m->step;
  const float yield = yieldOf(m, row->along, row->movers), quickness = row->damping * yield;
  const float ahead = quickness * step->plannedH > 2 ? 0.5f * step->plannedH - 1 / quickness : 0;
  const float parting = rateOf(m, row->along, row->movers, VELOCITY) - row->rate +
                        ahead * (inner3(row->along[0], m->movers[row->movers.x].steady) +
                                 inner3(row->along[1], m->movers[row->movers.y].steady));
  const float seconds = ahead + (m->turn == TURN_OF_STEP ? 0.5f * step->h : 0);
  row->force = isWhole(m, row)
                   ? -tensionOfSpring(row->stiffness, row->damping, row->error, parting, seconds * yield)
                   : 0;
}

// For the second half kick, which makes the velocities agree with the row. It may take back the first.
INLINE void openSecondHalf(const Mechanism* m, SHARED Shared* shared, global Restraint* row, bool isFast) {
  const Step* step = m->step;
  const bool ofStep = m->turn == TURN_OF_STEP;
  const float given = ofStep ? 0.5f * step->h * row->first : 0, side = sideOf(row);
  const bool isIdle = row->role == ROLE_SPRING || !isWhole(m, row) || (!ofStep && row->role == ROLE_MOTOR);
  row->total = given;
  row->target =
      row->rate - side * max(side * row->error - ENGAGED_GAP * row->scale, 0.0f) * step->inversePlannedH;
  openWindow(shared, row,
             isIdle || isFast ? (float2)(0) : (ofStep ? boundsOf(m, row) * step->h : row->bounds) - given,
             given);
}

// A rope cannot take back the speed that draws it in. That must stay small beside the speed of its ends, or a
// short step would fling them, and so shorten the next.
INLINE float mostMended(const Mechanism* m, global const Restraint* row) {
  const float most = MOST_MENDED * row->scale;
  if (!row->isLink || sideOf(row) == 0) return most;
  const float2 a = m->movers[row->movers.x].start.xy, b = m->movers[row->movers.y].start.xy;
  return min(most, (0.05f * sqrt(max(inner(a, a), inner(b, b))) + m->fall) * m->step->plannedH);
}

// For the next step's first half kick, which is aimed at where the drift must end.
INLINE void aimFirstHalf(const Mechanism* m, global Restraint* row, float curvature) {
  const Step* step = m->step;
  const bool mends = m->turn == TURN_OF_STEP || m->turn == TURN_TO_SETTLE;
  const float most = mends ? mostMended(m, row) : 0;
  const bool isLoose = sideOf(row) * row->error > (mends ? 0 : ENGAGED_GAP * row->scale);
  // What a loop has given stays given. Drawn straight again, a chain between two pins would bear without
  // bound.
  const float play = row->give * row->scale, excess = row->error - clamp(row->error, -play, play);
  row->target = row->rate - (isLoose ? row->error : clamp(excess, -most, most)) * step->inversePlannedH -
                0.5f * step->plannedH * curvature;
}

// A joint or a link breaks once it has borne more than its strength for some steps. In one or two it may only
// be taking up a jerk that was too slow to be a blow.
INLINE void breakIfOverloaded(const Mechanism* m, global Restraint* lead) {
  float squared = 0;
  for (uint k = 0; k < lead->span; ++k) {
    const float own = lead[k].measure == MEASURE_ANGLE ? 0 : square(lead[k].total * m->step->inverseH);
    squared = lead->isLink ? max(squared, own) : squared + own;
  }
  lead->overloaded = sqrt(squared) > lead->strength ? lead->overloaded + 1 : 0;
  lead->isBroken |= lead->overloaded > 2;
}
