// Where two convex pieces touch. The edge that parts them best is the reference, and the other piece's
// facing edge is cut to its length. That gives one point, or two.
#pragma once

#include "bodies/mechanism.h"

// A piece, seen from the middle of the first of a pair and along the world's axes.
typedef struct Placed {
  global const float4* corners;
  uint count;
  float radius;
  Pose pose;  // only its turn is used
  float2 centre;
} Placed;

INLINE float2 cornerOf(const Placed* piece, uint k) {
  return piece->centre + turnedOut(piece->pose, piece->corners[k < piece->count ? k : 0].xy);
}

// The widest gap between an edge of one piece and the corners of the other, and that edge. A point has none.
INLINE float widestGap(const Placed* own, const Placed* other, uint* edge) {
  const Pose between = {(int2)(0), turnedIn(other->pose, own->pose.turn)};
  const float2 offset = turnedIn(other->pose, own->centre - other->centre);
  float widest = -FLT_MAX;
  *edge = 0;
  for (uint k = 0; k < own->count && own->count > 1; ++k) {
    const float2 normal = turnedOut(between, own->corners[k].zw);
    float nearest = FLT_MAX;
    for (uint n = 0; n < other->count; ++n) nearest = min(nearest, inner(normal, other->corners[n].xy));
    nearest -= inner(normal, offset) + inner(own->corners[k].xy, own->corners[k].zw);
    if (nearest > widest) *edge = k;
    widest = max(widest, nearest);
  }
  return widest;
}

INLINE uint edgeFacing(const Placed* piece, float2 normal) {
  const float2 own = turnedIn(piece->pose, normal);
  uint best = 0;
  for (uint k = 1; k < piece->count; ++k) {
    if (inner(own, piece->corners[k].zw) < inner(own, piece->corners[best].zw)) best = k;
  }
  return best;
}

// Each point is on the second piece's core, and has the gap between the two cores for its last part.
typedef struct Touching {
  float2 normal;
  float3 points[2];
  uint count;
} Touching;

INLINE Touching touchOfCorners(float2 first, float2 second) {
  const float2 apart = second - first;
  const float distance = sqrt(inner(apart, apart));
  return (Touching){distance > 0 ? apart / distance : (float2)(0, 1), {(float3)(second, distance)}, 1};
}

INLINE Touching touchOnEdge(const Placed* reference, uint edge, const Placed* other, float slop) {
  const float2 start = cornerOf(reference, edge), end = cornerOf(reference, edge + 1),
               normal = turnedOut(reference->pose, reference->corners[edge].zw), tangent = tangentOf(normal);
  const uint facing = edgeFacing(other, normal);
  float2 low = cornerOf(other, facing + 1), high = cornerOf(other, facing);
  const float length = inner(end - start, tangent), from = inner(low - start, tangent),
              to = inner(high - start, tangent);
  const bool isRound = reference->radius + other->radius > 0;
  // Where two flush pieces meet, one that slides along them must not catch on the second one's side.
  if (max(from, to) < (isRound ? 0 : slop) || min(from, to) > length - (isRound ? 0 : slop)) {
    const float2 own = from < 0.5f * length ? start : end;
    Touching ends = touchOfCorners(own, distance(low, own) < distance(high, own) ? low : high);
    ends.count = isRound;
    return ends;
  }
  const float2 along = fabs(to - from) > 1e-6f * length ? (high - low) / (to - from) : (float2)(0);
  low += along * (clamp(from, 0.0f, length) - from);
  high += along * (clamp(to, 0.0f, length) - to);
  const float3 first = (float3)(low, inner(low - start, normal)),
               second = (float3)(high, inner(high - start, normal));
  // A rounded corner may be nearer to the other's edge than anything is to its own.
  const float3 nearest = first.z < second.z ? first : second;
  const bool isCut = first.z < second.z ? from < 0 || from > length : to < 0 || to > length;
  if (isRound && isCut && nearest.z > slop && fabs(first.z - second.z) > slop) {
    const float2 own = nearest.xy - normal * nearest.z, a = cornerOf(other, facing),
                 way = cornerOf(other, facing + 1) - a;
    return touchOfCorners(own, a + way * clamp(inner(own - a, way) / inner(way, way), 0.0f, 1.0f));
  }
  if (fabs(to - from) < slop) return (Touching){normal, {nearest}, 1};
  return (Touching){normal, {first, second}, 2};
}

// A point's forces go to the new point that has its place along the tangent, or else to the deeper one.
INLINE void keepForces(global Manifold* manifold, uint count, uint deepest, bool isAlike) {
  if (isAlike && count == manifold->count) return;
  float4 sum = 0;
  for (uint k = 0; isAlike && k < manifold->count; ++k)
    sum += (float4)(manifold->points[k].force, manifold->points[k].extra);
  for (uint k = 0; k < 2; ++k) {
    manifold->points[k].force = k == deepest ? sum.xy : 0;
    manifold->points[k].extra = k == deepest ? sum.zw : 0;
  }
}

// The points are kept on the movers until those have gone far enough to change them. Pieces that are apart
// have none until they could be near.
static void findManifold(const Mechanism* m, global Manifold* manifold) {
  global const Mover *a = &m->movers[manifold->movers.x], *b = &m->movers[manifold->movers.y];
  const Piece ownA = m->pieces[manifold->pieces.x], ownB = m->pieces[manifold->pieces.y];
  const float2 armA = armOf(a, ownA.centre), armB = armOf(b, ownB.centre);
  const float2 apart = armTo(m->step, (Pose){a->position, (float2)(1, 0)}, b->position, armA - armB);
  const Placed first = {m->corners + ownA.firstCorner,
                        ownA.corners,
                        ownA.radius,
                        {(int2)(0), a->turn},
                        (float2)(0)},
               second = {m->corners + ownB.firstCorner,
                         ownB.corners,
                         ownB.radius,
                         {(int2)(0), b->turn},
                         apart + (armB - armA)};
  const float slop = min(ownA.slop, ownB.slop), radii = first.radius + second.radius;
  uint edgeA, edgeB;
  const float gapA = widestGap(&first, &second, &edgeA), gapB = widestGap(&second, &first, &edgeB);
  const float gap = max(gapA, gapB) - radii;
  manifold->expiry = a->odometer + b->odometer + max(gap - slop, 0.1f * slop);
  const bool isFlipped = gapB > gapA + 0.05f * slop;
  Touching found = {0};
  if (first.count + second.count == 2) {
    found = touchOfCorners(first.centre, second.centre);
  } else if (gap < 2 * slop) {
    found = isFlipped ? touchOnEdge(&second, edgeB, &first, slop) : touchOnEdge(&first, edgeA, &second, slop);
  }
  const float2 normal = isFlipped ? -found.normal : found.normal;
  const bool isSwapped =
      found.count == 2 && inner(found.points[1].xy - found.points[0].xy, tangentOf(normal)) < 0;
  keepForces(manifold, found.count, found.count == 2 && (found.points[1].z < found.points[0].z) != isSwapped,
             inner(manifold->normal, normal) > 0.9f);
  manifold->count = found.count;
  manifold->ownNormal = inMover(a, normal);
  for (uint k = 0; k < found.count; ++k) {
    const float3 point = k != isSwapped ? found.points[1] : found.points[0];
    const float2 onFirst = isFlipped ? point.xy : point.xy - normal * point.z,
                 onSecond = onFirst + normal * point.z;
    manifold->points[k].onFirst = inMover(a, armA + onFirst + normal * first.radius);
    manifold->points[k].onSecond = inMover(b, armB + (onSecond - second.centre) - normal * second.radius);
  }
}
