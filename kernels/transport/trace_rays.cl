// The launches that take rays to their end: generateRays, then intersectRays and scatterRays once for each
// bounce. A work-item owns its rays. In the buffer a ray is in the world's frame; it enters a component's in
// registers.
#include "components/histogram.h"
#include "transport/bounds.h"
#include "transport/bulk.h"
#include "transport/counters.h"
#include "transport/sources.h"
#include "transport/targets.h"

KERNEL generateRays(RAY_PARAMETERS, global const Genstep* gensteps, global const Spectrum* spectra,
                    const uint genstepCount) {
  const Rays rays = BEGIN_RAYS;
  FOR_EACH (i, flight.count) {
    uint low = 0;
    for (uint high = genstepCount; high - low > 1;) {
      const uint middle = (low + high) / 2;
      if (spectra[middle].firstRay <= flight.firstRay + i) {
        low = middle;
      } else {
        high = middle;
      }
    }
    const Genstep genstep = gensteps[low];
    const Spectrum spectrum = spectra[low];
    const Hit keys = keysOf(&flight, i);
    float16 neutron = (float16)(0);
    neutron.s01 = genstep.position.xy;
    NEUTRON_TOF = genstep.position.w;
    NEUTRON_P = 1;
    if (genstep.type == GENSTEP_TORCH) neutron = fromTorch(neutron, &genstep, spectrum, &keys);
    if (genstep.type == GENSTEP_CERENKOV)
      neutron = fromCerenkov(&rays.media, neutron, &genstep, spectrum, &keys);
    if (genstep.type == GENSTEP_SCINTILLATION)
      neutron = fromScintillation(neutron, &genstep, spectrum, &keys);
    NEUTRON_MATERIAL = spectrum.neutrons ? flight.ambient : materialAt(&rays.media, neutron.s01);
    const Trail trail = {.isNeutron = spectrum.neutrons, .clearPoint = neutron.s01};
    storeRay(&rays, i, settled(&rays.media, neutron, spectrum.neutrons), trail,
             genstep.type == GENSTEP_TORCH ? FLAG_TORCH : genstep.type, NEUTRON_MATERIAL);
    intersections[i] = INTERSECTION_NONE;
    indices[i] = 0;
  }
}

// Most rays end soon and a few go on for long, so later bounces take only the `listedCount` that are listed.
#define LIST_PARAMETERS global const uint *listed, const uint listedCount

static uint rayAt(uint k, uint count, LIST_PARAMETERS) {
  return listedCount < count ? listed[k] : k;
}

// Their order is left to chance, since no ray depends on another.
KERNEL listLiveRays(const uint count, global const float16* neutrons, LIST_PARAMETERS, global uint* live,
                    global uint* found) {
  FOR_EACH (k, listedCount) {
    const uint i = rayAt(k, count, listed, listedCount);
    if (neutrons[i].sf == 0) live[atomic_inc(found)] = i;
  }
}

// Runs every geometry kernel but the monitors'.
KERNEL intersectRays(RAY_PARAMETERS, TABLE_PARAMETERS, LIST_PARAMETERS, global const float4* bounds) {
  FOR_EACH (place, listedCount) {
    const uint i = rayAt(place, flight.count, listed, listedCount);
    if (neutrons[i].sf != 0) continue;
    const float16 neutron = neutrons[i];
    const Trail trail = trails[i];
    const uint lastPrecedence =
        trail.hasPassed ? table[rayPrimitives[trail.primitive - 1].component].precedence : 0;
    float8 intersection = intersections[i];
    uint nearest = 0, nearestPrecedence = 0;
    for (uint k = 0; k < flight.primitiveCount; ++k) {
      k = nextInReach(bounds, flight.primitiveCount, k, neutron, INTERSECTION_T1);
      if (k >= flight.primitiveCount) break;
      const Primitive primitive = rayPrimitives[k];
      global const ComponentParameters* component = &table[primitive.component];
      const uint precedence = component->precedence;
      if (component->scattering == SCATTERING_MONITOR ||
          (trail.isNeutron && precedence == PRECEDENCE_BOUNDARY))
        continue;
      const Target target = targetOf(&flight, &primitive, places, trail.stored, table, parameters);
      // Surfaces in one place act in the order of this list, and one boundary acts for all.
      const bool hasActed = k + 1 == trail.primitive ||
                            (trail.hasPassed && ((precedence == PRECEDENCE_PASSING && k < trail.primitive) ||
                                                 min(precedence, lastPrecedence) == PRECEDENCE_BOUNDARY));
      const float16 own = intoFrame(neutron, target.place);
      const float8 found = trail.primitive && !hasActed && isBeside(&target, own.s01, 20 * flight.clearance)
                               ? intersectFromBeside(&target, own, trail.clearPoint, flight.clearance)
                               : intersectTarget(&target, own);
      if (found.s3 >= INTERSECTION_T1 || (hasActed && found.s3 == 0)) continue;
      // To go before one that is earlier in the list, it must be nearer by more than rounding.
      const float lead = (INTERSECTION_T1 - found.s3) * fabs(dot(normalOn(&target, found), own.s345));
      const float minimum = precedence == PRECEDENCE_BOUNDARY && nearestPrecedence != precedence ? 16 : 2;
      if (nearest && found.s3 > 0 && lead < minimum * flight.clearance) continue;
      intersection = found;
      nearest = k + 1;
      nearestPrecedence = precedence;
    }
    if (!nearest) continue;
    intersections[i] = intersection;
    indices[i] = rayPrimitives[nearest - 1].component + 1;
    trails[i].primitive = nearest;
  }
}

static float secondsToEdge(const Flight* flight, float16 neutron, float margin) {
  const float2 room = select(neutron.s01, flight->world - neutron.s01, neutron.s34 > 0) + margin;
  const float2 seconds = room / fabs(neutron.s34);
  return max(0.0f, fmin(seconds.x, seconds.y));
}

static Hit hitOn(const Hit begun, const Target* target, float16 neutron, float8 intersection,
                 TABLE_PARAMETERS) {
  Hit hit = begun;
  global const ComponentParameters* component = &table[target->primitive.component];
  const float3 outward = normalOn(target, intersection);
  hit.side = dot(outward, NEUTRON_VEL) > 0 ? -1 : 1;
  hit.normal = outward * hit.side;
  hit.mass = NEUTRON_MASS;
  hit.restitution = component->restitution < 0 ? 1 : component->restitution;
  hit.parameters = parameters + component->firstParameter;
  return hit;
}

// Monitors are no steps of a history. Each looks at the stretch by itself, and a ring may be crossed twice.
// If the stretch ends on a surface, whose normal is `end`, it includes the monitors that lie on that: the
// next stretch starts too far off the surface to meet them.
static void passMonitors(const Media* media, float16 start, float seconds, float2 end, const Trail* trail,
                         TABLE_PARAMETERS, global const uint* monitors, global uint* counters) {
  const float clearance = media->flight->clearance;
  for (; *monitors; ++monitors) {
    const Primitive primitive = media->primitives[max(*monitors, 1U) - 1];  // see withSpare
    const Target target =
        targetOf(media->flight, &primitive, media->places, trail->stored, table, parameters);
    global const ComponentParameters* component = &table[primitive.component];
    float16 neutron = intoFrame(start, target.place);
    float left = seconds;
    const bool isRing = primitive.geometry == GEOMETRY_FLAT_CIRCLE || isArc(primitive.geometry);
    for (int pass = 0; pass < (isRing ? 2 : 1); ++pass) {
      const float8 intersection = intersectTarget(&target, neutron);
      if (INTERSECTION_T1 == INTERSECTION_NONE.s3) break;
      Hit hit = hitOn((Hit){0}, &target, neutron, intersection, table, parameters);
      const bool isParallel = fabs(dot(hit.normal.xy, intoPlace(end, target.place))) > 0.999f;
      if ((left - INTERSECTION_T1) * -dot(hit.normal, NEUTRON_VEL) <= (isParallel ? -clearance : 0)) break;
      neutron = scatterMonitor(neutron, inComponent(&primitive, intersection), &hit);
      global uint* own = countersOf(media->flight, counters, component);
      countRay(own, RAY_HITS);
      if (hit.detected) detectRay(own, component, outOfFrame(neutron, target.place), trail->isNeutron);
      NEUTRON_POS -= hit.normal * clearance;
      left -= INTERSECTION_T1;
    }
  }
}

static float16 scatterRay(uint scattering, float16 neutron, float8 intersection, Hit* hit) {
  RAY_SCATTERINGS(SCATTER_IF);
  return scatterAny(scattering, neutron, intersection, hit);
}

// Runs the intersection's scattering kernel, and returns the ray in the world, just clear of the shape. The
// hit's normal is left in the world's frame too.
static float16 meetShape(const Media* media, float16 neutron, float8 intersection, Trail* trail, Hit* hit,
                         uint* otherMaterial, TABLE_PARAMETERS) {
  const Primitive primitive = media->primitives[trail->primitive - 1];
  const Target target = targetOf(media->flight, &primitive, media->places, trail->stored, table, parameters);
  global const ComponentParameters* component = &table[primitive.component];
  const float clearance = media->flight->clearance;
  const float material = NEUTRON_MATERIAL;
  neutron = intoFrame(neutron, target.place);
  *hit = hitOn(*hit, &target, neutron, intersection, table, parameters);
  hit->stored = trail->stored;
  intersection = inComponent(&primitive, intersection);
  const float2 back = -unitOf(neutron.s34), normal = hit->normal.xy;
  if (component->scattering == SCATTERING_BOUNDARY) {
    *otherMaterial = materialAt(media, outOfPlace(intersection.s01 - normal * clearance, target.place));
    const float ratio = propertiesOf(media, material, NEUTRON_WAVELENGTH).x /
                        propertiesOf(media, *otherMaterial, NEUTRON_WAVELENGTH).x;
    neutron = scatterFresnel(neutron, intersection, hit, ratio);
    if (hit->flag == FLAG_BOUNDARY_TRANSMIT) {
      NEUTRON_MATERIAL = *otherMaterial;
      *otherMaterial = material;
    }
  } else {
    neutron = scatterRay(component->scattering, neutron, intersection, hit);
    if (!(NEUTRON_MATERIAL >= 1 && NEUTRON_MATERIAL <= media->flight->materialCount))
      NEUTRON_MATERIAL = material;
  }
  hit->flag = flagOfHit(neutron, hit);
  trail->stored = hit->stored;
  trail->boundary = boundaryOf(&primitive, 0, hit);
  trail->hasPassed = dot(neutron.s34, normal) <= 0 && component->precedence != PRECEDENCE_SOLID;
  const bool wasCarried = lengthOf(neutron.s01 - intersection.s01) > 20 * clearance;
  if (NEUTRON_DIE == 0) neutron.s01 += (trail->hasPassed ? -normal : normal + back) * clearance;
  neutron = outOfFrame(neutron, target.place);
  if (wasCarried) trail->clearPoint = neutron.s01;
  hit->normal.xy = turnedBy(normal, target.place.zw);
  return neutron;
}

// Lets the bulk or the intersected component act, and resets the intersection. `goingOn`, unless it is null,
// counts the rays that have not ended by themselves, and `clipped` those that storeRay tells of.
KERNEL scatterRays(RAY_PARAMETERS, TABLE_PARAMETERS, LIST_PARAMETERS, global const uint* monitors,
                   global uint* counters, const uint isLast, global uint* goingOn, global uint* clipped) {
  const Rays rays = BEGIN_RAYS;
  uint alive = 0, unrecorded = 0;
  FOR_EACH (place, listedCount) {
    const uint i = rayAt(place, flight.count, listed, listedCount);
    if (neutrons[i].sf != 0) continue;
    const float16 start = neutrons[i];
    const float8 intersection = intersections[i];
    Trail trail = trails[i];
    const uint index =
        INTERSECTION_T1 <= secondsToEdge(&flight, start, 100 * flight.clearance) ? indices[i] : 0;
    float seconds = index ? INTERSECTION_T1 : secondsToEdge(&flight, start, 0);
    uint otherMaterial = start.se;

    Hit hit = keysOf(&flight, i);
    float16 neutron = trail.isNeutron ? start : throughBulk(&rays.media, start, seconds, &hit);
    if (hit.flag) {
      seconds = distance(neutron.s01, start.s01) / lengthOf(start.s34);
      trail.primitive = trail.hasPassed = 0;
      trail.clearPoint = neutron.s01;
    } else if (!index) {
      hit.flag = FLAG_MISS;
      neutron.s01 = clamp(neutron.s01 + neutron.s34 * seconds, (float2)(0), flight.world);
      NEUTRON_TOF += seconds;
      NEUTRON_DIE = 1;
      seconds = secondsToEdge(&flight, start, flight.clearance);  // for a monitor on the world's edge
    } else {
      if (seconds * lengthOf(start.s34) > 40 * flight.clearance)
        trail.clearPoint = start.s01 + start.s34 * (seconds / 2);
      neutron =
          meetShape(&rays.media, neutron, intersection, &trail, &hit, &otherMaterial, table, parameters);
      // A kernel may have carried it on into its shape.
      seconds = clamp(dot(neutron.s01 - start.s01, start.s34) / dot(start.s34, start.s34), seconds,
                      max(seconds, INTERSECTION_T2));
      NEUTRON_PREVIOUS = index;
      global uint* own = countersOf(&flight, counters, &table[index - 1]);
      countRay(own, RAY_HITS);
      if (NEUTRON_DIE != 0) countRay(own, RAY_ABSORBED);
      if (hit.detected) detectRay(own, &table[index - 1], neutron, trail.isNeutron);
    }
    if (seconds > 0)
      passMonitors(&rays.media, start, seconds, hit.normal.xy, &trail, table, parameters, monitors, counters);

    alive += NEUTRON_DIE == 0;
    if (isLast) NEUTRON_DIE = 1;
    unrecorded +=
        storeRay(&rays, i, settled(&rays.media, neutron, trail.isNeutron), trail, hit.flag, otherMaterial);
    intersections[i] = INTERSECTION_NONE;
    indices[i] = 0;
  }
  if (alive && goingOn) atomic_add(goingOn, alive);
  if (unrecorded) atomic_add(clipped, unrecorded);
}
