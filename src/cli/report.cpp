#include "cli/report.hpp"

#include <cmath>

#include "cli/history_table.hpp"
#include "io/component_table.hpp"

namespace balls {
namespace {

std::string plainText(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_number_float() ? fmt::format("{:.7g}", value.get<double>())
                                 : value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json componentReports(const Components& components) {
  Json reports = Json::array();
  const std::vector<ComponentReading> readings = components.readings();
  for (const Component& component : components.standing()) {
    const ComponentReading& reading = readings[reports.size()];
    Json report =
        componentReport(component, reports.size(), reading.hits, reading.absorbed, reading.detected);
    if (component.histogram.bins > 0) {
      std::vector<double> errors;
      errors.reserve(reading.histogram.size());
      for (const std::uint64_t count : reading.histogram)
        errors.push_back(std::sqrt(static_cast<double>(count)));
      report["histogram"] =
          histogramReport(component.histogram, reading.histogram, errors, reading.below, reading.above);
    }
    reports.push_back(report);
  }
  return reports;
}

Json warningReports(const Simulation& simulation) {
  Json reports = Json::array();
  for (const Warning& warning : simulation.warnings()) {
    reports.push_back({{"kind", warning.fault == Fault::overlap ? "overlap" : "energy"},
                       {"time", warning.time},
                       {"ball", warning.ball},
                       {"message", warning.message}});
  }
  return reports;
}

}  // namespace

Json componentReport(const Component& component, std::size_t index, std::uint64_t hits,
                     std::uint64_t absorbed, std::uint64_t detected) {
  return {{"name", component.name.empty() ? fmt::format("component {}", index + 1) : component.name},
          {"position", {component.position.x, component.position.y}},
          {"angle", component.angle},
          {"hits", hits},
          {"absorbed", absorbed},
          {"detected", detected}};
}

Json histogramReport(const HistogramSettings& settings, const Json& counts, const Json& errors,
                     const Json& below, const Json& above) {
  std::vector<double> edges;
  for (std::uint32_t k = 0; k <= settings.bins; ++k)
    edges.push_back(
        std::lerp(settings.range.low, settings.range.high, static_cast<double>(k) / settings.bins));
  return {{"of", quantityNames.at(static_cast<std::size_t>(settings.quantity))},
          {"edges", edges},
          {"counts", counts},
          {"errors", errors},
          {"below", below},
          {"above", above}};
}

Json runReport(Simulation& simulation, const Schedule& schedule) {
  const Measurements now = simulation.measure();
  const Overlaps overlaps = simulation.overlaps();
  const Settings& settings = simulation.settings();
  const auto& [left, right, floor, ceiling] = now.wallForces;
  return {{"balls", now.balls},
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
          {"partition", simulation.partition() == Partition::pairs ? "pairs" : "grid"},
          {"state_hash", fmt::format("{:016x}", now.stateHash)},
          {"ball_steps_per_second", schedule.ballStepsPerSecond()},
          {"device", simulation.device().info().name},
          {"warnings", warningReports(simulation)},
          {"components", componentReports(simulation.components())}};
}

void printReport(const Json& report, bool asJson) {
  if (asJson) {
    fmt::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
    return;
  }
  for (const auto& [key, value] : report.items()) {
    if (key == "distinct_histories" || key == "warnings") continue;
    if (key == "histories") {
      printHistoryTable(value, report["distinct_histories"]);
      continue;
    }
    if (key == "event") {
      fmt::print("{:<23}{} rays, {} hits\n", key, plainText(value["rays"]), plainText(value["hits"]));
      continue;
    }
    if (key == "components") {
      for (const Json& component : value) {
        fmt::print("{:<22} {} hits, {} absorbed, {} detected\n", plainText(component["name"]),
                   plainText(component["hits"]), plainText(component["absorbed"]),
                   plainText(component["detected"]));
      }
      continue;
    }
    std::string text = value.is_structured() ? "" : plainText(value);
    for (auto part = value.begin(); value.is_structured() && part != value.end(); ++part) {
      text += fmt::format("{}{}{}", text.empty() ? "" : ", ", value.is_object() ? part.key() + " " : "",
                          plainText(*part));
    }
    fmt::print("{:<23}{}\n", key, text);
  }
}

}  // namespace balls
