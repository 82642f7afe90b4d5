// Turns each constraint into a stroke, for shaders/link.vert. A work-item owns its constraints.
#include "balls.h"
#include "colours.h"
#include "layouts/bodies.h"
#include "layouts/matter.h"

typedef struct End {
  int2 position;
  float radius;  // 0 for an anchor, and negative if the ball has gone
} End;

static End endOf(const Step* step BALL_ARRAYS(AS_BALL_PARAMETER), global const Node* nodes,
                 global const uint* nodeIds, uint nodeCount, uint k, float lag) {
  if (k >= nodeCount) return (End){nodes[k].position, 0};
  const uint i = nodes[k].slot;
  if (i >= step->count || ids[i] != nodeIds[k]) return (End){0, -1};
  return (End){shifted(step, positions[i], velocities[i] * -lag), properties[i & step->propertyMask].radius};
}

// `spring` is the length of one at rest, or negative for any other link.
static Stroke strokeOf(const Step* step, const View* view, LinkRule rule, End a, End b, float spring,
                       float tension) {
  const bool byTension = view->colouring == COLOUR_BY_TENSION;
  const float3 colour = byTension ? colourOfTension(tension * view->colourScale)
                                  : unpackColour(rule.colour ? rule.colour | 1 : 0);
  const float radius = b.radius > 0 ? min(a.radius, b.radius) : a.radius,
              pixels = radius * view->pixelsPerMetre;
  const float spanned = max(spring, 0.3f * length(separation(step, a.position, b.position)));
  const bool isCoiled = spring >= 0 && spanned > 2 * (a.radius + b.radius);
  const uint coils = isCoiled ? (uint)clamp(2 * spring / radius, 8.0f, 24.0f) : 0;
  const float2 from =
      view->anchorPixel + (float2)((long)a.position.x - view->anchor.x, (long)a.position.y - view->anchor.y) *
                              step->metresPerTick * view->pixelsPerMetre;
  const float share = byTension ? 0.7f : rule.kind == LINK_ROD ? 0.3f : 0.18f;
  return (Stroke){from,
                  from + separation(step, a.position, b.position) * view->pixelsPerMetre,
                  clamp(share * pixels, 1.0f, (isCoiled ? 0.003f : 0.006f) * view->pixels.y + 1),
                  b.radius > 0 ? 0 : clamp(0.55f * pixels, 2.5f, 0.008f * view->pixels.y),
                  (uint)colour.x | (uint)colour.y << 8 | (uint)colour.z << 16 | coils << 24,
                  0.6f * pixels};
}

KERNEL genStrokes(STEP_AND_BALLS, const View view, global const Constraint* constraints, const uint count,
                  global const uchar* solvers, global const LinkRule* rules, global const Node* nodes,
                  global const uint* nodeIds, const uint nodeCount, global Stroke* strokes) {
  FOR_EACH (k, count) {
    const Constraint constraint = constraints[k];
    const End a =
        endOf(&step BALL_ARRAYS(AS_BALL_ARGUMENT), nodes, nodeIds, nodeCount, constraint.nodes.x, view.lag);
    const End b =
        endOf(&step BALL_ARRAYS(AS_BALL_ARGUMENT), nodes, nodeIds, nodeCount, constraint.nodes.y, view.lag);
    const LinkRule rule = rules[constraint.rule];
    const bool isSpring = rule.kind == LINK_SPRING && constraint.state == CONSTRAINT_WHOLE;
    const bool isHidden = constraint.state >= CONSTRAINT_BROKEN || a.radius < 0 || b.radius < 0 ||
                          (solvers && solvers[k] == BY_CABLE);
    strokes[k] =
        isHidden ? (Stroke){0}
                 : strokeOf(&step, &view, rule, a, b, isSpring ? constraint.length : -1, constraint.tension);
  }
}

// Each cable has a stroke for each span that it may have. They follow the constraints'.
KERNEL genCableStrokes(const Step step, const View view, global const Cable* cables, const uint count,
                       global const Restraint* restraints, global const Mover* movers,
                       global const LinkRule* rules, const uint first, global Stroke* strokes) {
  FOR_EACH (k, count * (MAX_WRAPS - 1)) {
    global const Cable* cable = &cables[k / (MAX_WRAPS - 1)];
    global const Restraint* row = &restraints[cable->restraint];
    const uint span = k % (MAX_WRAPS - 1);
    strokes[first + k] = (Stroke){0};
    if (span + 1 >= cable->count || restraints[row->lead].isBroken) continue;
    End ends[2];
    bool hasGone = false;
    for (uint end = 0; end < 2; ++end) {
      global const Mover* mover = &movers[cable->wraps[span + end].mover];
      const bool isBall = mover->kind == MOVER_BALL, isEnd = cable->wraps[span + end].radius == 0;
      const float usual = 0.012f * view.pixels.y / view.pixelsPerMetre;
      hasGone |= movers[end ? row->movers.y : row->movers.x].kind == MOVER_GONE;
      ends[end] = (End){shifted(&step, cable->spans[2 * span + end], mover->motion[VELOCITY].xy * -view.lag),
                        isBall         ? mover->reach
                        : isEnd && end ? 0
                                       : usual};
    }
    if (!hasGone)
      strokes[first + k] = strokeOf(&step, &view, rules[cable->rule], ends[0], ends[1],
                                    row->role == ROLE_SPRING ? row->rest : -1, -row->force);
  }
}
