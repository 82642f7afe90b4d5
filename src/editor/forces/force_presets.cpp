#include "editor/forces/force_presets.hpp"

#include "core/quantity_text.hpp"
#include "editor/presets.hpp"
#include "engine/storage/ball_store.hpp"
#include "geometry/pieces.hpp"

namespace balls {
namespace {

// The charge is its size, and the speed that at the start.
struct Charged {
  double charge, mass, speed;
};

std::vector<Charged> chargesOf(const Scene& scene) {
  std::vector<Charged> all;
  const auto add = [&](double charge, double mass, double speed) {
    if (charge != 0) all.push_back({std::abs(charge), mass, speed});
  };
  for (const Group& group : scene.groups) {
    if (group.listed.empty() && group.count > 0)
      add(group.charge, group.sizes.massAt(group.sizes.radius.low), glm::length(group.drift));
    for (const Ball& ball : group.listed)
      add(ball.charge + group.charge, ball.mass, glm::length(ball.velocity));
  }
  for (const Emitter& own : scene.apparatus.emitters)
    add(own.charge, own.sizes.massAt(own.sizes.radius.low), own.speed.high);
  for (const Component& own : scene.apparatus.components) {
    if (const Body* body = own.body(); body != nullptr && body->charge != 0)
      add(body->charge, bulkOf(own).mass, glm::length(body->velocity));
  }
  return all;
}

Charged nimblestCharge(const Session& session) {
  const std::vector<Charged> all = chargesOf(session.scene());
  Charged own = all.empty() ? Charged{1, usualBall(session).mass, 0}
                            : std::ranges::min(all, {}, [](Charged each) { return each.mass / each.charge; });
  if (own.speed == 0) own.speed = usualSpeed(session);
  return own;
}

double shorterSide(glm::dvec2 size) {
  return std::min(size.x, size.y);
}

glm::dvec2 roundedVector(glm::dvec2 vector) {
  return {rounded(vector.x, 2), rounded(vector.y, 2)};
}

}  // namespace

ForceScales::ForceScales(const Session& session)
    : gravity(session.scene().settings.gravityVector()), speed(usualSpeed(session)) {
  const Ball usual = usualBall(session);
  const Charged charged = nimblestCharge(session);
  massPerDiameter = usual.mass / (2 * usual.radius);
  massPerCharge = charged.mass / charged.charge;
  chargeSpeed = charged.speed;
}

ForceField usualField(const ForceScales& scales, FieldKind kind, glm::dvec2 size) {
  const double side = shorterSide(size), gravity = glm::length(scales.gravity);
  if (kind == FieldKind::acceleration) {
    // It lifts, or else bends a flight across it by about 45°.
    return {.acceleration = roundedVector(gravity > 0 ? -1.5 * scales.gravity
                                                      : glm::dvec2(0, scales.speed * scales.speed / size.x))};
  }
  if (kind == FieldKind::electric) {
    const double acceleration = std::max(1.5 * gravity, scales.chargeSpeed * scales.chargeSpeed / size.x);
    return {.electric = {0, rounded(acceleration * scales.massPerCharge, 2)}};
  }
  // The circle's radius is a fifth of the side, wind takes a ball along within a quarter, and drag stops one
  // within one and a half.
  if (kind == FieldKind::magnetic)
    return {.magnetic = rounded(scales.massPerCharge * scales.chargeSpeed / (side / 5), 1)};
  const double reach = kind == FieldKind::wind ? side / 4 : 1.5 * side;
  return {.drag = AirDrag{.linear = rounded(scales.massPerDiameter * scales.speed / reach, 1),
                          .wind = {kind == FieldKind::wind ? rounded(scales.speed, 1) : 0, 0}}};
}

bool hasCharges(const Session& session) {
  return session.simulation().store().features().charged || !chargesOf(session.scene()).empty();
}

double usualCoulomb(const Session& session) {
  Charged nimblest = nimblestCharge(session);
  double greatest = nimblest.charge;
  for (const Charged& own : chargesOf(session.scene())) greatest = std::max(greatest, own.charge);
  // A nucleus may come before what is to be shot at it.
  if (const double usual = usualBall(session).mass; nimblest.mass > 10 * usual)
    nimblest = {std::min(nimblest.charge, 1.0), usual, 2 * usualSpeed(session)};
  // In a crowd, each ball feels all the others.
  const double reach =
      shorterSide(session.scene().settings.size) / std::max<double>(5, session.simulation().count());
  const double energy = nimblest.mass * nimblest.speed * nimblest.speed / 2;
  return rounded(energy * reach / (nimblest.charge * greatest), 1);
}

double usualPull(const Scene& scene) {
  const double radius = shorterSide(scene.settings.size) / 4,
               rate = 2 * std::numbers::pi / (3 * scene.view.timeRate);
  return rate * rate * radius * radius * radius;
}

double usualGravitation(const Session& session) {
  const double mass = session.simulation().measure().mass;
  return rounded(usualPull(session.scene()) / (mass > 0 ? mass : usualBall(session).mass), 1);
}

}  // namespace balls
