// Finds the ball that a fault is about, and the likely cause.
#pragma once

#include <string>

#include "engine/faults/fault_watch.hpp"
#include "model/apparatus.hpp"
#include "model/settings.hpp"

namespace balls {

/// A run, at the moment when a fault was seen.
struct FaultScene {
  Settings settings;
  double time = 0;
  std::vector<Ball> balls;            ///< at least one
  std::vector<Component> components;  ///< as they stand
  bool hasForces = false;             ///< other than gravity
};

/// `worst` is the deepest overlap, in diameters of the smaller ball.
Warning diagnoseOverlap(const FaultScene& scene, double worst);
Warning diagnoseEnergy(const FaultScene& scene);
std::string diagnoseCrush(const FaultScene& scene);
/// For an overlap that has lasted or, if `isPassing`, is about to let a ball through. Nothing if no component
/// is pressing.
std::optional<std::string> diagnoseSquash(const FaultScene& scene, double worst, bool isPassing);

}  // namespace balls
