#include "setup/population.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/parallel.hpp"
#include "core/parse.hpp"
#include "setup/liquid/filling.hpp"
#include "setup/orbits.hpp"
#include "setup/patterns.hpp"
#include "setup/placement.hpp"

namespace balls {
namespace {

enum class Purpose : std::uint64_t { radii, velocities, places, additions, orbits };

std::uint64_t streamFor(Purpose purpose, std::uint64_t index) {
  return index << 8 | static_cast<std::uint64_t>(purpose);
}

// Ball k takes draw k, however the work is shared.
template <typename Change>
void drawForEach(std::span<Ball> balls, const Random& random, const Change& change) {
  forRanges(balls.size(), 1 << 16, [&](std::size_t first, std::size_t end) {
    Random own = random.after(first);
    for (std::size_t k = first; k < end; ++k) change(balls[k], own);
  });
}

// Gives the balls exactly the group's temperature. In a periodic box that excludes any overall drift.
void setThermalVelocities(std::span<Ball> balls, const Group& group, const Settings& settings,
                          const Random& random) {
  if (group.temperature == 0 && group.speed == 0) return;
  drawForEach(balls, random, [&](Ball& ball, Random& own) {
    const glm::dvec2 draw = own.normalPair();
    ball.velocity = (group.equalSpeeds ? glm::normalize(draw) : draw) / std::sqrt(double{ball.mass});
  });
  glm::dvec2 momentum(0);
  double mass = 0;
  for (const Ball& ball : balls) {
    momentum += glm::dvec2(ball.velocity) * double{ball.mass};
    mass += ball.mass;
  }
  const auto count = static_cast<double>(balls.size());
  const bool atRest = settings.boundary == Boundary::periodic && count > 1;
  double energy = 0;
  for (Ball& ball : balls) {
    if (atRest) ball.velocity -= momentum / mass;
    energy += 0.5 * ball.mass * glm::dot(ball.velocity, ball.velocity);
  }
  const double temperature = group.temperature + 0.5 * group.speed * group.speed * mass / count;
  const double factor = std::sqrt(temperature * (atRest ? count - 1 : count) / energy);
  for (Ball& ball : balls) ball.velocity = glm::dvec2(ball.velocity) * factor;
}

// Two eddies side by side, from the stream function sin(2 pi x) sin(pi y), which keeps them in the region.
glm::dvec2 swirlAt(glm::dvec2 fraction, glm::dvec2 size) {
  const glm::dvec2 phase = fraction * glm::dvec2(2, 1) * std::numbers::pi;
  const glm::dvec2 waves = glm::dvec2(2, 1) / size;
  return glm::dvec2(-waves.y * std::sin(phase.x) * std::cos(phase.y),
                    waves.x * std::cos(phase.x) * std::sin(phase.y)) /
         std::max(waves.x, waves.y);
}

std::uint32_t rainbowColour(double fraction) {
  constexpr std::array<std::uint32_t, 8> stops{0xFF4D6D, 0xFF8A3D, 0xFFD23F, 0x7FE35A,
                                               0x22D9B8, 0x2FB2FF, 0x6F7DFF, 0xC76BFF};
  const double along = std::clamp(fraction, 0.0, 0.9999) * (stops.size() - 1);
  const auto stop = static_cast<std::size_t>(along);
  std::uint32_t colour = 0xFF000000;
  for (const int shift : {0, 8, 16}) {
    const double channel = std::lerp(stops.at(stop) >> shift & 255, stops.at(stop + 1) >> shift & 255,
                                     along - std::floor(along));
    colour |= static_cast<std::uint32_t>(channel) << shift;
  }
  return colour;
}

void dress(std::span<Ball> balls, const Group& group, const Region& region) {
  for (Ball& ball : balls) {
    const glm::dvec2 fraction = (ball.position - region.low) / region.size();
    ball.velocity += group.drift;
    ball.charge += static_cast<float>(group.charge);
    if (group.swirl != 0) ball.velocity += group.swirl * swirlAt(fraction, region.size());
    // The layers of a ring go round it.
    const double layer = group.orbit ? 2 * glm::length(fraction - 0.5) : fraction.y;
    if (group.paint != Paint::mixed) ball.colour = paintOf(group, {fraction.x, layer});
  }
}

// Whether no listed ball has the id of another, or of a ball that is to be made.
bool listsDistinctIds(const Scene& scene) {
  if (scene.groups.size() == 1) return true;
  std::vector<std::uint32_t> ids;
  for (const Group& group : scene.groups)
    std::ranges::transform(group.listed, std::back_inserter(ids), &Ball::id);
  std::ranges::sort(ids);
  std::uint64_t end = 0;
  for (const Group& group : scene.groups) {
    const auto next = std::ranges::lower_bound(ids, end);
    end += group.count;
    if (group.listed.empty() && next != ids.end() && *next < end) return false;
  }
  return std::ranges::adjacent_find(ids) == ids.end();
}

Obstacles obstaclesFor(std::span<const Ball> balls, const Settings& settings,
                       std::span<const Component> components) {
  if (balls.empty() || components.empty() || greatestRadius(balls) == 0) return {settings, {}, 0};
  return {settings, components, 1.01 * greatestRadius(balls)};
}

// A polygon's edges would keep a ball in as well as out, so one that is given inside goes to the nearest
// room.
void liftOutOfPolygons(std::span<Ball> balls, const Scene& scene, const Obstacles& obstacles) {
  const auto isSolidPolygon = [](const Component& own) {
    const Outline outline = own.outline();
    return own.isBarrier() && outline.isPolygon() && outline.fill == Fill::solid;
  };
  const std::vector<Component>& components = scene.apparatus.components;
  if (balls.empty() || std::ranges::none_of(components, isSolidPolygon)) return;
  const auto nearestRoom = [&](const Ball& ball) {
    const Region inside = Region{{0, 0}, scene.settings.size}.grown(-ball.radius);
    for (int ring = 0; ring < 200; ++ring) {
      for (int side = 0; side < 24; ++side) {
        const glm::dvec2 place = ball.position + rotated({0, ball.radius * std::pow(1.1, ring)}, 15.0 * side);
        if (inside.holds(place) && obstacles.hasRoom(place, ball.radius)) return place;
      }
    }
    return ball.position;
  };
  for (Ball& ball : balls) {
    const std::optional<std::size_t> holder = obstacles.componentAt(ball.position, 0);
    if (holder && isSolidPolygon(components[*holder])) ball.position = nearestRoom(ball);
  }
}

[[noreturn]] void failToFit(std::span<const Ball> balls, const Region& region, const Placer& placer) {
  const double packing = areaOf(balls) / (region.size().x * region.size().y);
  const double ratio = placer.largestRadius(balls.size(), region) / greatestRadius(balls);
  const double fitting = std::floor(1000 * packing * ratio * ratio) / 1000;
  throw Error(
      "found no way to place {} balls at packing {:.3g} without overlap{}. Use a lower --packing, fewer "
      "balls or a larger --size",
      withCommas(balls.size()), packing,
      ratio < 1 ? fmt::format("; these would fit at {:.3f}", fitting) : "");
}

}  // namespace

std::uint32_t paintOf(const Group& group, glm::dvec2 fraction) {
  if (group.paint == Paint::rainbow) return rainbowColour(fraction.x);
  if (group.paint == Paint::layers) return rainbowColour(std::floor(8 * fraction.y) / 7);
  return group.paint == Paint::plain ? group.colour : 0;
}

double groupArea(const Scene& scene, std::size_t index) {
  const Group& group = scene.groups.at(index);
  if (group.isFilled() && group.count > 0)
    return static_cast<double>(group.count) * discArea(group.usualParticle(scene.settings).radius);
  // Beyond this many, a sample gives the mean closely enough.
  const std::uint64_t samples =
      std::min<std::uint64_t>(group.count, group.sizes.radius.low == group.sizes.radius.high ? 1 : 1 << 20);
  Random random(scene.settings.seed, streamFor(Purpose::radii, index));
  double area = 0;
  for (std::uint64_t i = 0; i < samples; ++i)
    area += discArea(drawInLogarithm(group.sizes.radius.low, group.sizes.radius.high, random));
  return samples == 0 ? 0 : area * static_cast<double>(group.count) / static_cast<double>(samples);
}

void numberListedBalls(Scene& scene) {
  if (listsDistinctIds(scene)) return;
  std::uint64_t first = 0;
  for (Group& group : scene.groups) {
    for (std::size_t i = 0; i < group.listed.size(); ++i)
      group.listed[i].id = static_cast<std::uint32_t>(first + i);
    first += group.count;
  }
}

std::vector<Ball> populate(const Scene& scene) {
  const Settings& settings = scene.settings;
  std::vector<Ball> balls(scene.count());
  std::vector<std::span<Ball>> members;
  std::vector<std::size_t> toPlace;
  const auto regionOf = [&](const Group& group) {
    return group.orbit ? balls::regionOf(*group.orbit, settings)
                       : group.region.value_or(Region{{0, 0}, settings.size});
  };
  std::size_t first = 0;
  const bool keepsIds = listsDistinctIds(scene);
  for (const Group& group : scene.groups) {
    const Random random(settings.seed, streamFor(Purpose::radii, members.size()));
    const std::span<Ball> own = members.emplace_back(std::span(balls).subspan(first, group.count));
    if (group.listed.empty()) {
      drawForEach(own, random, [&](Ball& ball, Random& draws) {
        ball.radius =
            static_cast<float>(drawInLogarithm(group.sizes.radius.low, group.sizes.radius.high, draws));
        if (group.isFilled()) ball.radius = 0;  // until its place is known
        ball.mass = group.sizes.massAt(ball.radius);
        ball.id = static_cast<std::uint32_t>(&ball - balls.data());
      });
      if (!group.line.empty()) {
        layAlong(own, group.line);
      } else if (group.orbit) {
        layRing(own, *group.orbit, settings, {settings.seed, streamFor(Purpose::orbits, members.size())});
      } else if (group.layout == Layout::crystal) {
        layCrystal(own, regionOf(group));
      } else if (!group.isFilled()) {
        toPlace.push_back(members.size() - 1);
      }
    } else {
      std::ranges::copy(group.listed, own.begin());
      for (std::size_t i = 0; i < own.size() && !keepsIds; ++i)
        own[i].id = static_cast<std::uint32_t>(first + i);
    }
    for (Ball& ball : own) ball.group = groupIndex(members.size() - 1);
    first += group.count;
  }

  const Obstacles obstacles = obstaclesFor(balls, settings, scene.apparatus.components);
  for (std::size_t index = 0; index < members.size(); ++index) {
    if (std::ranges::count(toPlace, index) == 0 && !scene.groups[index].material.liquid)
      liftOutOfPolygons(members[index], scene, obstacles);
  }
  Placer placer(settings, obstacles, balls.size(), streamFor(Purpose::places, 0));
  for (std::size_t index = 0; index < members.size() && !toPlace.empty(); ++index) {
    if (std::ranges::count(toPlace, index) == 0 && !scene.groups[index].isFilled())
      placer.occupy(members[index]);
  }
  std::ranges::stable_sort(toPlace, std::greater{},
                           [&](std::size_t index) { return scene.groups[index].sizes.radius.high; });
  for (const std::size_t index : toPlace) {
    const Group& group = scene.groups[index];
    placer.confineTo(outlineWithin(group.stencil, regionOf(group)));
    if (!placer.place(members[index], regionOf(group), group.layout, index != toPlace.back())) {
      if (!group.stencil.traced.empty())
        throw Error(
            "found no way to place {} balls within that text or image. Use fewer or smaller balls, or a "
            "larger region",
            withCommas(group.count));
      failToFit(members[index], regionOf(group), placer);
    }
  }
  fillLiquids(scene, members);
  for (std::size_t index = 0; index < members.size(); ++index) {
    const Group& group = scene.groups[index];
    setThermalVelocities(members[index], group, settings,
                         {settings.seed, streamFor(Purpose::velocities, index)});
    forRanges(group.count, 1 << 16, [&](std::size_t from, std::size_t end) {
      dress(members[index].subspan(from, end - from), group, regionOf(group));
    });
  }
  for (std::size_t index = 0; index < members.size(); ++index) {
    const Group& group = scene.groups[index];
    if (group.orbit && group.listed.empty()) setOrbiting(members[index], *group.orbit, balls, scene);
  }
  return balls;
}

std::optional<std::vector<Ball>> moreLike(std::span<const Ball> present, std::size_t count,
                                          const Settings& settings, std::span<const Component> components,
                                          std::uint64_t stream) {
  Random random(settings.seed, streamFor(Purpose::additions, stream));
  std::vector<Ball> balls(count);
  for (Ball& ball : balls) {
    ball = present[static_cast<std::size_t>(random.uniform() * static_cast<double>(present.size()))];
    ball.velocity = glm::normalize(random.normalPair()) * double{glm::length(ball.velocity)};
    ball.spin = 0;
  }
  Placer placer(settings, obstaclesFor(balls, settings, components), present.size() + count,
                streamFor(Purpose::places, stream + 1));
  placer.occupy(present);
  if (!placer.place(balls, {{0, 0}, settings.size}, Layout::random, false)) return {};
  return balls;
}

}  // namespace balls
