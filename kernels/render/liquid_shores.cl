// Readies the nodes that some particle reaches. A work-item owns its nodes.
#define ALIKE 0
#define SOLIDS 0
#define TENSION 0
#include "liquid/shores.h"
#include "render/liquid_nodes.h"

// As LiquidNode::shores. A component is drawn where it was a little earlier.
INLINE float4 planeOf(const Components* components, const LiquidView* view, Candidate shore) {
  float gap = shore.away.z;
#ifdef COMPONENTS
  if (shore.number >= WALL_COUNT) {
    const uint component = components->primitives[shore.number - WALL_COUNT].component;
    gap += inner(components->frames[component].velocity, shore.away.xy) * view->lag;
  }
#endif
  return (float4)(shore.away.xy, gap / view->pitch, 0);
}

KERNEL findNodeShores(const Step given, const LiquidView view, global const uint* reached,
                      global LiquidNode* nodes, MATERIAL_PARAMETERS, COMPONENT_PARAMETERS) {
  const Step* step = &given;
  const Components all = BEGIN_COMPONENTS, *components = &all;
  const float reach = view.reach * view.pitch, inverse = 1 / (WENDLAND_REACH * view.reach);
  FOR_EACH_STRIP(&view, first, y) {
    if (!reached[tileOfNode(&view, first, y)]) continue;
    for (int x = first; x < first + TILE_NODES; ++x) {
      const float2 ticks = (float2)(x, y) * view.pitch * step->ticksPerMetre;
      const int2 position = as_int2(as_uint2(view.origin) + (uint2)((long)ticks.x, (long)ticks.y));
      // Member by member, since Rusticl 22 crashes on an initialiser for the whole node.
      global LiquidNode* node = nodes + indexOfNode(&view, x, y);
      node->flow = node->paint = node->detail = (int4)(0);
      node->hues = (uint2)(0);
      node->open = 1;
      node->gap = 1e9f;
      node->shores[0] = node->shores[1] = (float4)(0, 0, 1e9f, 0);
      Candidate nearest = {(float3)(0)}, second = {(float3)(0)};
      uint found = 0;
      WITH_CANDIDATES(position, view.pitch, reach, keepNearer(&nearest, &found, candidate))
      if (found > 1) {
        WITH_CANDIDATES(position, view.pitch, reach, keepSecond(&second, nearest, candidate, reach))
      }
      if (found > 0) {
        node->shores[0] = planeOf(components, &view, nearest);
        node->open -= shareBeyond(node->shores[0].z * inverse);
        if (nearest.number >= WALL_COUNT) node->gap = node->shores[0].z;
      }
      if (second.rank > 0) {
        node->shores[1] = planeOf(components, &view, second);
        const float crossing = fabs(momentOf(nearest.away.xy, second.away.xy));
        node->open -=
            second.weight * shareBeyond(node->shores[1].z * inverse) * (1 - crossing * (1 - node->open));
        if (second.number >= WALL_COUNT) node->gap = min(node->gap, node->shores[1].z);
      }
    }
  }
}
