// Barnes and Hut's method, up to octupoles. Balls that are neighbours along the curve walk the tree
// together.
#include "distant/targets.h"

// On NVIDIA's GPUs a warp votes, and so never parts. On other GPUs each ball goes its own way.
#if LANES > 1
#define TOGETHER LANES
INLINE bool isAnyNegative(Lanes values) {
  const ulong4 pairs = as_ulong4(values);
  const ulong2 halves = pairs.lo | pairs.hi;
  return (halves.x | halves.y) & 0x8000000080000000UL;
}
#elif defined(__NV_CL_C_VERSION)
#define TOGETHER 32
INLINE bool isAnyNegative(float value) {
  uint found;
  asm volatile(
      "{ .reg .pred p; setp.lt.f32 p, %1, 0f00000000; vote.sync.any.pred p, p, -1; selp.u32 %0, 1, 0, p; }"
      : "=r"(found)
      : "f"(value));
  return found;
}
#else
#define TOGETHER 1
#define isAnyNegative(value) ((value) < 0)
#endif

// With u for the direction to the node, its potential is total / r - D u / r^2 + u T u / r^3 - C(u) / r^4. D
// is its dipole, T its matrix, and C is a xxx + 3 b xxy + 3 c xyy + d yyy, for a `cubic` of (a, b, c, d).
INLINE void addNode(Pull* pull, global const TreeNode* node, Lanes x, Lanes y, Lanes squared) {
  const Lanes inverse = quickRsqrt(squared), second = inverse * inverse;
  const Lanes ux = x * inverse, uy = y * inverse;
  const Lanes xx = ux * ux, xy = 2 * ux * uy, yy = uy * uy;
  const float4 cubic = node->cubic;
  // Each term's gradient in u, over its degree.
  const Lanes twoX = node->xx * ux + node->xy * uy, twoY = node->xy * ux + node->yy * uy;
  const Lanes threeX = (cubic.x * xx + cubic.y * xy + cubic.z * yy) * inverse;
  const Lanes threeY = (cubic.y * xx + cubic.z * xy + cubic.w * yy) * inverse;
  const Lanes two = twoX * ux + twoY * uy, three = threeX * ux + threeY * uy;
  Lanes sideX = (3 * threeX - 2 * twoX) * second, sideY = (3 * threeY - 2 * twoY) * second;
  Lanes along = node->total + (5 * two - 7 * three) * second,
        potential = node->total + (two - three) * second;
#ifdef CHARGES
  const Lanes one = (node->dipole.x * ux + node->dipole.y * uy) * inverse;
  sideX += node->dipole.x * inverse;
  sideY += node->dipole.y * inverse;
  along -= 3 * one;
  potential -= one;
#endif
  const Lanes first = node->weight * inverse, strength = first * inverse;
  pull->x += strength * (along * ux + sideX);
  pull->y += strength * (along * uy + sideY);
  pull->potential += first * potential;
  pull->tide += strength * inverse;
}

// A work-item owns its balls, and only reads the tree. It has `span` places for leaves, from `firstLeaf` on.
KERNEL walkTree(DISTANT_PARAMETERS, global const ulong* order, const uint slotMask, const uint firstLeaf,
                const uint span, global const TreeNode* nodes, global const float4* points) {
  local uint scratch[FORCE_LOADS];
  if (hasCollisionsLeft(status, &step)) return;
  ForceLoad load = {0};
  FOR_EACH (row, (step.count + TOGETHER - 1) / TOGETHER * (TOGETHER / LANES)) {
    const uint first = row * LANES;
    uint slots[LANES];
    for (uint n = 0; n < LANES; ++n) slots[n] = order[min(first + n, step.count - 1)] & slotMask;
    const Targets own = targetsIn(slots, THE_BALLS, law);
    Pull pull = {0};
    // The balls before `done` have been summed, and node n has the next so many `leaves`.
    for (uint n = 0, leaves = span, done = 0; done < step.count;) {
      const int2 centre = nodes[n].centre;
      const Lanes x = ACROSS(own, centre, law), y = UP(own, centre, law);
      const Lanes squared = x * x + y * y, opening = own.core + nodes[n].opening;
      if (!isAnyNegative(squared - opening * opening)) {
        addNode(&pull, nodes + n, x, y, squared);
      } else if (n < firstLeaf) {
        n = 4 * n + 1;
        leaves /= 4;
        continue;
      } else {
#pragma unroll 4
        for (uint k = done; k < done + LEAF_BALLS; ++k) {
          const float4 point = points[k];
          addSource(&pull, x + point.x, y + point.y,
                    LANE_NUMBERS == (int)(k - first) ? (Lanes)(0) : (Lanes)(point.z), own.core + point.w);
        }
      }
      done += min(leaves, step.count / LEAF_BALLS + 1) * LEAF_BALLS;
      for (; n % 4 == 0 && n > 0; leaves *= 4) n = n / 4 - 1;
      ++n;
    }
    applyPull(&pull, slots, min((uint)LANES, sub_sat(step.count, first)), THE_BALLS, status, law, isFirst,
              &load);
  }
  REPORT_LOAD(load, scratch);
}
