// Which primitives a law has business with.
#pragma once
#include "components/surfaces.h"
#include "laws/chosen.h"

// Where the contact law holds balls off a solid, it also takes the place of the scattering kernel.
static bool isLeftToLaw(global const ComponentParameters* component) {
  return LAW == LAW_CONTACT && component->scattering == SCATTERING_SOLID && !component->atCentre;
}

// The primitive as ball `i` sees it at the end of the step. False if the law has no business with it.
IN_CONTEXT bool findSurface(const SolverContext* solver, const Components* components, uint index, uint i,
                            float reach, Surface* surface) {
  const Step* step = solver->step;
  const Primitive primitive = components->primitives[index];
  global const ComponentParameters* component = &components->table[primitive.component];
  if (LAW == LAW_CONTACT ? !isLeftToLaw(component) : component->atCentre) return false;
  const Geometry shape = geometryOf(components, &primitive, ballOf(solver, i).radius);
  const int2 position = solver->positions[i];
  const float2 point =
                   inFrame(step, components->frames[primitive.component].now, position, middleOf(&primitive)),
               centre = point - primitive.a;
  if (isPlainlyFar(primitive.geometry, centre, shape, reach)) return false;
  float3 gap = gapToAny(primitive.geometry, centre, shape);
  if (primitive.geometry == GEOMETRY_SEGMENT && isBeyondEdge(centre, shape))
    gap.z += seamDepth(step, point, shape);
  if (!(gap.z < reach)) return false;
  *surface = surfaceOfPrimitive(step, components, index, materialIdOf(solver, i),
                                (Meeting){position, solver->velocities[i], shape.grow, 0, centre, gap.xy});
  surface->gap = gap.z;
  surface->rounding = roundingAt(step, point, shape);
  return true;
}
