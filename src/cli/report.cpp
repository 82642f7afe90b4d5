#include "cli/report.hpp"

namespace balls {
namespace {

std::string plainText(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_number_float() ? fmt::format("{:.7g}", value.get<double>()) : value.dump();
}

}  // namespace

Json runReport(Simulation& simulation, const Schedule& schedule) {
  const Measurements now = simulation.measure();
  const Overlaps overlaps = simulation.overlaps();
  const Settings& settings = simulation.settings();
  const auto& [left, right, floor, ceiling] = now.wallForces;
  return {{"balls", now.balls},
          {"steps", now.steps},
          {"time", schedule.time()},
          {"kinetic_energy", now.kineticEnergy},
          {"potential_energy", now.potentialEnergy},
          {"rotational_energy", now.rotationalEnergy},
          {"temperature", now.temperature},
          {"pressure", now.pressure},
          {"momentum", {now.momentum.x, now.momentum.y}},
          {"wall_forces", {{"left", left}, {"right", right}, {"floor", floor}, {"ceiling", ceiling}}},
          {"collisions", now.collisions},
          {"wall_collisions", now.wallCollisions},
          {"max_overlap", overlaps.worst},
          {"mean_overlap", overlaps.mean},
          {"crowded_contacts", now.crowdedContacts},
          {"size", {settings.size.x, settings.size.y}},
          {"dt", simulation.timeStep()},
          {"partition", simulation.partition() == Partition::pairs ? "pairs" : "grid"},
          {"state_hash", fmt::format("{:016x}", now.stateHash)},
          {"ball_steps_per_second", schedule.ballStepsPerSecond()},
          {"device", simulation.device().info().name}};
}

void printReport(const Json& report, bool asJson) {
  if (asJson) {
    fmt::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
    return;
  }
  for (const auto& [key, value] : report.items()) {
    std::string text = value.is_structured() ? "" : plainText(value);
    for (auto part = value.begin(); value.is_structured() && part != value.end(); ++part) {
      text += fmt::format("{}{}{}", text.empty() ? "" : ", ", value.is_object() ? part.key() + " " : "",
                          plainText(*part));
    }
    fmt::print("{:<23}{}\n", key, text);
  }
}

}  // namespace balls
