#include "readings/quantities.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "engine/bodies/mechanism.hpp"
#include "engine/bodies/readings.hpp"
#include "engine/colliders/components.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/matter/links.hpp"
#include "readings/acceleration.hpp"
#include "readings/gauge_quantities.hpp"

namespace balls {
namespace {

// For a key such as "ball 3.x".
std::optional<std::uint32_t> ballOfKey(const std::string& key) {
  const auto id = key.starts_with("ball ") ? toNumber(key.substr(5, key.find('.') - 5)) : std::nullopt;
  return id >= 0 && id < NO_BALL ? std::optional(static_cast<std::uint32_t>(*id)) : std::nullopt;
}

}  // namespace

// Fills the sheet of one read.
struct QuantityMeter::Reader : Sheet {
  void readWorld(const Sample& sample) {
    const Measurements& now = sample.now;
    const Region gas = cutByPistons({{0, 0}, world.size}, standing, world.gravityVector());
    put("time", "Time", "s", sample.time);
    put("energy", "Total energy", "J", now.energy());
    put("kinetic-energy", "Kinetic energy", "J", now.kineticEnergy);
    put("potential-energy", "Potential energy", "J", now.potentialEnergy);
    put("momentum-x", "Momentum in x", "kg m/s", now.momentum.x);
    put("momentum-y", "Momentum in y", "kg m/s", now.momentum.y);
    put("temperature", "Temperature, kT", "J", now.temperature);
    put("pressure", "Pressure", "N/m", sample.seconds > 0 ? sample.pressure : NAN, 40);
    put("volume", "Volume", "m²", gas.size().x * gas.size().y);
    put("balls", "Balls", "", static_cast<double>(now.balls));
    put("collisions", "Collisions", "", static_cast<double>(now.collisions + now.wallCollisions));
    put("collision-rate", "Collisions of a ball", "/s", sample.seconds > 0 ? sample.collisionRate : NAN, 20);
    if (wants("rotational-energy")) put("rotational-energy", "Energy of spin", "J", now.rotationalEnergy);
  }

  // Adds the groups that have no name of their own to `groups`, so it comes before the gauges.
  void readMatter() {
    constexpr std::size_t usual = 12;
    const std::size_t named = groups.size();
    std::ranges::copy(unnamedGroups(simulation), std::back_inserter(groups));
    std::vector<NamedGroup> chosen;
    for (std::size_t index = 0; index < groups.size(); ++index) {
      if (index < std::min(usual, named) || wants(groups[index].name)) chosen.push_back(groups[index]);
    }
    for (const GroupReading& group : readGroups(simulation, chosen)) {
      putOf(group.name, "balls", "", static_cast<double>(group.balls));
      putOf(group.name, "kinetic-energy", "J", group.kineticEnergy);
      putOf(group.name, "temperature", "J", group.temperature);
      putOf(group.name, "x", "m", group.balls > 0 ? group.centre.x : NAN);
      putOf(group.name, "y", "m", group.balls > 0 ? group.centre.y : NAN);
      putIfWanted(group.name, "momentum-x", "kg m/s", group.momentum.x);
      putIfWanted(group.name, "momentum-y", "kg m/s", group.momentum.y);
    }
    const Links& links = simulation.links();
    std::vector<LinkReading> ofLinks;
    for (std::uint32_t index = 0, seen = 0; index < links.list().size(); ++index) {
      const Link& link = links.list()[index];
      if (link.name.empty() || (seen++ >= usual && !wants(link.name))) continue;
      if (ofLinks.empty()) ofLinks = readLinks(simulation);
      const LinkReading& reading = ofLinks[index];
      putOf(link.name, "tension", "N", reading.tension);
      if (link.breakForce) putOf(link.name, "broken", "", static_cast<double>(reading.broken));
    }
  }

  void readWalls(const Sample& sample) {
    for (std::size_t wall = 0; const char* name : {"wall left", "wall right", "wall floor", "wall ceiling"}) {
      const glm::dvec2 force = sample.seconds > 0 ? sample.wallForces.at(wall) : glm::dvec2(NAN);
      if (world.isPeriodic(static_cast<int>(wall++ / 2))) continue;
      putIfWanted(name, "force-x", "N", force.x, 40);
      putIfWanted(name, "force-y", "N", force.y, 40);
    }
  }

  void readMotion(const std::string& part, std::size_t index, bool isUsual) {
    if (!isUsual && !wants(part)) return;
    if (motions.empty()) motions = simulation.components().motions();
    const glm::dvec3 motion = motions[index];
    const glm::dvec4 load = meter.loads_[index];
    const glm::dvec2 place = standing[index].origin();
    if (standing[index].body() != nullptr) accelerated.emplace_back(index, isUsual);
    for (const auto& [what, unit, value] :
         std::initializer_list<std::tuple<const char*, const char*, double>>{
             {"x", "m", place.x},
             {"y", "m", place.y},
             {"angle", "°", standing[index].angle},
             {"vx", "m/s", motion.x},
             {"vy", "m/s", motion.y},
             {"velocity", "m/s", std::hypot(motion.x, motion.y)},
             {"spin", "rad/s", motion.z},
             {"force-x", "N", load.x},
             {"force-y", "N", load.y},
             {"force", "N", std::hypot(load.x, load.y)},
             {"torque", "N m", load.z}}) {
      if (isUsual || wants(fmt::format("{}.{}", part, what))) putOf(part, what, unit, value);
    }
    if ((isUsual && simulation.hasLiquid()) || wants(fmt::format("{}.buoyancy", part)))
      putOf(part, "buoyancy", "N", load.w, 20);
  }

  void putAcceleration(const std::string& part, glm::dvec2 acceleration, bool isUsual) {
    for (const auto& [what, value] : {std::pair("ax", acceleration.x), std::pair("ay", acceleration.y),
                                      std::pair("acceleration", glm::length(acceleration))}) {
      if (isUsual || wants(fmt::format("{}.{}", part, what))) putOf(part, what, "m/s²", value);
    }
  }

  // Of the bodies that readMotion() has met, all at once.
  void readAccelerations() {
    std::vector<std::size_t> bodies(accelerated.size());
    std::ranges::transform(accelerated, bodies.begin(), [](const auto& own) { return own.first; });
    for (auto own = accelerated.begin(); const glm::dvec2 value : accelerationsOfBodies(simulation, bodies)) {
      putAcceleration(standing[own->first].nameAt(own->first), value, own->second);
      ++own;
    }
  }

  void readJoints() {
    constexpr std::size_t usual = 12;
    const std::vector<Joint>& joints = simulation.mechanism().joints;
    for (std::size_t index = 0; const JointReading& own : balls::readJoints(simulation)) {
      const bool slides = joints[index].kind == Joint::Kind::slider;
      const std::string part = joints[index].nameAt(index);
      if (index++ >= usual && !wants(part)) continue;
      putOf(part, "travel", slides ? "m" : "°", own.travel);
      putOf(part, "speed", slides ? "m/s" : "rad/s", own.speed);
      putOf(part, "force", "N", glm::length(own.force));
      putOf(part, "torque", "N m", own.torque);
    }
  }

  void readComponents() {
    constexpr std::size_t usual = 200, usualBodies = 12;
    for (std::size_t index = 0, bodies = 0; index < standing.size(); ++index) {
      const Component& own = standing[index];
      const std::string part = own.nameAt(index);
      if (index >= usual && (keys.empty() || !wants(part))) continue;
      readMotion(part, index, own.body() != nullptr && !own.name.empty() && bodies++ < usualBodies);
      if (kindOf(own.surface).counts)
        putOf(part, "count", "", static_cast<double>(meter.counts_[index].detected));
      if (own.piston() != nullptr) putOf(part, "travel", "m", own.piston()->travel);
      if (!std::holds_alternative<Monitor>(own.surface)) continue;
      const Pass pass = meter.counts_[index].pass.value_or(Pass{NAN, NAN});
      putIfWanted(part, "time", "s", pass.time);
      putIfWanted(part, "speed", "m/s", pass.speed);
    }
  }

  void readMarks() {
    for (const Instrument& own : instruments) {
      using enum Instrument::Kind;
      const std::string part = own.name.empty()
                                   ? std::string(Instrument::kindNames[static_cast<std::size_t>(own.kind)])
                                   : own.name;
      if (own.kind == stopwatch)
        putIfWanted(part, "time", "s", meter.readingOf(own, standing, simulation.time()));
      if (own.kind == ruler) putIfWanted(part, "length", "m", glm::distance(own.points[0], own.points[1]));
      if (own.kind != protractor) continue;
      const double turn =
          directionOf(own.points[2] - own.points[1]) - directionOf(own.points[0] - own.points[1]);
      putIfWanted(part, "angle", "°", std::abs(std::remainder(turn, 360)));
    }
  }

  void readBalls(std::vector<std::uint32_t> chosen) {
    constexpr std::size_t usual = 10;
    std::set<std::uint32_t> shown;
    for (const std::string& key : keys) {
      if (const auto id = ballOfKey(key)) shown.insert(*id);
    }
    chosen.insert(chosen.end(), shown.begin(), shown.end());
    meter.balls_ = pickBalls(simulation, chosen);
    for (const Ball& ball : std::span(meter.balls_).first(std::min(meter.balls_.size(), usual)))
      shown.insert(ball.id);
    for (const std::uint32_t id : shown) {
      const auto found = std::ranges::find(meter.balls_, id, &Ball::id);
      const Ball ball = found != meter.balls_.end()
                            ? Ball(*found)
                            : Ball{.position = glm::dvec2(NAN), .velocity = glm::vec2(NAN), .spin = NAN};
      const std::string part = fmt::format("ball {}", id);
      const glm::dvec2 velocity = ball.velocity;
      putOf(part, "x", "m", ball.position.x);
      putOf(part, "y", "m", ball.position.y);
      putOf(part, "vx", "m/s", velocity.x);
      putOf(part, "vy", "m/s", velocity.y);
      putOf(part, "speed", "m/s", glm::length(velocity));
      putOf(part, "spin", "rad/s", ball.spin);
      putAcceleration(
          part, found != meter.balls_.end() ? accelerationOf(simulation, *found) : glm::dvec2(NAN), true);
    }
  }

  QuantityMeter& meter;
  Simulation& simulation;
  std::span<const Instrument> instruments;
  std::span<const std::string> keys;
  Settings world = simulation.settings();
  std::vector<Component> standing = simulation.components().standing();
  std::vector<NamedGroup> groups = namedGroups(simulation);
  std::vector<glm::dvec3> motions{};
  std::vector<std::pair<std::size_t, bool>> accelerated{};  // the components, and whether each is usual
};

std::vector<Measured> QuantityMeter::read(Simulation& simulation, std::span<const Instrument> instruments,
                                          const Sample& sample, std::span<const std::string> keys,
                                          std::vector<std::uint32_t> chosen) {
  Reader sheet{Sheet(keys), *this, simulation, instruments, keys};
  takeCounts(simulation);
  sheet.readWorld(sample);
  sheet.readMatter();
  putGauges(sheet, simulation, instruments, sheet.standing, sheet.groups);
  sheet.readComponents();
  sheet.readAccelerations();
  sheet.readJoints();
  sheet.readMarks();
  sheet.readWalls(sample);
  sheet.readBalls(std::move(chosen));
  return std::move(sheet.readings);
}

Impulses impulsesOf(const FrameState& frame, std::span<const ComponentReading> readings) {
  Impulses all{frame.time()};
  for (const ComponentReading& own : readings)
    all.values.push_back({own.impulse.x, own.impulse.y, own.impulse.z,
                          glm::dot(own.liquidImpulse, frame.settings().upwards())});
  return all;
}

// A load is the mean since the last read at another time, or else since the averages began.
void QuantityMeter::takeCounts(const Simulation& simulation) {
  counts_ = simulation.components().readings();
  const Impulses before = std::exchange(impulses_, impulsesOf(simulation, counts_));
  const double now = simulation.time(), start = simulation.averagesStart();
  const bool isSameList = before.values.size() == counts_.size();
  if (isSameList && before.time == now && now >= start && loads_.size() == counts_.size()) return;
  const bool goesOn = isSameList && before.time > start && before.time < now;
  loads_.assign(counts_.size(), glm::dvec4(NAN));
  for (std::size_t index = 0; index < loads_.size() && now > start; ++index) {
    const glm::dvec4 earlier = goesOn ? glm::make_vec4(before.values[index].data()) : glm::dvec4(0);
    loads_[index] =
        (glm::make_vec4(impulses_.values[index].data()) - earlier) / (now - (goesOn ? before.time : start));
  }
}

double QuantityMeter::readingOf(const Instrument& stopwatch, std::span<const Component> components,
                                double now) const {
  const auto timeOf = [&](const std::string& gate, std::optional<double> byHand) {
    if (gate.empty()) return byHand.value_or(never);
    const auto index =
        static_cast<std::size_t>(std::ranges::find(components, gate, &Component::name) - components.begin());
    return index < std::min(counts_.size(), components.size()) && counts_[index].pass
               ? counts_[index].pass->time
               : never;
  };
  const double start = timeOf(stopwatch.start, stopwatch.started);
  const double stop = timeOf(stopwatch.stop, stopwatch.stopped);
  return std::max(0.0, (stop >= start ? std::min(stop, now) : now) - start);
}

std::vector<const Measured*> findQuantities(std::span<const Measured> all,
                                            std::span<const std::string> keys) {
  std::unordered_map<std::string_view, const Measured*> byKey(all.size());
  for (const Measured& own : all) byKey[own.column.key] = &own;
  std::vector<const Measured*> found(keys.size());
  std::ranges::transform(keys, found.begin(), [&](const std::string& key) { return byKey[key]; });
  return found;
}

void requireBallsSoFar(const FrameState& frame, std::span<const std::string> keys) {
  for (const std::string& key : keys) {
    if (ballOfKey(key) >= frame.nextId())
      throw Error("there is no ball {} for the quantity '{}'. Ids count from 0", *ballOfKey(key), key);
  }
}

std::vector<std::string> resolveQuantities(Simulation& simulation, std::span<const Instrument> instruments,
                                           std::span<const std::string> keys) {
  std::vector<std::string> asked(keys.begin(), keys.end()), resolved;
  asked.emplace_back(Sheet::everything);
  const std::vector<Measured> all = QuantityMeter().read(simulation, instruments, {}, asked);
  Names known(all.size());
  std::ranges::transform(all, known.begin(),
                         [](const Measured& own) { return std::string_view(own.column.key); });
  const std::vector<const Measured*> found = findQuantities(all, keys);
  std::unordered_set<std::string_view> seen;
  for (auto quantity = found.begin(); const std::string& key : keys) {
    if (*quantity++ == nullptr && key != Sheet::everything)
      throw Error("this scene has no quantity '{}'.{}", key, suggestion(key, known));
    for (const std::string_view own : key == Sheet::everything ? known : Names{key}) {
      if (seen.insert(own).second) resolved.emplace_back(own);
    }
  }
  return resolved;
}

}  // namespace balls
