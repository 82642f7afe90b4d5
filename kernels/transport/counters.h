// The components' counters for rays. They are integers, so the sums do not depend on the order of the rays,
// and there are many copies, so that work-items seldom wait for one another.
#pragma once

#include "layouts/components.h"
#include "layouts/events.h"

static global uint* countersOf(const Flight* flight, global uint* counters,
                               global const ComponentParameters* component) {
  return counters + 2 * (get_global_id(0) % flight->shards * flight->shardSize + component->firstCounter);
}

static void addWide(global uint* counter, ulong value) {
  const uint low = (uint)value;
  const uint high = (uint)(value >> 32) + (low && atomic_add(counter, low) > ~low);
  if (high) atomic_add(counter + 1, high);
}

static void countRay(global uint* counters, uint which) {
  addWide(counters + 2 * which, 1);
}

// `neutron` is in the world's frame.
static void detectRay(global uint* counters, global const ComponentParameters* component, float16 neutron,
                      bool isNeutron) {
  countRay(counters, RAY_DETECTED);
  if (!component->bins) return;
  const uint bin = binOfValue(component, neutron.s01, neutron.s34, NEUTRON_TOF,
                              NEUTRON_WAVELENGTH * (isNeutron ? 0.01f : 1));
  addWide(counters + 2 * (RAY_HISTOGRAM + 2 * bin), convert_ulong_sat(NEUTRON_P * 0x1p32f));
  addWide(counters + 2 * (RAY_HISTOGRAM + 2 * bin + 1), convert_ulong_sat(NEUTRON_P * NEUTRON_P * 0x1p32f));
}
