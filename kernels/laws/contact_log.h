// Remembers the contacts that are on no kept list: those with walls and components, and all in a tournament.
//
// Each step writes the contacts that it keeps anew, to the even or the odd entries of one log in turn. A
// ball's chain runs through its entries of this step and then those of the last; anything older is forgotten.
#pragma once
#include "solver_context.h"

typedef struct Contact {
  float normal, tangent;  // N
  float roll;             // N m
  float bounceDecay;      // grows with each impact; at 1 the pair bounces no more
  uint state;
} Contact;

INLINE Contact unpackContact(StoredContact stored) {
  const uint state = stored.tag >> CONTACT_STATE_SHIFT;
  const bool bounces = state == CONTACT_BOUNCING;
  return (Contact){bounces ? 0 : stored.normal, stored.tangent, stored.roll, bounces ? stored.normal : 0,
                   state};
}

// The rest of `tag` stays as it is.
INLINE StoredContact packContact(Contact contact, uint tag) {
  return (StoredContact){contact.state == CONTACT_BOUNCING ? contact.bounceDecay : contact.normal,
                         contact.tangent, contact.roll,
                         (tag & ((1U << CONTACT_STATE_SHIFT) - 1)) | contact.state << CONTACT_STATE_SHIFT};
}

// The entry of a contact, or 0.
INLINE uint findLogged(const SolverContext* solver, uint owner, uint partner) {
  for (uint entry = solver->contactStates[owner].logged; entry;) {
    const ContactLink link = solver->contactLog[entry - 1].link;
    if (link.partner == partner) return entry;
    if (!isOfThisStep(solver->step, entry) && isOfThisStep(solver->step, link.next)) break;
    entry = link.next;
  }
  return 0;
}

INLINE Contact loggedContact(const SolverContext* solver, uint entry) {
  return entry ? unpackContact(solver->contactLog[entry - 1].contact) : (Contact){0};
}

// If the log is full, the host is told, and makes it larger.
INLINE void appendToLog(SolverContext* solver, uint owner, uint partner, Contact contact, float2 normal) {
  global StepFlags* flags = flagsOf(solver->status, solver->step);
  const uint place = atomic_inc(&flags->logged);
  if (place >= solver->logRoom) {
    solver->counters.crowded++;
    atomic_or(&flags->stop, NEEDS_PLAN);
    return;
  }
  const uint entry = 2 * place + solver->step->stamp % 2 + 1;
  solver->contactLog[entry - 1] =
      (LoggedContact){packContact(contact, 0), {partner, solver->contactStates[owner].logged}, normal};
  solver->contactStates[owner].logged = entry;
}

// `entry` is what findLogged gave.
INLINE void logContact(SolverContext* solver, uint owner, uint partner, uint entry, Contact contact) {
  if (entry && isOfThisStep(solver->step, entry)) {
    solver->contactLog[entry - 1].contact = packContact(contact, 0);
  } else if (contact.state != CONTACT_NONE) {
    appendToLog(solver, owner, partner, contact, (float2)(0));
  }
}
