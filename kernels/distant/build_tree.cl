// Builds the tree of layouts/forces.h. An entry of `order` has a ball's place along the curve in its upper
// bits, and its slot in the bits of `slotMask`.
#define ONE_LANE
#include "distant/pull.h"

// Hilbert's curve through a square of 2^bits places a side. Any stretch of it is compact.
INLINE ulong alongCurve(uint2 at, uint bits) {
  ulong along = 0;
  for (int bit = bits - 1; bit >= 0; --bit) {
    const uint right = at.x >> bit & 1, up = at.y >> bit & 1;
    along = along << 2 | ((3 * right) ^ up);
    // The two lower quarters are mirrored, each in its own diagonal.
    const uint mirror = -(right & (up ^ 1)), swap = (at.x ^ at.y) & (up - 1);
    at = (uint2)(at.x ^ swap ^ mirror, at.y ^ swap ^ mirror);
  }
  return along;
}

// A work-item owns its entries.
KERNEL placeOnCurve(const Step step, global const int2* positions, const DistantLaw law, const uint bits,
                    const uint slotBits, global ulong* order) {
  const float places = 1U << bits;
  FOR_EACH (i, step.count) {
    const float2 at = (convert_float2(positions[i]) * law.unitsPerTick + 0.5f) * places;
    order[i] = alongCurve(convert_uint2(clamp(at, 0.0f, places - 1)), bits) << slotBits | i;
  }
}

// A ball is a node with no moments. `offset` leads from the parent's centre to the child's.
INLINE void addChild(TreeNode* parent, TreeNode child, float2 offset) {
  if (child.weight == 0) return;
  const float share = child.weight / parent->weight, x = offset.x, y = offset.y;
  const float2 dipole = child.dipole + offset * child.total;
  const float xx = child.secondXX + x * (child.dipole.x + dipole.x);
  const float xy = child.secondXY + x * child.dipole.y + y * dipole.x;
  const float yy = child.secondYY + y * (child.dipole.y + dipole.y);
  parent->total += share * child.total;
  parent->dipole += share * dipole;
  parent->secondXX += share * xx;
  parent->secondXY += share * xy;
  parent->secondYY += share * yy;
  parent->third += share * (child.third + (float4)(x * (xx + 2 * child.secondXX + x * child.dipole.x),
                                                   y * xx + x * (2 * child.secondXY + x * child.dipole.y),
                                                   x * yy + y * (2 * child.secondXY + y * child.dipole.x),
                                                   y * (yy + 2 * child.secondYY + y * child.dipole.y)));
  const float squared = inner(offset, offset), spread = squared + square(child.spread);
  parent->reach = max(parent->reach, sqrt(squared) + child.reach);
  parent->spread += share * spread * sqrt(spread);
  parent->heaviest = max(parent->heaviest, share * child.heaviest);
}

// The terms that are left out grow with the spread over the distance. Among many like sources their parts
// cancel, so a node that a few dominate is opened from further away.
INLINE void finishNode(TreeNode* node, float farness) {
  const float4 third = node->third;
  node->xx = node->secondXX - 0.5f * node->secondYY;
  node->xy = 1.5f * node->secondXY;
  node->yy = node->secondYY - 0.5f * node->secondXX;
  node->cubic = (float4)(third.x - 1.5f * third.z, 2 * third.y - 0.5f * third.w, 2 * third.z - 0.5f * third.x,
                         third.w - 1.5f * third.y);
  node->spread = cbrt(node->spread);
  node->opening = node->reach + farness * node->spread * (1 + 2 * node->heaviest);
}

INLINE int2 movedBy(int2 from, float2 units, DistantLaw law) {
  return from + convert_int2_sat(units / law.unitsPerTick);
}

INLINE float2 between(int2 from, int2 to, DistantLaw law) {
  return convert_float2(to - from) * law.unitsPerTick;
}

// A work-item owns a leaf, and its `points`: each ball's offset from the leaf's centre, its source and its
// core.
KERNEL buildLeaves(STEP_AND_BALLS, const DistantLaw law, global const ulong* order, const uint slotMask,
                   const float farness, const uint firstLeaf, global TreeNode* nodes, global float4* points) {
  FOR_EACH (leaf, (step.count + LEAF_BALLS - 1) / LEAF_BALLS) {
    int2 places[LEAF_BALLS];
    float sources[LEAF_BALLS], cores[LEAF_BALLS];
    TreeNode node = {0};
    float2 moment = 0;
#pragma unroll
    for (uint n = 0; n < LEAF_BALLS; ++n) {
      const uint k = leaf * LEAF_BALLS + n, i = order[min(k, step.count - 1)] & slotMask;
      places[n] = positions[i];
      sources[n] = k >= step.count || (step.mayRemove && ids[i] == NO_BALL) ? 0 : SOURCE_OF(i);
      cores[n] = law.core * properties[i & step.propertyMask].radius;
      node.weight += fabs(sources[n]);
      moment += between(places[0], places[n], law) * fabs(sources[n]);
    }
    node.centre = node.weight > 0 ? movedBy(places[0], moment / node.weight, law) : places[0];
#pragma unroll
    for (uint n = 0; n < LEAF_BALLS; ++n) {
      const float2 offset = between(node.centre, places[n], law);
      addChild(
          &node,
          (TreeNode){.weight = fabs(sources[n]), .total = sign(sources[n]), .reach = cores[n], .heaviest = 1},
          offset);
      points[leaf * LEAF_BALLS + n] = (float4)(offset, sources[n], cores[n]);
    }
    finishNode(&node, farness);
    nodes[firstLeaf + leaf] = node;
  }
}

// A work-item owns a node of the level that starts at `first`. The level below has so many `children`.
KERNEL buildLevel(const DistantLaw law, const float farness, const uint first, const uint children,
                  global TreeNode* nodes) {
  FOR_EACH (k, (children + 3) / 4) {
    global const TreeNode* own = nodes + 4 * (first + k) + 1;
    const uint count = min(4U, children - 4 * k);
    TreeNode node = {0};
    float2 moment = 0;
    for (uint n = 0; n < count; ++n) {
      node.weight += own[n].weight;
      moment += between(own->centre, own[n].centre, law) * own[n].weight;
    }
    node.centre = node.weight > 0 ? movedBy(own->centre, moment / node.weight, law) : own->centre;
    for (uint n = 0; n < count; ++n) addChild(&node, own[n], between(node.centre, own[n].centre, law));
    finishNode(&node, farness);
    nodes[first + k] = node;
  }
}
