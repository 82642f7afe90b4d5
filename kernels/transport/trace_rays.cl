// The launches that take rays to their end: generateRays, then intersectRays and scatterRays once for each
// bounce. A work-item owns its rays. In the buffer a ray is in the world's frame; it enters a component's in
// registers.
#include "components/histogram.h"
#include "transport/bulk.h"
#include "transport/counters.h"
#include "transport/sources.h"

#define TABLE_PARAMETERS global const ComponentParameters *table, global const float *parameters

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
    const Trail trail = {{0, 0}, 0, 0, 0, spectrum.neutrons};
    storeRay(&rays, i, settled(&rays.media, neutron, spectrum.neutrons), trail,
             genstep.type == GENSTEP_TORCH ? FLAG_TORCH : genstep.type, NEUTRON_MATERIAL);
    intersections[i] = INTERSECTION_NONE;
    indices[i] = 0;
  }
}

static float16 intoFrame(float16 neutron, float4 place, const Primitive* primitive) {
  neutron.s01 = intoPlace(neutron.s01 - place.xy, place) - primitive->a;
  neutron.s34 = intoPlace(neutron.s34, place);
  return neutron;
}

static float16 outOfFrame(float16 neutron, float4 place, const Primitive* primitive) {
  neutron.s01 = turnedBy(neutron.s01 + primitive->a, place.zw) + place.xy;
  neutron.s34 = turnedBy(neutron.s34, place.zw);
  return neutron;
}

static Geometry geometryInTable(const Primitive* primitive, TABLE_PARAMETERS) {
  return (Geometry){primitive->b - primitive->a, primitive->size, 0,
                    parameters + table[primitive->component].firstShapeParameter};
}

// Runs every geometry kernel but the monitors'.
KERNEL intersectRays(RAY_PARAMETERS, TABLE_PARAMETERS) {
  FOR_EACH (i, flight.count) {
    if (neutrons[i].sf != 0) continue;
    const float16 neutron = neutrons[i];
    const uint previous = trails[i].primitive, isNeutron = trails[i].isNeutron;
    // A surface that is laid on a material's boundary is met first.
    const float handicap = 16 * flight.clearance / lengthOf(neutron.s34);
    float8 intersection = intersections[i];
    float soonest = INTERSECTION_T1;
    uint nearest = 0;
    for (uint k = 0; k < flight.primitiveCount; ++k) {
      const Primitive primitive = rayPrimitives[k];
      const uint scattering = table[primitive.component].scattering;
      if (scattering == SCATTERING_MONITOR || (isNeutron && scattering == SCATTERING_BOUNDARY)) continue;
      const float8 found =
          intersectAny(primitive.geometry, intoFrame(neutron, places[primitive.component], &primitive),
                       INTERSECTION_NONE, geometryInTable(&primitive, table, parameters));
      const float time = found.s3 + (scattering == SCATTERING_BOUNDARY ? handicap : 0);
      if (time >= soonest || (k + 1 == previous && found.s3 == 0)) continue;
      soonest = time;
      intersection = found;
      nearest = k + 1;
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

static Hit hitOn(Hit hit, const Primitive* primitive, float16 neutron, float8 intersection,
                 TABLE_PARAMETERS) {
  global const ComponentParameters* component = &table[primitive->component];
  const float3 outward =
      normalOfAny(primitive->geometry, INTERSECTION_POS1, geometryInTable(primitive, table, parameters));
  hit.side = dot(outward, NEUTRON_VEL) > 0 ? -1 : 1;
  hit.normal = outward * hit.side;
  hit.mass = NEUTRON_MASS;
  hit.restitution = component->restitution < 0 ? 1 : component->restitution;
  hit.parameters = parameters + component->firstParameter;
  return hit;
}

// Monitors are no steps of a history. Each looks at the stretch by itself, and a ring may be crossed twice.
static void passMonitors(const Media* media, float16 start, float seconds, bool isNeutron, TABLE_PARAMETERS,
                         global const uint* monitors, global uint* counters) {
  for (; *monitors; ++monitors) {
    const Primitive primitive = media->primitives[*monitors - 1];
    const float4 place = media->places[primitive.component];
    global const ComponentParameters* component = &table[primitive.component];
    float16 neutron = intoFrame(start, place, &primitive);
    float left = seconds;
    const bool isRing = primitive.geometry == GEOMETRY_FLAT_CIRCLE || isArc(primitive.geometry);
    for (int pass = 0; pass < (isRing ? 2 : 1); ++pass) {
      const float8 intersection = intersectAny(primitive.geometry, neutron, INTERSECTION_NONE,
                                               geometryInTable(&primitive, table, parameters));
      if (INTERSECTION_T1 >= left) break;
      Hit hit = hitOn((Hit){0}, &primitive, neutron, intersection, table, parameters);
      neutron = scatterMonitor(neutron, intersection, &hit);
      global uint* own = countersOf(media->flight, counters, component);
      countRay(own, RAY_HITS);
      if (hit.detected) detectRay(own, component, outOfFrame(neutron, place, &primitive), isNeutron);
      NEUTRON_POS -= hit.normal * media->flight->clearance;
      left -= INTERSECTION_T1;
    }
  }
}

static float16 scatterRay(uint scattering, float16 neutron, float8 intersection, Hit* hit) {
  RAY_SCATTERINGS(SCATTER_IF);
  return scatterAny(scattering, neutron, intersection, hit);
}

// Runs the intersection's scattering kernel, and returns the ray in the world, just clear of the shape.
static float16 meetShape(const Media* media, float16 neutron, float8 intersection, const Primitive* primitive,
                         Hit* hit, uint* otherMaterial, TABLE_PARAMETERS) {
  const float4 place = media->places[primitive->component];
  const uint scattering = table[primitive->component].scattering;
  const float clearance = media->flight->clearance;
  neutron = intoFrame(neutron, place, primitive);
  *hit = hitOn(*hit, primitive, neutron, intersection, table, parameters);
  const float2 back = -unitOf(neutron.s34);
  if (scattering == SCATTERING_BOUNDARY) {
    const float2 beyond = intersection.s01 + primitive->a - hit->normal.xy * clearance;
    *otherMaterial = materialAt(media, turnedBy(beyond, place.zw) + place.xy);
    const float ratio = propertiesOf(media, NEUTRON_MATERIAL, NEUTRON_WAVELENGTH).x /
                        propertiesOf(media, *otherMaterial, NEUTRON_WAVELENGTH).x;
    neutron = scatterFresnel(neutron, intersection, hit, ratio);
    if (hit->flag == FLAG_BOUNDARY_TRANSMIT) {
      const uint left = NEUTRON_MATERIAL;
      NEUTRON_MATERIAL = *otherMaterial;
      *otherMaterial = left;
    }
  } else {
    neutron = scatterRay(scattering, neutron, intersection, hit);
  }
  hit->flag = flagOfHit(neutron, hit);
  // Backing off along its way in keeps a ray that turned in a corner clear of both sides.
  const bool turned = dot(NEUTRON_VEL, hit->normal) > 0;
  if (NEUTRON_DIE == 0) neutron.s01 += (turned ? hit->normal.xy + back : -hit->normal.xy) * clearance;
  return outOfFrame(neutron, place, primitive);
}

// Lets the bulk or the intersected component act, and resets the intersection. `goingOn`, unless it is null,
// counts the rays that have not ended by themselves.
KERNEL scatterRays(RAY_PARAMETERS, TABLE_PARAMETERS, global const uint* monitors, global uint* counters,
                   const uint isLast, global uint* goingOn) {
  const Rays rays = BEGIN_RAYS;
  uint alive = 0;
  FOR_EACH (i, flight.count) {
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
      trail.primitive = 0;
    } else if (!index) {
      hit.flag = FLAG_MISS;
      neutron.s01 = clamp(neutron.s01 + neutron.s34 * seconds, (float2)(0), flight.world);
      NEUTRON_TOF += seconds;
      NEUTRON_DIE = 1;
    } else {
      const Primitive primitive = rayPrimitives[trail.primitive - 1];
      neutron =
          meetShape(&rays.media, neutron, intersection, &primitive, &hit, &otherMaterial, table, parameters);
      NEUTRON_PREVIOUS = index;
      global uint* own = countersOf(&flight, counters, &table[index - 1]);
      countRay(own, RAY_HITS);
      if (NEUTRON_DIE != 0) countRay(own, RAY_ABSORBED);
      if (hit.detected) detectRay(own, &table[index - 1], neutron, trail.isNeutron);
    }
    trail.boundary = -(int)hit.side * (int)index;
    passMonitors(&rays.media, start, seconds, trail.isNeutron, table, parameters, monitors, counters);

    alive += NEUTRON_DIE == 0;
    if (isLast) NEUTRON_DIE = 1;
    storeRay(&rays, i, settled(&rays.media, neutron, trail.isNeutron), trail, hit.flag, otherMaterial);
    intersections[i] = INTERSECTION_NONE;
    indices[i] = 0;
  }
  if (alive && goingOn) atomic_add(goingOn, alive);
}
