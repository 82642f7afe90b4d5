// The tools that add fields, and suns with their planets.
#include "editor/forces/orbits.hpp"
#include "editor/presets.hpp"
#include "editor/sketch.hpp"

namespace balls {
namespace {

std::unique_ptr<Gesture> field(Toolbox& tools, const Pointer& pointer) {
  return sketching(
      tools, pointer,
      [scales = ForceScales(tools.session), kind = tools.settings.field](Draft& draft, const Sketch& sketch) {
        ForceField made =
            usualField(scales, kind, sketch.isClick ? draft.scene.settings.size : sketch.box.size());
        made.name = unusedName(draft.scene, fieldKindNames.at(static_cast<std::size_t>(kind)));
        if (!sketch.isClick) made.region = sketch.box;
        draft.scene.apparatus.forceFields.push_back(made);
        return sketch.isClick ? std::string("the whole world") : sizeText(sketch.box.size());
      });
}

// It is so heavy that its planets hardly disturb it, or each other.
std::unique_ptr<Gesture> sun(Toolbox& tools, const Pointer& pointer, const Ball& planet) {
  constexpr double weight = 1e5;
  const Scene shown = tools.draft().scene;
  const double radius = rounded(std::min(3.0 * planet.radius, shown.settings.size.y / 8), 2);
  const double gravitation = shown.settings.gravitation;
  const double mass =
      gravitation > 0 ? std::max(usualPull(shown) / gravitation, 1e3 * planet.mass) : weight * planet.mass;
  const Ball made{.position = placeFor(shown, pointer.point, radius, Snap{tools.snapFor({}, pointer).step}),
                  .radius = static_cast<float>(radius),
                  .mass = static_cast<float>(rounded(mass, 1)),
                  .id = NO_BALL,
                  .colour = 0xFFFFCB47};
  return std::make_unique<Shaping>(tools, pointer, [made](Draft& draft, const Drag& /*drag*/) {
    draft.balls.push_back(made);
    turnOnGravitation(draft.scene, made.mass);
    prepareForOrbits(draft.scene);
    return "a sun of " + quantityText(made.mass, "kg");
  });
}

std::unique_ptr<Gesture> orbit(Toolbox& tools, const Pointer& pointer) {
  constexpr double leastWeight = 50;  // of a sun, in planets
  const Scene shown = tools.draft().scene;
  Ball planet = usualBall(tools.session);
  planet.id = NO_BALL;
  planet.position = placeFor(shown, pointer.point, planet.radius, Snap{tools.snapFor({}, pointer).step});
  const std::optional<Ball> primary =
      primaryOf(planet, tools.session.simulation().balls(), leastWeight * planet.mass, shown.settings);
  if (!primary) return sun(tools, pointer, planet);
  const double distance = glm::length(shown.settings.shortestWay(planet.position - primary->position));
  if (distance <= primary->radius + planet.radius) throw Error("that is inside the sun. Click further out");
  return std::make_unique<Shaping>(
      tools, pointer, [=, seconds = tools.arrowSeconds](Draft& draft, const Drag& drag) {
        turnOnGravitation(draft.scene, primary->mass);
        prepareForOrbits(draft.scene);
        glm::dvec2 relative = circularVelocity(planet, *primary, draft.scene.settings);
        if (!drag.isClick) relative += (drag.to - drag.from) / seconds;
        draft.balls.emplace_back(planet).velocity = glm::dvec2(primary->velocity) + relative;
        return fmt::format("{} out, at {}", quantityText(distance, "m"),
                           quantityText(glm::length(relative), "m/s"));
      });
}

}  // namespace

std::span<const Tool> forceTools() {
  using enum Tool::Use;
  static constexpr auto table = std::to_array<Tool>(
      {{"Field", 'F', 0xF0E7, "Drag a box for a field of this Kind, or click to fill the world with it.",
        field, fields},
       {"Orbit", 'G', 0xF185,
        "Click for a sun, and gravitation in place of gravity. Then click for each planet, or drag for an "
        "ellipse.",
        orbit, places}});
  return table;
}

}  // namespace balls
