// What a ball does about the pieces of components that are listed near it.
#pragma once
#include "components/trace.h"
#include "laws/chosen.h"

// Hands a piece to the law, as if it were a wall.
static void meetPiece(Sweep* sweep, const Components* components, uint index, uint i) {
  const Step* step = sweep->step;
  const Piece piece = components->pieces[index];
  global const Fixture* fixture = &components->fixtures[piece.component];
  if (LAW == LAW_CONTACT ? !isLeftToLaw(fixture) : fixture->atCentre) return;
  const Frame frame = components->frames[piece.component];
  const Geometry shape = geometryOf(components, &piece, shapeOf(sweep, i).radius);
  const float2 centre = inFrame(step, frame.now, sweep->positions[i]) - piece.a;
  const float3 gap = gapToAny(piece.geometry, centre, shape);
  if (!(gap.z < step->reach)) return;

  const float2 velocity = velocityOfPoint(&frame, centre + piece.a - gap.xy * shape.grow);
  const float2 relative = turnedIn(frame.now, sweep->velocities[i] - velocity);
  const float approach = -inner(relative, gap.xy);
  float2 touchNormal = gap.xy;
  if (gap.z < 0 && approach > 0) {
    touchNormal = gapToAny(piece.geometry, centre - relative * min(step->h, -gap.z / approach), shape).xy;
  }
  const Surface surface = {turnedOut(frame.now, gap.xy),
                           turnedOut(frame.now, touchNormal),
                           velocity,
                           gap.z,
                           frame.spin,
                           ownOrWorlds(fixture->restitution, step->restitution),
                           ownOrWorlds(fixture->friction, step->friction),
                           FIRST_OBSTACLE_ID + WALL_COUNT + index,
                           -(int)piece.component - 1};
  const uint hitsBefore = sweep->tally.wallHits;
  const float impulse = meetSurface(sweep, i, surface);
  if (LAW != LAW_CONTACT) return;
  pushBack(step, components, fixture, surface.normal * impulse);
  if (sweep->tally.wallHits != hitsBefore) count(components, fixture, COUNTER_HITS);
}

static void meetComponents(Sweep* sweep, const Components* components, uint2 near, uint i, int2 anchor,
                           bool traceOnly) {
#if LAW == LAW_ELASTIC || LAW == LAW_CONTACT
  tracePath(sweep, components, near, i, anchor);
#endif
#if LAW != LAW_ELASTIC
  for (uint k = near.x; k < near.y && !traceOnly && !isRemoved(sweep, i); ++k)
    meetPiece(sweep, components, components->listedPieces[k], i);
#endif
}
