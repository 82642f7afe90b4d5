// A rope that runs over pulleys and catches on pegs. It slides on whatever does not give way, so only its two
// ends feel it. A pulley that is free is an end, which winds the rope on and off.
#pragma once

#include "bodies/mechanism.h"

// The straight part between two wraps.
typedef struct Span {
  float2 from, direction;  // `from` is counted from the cable's first mover
  float length;
} Span;

INLINE float2 centreOfWrap(const Mechanism* m, int2 origin, Wrap wrap) {
  global const Mover* mover = &m->movers[wrap.mover];
  return separation(m->step, origin, mover->position) + armOf(mover, wrap.centre);
}

INLINE float2 velocityOfWrap(const Mechanism* m, Wrap wrap) {
  global const Mover* mover = &m->movers[wrap.mover];
  return velocityAtArm(mover->motion[VELOCITY], armOf(mover, wrap.centre));
}

// Each centre lies to the left of the rope by its radius.
INLINE Span spanBetween(const Mechanism* m, int2 origin, Wrap a, Wrap b) {
  const float2 centre = centreOfWrap(m, origin, a), apart = centreOfWrap(m, origin, b) - centre;
  const float offset = b.radius - a.radius, squared = max(inner(apart, apart), FLT_MIN);
  const float length = sqrt(max(squared - square(offset), 1e-6f * squared));
  const float2 way = apart * length - tangentOf(apart) * offset,
               direction = way * rsqrt(inner(way, way) + FLT_MIN);
  return (Span){centre - tangentOf(direction) * a.radius, direction, length};
}

// From one direction to another, towards the wrap's own side. It is the nearest such angle to its last.
INLINE float angleOnWrap(Wrap wrap, float2 from, float2 to) {
  const float angle = atan2(momentOf(from, to), inner(from, to)) * (wrap.radius < 0 ? -1 : 1);
  return angle + 2 * M_PI_F * rint((wrap.angle - angle) / (2 * M_PI_F));
}

// The peg that a span has run into in this step, or one whose mover is NO_MOVER. Of several, it met the
// deepest first.
INLINE Wrap pegInSpan(const Mechanism* m, global const Cable* cable, int2 origin, Wrap a, Wrap b) {
  const Span span = spanBetween(m, origin, a, b);
  const float2 left = tangentOf(span.direction), fromA = velocityOfWrap(m, a), fromB = velocityOfWrap(m, b);
  Wrap found = {.mover = NO_MOVER};
  float earliest = -1;
  for (uint k = 0; k < m->is.pegs; ++k) {
    Wrap peg = m->pegs[k];
    const uint component = m->movers[peg.mover].component;
    const float2 away = centreOfWrap(m, origin, peg) - span.from;
    const float share = inner(away, span.direction) / span.length;
    if (!(share > 1e-3f && share < 0.999f) || component == cable->passed[0] || component == cable->passed[1])
      continue;
    const float now = inner(away, left),
                moved = inner(velocityOfWrap(m, peg) - mix(fromA, fromB, share), left) * m->step->h;
    const float side = now - 1.5f * moved < 0 ? -1 : 1, depth = peg.radius - side * now;
    if (!(depth > 0 && side * moved < 0 && depth < 3 * fabs(moved) + 1e-5f * span.length)) continue;
    if (depth / fabs(moved) <= earliest) continue;
    earliest = depth / fabs(moved);
    found = peg;
    found.radius = side * peg.radius;
  }
  return found;
}

INLINE void catchOnPegs(const Mechanism* m, global Cable* cable, int2 origin) {
  for (uint k = 1; k < cable->count && cable->count < MAX_WRAPS; ++k) {
    const Wrap peg = pegInSpan(m, cable, origin, cable->wraps[k - 1], cable->wraps[k]);
    if (peg.mover == NO_MOVER) continue;
    for (uint later = cable->count++; later > k; --later) cable->wraps[later] = cable->wraps[later - 1];
    cable->wraps[k++] = peg;
  }
}

INLINE void leavePegs(const Mechanism* m, global Cable* cable, int2 origin) {
  for (uint k = 1; k + 1 < cable->count; ++k) {
    const Wrap wrap = cable->wraps[k];
    const float angle = angleOnWrap(wrap, spanBetween(m, origin, cable->wraps[k - 1], wrap).direction,
                                    spanBetween(m, origin, wrap, cable->wraps[k + 1]).direction);
    if (wrap.stays || angle >= 0) continue;
    for (uint later = k--; later + 1 < cable->count; ++later) cable->wraps[later] = cable->wraps[later + 1];
    cable->count--;
  }
}

// The rope as its restraint sees it.
typedef struct Course {
  Span first, last;
  float length;
  float lengthening;  // m/s: by the pegs that move
} Course;

INLINE Course followCable(const Mechanism* m, global Cable* cable) {
  const int2 origin = m->movers[cable->wraps[0].mover].position;
  if (cable->catches && m->turn == TURN_OF_STEP) {
    catchOnPegs(m, cable, origin);
    leavePegs(m, cable, origin);
  }
  Course course = {0};
  float2 before = m->movers[cable->wraps[0].mover].turn;
  for (uint k = 0; k < cable->count; ++k) {
    const Wrap wrap = cable->wraps[k];
    float2 after = m->movers[wrap.mover].turn;
    if (k + 1 < cable->count) {
      const Span span = spanBetween(m, origin, wrap, cable->wraps[k + 1]);
      cable->spans[2 * k] = shiftedFar(m->step, origin, span.from);
      cable->spans[2 * k + 1] = shiftedFar(m->step, origin, span.from + span.direction * span.length);
      after = span.direction;
      course.length += span.length;
      course.last = span;
      if (k == 0) course.first = span;
      if (k > 0) course.lengthening += inner(before - after, velocityOfWrap(m, wrap));
    }
    if (wrap.radius != 0) cable->wraps[k].angle = angleOnWrap(wrap, before, after);
    course.length += fabs(wrap.radius) * cable->wraps[k].angle;
    before = after;
  }
  return course;
}
