// The search within a block for a GPU. Near pairs are rare and the law is long, so each lane first queues its
// pairs, and then all lanes apply the law together.
#pragma once

#define QUEUE_LENGTH 8

static void sweepBlock(Sweep* sweep, Block block) {
  // Number the block's balls through A, B, D and C. Then ball p meets those from some q to the last.
  const uint endA = block.a.y - block.a.x, endB = endA + block.b.y - block.b.x;
  const uint endD = endB + block.d.y - block.d.x, endC = endD + block.c.y - block.c.x;
#define SLOT(k)                                                    \
  ((k) + ((k) < endB ? ((k) < endA ? block.a.x : block.b.x - endA) \
                     : ((k) < endD ? block.d.x - endB : block.c.x - endD)))
  uint2 queue[QUEUE_LENGTH];
  uint p = 0, q = endA ? 1 : endD;
  while (p < endB) {
    uint queued = 0;
    for (; p < endB; ++p, q = p < endA ? p + 1 : endD) {
      const uint i = SLOT(p);
      const int2 position = sweep->positions[i];
      const float radius = shapeOf(sweep, i).radius;
      for (; q < endC && queued < QUEUE_LENGTH; ++q) {
        if (isNear(sweep, position, radius, SLOT(q))) queue[queued++] = (uint2)(i, SLOT(q));
      }
      if (q < endC) break;
    }
    for (uint k = 0; k < queued; ++k) meet(sweep, queue[k].x, queue[k].y);
  }
#undef SLOT
}
