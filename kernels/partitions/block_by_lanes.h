// The search within a block for a GPU. Near pairs are rare and the law is long, so each lane first finds its
// pairs, and then all lanes apply the law together.
#pragma once

#define QUEUE_LENGTH 8

// The block's balls are numbered through A, B, D and C. Then ball p meets those from some q to the last.
typedef struct Numbering {
  uint endA, endB, endD, endC;
  uint4 offsets;
} Numbering;

static Numbering numberingOf(Block block) {
  const uint endA = block.a.y - block.a.x, endB = endA + block.b.y - block.b.x;
  const uint endD = endB + block.d.y - block.d.x, endC = endD + block.c.y - block.c.x;
  return (Numbering){endA, endB, endD, endC,
                     (uint4)(block.a.x, block.b.x - endA, block.d.x - endB, block.c.x - endD)};
}

static uint slotOf(Numbering n, uint k) {
  return k +
         (k < n.endB ? (k < n.endA ? n.offsets.x : n.offsets.y) : (k < n.endD ? n.offsets.z : n.offsets.w));
}

static void sweepBlock(SolverContext* solver, Block block) {
  const Numbering n = numberingOf(block);
  uint2 queue[QUEUE_LENGTH];
  uint p = 0, q = n.endA ? 1 : n.endD;
  while (p < n.endB) {
    uint queued = 0;
    for (; p < n.endB; ++p, q = p < n.endA ? p + 1 : n.endD) {
      const uint i = slotOf(n, p);
      const int2 position = solver->positions[i];
      const float radius = ballOf(solver, i).radius;
      for (; q < n.endC && queued < QUEUE_LENGTH; ++q) {
        if (isNear(solver, position, radius, slotOf(n, q))) queue[queued++] = (uint2)(i, slotOf(n, q));
      }
      if (q < n.endC) break;
    }
    for (uint k = 0; k < queued; ++k) meet(solver, queue[k].x, queue[k].y);
  }
}

// Every other block from `first` up to `high`, shared among the group.
static void sweepRound(SolverContext* solver, Level level, uint2 first, uint2 high,
                       global const uint* binStarts) {
  const uint2 count = (high - first + 1) / 2;
  for (uint k = get_local_id(0); k < count.x * count.y; k += GROUP_SIZE) {
    sweepBlock(solver,
               blockAt(solver->step, level, first + 2 * (uint2)(k % count.x, k / count.x), binStarts));
  }
}
