#include "validation/self_check.hpp"

#include "setup/start.hpp"
#include "validation/lab.hpp"
#include "validation/setups.hpp"

namespace balls {
namespace {

void requireNear(const char* what, double measured, double expected, double distance) {
  if (!(std::abs(measured - expected) <= distance))
    throw Error("{} came out as {:.4g}, and should be {:.4g}", what, measured, expected);
}

void checkTinyGas(Device& device) {
  constexpr GasState known = gasTable[1];
  const auto gas = startScene(device, hardDiscGas(200, known.packing));
  const double energy = gas->measure().energy();
  const Measurements end = measureOver(*gas, 8);
  requireNear("a gas's energy", end.energy(), energy, 1e-3 * energy);
  requireNear("a gas's PA/NkT", end.pressure * gas->settings().area() / end.kineticEnergy,
              known.compressibility, 0.3);
}

void checkTinyPile(Device& device) {
  Scene scene = deepPile(5, 4);
  scene.settings.restitution = 0.2;
  const auto pile = startScene(device, scene);
  const double energy = pile->measure().energy();
  pile->advanceTo(3);
  const Measurements end = measureOver(*pile, 1);
  const double weight = end.mass * scene.settings.gravity;
  requireNear("a pile's force on the floor", end.wallForces[2], weight, 0.1 * weight);
  requireNear("a pile's kinetic energy", end.kineticEnergy, 0, 0.02 * energy);
  requireNear("a pile's worst overlap", pile->overlaps().worst, 0, 0.05);
}

}  // namespace

void selfCheck(Device& device) {
  checkTinyGas(device);
  checkTinyPile(device);
}

}  // namespace balls
