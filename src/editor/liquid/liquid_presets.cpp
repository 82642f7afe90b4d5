#include "editor/liquid/liquid_presets.hpp"

#include "compute/device.hpp"
#include "core/quantity_text.hpp"
#include "editor/presets.hpp"
#include "engine/size_statistics.hpp"
#include "geometry/pieces.hpp"
#include "session/edits/liquid_edits.hpp"

namespace balls {
namespace {

struct Recipe {
  double density, viscosity;  // relative to water's
  std::uint32_t colour;
};
// Real honey would run like water in a tank that is metres wide, so usualLiquid() thickens it.
constexpr std::array<Recipe, 3> recipes{{{1, 1, 0}, {0.8, 50, 0xFFE8C23A}, {1.4, 1e4, 0xFFD9801A}}};

// A liquid that is named after no other kind counts as water.
std::size_t recipeNamed(std::string_view name) {
  for (std::size_t index = 1; index < recipes.size(); ++index) {
    if (lowerCase(std::string(name)).starts_with(liquidKindNames[index])) return index;
  }
  return 0;
}

// Those of the groups and the emitters, each as a source with a density.
std::vector<Emitter> liquidsOf(const Scene& scene) {
  std::vector<Emitter> all;
  const auto take = [&](const auto& part, const Ball& particle) {
    all.push_back({.name = part.name,
                   .sizes = {.density = rounded(particle.mass / discArea(particle.radius), 6)},
                   .colour = particle.colour != 0 ? particle.colour : part.colour,
                   .material = {.liquid = part.material.liquid}});
  };
  for (const Group& group : scene.groups) {
    if (group.material.liquid && (group.count > 0 || group.hasTable))
      take(group, group.usualParticle(scene.settings));
  }
  for (const Emitter& emitter : scene.apparatus.emitters) {
    if (emitter.material.liquid) take(emitter, emitter.ballOfRadius(emitter.sizes.radius.high));
  }
  return all;
}

// Nobody has chosen its mass, and nothing has been suited to that.
bool hasUsualMass(const Session& session, const Component& own) {
  const Scene& scene = session.scene();
  return own.body() != nullptr && !session.simulation().hasLiquid() && scene.links.empty() &&
         scene.apparatus.joints.empty() && own.body()->mass == usualMass(session, own);
}

// Things that are far lighter than a liquid would ride on it like foam, and make the step very short. The
// first liquid among such is one in which they float half under.
double densityOfWater(const Session& session) {
  constexpr double farLighter = 0.1;
  if (const std::vector<Emitter> all = liquidsOf(session.scene()); !all.empty())
    return all.front().sizes.density / recipes.at(recipeNamed(all.front().name)).density;
  double least = never;
  const FrameState& frame = session.simulation();
  if (frame.count() > 0) least = frame.sizes().massSum / frame.sizes().areaSum;
  for (const Emitter& emitter : session.scene().apparatus.emitters) {
    const double radius = emitter.sizes.radius.high;
    least = std::min(least, emitter.sizes.massAt(radius) / discArea(radius));
  }
  for (const Component& own : session.scene().apparatus.components) {
    if (own.body() != nullptr && !hasUsualMass(session, own))
      least = std::min(least, bulkOf(own).mass / areaOfMatter(own));
  }
  return least < farLighter * Liquid::usualDensity ? rounded(2 * least, 1) : Liquid::usualDensity;
}

// A second costs the count to the power 3/2, times how often something could fall through the world in it.
double affordableRadius(const Session& session) {
  // A particle costs as much as this many balls of a gas. Beyond the most, even a large GPU waits for its
  // launches.
  constexpr double costInBalls = 10, most = 120'000;
  constexpr double usualPace = 1.6;  // 1/s: of a world that is 4 m high
  const Scene& scene = session.scene();
  const double pace =
      scene.view.timeRate * std::sqrt(scene.settings.gravityMagnitude() / scene.settings.size.y);
  const double count =
      std::min(static_cast<double>(session.simulation().device().tuning().shownBalls) / costInBalls, most) /
      std::clamp(std::pow(pace / usualPace, 2.0 / 3), 1.0, 3.0);
  return rounded(std::sqrt(scene.settings.area() / (discArea(1) * count)), 2);
}

}  // namespace

Emitter usualLiquid(const Session& session, LiquidKind kind) {
  constexpr double reynoldsOfHoney = 60;  // for a lively flow as deep as the world
  const auto index = static_cast<std::size_t>(kind);
  const Recipe& recipe = recipes.at(index);
  const double water = densityOfWater(session), density = rounded(water * recipe.density, 3);
  double viscosity = Liquid().viscosity * recipe.viscosity * water / Liquid::usualDensity;
  if (kind == LiquidKind::honey)
    viscosity = density * livelySpeed(session.scene()) * session.scene().settings.size.y / reynoldsOfHoney;
  Emitter made{.sizes = {.density = density},
               .colour = recipe.colour,
               .material = {.liquid = Liquid{rounded(viscosity, 1)}}};
  const std::vector<Emitter> present = liquidsOf(session.scene());
  const auto same =
      std::ranges::find(present, index, [](const Emitter& own) { return recipeNamed(own.name); });
  if (same != present.end()) made = *same;
  const std::optional<Ball> particle = usualParticle(session.simulation());
  made.sizes.radius = Range{1, 1} * (particle ? double{particle->radius} : affordableRadius(session));
  made.name = liquidKindNames[index];
  return made;
}

std::uint64_t particlesFor(double area, double radius, std::string_view name) {
  constexpr double fewest = 4;
  const double count = std::round(area / discArea(radius));
  if (count < fewest) throw Error("there is no room for {} there", name.empty() ? "a liquid" : name);
  return static_cast<std::uint64_t>(count);
}

void recountLiquids(const Session& session, Scene& edited) {
  const std::optional<Ball> particle = usualParticle(session.simulation());
  const std::vector<Group>& old = session.scene().groups;
  for (std::size_t index = 0; particle && index < edited.groups.size(); ++index) {
    Group& group = edited.groups[index];
    const bool isNew = index >= old.size();
    if (!group.isFilled() || !group.region || !group.stencil.traced.empty() ||
        (!isNew && group.region == old[index].region))
      continue;
    const double area = freeArea(session.simulation(), *group.region, particle->radius,
                                 isNew ? std::nullopt : std::optional(index));
    group.count = particlesFor(area, particle->radius, group.name);
  }
}

Body floatingBody(const Session& session, Component component) {
  const double density = rounded(densityOfWater(session) / 2, 2);
  const Points points = component.outline().points;
  const glm::dvec2 size = points.empty() ? component.bounds().size() : Region::around(points).size();
  // Thin walls of that density would weigh next to nothing beside the liquid that they keep out.
  const double half = size.x * size.y / 2;
  if (areaOfMatter(std::move(component)) < half / 2) return {rounded(density * half, 1)};
  return {.density = density};
}

void weighBodiesForLiquid(const Session& session, Scene& edited) {
  for (Component& own : edited.apparatus.components) {
    if (!hasUsualMass(session, own)) continue;
    const Body floating = floatingBody(session, own);
    Body& body = std::get<Body>(own.motion);
    std::tie(body.mass, body.density) = std::tie(floating.mass, floating.density);
  }
}

Set liquidSwitch(const Session& session, Item item, bool isLiquid) {
  constexpr double packingOfBalls = 0.25;
  const Scene& scene = session.scene();
  const Emitter water = usualLiquid(session, LiquidKind::water);
  const BallSizes sizes = isLiquid ? water.sizes : usualSizes(session);
  const double each = discArea(sizes.radius.low) / (isLiquid ? 1 : packingOfBalls);
  Set set;
  const auto add = [&](std::string_view key, const auto& value) {
    set.values.emplace_back(fmt::format("{}.{}", item.path(), key), fmt::format("{}", value));
  };
  add("liquid", isLiquid ? fmt::format("{{ viscosity = {} }}", water.material.liquid->viscosity) : "");
  if (item.kind == Item::Kind::emitter) {
    const Emitter& own = scene.apparatus.emitters.at(item.index);
    const glm::dvec2 across = glm::abs(rotated({0, 1}, own.direction));
    const double speed = own.speed.high > 0 ? own.speed.high : livelySpeed(scene) / 2;
    add("rate", rounded(0.7 * glm::dot(own.region.size(), across) * speed / each, 1));
    add("radius", sizes.radius.low);
  } else {
    const Group& own = scene.groups.at(item.index);
    if (own.hasTable || !own.listed.empty() || !own.line.empty() || own.orbit) return set;
    // Water in all the world would have no surface.
    const Region region =
        own.region.value_or(Region{{0, 0}, scene.settings.size * glm::dvec2(1, isLiquid ? 0.4 : 1)});
    add("region",
        fmt::format("[[{}, {}], [{}, {}]]", region.low.x, region.low.y, region.high.x, region.high.y));
    add("count", static_cast<std::uint64_t>(std::ceil(region.size().x * region.size().y / each)));
    add("layout", "auto");
    for (const char* key : {"speed", "temperature"}) add(key, 0);
    if (!isLiquid) add("radius", sizes.radius.low);
  }
  if (isLiquid) add("density", sizes.density);
  add("mass", sizes.mass ? fmt::format("{}", *sizes.mass) : "");
  return set;
}

}  // namespace balls
