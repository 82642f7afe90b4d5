// What a rule does to a ball, whether a law fires it or the host does.
#pragma once
#include "balls.h"
#include "layouts/hits.h"

// A thirteenth of the way round the hues from the colour that it has.
static uint nextOfRainbow(uint colour) {
  const float3 old = (float3)(colour >> 16 & 255, colour >> 8 & 255, colour & 255);
  const float hue = atan2(0.866f * (old.y - old.z), old.x - 0.5f * (old.y + old.z)) + 2 * M_PI_F / 13;
  const uint3 next =
      convert_uint3(clamp(165 + 135 * cos(hue - (float3)(0, 2, 4) * (M_PI_F / 3)), 50.0f, 255.0f));
  return 0xFF000000U | next.x << 16 | next.y << 8 | next.z;
}

// A new size would outdate the pair lists, so it waits for the end of the epoch: see hits/deferred_edits.cl.
INLINE bool deferEdit(global const HitRule* rule, global DeferredEdit* edit, float radius, float2 normal) {
  const DeferredEdit before = *edit;
  const float from = before.radius > 0 ? before.radius : radius;
  const float to = clamp(from * rule->grow, min(from, rule->smallest), max(from, rule->largest));
  if (before.splits != 0 || (rule->splits ? to * M_SQRT1_2_F < rule->smallest : to == from)) return false;
  *edit = (DeferredEdit){to, rule->splits ? atan2(normal.y, normal.x) + 2 * M_PI_F : 0};
  return true;
}

INLINE uint paintedBy(global const HitRule* rule, uint colour) {
  return rule->colour == RAINBOW ? nextOfRainbow(colour) : rule->colour;
}

INLINE float2 spedUp(float2 velocity, float factor, float fastest) {
  return velocity * min(factor, max(fastest / max(length(velocity), FLT_MIN), 1.0f));
}

// In no fixed order.
INLINE void listHit(global ListedHit* list, const Step* step, uint id, uint component, uint purposes,
                    float since, float2 normal) {
  const uint index = atomic_inc(&list->id);
  if (index < list->component)
    list[index + 1] = (ListedHit){id, component, purposes, step->index, since, atan2(normal.y, normal.x)};
}
