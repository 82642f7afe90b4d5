// What the contact law remembers from one step to the next.
#pragma once

#include "layouts/types.h"

BEGIN_LAYOUT

// A resting contact between two balls counts its calm steps, from CONTACT_RESTING up to CONTACT_SETTLED.
enum { CONTACT_NONE, CONTACT_BOUNCING, CONTACT_RESTING, CONTACT_SETTLED = CONTACT_RESTING + 8 };

// In diameters of the smaller ball: the host is told of a resting contact that overlaps by more.
#define NOTED_OVERLAP 0.04f
// Likewise: a ball that is pressed further into a surface, or into another, is about to pass through. If a
// component is doing that, the step's `stop` gets IS_SQUASHED.
#define DEEPEST_IN_SURFACE 0.4f
#define DEEPEST_IN_BALL 0.7f

// In radii: a contact that opens further is forgotten.
#define KEPT_GAP 0.02f

// Until a resting contact between two balls has settled, its friction is a poor guess of the next step's.
// Carried over whole it would ring, and heat a dense flow by a fifth. So this share of it is not stored.
#define FORGOTTEN_FRICTION 0.5f

// A contact between two steps. The top four bits of its tag are its CONTACT_ state, and the rest belong to
// the list that holds it. A bouncing contact has no forces, and keeps its bounceDecay in place of the first.
#define CONTACT_STATE_SHIFT 28
typedef struct __attribute__((aligned(16))) StoredContact {
  float normal, tangent;  // N
  float roll;             // N m
  uint tag;
} StoredContact;

// The contacts that one ball owns form a chain. A contact belongs to the smaller ball, or else the lower id.
typedef struct ContactLink {
  uint partner;  // the other ball's id, or an obstacle's
  uint next;     // from 1; 0 ends the chain
} ContactLink;

typedef struct LoggedContact {
  StoredContact contact;
  ContactLink link;
  float2 normal;  // of a wall or a component: the direction of its force
} LoggedContact;

// In N: the friction that a resting contact had in the last step, from what is stored of it.
static inline float frictionOf(float stored, uint state, bool isBetweenBalls) {
  return isBetweenBalls && state != CONTACT_SETTLED ? stored / (1 - FORGOTTEN_FRICTION) : stored;
}

END_LAYOUT
