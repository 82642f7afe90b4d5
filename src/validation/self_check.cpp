#include "validation/self_check.hpp"

#include "engine/colliders/components.hpp"
#include "setup/start.hpp"
#include "validation/lab.hpp"
#include "validation/setups.hpp"

namespace balls {
namespace {

void requireNear(const char* what, double measured, double expected, double distance) {
  if (!(std::abs(measured - expected) <= distance))
    throw Error("{} came out as {:.4g}, and should be {:.4g}", what, measured, expected);
}

void checkTinyGas(Device& device, bool withPeg) {
  constexpr GasState known = gasTable[1];
  Scene scene = hardDiscGas(200, known.packing);
  if (withPeg) scene.apparatus.components = {{.position = scene.settings.size / 2.0, .shape = Circle{0.5}}};
  const auto gas = startScene(device, scene);
  const double energy = gas->measure().energy();
  const Measurements end = measureOver(*gas, 8);
  requireNear("a gas's energy", end.energy(), energy, 1e-3 * energy);
  requireNear("a gas's PA/NkT", end.pressure * gas->settings().area() / end.kineticEnergy,
              known.compressibility, 0.3);
  requireNear("a gas's worst overlap", gas->overlaps().worst, 0, 0.05);
  if (withPeg && gas->components().readings().front().hits == 0) throw Error("no ball of a gas hit a peg");
}

// One more ball falls on a shelf above it, for drivers have gone wrong on components alone.
void checkTinyPile(Device& device, bool withShelf) {
  constexpr double shelf = 7;
  const Ball lone{.position = {2, shelf + 2}};
  Scene scene = deepPile(5, 4);
  scene.settings.size.y = shelf + 3;
  scene.settings.restitution = 0.2;
  if (withShelf) {
    scene.apparatus.components = {{.position = {2, shelf}, .shape = Segment{{{{-1, 0}, {1, 0}}}}}};
    scene.groups.push_back({.count = 1, .listed = {lone}});
  }
  const auto pile = startScene(device, scene);
  const double energy = pile->measure().energy();
  pile->advanceTo(3);
  const Measurements end = measureOver(*pile, 1);
  const double weight = (end.mass - (withShelf ? lone.mass : 0)) * scene.settings.gravity;
  requireNear("a pile's force on the floor", end.wallForces[2], weight, 0.1 * weight);
  requireNear("a pile's kinetic energy", end.kineticEnergy, 0, 0.02 * energy);
  requireNear("a pile's worst overlap", pile->overlaps().worst, 0, 0.05);
  if (!withShelf) return;
  const Ball landed = pile->balls().back();
  requireNear("a ball's height on a shelf", landed.position.y - shelf, lone.radius, 0.01);
  requireNear("a ball's speed on a shelf", landed.velocity.y, 0, 0.01);
}

}  // namespace

void selfCheck(Device& device, CheckedFeatures features) {
  (features.contacts ? checkTinyPile : checkTinyGas)(device, features.components);
}

}  // namespace balls
