// Spreads the balls over the nodes. A work-item owns a ball, and only adds to the nodes.
#include "colours.h"
#include "render/liquid_nodes.h"

#define SPREAD_PARAMETERS \
  STEP_AND_BALLS, const LiquidView view, global uint *reached, global LiquidNode *nodes

// Among the nodes: where a ball is drawn, and then the way to its periodic image, if that is within `reach`.
INLINE float4 placeAmongNodes(const Step* step, const LiquidView* view, int2 position, float2 velocity,
                              float reach) {
  position = shifted(step, position, velocity * -view->lag);
  const float2 at = (float2)((long)position.x - view->origin.x, (long)position.y - view->origin.y) *
                    step->metresPerTick * (1 / view->pitch);
  const float2 from = at - view->low - 0.5f * view->size, beyond = fabs(from) + reach - 0.5f * view->size;
  const float2 wrap = (float2)(beyond.x > 0, beyond.y > 0) * copysign(view->size, -from);
  return (float4)(at, step->walls & WALLS_X ? 0 : wrap.x, step->walls & WALLS_Y ? 0 : wrap.y);
}

// Runs the statement with each image of a ball as `at`.
#define WITH_IMAGES(place, statement)                                                           \
  for (uint image = 0, wraps = (place.z != 0) | (place.w != 0) << 1; image <= wraps; ++image) { \
    const float2 at = place.xy + place.zw * (float2)(image & 1, image >> 1);                    \
    if (!(image & ~wraps)) statement;                                                           \
  }

INLINE bool isInFront(global const LiquidNode* node, float2 offset) {
  return (inner(offset, node->shores[0].xy) > -node->shores[0].z) &
         (inner(offset, node->shores[1].xy) > -node->shores[1].z);
}

// In the speed at which it foams, and no more than the sums can hold.
INLINE float2 briskness(const LiquidView* view, float2 velocity) {
  velocity *= view->slowness;
  return (float2)(within(velocity.x, -16, 16), within(velocity.y, -16, 16));
}

// A circle that has been drawn out along a particle's path. A stream is then smooth, and not a row of lumps.
typedef struct Oval {
  float2 extent;  // along each axis
  float2 lengthways;
  float across;
  float thinning;  // the circle's area over its own
} Oval;

INLINE Oval ovalOf(float radius, float2 stretch) {
  const float longest = 1 + inner(stretch, stretch), thinning = 1 / sqrt(longest);
  return (Oval){radius * sqrt(1 + stretch * stretch), stretch * (thinning / radius), 1 / square(radius),
                thinning};
}

// 1 - q^2, where q is 1 on the oval.
INLINE float restOf(Oval oval, float2 offset) {
  return 1 - inner(offset, offset) * oval.across + square(inner(offset, oval.lengthways));
}

// From 0 at rest to `most`.
INLINE float2 stretchOf(float2 briskness, float most) {
  return briskness * (most / sqrt(1 + inner(briskness, briskness)));
}

INLINE Oval footprintOf(const LiquidView* view, float2 velocity) {
  return ovalOf(view->reach, stretchOf(briskness(view, velocity), 1.3f));
}

INLINE void markTiles(const LiquidView* view, global uint* reached, float2 at, float2 extent) {
  const int4 box = nodesAround(view, at, extent);
  if (box.x > box.z || box.y > box.w) return;
  for (int y = box.y / TILE_NODES; y <= box.w / TILE_NODES; ++y) {
    for (int x = box.x / TILE_NODES; x <= box.z / TILE_NODES; ++x)
      keepGreater(reached + y * view->tiles.x + x, 1);
  }
}

// The nodes of the other tiles are never read, so dry parts of the picture cost next to nothing.
KERNEL markReachedTiles(SPREAD_PARAMETERS) {
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL || !isLiquid(&step, materialIds, i)) continue;
    const float4 place = placeAmongNodes(&step, &view, positions[i], velocities[i], 2 * view.reach);
    WITH_IMAGES(place, markTiles(&view, reached, at, footprintOf(&view, velocities[i]).extent))
  }
}

// `colour` is 0 in a scene that has none.
INLINE void addParticle(const LiquidView* view, global LiquidNode* nodes, float2 at, float radius,
                        float2 velocity, uint colour) {
  const Oval oval = footprintOf(view, velocity);
  const float peak = 4 * square(radius) * oval.across * oval.thinning;
  velocity = briskness(view, velocity);
  const float4 flow = (float4)(1, velocity, inner(velocity, velocity)) * peak;
  const float4 paint = (float4)((unpackColour(colour) - unpackColour(WATER_COLOUR)) * (1.0f / 255), 1) * peak;
  const int4 box = nodesAround(view, at, oval.extent);
  for (int y = box.y; y <= box.w; ++y) {
    for (int x = box.x; x <= box.z; ++x) {
      const float2 offset = at - (float2)(x, y);
      const float signedRest = restOf(oval, offset), rest = signedRest > 0 ? signedRest : 0;
      const float weight = rest * rest * rest;
      // A CPU would guess that branch wrong too often.
      if (GROUP_SIZE > 1 && rest == 0) continue;
      global LiquidNode* node = nodes + indexOfNode(view, x, y);
      const bool isSeen = node->open == 1 || isInFront(node, offset);
      if (isSeen) addShares(&node->flow, flow * weight);
      if (!colour || rest == 0) continue;
      // A dry node behind a thin wall must still have the colour of its wet neighbour.
      addShares(&node->paint, paint * (isSeen ? weight : 0.03f * weight));
      keepGreater((global uint*)&node->hues, colour);
      keepGreater((global uint*)&node->hues + 1, ~colour);
    }
  }
}

// It leaves out the inside of a large ball, which no particle reaches.
INLINE void addSolid(const LiquidView* view, global const uint* reached, global LiquidNode* nodes, float2 at,
                     float radius) {
  const float particle = view->reach * (WENDLAND_REACH / LIQUID_REACH), reach = reachToBall(particle, radius);
  const float hollow = max(radius - view->reach - 1, 0.0f);
  const int4 box = nodesAround(view, at, (float2)(reach));
  for (int y = box.y; y <= box.w; ++y) {
    for (int x = box.x; x <= box.z; ++x) {
      const float2 offset = at - (float2)(x, y);
      const float squared = inner(offset, offset);
      if (squared < square(hollow)) {
        x = max(x, (int)(at.x + fabs(offset.x)) - 1);
      } else if (squared < square(reach) && reached[tileOfNode(view, x, y)]) {
        addShares(&nodes[indexOfNode(view, x, y)].detail,
                  (float4)(0, 0, shareInBall(particle, radius, sqrt(squared)).x, 0));
      }
    }
  }
}

KERNEL spreadBalls(SPREAD_PARAMETERS, global const uint* tints) {
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    const float radius = properties[i & step.propertyMask].radius / view.pitch;
    const bool isParticle = isLiquid(&step, materialIds, i);
    const float4 place = placeAmongNodes(&step, &view, positions[i], velocities[i], radius + 2 * view.reach);
    if (isParticle) {
      const uint own = ownColour(colours, tints, view.tinted, i, ids[i]);
      const uint colour = own ? own : colours || view.tinted ? WATER_COLOUR | 0xFF000000U : 0;
      WITH_IMAGES(place, addParticle(&view, nodes, at, radius, velocities[i], colour))
    } else {
      WITH_IMAGES(place, addSolid(&view, reached, nodes, at, radius))
    }
  }
}

// It stays within `extent`, beyond which the nodes may not be ready.
INLINE void addSpot(const LiquidView* view, global LiquidNode* nodes, float2 at, Oval oval, float2 extent,
                    float4 peak) {
  const int4 box = nodesAround(view, at, min(oval.extent, extent));
  for (int y = box.y; y <= box.w; ++y) {
    for (int x = box.x; x <= box.z; ++x) {
      const float2 offset = at - (float2)(x, y);
      const float rest = restOf(oval, offset);
      global LiquidNode* node = nodes + indexOfNode(view, x, y);
      if (rest > 0 && isInFront(node, offset)) addShares(&node->detail, peak * square(rest));
    }
  }
}

// Interpolates the fill (x), the mean velocity (y, z) and its variance (w). Other work-items are adding to
// `detail` meanwhile, but not to the share of ordinary balls.
INLINE float4 flowAround(const LiquidView* view, global const LiquidNode* nodes, float2 at) {
  const int4 box = nodesAround(view, at, (float2)(1));
  float4 sum = 0;
  float room = 0;
  for (int y = box.y; y <= box.w; ++y) {
    for (int x = box.x; x <= box.z; ++x) {
      global const LiquidNode* node = nodes + indexOfNode(view, x, y);
      const float2 offset = at - (float2)(x, y);
      const float weight = isInFront(node, offset) ? (1 - fabs(offset.x)) * (1 - fabs(offset.y)) : 0;
      sum += sharesOf(node->flow) * weight;
      room += roomAt(node) * weight;
    }
  }
  if (!(sum.x > 0 && room > 0)) return (float4)(1, 0, 0, 0);
  const float3 mean = sum.yzw / sum.x;
  return (float4)(sum.x / room, mean.xy, max(mean.z - inner(mean.xy, mean.xy), 0.0f));
}

// A drop or a thin sheet fills too little of a node's surroundings to show, and so adds a narrower spot. Foam
// is where neighbours differ in velocity, or are fast at the surface. Each particle has its own fleck of it,
// so that it drifts with the flow.
KERNEL spreadDetail(SPREAD_PARAMETERS) {
  // A wave breaks at a speed that goes by the root of its size.
  const float fineness = 0.035f * min(view.size.x, view.size.y) / view.reach;
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL || !isLiquid(&step, materialIds, i)) continue;
    const float4 place = placeAmongNodes(&step, &view, positions[i], velocities[i], 2 * view.reach);
    const float4 around = flowAround(&view, nodes, place.xy);
    const float radius = properties[i & step.propertyMask].radius / view.pitch;
    const float speed = sqrt(inner(around.yz, around.yz)), luck = placeInPalette(ids[i], 1024) * 0x1p-10f;

    const float2 extent = footprintOf(&view, velocities[i]).extent;
    const float thinness = ramp(0.64f, 0.22f, around.x);
    if (thinness > 0) {
      const float wanted = radius * (1.45f + 0.5f * luck), width = max(wanted, 1.4f);
      const Oval oval = ovalOf(width, stretchOf(around.yz, 1.2f + 2.0f * ramp(0.2f, 0.4f, around.x)));
      const float4 peak = (float4)(0.72f * thinness * wanted / width, 0, 0, 0);
      WITH_IMAGES(place, addSpot(&view, nodes, at, oval, extent, peak))
    }
    const float broken = ramp(0.03f, 0.27f, sqrt(around.w * fineness)), fast = ramp(0.5f, 1.6f, speed);
    const float foam = 0.8f * broken + fast * (0.25f + 0.7f * ramp(1.0f, 0.7f, around.x));
    if (foam > 0.02f) {
      const float chance = placeInPalette(~ids[i], 1024) * 0x1p-10f;
      const float wanted = radius * (2.1f + 0.7f * luck), width = max(wanted, 1.4f);
      const Oval oval = ovalOf(width, stretchOf(around.yz, 2.6f));
      const float amount =
          0.75f * foam * (0.45f + 0.7f * square(chance)) * square(wanted / width) * oval.thinning;
      WITH_IMAGES(place, addSpot(&view, nodes, at, oval, extent, (float4)(0, amount, 0, 0)))
    }
  }
}
