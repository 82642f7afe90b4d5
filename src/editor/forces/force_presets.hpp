// Fields and constants to start from, whose effects can be seen in the scene at hand.
#pragma once

#include "session/session.hpp"

namespace balls {

enum class FieldKind { acceleration, electric, magnetic, drag, wind };
inline const Names fieldKindNames{"acceleration", "electric", "magnetic", "drag", "wind"};

/// Of the balls that a new field is to act on.
struct ForceScales {
  explicit ForceScales(const Session& session);

  glm::dvec2 gravity;
  double speed;
  double massPerDiameter = 1;
  /// Of the charge that is most easily moved or, with none, of a usual ball with 1 C.
  double massPerCharge = 1;
  double chargeSpeed;
};

/// It has neither a name nor a region, but suits one of this size.
ForceField usualField(const ForceScales& scales, FieldKind kind, glm::dvec2 size);

/// Whether any ball or body has a charge, or any emitter gives one.
bool hasCharges(const Session& session);
/// The k at which the least and the greatest charge, at the usual speed, come within a fifth of the world.
double usualCoulomb(const Session& session);
/// G times the mass, in m³/s², round which an orbit of half the world's width takes 3 seconds of play.
double usualPull(const Scene& scene);
/// The G that gives all the balls that pull.
double usualGravitation(const Session& session);

}  // namespace balls
