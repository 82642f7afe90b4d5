#include "app/stage/marks.hpp"
#include "core/quantity_text.hpp"
#include "editor/forces/distant_forces.hpp"
#include "editor/presets.hpp"
#include "engine/size_statistics.hpp"
#include "geometry/pieces.hpp"
#include "readings/acceleration.hpp"
#include "session/edits/liquid_edits.hpp"

namespace balls {
namespace {

// Of balls and bodies together. Among more, only those that are selected have values on their arrows.
constexpr std::size_t maxLabelled = 6;

struct Ink {
  const char* name;
  std::uint32_t onLight, onDark;

  [[nodiscard]] ImU32 in(const Stage& stage) const { return opaque(stage.isLight ? onLight : onDark); }
};

constexpr Ink velocityInk{"velocity", 0x0A9B62, 0x4FE3A1}, momentumInk{"momentum", 0xC27400, 0xFFCB47},
    accelerationInk{"acceleration", 0xD42A1E, 0xFF6F5E};
// In the order of BodyForce::Kind, then buoyancy, and then in that of ForcesApart.
constexpr std::size_t buoyancyInk = 6, firstDistant = 7;
constexpr std::array<Ink, 12> forceInks{{{"weight", 0x2468D8, 0x7FC4FF},
                                         {"normal force", 0xC2287A, 0xFF7AB8},
                                         {"friction", 0xC8500A, 0xFF9A4D},
                                         {"tension", 0x7A3FD0, 0xC79BFF},
                                         {"joints", 0x0B8794, 0x5CE1E6},
                                         {"other forces", 0xB3264A, 0xFF6B81},
                                         {"buoyancy", 0xB85C00, 0xFFD166},
                                         {"gravitation", 0x3F4FD0, 0x9AA8FF},
                                         {"electric force", 0xA68A00, 0xFFE873},
                                         {"magnetic force", 0xA030C0, 0xE58CFF},
                                         {"field", 0x4A5470, 0xD5DCF0},
                                         {"drag", 0x0B8794, 0x5CD9C8}}};

// The value, if there is one, stands beyond the tip.
void drawArrow(const Canvas& canvas, glm::dvec2 from, glm::dvec2 way, ImU32 colour, float width,
               const std::string& value) {
  if (way == glm::dvec2(0)) return;
  canvas.arrow(from, way, colour, width);
  if (value.empty()) return;
  const glm::vec2 side = way / std::max(std::abs(way.x), std::abs(way.y));
  // That of an arrow which leaves the stage stays in sight.
  const Region view = canvas.view();
  if (view.holds(from))
    canvas.note(value, glm::clamp(from + way, view.low, view.high),
                {0.5F - 0.55F * side.x, 0.5F + 0.55F * side.y}, colour);
}

// While time stands still, nothing else shows how a ball is about to move.
void drawSelectedVelocities(const Canvas& canvas, const Stage& stage) {
  const std::vector<Ball>& balls = stage.tools.shown.balls;
  if (!stage.playback.paused || balls.size() > maxLabelled) return;
  for (const Ball& ball : balls) {
    if (ball.id != NO_BALL && glm::length(ball.velocity) * stage.tools.arrowSeconds > 2 * canvas.pixel())
      drawArrow(canvas, ball.position, glm::dvec2(ball.velocity) * stage.tools.arrowSeconds,
                velocityInk.in(stage), 2.4F, quantityText(glm::length(ball.velocity), "m/s"));
  }
}

}  // namespace

void Arrows::read(const Stage& stage) {
  constexpr std::uint32_t maxArrows = 600;
  const Scene& scene = stage.session.scene();
  const FrameState& frame = stage.session.simulation();
  const ViewSettings& view = scene.view;
  tabled_.clear();
  for (const PlotSettings& plot : scene.plots)
    tabled_.insert(tabled_.end(), plot.balls.begin(), plot.balls.end());
  const bool isOn = hasArrows(view);
  std::vector<std::uint32_t> chosen = isOn ? ballsAmong(stage.tools.selection) : std::vector<std::uint32_t>();
  chosen.insert(chosen.end(), tabled_.begin(), tabled_.end());
  const glm::dvec2 seen = glm::min(stage.camera.seen().size() / scene.settings.size, 1.0);
  const bool mayBeFew = isOn && frame.count() * seen.x * seen.y < 20 * maxArrows;
  // The particles of a liquid would bury the arrows of whatever is in it.
  if (isOn && frame.hasLiquid()) {
    if (const auto solids = solidsWithin(frame, stage.camera.seen(), maxArrows))
      std::ranges::transform(*solids, std::back_inserter(chosen), &Ball::id);
  }
  std::optional<std::vector<PickedBall>> balls =
      mayBeFew && !frame.hasLiquid() ? pickBalls(frame, chosen, stage.camera.seen(), maxArrows)
                                     : std::nullopt;
  balls_ = balls ? std::move(*balls) : pickBalls(frame, chosen);
  marked_.clear();
  for (const PickedBall& ball : balls_)
    marked_.push_back({{Item::Kind::ball, ball.id},
                       ball.position,
                       ball.velocity,
                       ball.mass,
                       ball.radius,
                       accelerationOf(frame, ball)});
  if (view.forceArrows) readForcesOnBalls(frame);
  if (isOn) readBodies(stage);
  followGreatestForce(stage);
}

void Arrows::add(std::span<const BodyForce> forces, const std::optional<BodyForce>& buoyancy,
                 Marked& marked) {
  if (buoyancy) marked.forces.push_back({buoyancyInk, buoyancy->point, buoyancy->force});
  for (const BodyForce& own : forces)
    marked.forces.push_back({static_cast<std::size_t>(own.kind), own.point, own.force});
}

void Arrows::readForcesOnBalls(const FrameState& frame) {
  std::vector<std::vector<BodyForce>> forces = forcesOnBalls(frame, balls_);
  const std::vector<ForcesApart> distant = takeDistantForces(frame, balls_, forces);
  for (std::size_t k = 0; k < balls_.size(); ++k) {
    // Attraction would be in the same sum. The contacts of a ball may be among the other forces too.
    const auto count = [&](BodyForce::Kind kind) {
      return std::ranges::count(forces[k], kind, &BodyForce::kind);
    };
    const bool isApart =
        frame.matter().pairs.empty() &&
        count(BodyForce::Kind::other) + count(BodyForce::Kind::normal) > (balls_[k].pressed > 0 ? 1 : 0);
    const std::optional<BodyForce> buoyancy = isApart ? takeBuoyancy(frame, forces[k]) : std::nullopt;
    add(forces[k], buoyancy, marked_[k]);
    for (std::size_t kind = firstDistant; const glm::dvec2 force : distant[k].all()) {
      if (force != glm::dvec2(0)) marked_[k].forces.push_back({kind, balls_[k].position, force});
      ++kind;
    }
  }
}

// Arrows keep their scale as the scene runs, so that they can be compared, until it is far from useful.
void Arrows::followGreatestForce(const Stage& stage) {
  const Scene& scene = stage.session.scene();
  const bool isPulled =
      scene.settings.gravitation != 0 || scene.settings.coulomb != 0 || !scene.apparatus.forceFields.empty();
  double greatest = 0;
  for (const Marked& own : marked_) {
    for (const Force& each : own.forces) {
      if (each.kind >= firstDistant ||
          (isPulled && each.kind == static_cast<std::size_t>(BodyForce::Kind::other)))
        greatest = std::max(greatest, glm::length(each.force));
    }
  }
  if (stage.session.simulation().steps() == 0 || marked_.empty() || greatest > 2.5 * usualForce_)
    usualForce_ = greatest;
  double hardest = 0;
  for (std::size_t k = 0; k < marked_.size(); ++k) {
    if (k >= balls_.size() || balls_[k].pressed == 0)
      hardest = std::max(hardest, glm::length(marked_[k].acceleration));
  }
  if (stage.session.simulation().steps() == 0 || marked_.empty() || hardest > 2.5 * usualAcceleration_)
    usualAcceleration_ = hardest;
}

void Arrows::readBodies(const Stage& stage) {
  constexpr std::size_t maxBodies = 100;
  const std::vector<Component>& all = stage.tools.shown.scene.apparatus.components;
  const auto count = static_cast<std::size_t>(std::ranges::count_if(all, &Component::body));
  std::vector<std::size_t> bodies;
  for (std::size_t index = 0; index < std::min(all.size(), stage.session.scene().apparatus.components.size());
       ++index) {
    const bool isWanted = count <= maxBodies ||
                          (bodies.size() < maxBodies &&
                           std::ranges::count(stage.tools.selection, Item{Item::Kind::component, index}) > 0);
    if (all[index].body() != nullptr && all[index].enabled && isWanted) bodies.push_back(index);
  }
  auto forces =
      forcesOnBodies(stage.session.simulation(),
                     std::span(bodies).first(stage.session.scene().view.forceArrows ? bodies.size() : 0));
  forces.resize(bodies.size());
  const std::vector<glm::dvec2> accelerations =
      stage.session.scene().view.accelerationArrows
          ? accelerationsOfBodies(stage.session.simulation(), bodies)
          : std::vector(bodies.size(), glm::dvec2(0));
  for (std::size_t k = 0; k < bodies.size(); ++k) {
    const Component& own = all[bodies[k]];
    const Bulk bulk = bulkOf(own);
    marked_.push_back({{Item::Kind::component, bodies[k]},
                       own.toWorld(bulk.centre),
                       own.body()->velocity,
                       bulk.mass,
                       bulk.size,
                       accelerations[k]});
    const std::optional<glm::dvec2> mean = stage.recorder.buoyancy().presentForceOn(bodies[k]);
    const std::optional<BodyForce> buoyancy =
        mean ? takeBuoyancy(stage.session.simulation(), forces[k], mean) : std::nullopt;
    add(forces[k], buoyancy, marked_.back());
  }
}

void Arrows::draw(const Canvas& canvas, const Stage& stage) const {
  const Scene& scene = stage.session.scene();
  const ViewSettings& view = scene.view;
  // The mean mass has arrows of momentum and velocity alike, and its weight has a handy length.
  const Measurements& now = stage.playback.measurements();
  const bool areFew = marked_.size() <= maxLabelled, hasBodies = marked_.size() > balls_.size();
  double mass = now.balls > 0 ? now.mass / static_cast<double>(now.balls) : 1,
         length = 4 * usualRadius(stage.session);
  if (hasBodies || ((areFew || stage.session.simulation().hasLiquid()) && !marked_.empty())) {
    mass = std::ranges::max(marked_, {}, &Marked::mass).mass;
    length = scene.settings.size.y / 6;
  }
  const double seconds = stage.tools.arrowSeconds, gravity = scene.settings.gravityMagnitude();
  const double perNewton = gravity != 0 ? stage.tools.arrowSize() * length / (mass * gravity)
                           : usualForce_ > 0
                               ? stage.tools.arrowSize() * scene.settings.size.y / (10 * usualForce_)
                               : seconds * seconds / mass;
  // It is shorter than a weight's, so that neither hides the other.
  const double perAcceleration =
      gravity != 0             ? 0.6 * perNewton * mass
      : usualAcceleration_ > 0 ? stage.tools.arrowSize() * scene.settings.size.y / (14 * usualAcceleration_)
                               : seconds * seconds;
  const float width = marked_.size() > 50 ? 1.4F : 2.4F;
  if (!view.velocityArrows) drawSelectedVelocities(canvas, stage);
  for (const Marked& own : marked_) {
    const glm::dvec2 lag = own.velocity * stage.playback.lag(), centre = own.centre - lag;
    const bool hasValues = areFew || std::ranges::count(stage.tools.selection, own.item) > 0;
    const auto valueOf = [&](glm::dvec2 vector, std::string_view unit) {
      return hasValues ? quantityText(glm::length(vector), unit) : "";
    };
    const auto drawMotion = [&](glm::dvec2 vector, double scale, std::string_view unit, const Ink& ink,
                                float weight) {
      if (glm::length(vector) * scale > 2 * canvas.pixel())
        drawArrow(canvas, centre, vector * scale, ink.in(stage), weight * width, valueOf(vector, unit));
    };
    for (const Force& each : own.forces)
      drawArrow(canvas, each.point - lag, each.force * perNewton, forceInks.at(each.kind).in(stage), width,
                valueOf(each.force, "N"));
    if (view.momentumArrows) drawMotion(own.velocity * own.mass, seconds / mass, "kg m/s", momentumInk, 1.7F);
    if (view.velocityArrows) drawMotion(own.velocity, seconds, "m/s", velocityInk, 1);
    if (view.accelerationArrows) drawMotion(own.acceleration, perAcceleration, "m/s²", accelerationInk, 1);
    if (own.item.kind == Item::Kind::ball && std::ranges::count(tabled_, own.item.index) > 0)
      canvas.tag(std::to_string(own.item.index), centre + glm::dvec2(0, own.radius + 3 * canvas.pixel()),
                 {0.5F, 1}, canvas.ink, Font::caption);
  }
  drawLegend(canvas, stage);
}

void Arrows::drawLegend(const Canvas& canvas, const Stage& stage) const {
  const ViewSettings& view = stage.session.scene().view;
  if (stage.isFilm && marked_.empty()) return;
  std::array<bool, forceInks.size()> isUsed{};
  for (const Marked& own : marked_) {
    for (const Force& each : own.forces) isUsed.at(each.kind) |= each.force != glm::dvec2(0);
  }
  const bool areTooMany = marked_.empty() && stage.playback.measurements().balls > 0;
  // At the top, since what falls ends up at the bottom.
  glm::dvec2 place =
      glm::dvec2(canvas.view().low.x, canvas.view().high.y) + glm::dvec2(4, -4) * canvas.pixel();
  const auto name = [&](const Ink& ink) {
    canvas.note(
        fmt::format("{} {}{}", icon(0xF178), ink.name, areTooMany ? ": select some balls, or zoom in" : ""),
        place, {0, 0}, ink.in(stage));
    place.y -= 23 * canvas.pixel();
  };
  if (view.velocityArrows) name(velocityInk);
  if (view.momentumArrows) name(momentumInk);
  if (view.accelerationArrows) name(accelerationInk);
  for (std::size_t kind = 0; kind < forceInks.size(); ++kind) {
    if (isUsed.at(kind) || (kind == 0 && view.forceArrows && marked_.empty())) name(forceInks.at(kind));
  }
}

}  // namespace balls
