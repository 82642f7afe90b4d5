// Lists impacts and notes for the host to make into sound.
#pragma once
#include "balls.h"
#include "layouts/hits.h"

typedef struct ImpactRecorder {
  Hearing hearing;
  global Sounds* sounds;
} ImpactRecorder;

#define SOUND_PARAMETERS const Hearing hearing, global Sounds *sounds

// Priority sampling: a crowd's energy is heard in full from a few of its impacts, and no loud one is missed.
INLINE void listImpact(const ImpactRecorder recorder, const Step* step, uint slot, int2 position,
                       float radius, float impulse, float since) {
  const float energy = square(impulse * recorder.hearing.perMass);
  uint bits = (slot + step->stamp * 0x632BE5ABU) * 0x9E3779B9U;
  bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
  if (!(energy > recorder.hearing.threshold * (bits * 0x1p-32f))) return;
  const float2 place = placeOf(step, position);
  if (any(place + radius < recorder.hearing.low) || any(place - radius > recorder.hearing.high)) return;
  const uint index = atomic_inc(&recorder.sounds->impactCount);
  if (index < MAX_IMPACTS)
    recorder.sounds->impacts[index] = (Sound){step->time - since, place.x, radius, energy};
}

INLINE void listNote(const ImpactRecorder recorder, const Step* step, int2 position, float speed, float since,
                     uint component, uint hit) {
  const uint index = atomic_inc(&recorder.sounds->noteCount);
  if (index < MAX_NOTES)
    recorder.sounds->notes[index] =
        (Sound){step->time - since, placeOf(step, position).x, 0, square(speed), component, hit};
}
