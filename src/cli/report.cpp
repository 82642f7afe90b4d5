#include "cli/report.hpp"

#include <cmath>

#include "engine/measure/groups.hpp"

namespace balls {
namespace {

std::string plainText(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_array() && value.size() == 2 && value[0].is_number_float())
    return fmt::format("[{:.7g}, {:.7g}]", value[0].get<double>(), value[1].get<double>());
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

Json groupReports(const System& system) {
  Json reports = Json::array();
  for (const GroupReading& own : readGroups(system)) {
    reports.push_back({{"name", own.name},
                       {"balls", own.balls},
                       {"kinetic_energy", own.kineticEnergy},
                       {"temperature", own.temperature},
                       {"centre", {own.centre.x, own.centre.y}},
                       {"momentum", {own.momentum.x, own.momentum.y}}});
  }
  return reports;
}

Json linkReport(const LinkReading& reading) {
  return {{"whole", reading.whole}, {"broken", reading.broken}, {"tension", reading.tension}};
}

Json namedLinkReports(const Links& links) {
  Json reports = Json::array();
  for (std::uint32_t index = 0; index < links.list().size(); ++index) {
    if (links.list()[index].name.empty()) continue;
    reports.push_back({{"name", links.list()[index].name}});
    reports.back().update(linkReport(links.reading(index)));
  }
  return reports;
}

// Each key with its value, or just the values of a list.
std::string partsText(const Json& value) {
  std::vector<std::string> parts;
  for (const auto& [name, part] : value.items()) {
    if (name != "name") parts.push_back((value.is_object() ? name + " " : "") + plainText(part));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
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
      {"links", linkReport(now.links)},
      {"groups", groupReports(simulation.system())},
      {"named_links", namedLinkReports(simulation.system().stepper.links)},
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
    } else if (key == "groups" || key == "named_links") {
      for (const Json& own : value) fmt::print("{:<22} {}\n", plainText(own["name"]), partsText(own));
    } else if (key != "distinct_histories" && key != "warnings" &&
               !(key == "links" && value == linkReport({}))) {
      fmt::print("{:<23}{}\n", key, partsText(value));
    }
  }
}

}  // namespace balls
