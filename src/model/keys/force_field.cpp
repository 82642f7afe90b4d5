#include "model/force_field.hpp"

namespace balls {

Fields AirDrag::fields() {
  return {Field("linear", &linear, "Times the diameter and the speed through the wind", "N s/m²", amountRange,
                Scale::over),
          Field("quadratic", &quadratic, "Times the diameter and the square of that speed", "N s²/m³",
                amountRange, Scale::over),
          Field("wind", &wind, "The velocity of the air", "m/s", {-1e9, 1e9})};
}

Fields ForceField::fields() {
  return {Field("name", &name, "For --set"),
          placeField("region", maybe(region, "the world"), "It acts on whatever has its centre there"),
          Field("acceleration", &acceleration, "The same for every mass", "m/s²", {-1e9, 1e9}, Scale::over),
          Field("electric", &electric, "The force on a unit charge", "N/C", anyNumber, Scale::over),
          Field("magnetic", &magnetic, "Out of the screen, so a positive charge circles clockwise", "T",
                anyNumber, Scale::over),
          Field("drag", maybe(drag), "Of air or a liquid"),
          Field("enabled", &enabled, "Else it has no effect")};
}

void ForceField::check(const Keys& keys) const {
  if (!region) return;
  for (const glm::dvec2 corner : {region->low, region->high}) keys.requireWithinWorld("region", corner);
}

bool ForceField::canSupplyEnergy(const Settings& world) const {
  const auto pumps = [&](int axis) {
    return (acceleration[axis] != 0 || electric[axis] != 0) &&
           (world.isPeriodic(axis) || !spans(world, 1 - axis));
  };
  return enabled && (pumps(0) || pumps(1) || (drag && drag->wind != glm::dvec2(0)));
}

}  // namespace balls
