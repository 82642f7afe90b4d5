#include "cli/report.hpp"

#include <cmath>

namespace balls {
namespace {

std::string plainText(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_number_float() ? fmt::format("{:.7g}", value.get<double>())
                                 : value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Counts of balls are whole numbers.
Json weightReport(double weight) {
  return weight == std::floor(weight) ? Json(static_cast<std::uint64_t>(weight)) : Json(weight);
}

Json histogramReport(const HistogramSettings& settings, const ComponentReading& reading) {
  Json edges, counts;
  for (std::uint32_t k = 0; k <= settings.bins; ++k)
    edges.push_back(std::lerp(settings.range.low, settings.range.high, 1.0 * k / settings.bins));
  for (const double weight : reading.histogram) counts.push_back(weightReport(weight));
  return {{"of", quantityNames.at(static_cast<std::size_t>(settings.quantity))},
          {"edges", edges},
          {"counts", counts},
          {"errors", reading.errors},
          {"below", weightReport(reading.below)},
          {"above", weightReport(reading.above)}};
}

Json warningReports(Simulation& simulation) {
  Json reports = Json::array();
  for (const Warning& warning : simulation.faults().warnings()) {
    reports.push_back({{"kind", warning.fault == Fault::overlap ? "overlap" : "energy"},
                       {"time", warning.time},
                       {"ball", warning.ball},
                       {"message", warning.message}});
  }
  return reports;
}

}  // namespace

Json componentReports(std::span<const Component> components, std::span<const ComponentReading> readings) {
  Json reports = Json::array();
  for (const Component& own : components) {
    const ComponentReading& reading = readings[reports.size()];
    reports.push_back(
        {{"name", own.name.empty() ? fmt::format("component {}", reports.size() + 1) : own.name},
         {"position", {own.origin().x, own.origin().y}},
         {"angle", own.angle},
         {"hits", reading.hits},
         {"absorbed", reading.absorbed},
         {"detected", reading.detected}});
    if (own.bins() > 0) reports.back()["histogram"] = histogramReport(*own.histogram, reading);
  }
  return reports;
}

Json runReport(Simulation& simulation, const Schedule& schedule) {
  const Measurements now = simulation.measure();
  const Overlaps overlaps = simulation.overlaps();
  const Settings& settings = simulation.settings();
  const Components& components = simulation.components();
  const auto& [left, right, floor, ceiling] = now.wallForces;
  return {
      {"balls", now.balls},
      {"emitted", now.emitted},
      {"removed", now.removed},
      {"blocked", now.blocked},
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
      {"partition", simulation.system().stepper.broadphase().kind() == Partition::pairs ? "pairs" : "grid"},
      {"state_hash", fmt::format("{:016x}", now.stateHash)},
      {"ball_steps_per_second", schedule.ballStepsPerSecond()},
      {"device", simulation.system().device->info().name},
      {"warnings", warningReports(simulation)},
      {"components", componentReports(components.standing(), components.readings())}};
}

void printReport(const Json& report, bool asJson) {
  if (asJson) return fmt::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
  for (const auto& [key, value] : report.items()) {
    if (key == "histories") {
      printHistoryTable(value, report["distinct_histories"]);
    } else if (key == "event") {
      fmt::print("{:<23}{} rays, {} hits\n", key, plainText(value["rays"]), plainText(value["hits"]));
    } else if (key == "components") {
      for (const Json& own : value)
        fmt::print("{:<22} {} hits, {} absorbed, {} detected\n", plainText(own["name"]),
                   plainText(own["hits"]), plainText(own["absorbed"]), plainText(own["detected"]));
    } else if (key != "distinct_histories" && key != "warnings") {
      std::vector<std::string> parts;
      for (const auto& [name, part] : value.items())
        parts.push_back((value.is_object() ? name + " " : "") + plainText(part));
      fmt::print("{:<23}{}\n", key, fmt::join(parts, ", "));
    }
  }
}

}  // namespace balls
