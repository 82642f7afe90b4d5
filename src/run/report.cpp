#include "run/report.hpp"

#include <bit>
#include <cmath>

#include "engine/bodies/mechanism.hpp"
#include "engine/bodies/readings.hpp"
#include "engine/broadphase/broadphase.hpp"
#include "engine/colliders/components.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/matter/links.hpp"
#include "engine/measure/groups.hpp"
#include "run/gauge_report.hpp"
#include "session/race/race.hpp"

namespace balls {
namespace {

Json pairReport(glm::dvec2 pair) {
  return {pair.x, pair.y};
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

Json groupReports(const FrameState& frame) {
  Json reports = Json::array();
  for (const GroupReading& own : readGroups(frame)) {
    reports.push_back({{"name", own.name},
                       {"balls", own.balls},
                       {"kinetic_energy", own.kineticEnergy},
                       {"temperature", own.temperature},
                       {"centre", pairReport(own.centre)},
                       {"momentum", pairReport(own.momentum)}});
  }
  return reports;
}

Json linkReport(const LinkReading& reading) {
  return {{"whole", reading.whole}, {"broken", reading.broken}, {"tension", reading.tension}};
}

Json namedLinkReports(const FrameState& frame) {
  const Links& links = frame.links();
  const std::vector<LinkReading> readings = readLinks(frame);
  Json reports = Json::array();
  for (std::uint32_t index = 0; index < links.list().size(); ++index) {
    const std::string& name = links.list()[index].name;
    if (name.empty()) continue;
    reports.push_back({{"name", name}});
    reports.back().update(linkReport(readings[index]));
  }
  return reports;
}

// Forces are means over the same time as those on the walls.
Json movingComponentReports(const FrameState& frame, double seconds) {
  const std::vector<ComponentReading> readings = frame.components().readings();
  const std::vector<glm::dvec3> motions = frame.components().motions();
  Json reports = componentReports(frame.components().standing(), readings);
  for (std::size_t index = 0; index < readings.size(); ++index) {
    const glm::dvec3 load = seconds > 0 ? readings[index].impulse / seconds : glm::dvec3(0);
    reports[index].update({{"velocity", pairReport(motions[index])},
                           {"spin", motions[index].z},
                           {"force", pairReport(load)},
                           {"torque", load.z}});
    if (frame.hasLiquid())
      reports[index]["buoyancy"] =
          seconds > 0 ? glm::dot(readings[index].liquidImpulse, frame.settings().upwards()) / seconds : 0;
  }
  return reports;
}

Json jointReports(const FrameState& frame) {
  Json reports = Json::array();
  for (const JointReading& own : readJoints(frame)) {
    reports.push_back({{"name", frame.mechanism().joints[reports.size()].nameAt(reports.size())},
                       {"position", pairReport(own.place)},
                       {"travel", own.travel},
                       {"speed", own.speed},
                       {"force", pairReport(own.force)},
                       {"torque", own.torque},
                       {"broken", own.isBroken}});
  }
  return reports;
}

Json wallReport(const std::array<double, 4>& values) {
  return {{"left", values[0]}, {"right", values[1]}, {"floor", values[2]}, {"ceiling", values[3]}};
}

Json warningReports(Simulation& simulation) {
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

std::string jsonText(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json provenanceReport(const Provenance& provenance) {
  return {{"version", programVersion},
          {"scene", provenance.scene},
          {"seed", provenance.seed},
          {"device", provenance.device}};
}

Json componentReports(std::span<const Component> components, std::span<const ComponentReading> readings) {
  Json reports = Json::array();
  for (const Component& own : components) {
    const ComponentReading& reading = readings[reports.size()];
    reports.push_back({{"name", own.nameAt(reports.size())},
                       {"position", pairReport(own.origin())},
                       {"angle", own.angle},
                       {"hits", reading.hits},
                       {"absorbed", reading.absorbed},
                       {"detected", reading.detected}});
    if (own.bins() > 0) reports.back()["histogram"] = histogramReport(*own.histogram, reading);
  }
  return reports;
}

Json runReport(Simulation& simulation, const Schedule& schedule, const std::string& scene,
               std::span<const Instrument> instruments) {
  const Measurements now = simulation.measure();
  const Overlaps overlaps = simulation.overlaps();
  const Settings& settings = simulation.settings();

  Json report = {{"balls", now.balls},
                 {"emitted", now.emitted},
                 {"removed", now.removed},
                 {"blocked", now.blocked},
                 {"asleep", simulation.asleep()},
                 {"steps", now.steps},
                 {"time", schedule.time()},
                 {"kinetic_energy", now.kineticEnergy},
                 {"potential_energy", now.potentialEnergy},
                 {"rotational_energy", now.rotationalEnergy},
                 {"temperature", now.temperature},
                 {"pressure", now.pressure},
                 {"pressure_standard_error", now.pressureError},
                 {"momentum", pairReport(now.momentum)},
                 {"wall_forces", wallReport(now.wallForces)},
                 {"wall_forces_standard_error", wallReport(now.wallForceErrors)},
                 {"wall_tangential_forces", wallReport(now.wallDrags)},
                 {"wall_tangential_forces_standard_error", wallReport(now.wallDragErrors)},
                 {"collisions", now.collisions},
                 {"wall_collisions", now.wallCollisions},
                 {"max_overlap", overlaps.worst},
                 {"mean_overlap", overlaps.mean},
                 {"crowded_contacts", now.crowdedContacts},
                 {"size", pairReport(settings.size)},
                 {"dt", simulation.timeStep()},
                 {"step_limit", simulation.stepLimit().name},
                 {"partition", simulation.broadphase().kind() == Partition::pairs ? "pairs" : "grid"},
                 {"state_hash", fmt::format("{:016x}", now.stateHash)},
                 {"ball_steps_per_second", schedule.ballStepsPerSecond()},
                 {"links", linkReport(now.links)},
                 {"groups", groupReports(simulation)},
                 {"named_links", namedLinkReports(simulation)},
                 {"warnings", warningReports(simulation)},
                 {"components", movingComponentReports(simulation, now.averagedTime)},
                 {"joints", jointReports(simulation)},
                 {"gauges", gaugeReports(simulation, instruments)}};
  report.update(provenanceReport({scene, settings.seed, simulation.device().info().name}));
  return report;
}

Json runReport(const Session& session) {
  const Scene& scene = session.scene();
  Json report = runReport(session.simulation(), session.runner.schedule(), scene.name, scene.instruments);
  Json& rankings = report["rankings"] = Json::array();
  for (const Instrument& own : scene.instruments) {
    if (own.kind != Instrument::Kind::ranking) continue;
    Json places = Json::array();
    for (const Placing& placing : placingsOf(session.simulation(), scene, own))
      places.push_back({{"place", places.size() + 1},
                        {"ball", placing.ball},
                        {"name", placing.name},
                        {"time", placing.time}});
    rankings.push_back({{"name", own.name}, {"finish", own.finish}, {"places", places}});
  }
  return report;
}

Json historyReport(const HistoryCounts& counts, const HistoryCounts* other) {
  constexpr std::size_t maxRows = 1000;
  constexpr std::uint64_t tooFewToCompare = 30;
  std::uint64_t total = 0;
  HistoryCounts both = other != nullptr ? *other : HistoryCounts();
  for (const auto& [code, count] : counts) {
    total += count;
    both[code] += count;
  }
  Json table = Json::array();
  double chiSquared = 0;
  int compared = 0;
  for (const auto [code, sum] : rankedRows(both)) {
    const std::uint64_t count = counts.contains(code) ? counts.at(code) : 0;
    const auto own = static_cast<double>(count), all = static_cast<double>(sum);
    const double term = sum > tooFewToCompare ? std::pow(2 * own - all, 2) / all : 0;
    chiSquared += term;
    compared += sum > tooFewToCompare ? 1 : 0;
    if (table.size() == maxRows) continue;
    table.push_back({{"rank", table.size() + 1},
                     {"code", fmt::format("{:x}", code)},
                     {"fraction", own / static_cast<double>(std::max<std::uint64_t>(total, 1))},
                     {"count", count},
                     {"length", (std::bit_width(code) + 3) / 4},
                     {"label", historyLabel(code)}});
    if (other != nullptr) table.back().update({{"other_count", sum - count}, {"chi2", term}});
  }
  Json report = {{"particles", total}};
  if (other != nullptr)
    report.update({{"chi2", chiSquared}, {"degrees_of_freedom", std::max(compared - 1, 0)}});
  report.update({{"distinct_histories", both.size()}, {"histories", table}});
  return report;
}

}  // namespace balls
