#include "render/apparatus/shards.hpp"

#include "core/random.hpp"
#include "engine/colliders/components.hpp"
#include "geometry/slabs.hpp"

namespace balls {
namespace {

constexpr double shardSeconds = 1.5;    // of play
constexpr std::size_t maxShards = 240;  // of one component

using Shard = std::array<glm::dvec2, 3>;

// The points of a circle or an arc, about so far apart. Their number stays while a timeline eases the gap.
Points pointsRound(const Outline& outline, double apart) {
  const double sweep = 360 - outline.gap;
  const int chords = static_cast<int>(std::clamp(2 * std::numbers::pi * outline.radius / apart, 8.0, 90.0));
  Points points;
  for (int k = 0; k <= chords; ++k)
    points.push_back(rotated({outline.radius, 0}, outline.gap / 2 + sweep * k / chords));
  return points;
}

// One copy's area, or else its line, in triangles of any size.
std::vector<Shard> trianglesOf(const Component& component, const Outline& outline, double size) {
  std::vector<Shard> all;
  const auto addLine = [&](glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec2 side =
        rotated(glm::normalize(to - from), 90) * std::max(outline.thickness, 0.45 * size) / 2.0;
    all.insert(all.end(), {{from - side, to - side, to + side}, {from - side, to + side, from + side}});
  };
  const bool isFilled = outline.fill == Fill::solid && !component.actsAtCentre();
  if (outline.points.empty()) {
    const Points round = pointsRound(outline, size);
    for (std::size_t k = 1; k < round.size(); ++k) {
      if (isFilled) all.push_back({glm::dvec2(0), round[k - 1], round[k]});
      if (!isFilled) addLine(round[k - 1], round[k]);
    }
  } else if (isFilled) {
    const Points corners = Slabs(outline).triangles();
    for (std::size_t k = 2; k < corners.size(); k += 3)
      all.push_back({corners[k - 2], corners[k - 1], corners[k]});
  } else {
    for (std::size_t k = 0; k < outline.edges(); ++k) {
      const glm::dvec2 from = outline.points[k], way = outline.after(k) - from;
      const int parts = static_cast<int>(std::clamp(glm::length(way) / size, 1.0, 60.0));
      for (int part = 0; part < parts; ++part)
        addLine(from + way * (1.0 * part / parts), from + way * ((part + 1.0) / parts));
    }
  }
  return all;
}

// Cuts the longest side of all, again and again, at a random place.
void crack(std::vector<Shard>& shards, double size, std::size_t most, Random& random) {
  const auto firstSide = [](const Shard& own) { return glm::distance(own[0], own[1]); };
  const auto turnLongestFirst = [&](Shard& own) {
    const double second = glm::distance(own[1], own[2]), third = glm::distance(own[2], own[0]);
    if (firstSide(own) < std::max(second, third))
      std::rotate(own.begin(), own.begin() + (second > third ? 1 : 2),
                  own.end());  // NOLINT(modernize-use-ranges): Clang 14
  };
  std::ranges::for_each(shards, turnLongestFirst);
  while (!shards.empty() && shards.size() < most) {
    Shard& longest = *std::ranges::max_element(shards, {}, firstSide);
    if (firstSide(longest) < 1.5 * size) return;
    const glm::dvec2 cut = glm::mix(longest[0], longest[1], 0.3 + 0.4 * random.uniform());
    Shard other{cut, std::exchange(longest[1], cut), longest[2]};
    turnLongestFirst(longest);
    turnLongestFirst(other);
    shards.push_back(other);
  }
}

// In the component's frame.
std::vector<Shard> piecesOf(const Component& component, double size, Random& random) {
  const Outline outline = component.outline();
  const Points offsets = outline.copies.offsets();
  std::vector<Shard> one = trianglesOf(component, outline, size), all;
  crack(one, size, maxShards / offsets.size(), random);
  const std::size_t total = one.size() * offsets.size();
  for (std::size_t k = 0; k < total; k += (total + maxShards - 1) / maxShards) {
    for (glm::dvec2& corner : all.emplace_back(one[k % one.size()])) corner += offsets[k / one.size()];
  }
  return all;
}

// Time is in lifetimes here, and so speeds are in m for each.
struct Burst {
  Wreck wreck;
  double age;
  double speed;
  double spin;      // rad
  glm::dvec2 fall;  // the acceleration
  glm::vec4 colour;
};

// It flies away from the middle and on with the turning, is slowed by the air, tumbles, shrinks and fades.
void addShard(Strokes& strokes, const Camera& camera, const Shard& shard, const Burst& burst,
              Random& random) {
  constexpr double drag = 3.5;
  const glm::dvec2 jitter = random.normalPair(), lot = random.uniformPair(), tumble = random.normalPair();
  const double spent = burst.age / (0.55 + 0.45 * lot.x);
  if (spent >= 1) return;
  const glm::dvec2 middle = (shard[0] + shard[1] + shard[2]) / 3.0, arm = rotated(middle, burst.wreck.angle);
  const glm::dvec2 outward = arm / std::max(glm::length(arm), 1e-30);
  const glm::dvec2 velocity =
      burst.speed * (outward * (0.2 + lot.y) + 0.35 * jitter) +
      rotated(outward, 90) * std::clamp(burst.spin * glm::length(arm), -burst.speed, burst.speed);
  const glm::dvec2 place = burst.wreck.origin + arm + velocity * (1 - std::exp(-drag * burst.age)) / drag +
                           burst.fall * (0.5 * burst.age * burst.age);
  const double facing = std::cos(9 * tumble.y * burst.age);
  // It is white hot at first, and then glints whenever it lies flat.
  const auto glint = static_cast<float>(std::max(0.8 - 8 * burst.age, 0.35 * std::pow(facing, 8)));
  const glm::vec4 paint(glm::mix(glm::vec3(burst.colour), glm::vec3(1), glint), 1 - spent * spent);
  Shard pixels{};
  for (std::size_t k = 0; k < 3; ++k) {
    const glm::dvec2 own = (shard[k] - middle) * (1 - 0.5 * spent) * glm::dvec2(1, 0.65 + 0.35 * facing);
    pixels[k] = camera.toPixels(place + rotated(own, burst.wreck.angle + 400 * tumble.x * burst.age));
    strokes.fill(pixels[k], paint);
  }
  for (std::size_t k = 0; k < 3; ++k) strokes.band(pixels[k], pixels[(k + 1) % 3], -1, 0.3, paint);
}

}  // namespace

Strokes shardsOf(const FrameState& frame, const Scene& scene, const Camera& camera, double time,
                 double timeRate) {
  const Components& components = frame.components();
  const Settings& world = frame.settings();
  const double life = shardSeconds * timeRate, side = std::min(world.size.x, world.size.y);
  ComponentColours colours(scene);
  Strokes strokes;
  for (const auto& [index, entry] : components.ruleLog().entries) {
    // The picture is of a moment within the last step, at whose end the component may have broken.
    const double age = std::max(time - entry.wreck.time, 0.0) / life;
    if (entry.wreck.time == never || age >= 1 || !components.isBroken(index) ||
        index >= scene.apparatus.components.size())
      continue;
    const Component& own = components.list()[index];
    const double extent = own.outline().extent();
    const Burst burst{entry.wreck,
                      age,
                      std::min(0.45 * side, 4 * extent),
                      own.turns() ? 2 * std::numbers::pi * own.frequency() * life : 0,
                      -world.upwards() * std::min(world.gravityMagnitude() * life * life, 0.7 * side),
                      paintOf(colours(index))};
    Random random(index, 0x5A);
    for (const Shard& shard : piecesOf(own, std::min(side / 36, extent / 3), random))
      addShard(strokes, camera, shard, burst, random);
  }
  return strokes;
}

}  // namespace balls
