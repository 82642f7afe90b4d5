#include "setup/listed_balls.hpp"

#include <glm/common.hpp>

#include "io/frames/group_file.hpp"
#include "model/matter/group_list.hpp"

namespace balls {
namespace {

// For balls of which the scene says nothing.
constexpr BallSizes unknownSizes{.radius = {0, 0}, .density = 0};

Group modelOf(const Emitter& emitter) {
  return {.sizes = emitter.sizes, .charge = emitter.charge};
}

// The scene's only group, or one that stands for several alike; else its only emitter.
Group commonModel(const Scene& scene) {
  std::vector<Group> models;
  for (const Group& group : scene.groups) {
    if (group.count > 0 || !group.hasTable) models.push_back(group);
  }
  if (models.empty()) {
    for (const Emitter& emitter : scene.apparatus.emitters) models.push_back(modelOf(emitter));
  }
  const auto isLikeFirst = [&](const Group& group) {
    return group.sizes == models[0].sizes && group.listed == models[0].listed &&
           group.charge == models[0].charge;
  };
  return !models.empty() && std::ranges::all_of(models, isLikeFirst) ? models[0]
                                                                     : Group{.sizes = unknownSizes};
}

// A model that lists its balls lends those, one for one if they are as many.
void borrowProperties(std::span<Ball> balls, std::span<const Ball> listed, bool takesCharges) {
  for (std::size_t k = 0; k < balls.size() && !listed.empty(); ++k) {
    const Ball& model = listed[listed.size() == balls.size() ? k : 0];
    if (balls[k].radius == 0) balls[k].radius = model.radius;
    if (balls[k].mass == 0) balls[k].mass = model.mass;
    if (takesCharges) balls[k].charge = model.charge;
  }
}

// A group with the name and the material of `old`, and the keys of `model` for what its balls lack. A file
// that has any charge has them all.
Group listing(const Group& old, const Group& model, BallFrame own, bool takesCharges) {
  Group group{.name = old.name,
              .takesAdded = old.takesAdded,
              .material = old.material,
              .names = old.names,
              .pictures = old.pictures};
  if (!own.hasVelocities && !own.balls.empty())
    std::tie(group.temperature, group.speed, group.equalSpeeds, group.drift, group.swirl) =
        std::tie(model.temperature, model.speed, model.equalSpeeds, model.drift, model.swirl);
  if (takesCharges) group.charge = model.charge;
  borrowProperties(own.balls, model.listed, takesCharges);
  listIn(group, std::move(own));
  if (group.lacks(&Ball::radius)) group.sizes.radius = model.sizes.radius;
  if (group.lacks(&Ball::mass))
    std::tie(group.sizes.mass, group.sizes.density) = std::tie(model.sizes.mass, model.sizes.density);
  return group;
}

// A frame for each of so many groups. Ball k goes to `placeOf(k)`.
template <typename Place>
std::vector<BallFrame> dealOut(const BallFrame& frame, std::size_t groups, const Place& placeOf) {
  std::vector<BallFrame> parts(groups,
                               {.hasVelocities = frame.hasVelocities, .holdsMomenta = frame.holdsMomenta});
  for (std::size_t k = 0; k < frame.balls.size(); ++k) {
    BallFrame& part = parts[placeOf(k)];
    part.balls.push_back(frame.balls[k]);
    if (!frame.images.empty()) part.images.push_back(frame.images[k]);
  }
  return parts;
}

// A CSV has no groups, so its balls fill the scene's in order of id.
void shareAmongGroups(Scene& scene, const BallFrame& frame) {
  if (scene.groups.size() == 1) scene.groups.front().count = frame.balls.size();
  if (scene.count() != frame.balls.size())
    throw Error(
        "'{}' has {} balls of several kinds, and the CSV does not say which of its {} are which. Give each "
        "group its own `csv`, or load a snapshot",
        scene.name, scene.count(), frame.balls.size());
  std::size_t place = 0, end = scene.groups.front().count;
  std::vector<BallFrame> parts = dealOut(frame, scene.groups.size(), [&](std::size_t k) {
    while (k >= end) end += scene.groups[++place].count;
    return place;
  });
  const bool lacksCharges = !hasCharges(frame.balls);
  for (auto part = parts.begin(); Group & group : scene.groups)
    group = listing(group, group, std::move(*part++), lacksCharges);
}

void sortIntoGroups(Scene& scene, const BallFrame& frame) {
  const GroupList own(scene.matter(), scene.apparatus.emitters);
  const auto placeOf = [&](const std::string& name) {
    const auto isMeant = [&](const std::string& known) { return isNameOf(name, known); };
    return static_cast<std::size_t>(std::ranges::find_if(own.names(), isMeant) - own.names().begin());
  };
  const bool goesByName = std::ranges::any_of(
      frame.groups, [&](const std::string& name) { return placeOf(name) < own.names().size(); });
  std::vector<Group> models = scene.groups;
  const Group forOthers = goesByName ? Group{.sizes = unknownSizes} : commonModel(scene);
  std::vector<std::size_t> places;
  for (const std::string& name : frame.groups) {
    const std::size_t place = goesByName ? placeOf(name) : places.size();
    const std::size_t code = place < own.names().size() ? own.groupAt(place) : NO_BALL;
    places.push_back(code < FIRST_EMITTER_GROUP ? code : scene.groups.size());
    if (code < FIRST_EMITTER_GROUP) continue;
    Group& added = scene.groups.emplace_back(Group{.name = name, .takesAdded = name == "added"});
    const Emitter* emitter =
        code == NO_BALL ? nullptr : &scene.apparatus.emitters[code - FIRST_EMITTER_GROUP];
    if (emitter != nullptr) added.material = emitter->material;
    models.push_back(emitter != nullptr ? modelOf(*emitter) : forOthers);
  }
  std::vector<BallFrame> parts =
      dealOut(frame, scene.groups.size(), [&](std::size_t k) { return places[frame.balls[k].group]; });
  const bool lacksCharges = !hasCharges(frame.balls);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    Group& group = scene.groups[index];
    const Group old =
        std::exchange(group, listing(group, models[index], std::move(parts[index]), lacksCharges));
    if (old.paint == Paint::plain) std::tie(group.paint, group.colour) = std::tie(old.paint, old.colour);
  }
}

// About the area that the balls without a radius would cover, at the scene's.
double areaOfGaps(const Scene& scene) {
  double area = 0;
  for (const Group& group : scene.groups) {
    const Range radius = group.sizes.radius;
    area += static_cast<double>(std::ranges::count(group.listed, 0.0F, &Ball::radius)) *
            discArea(std::sqrt(radius.low * radius.high));
  }
  return area;
}

// The corners of the box around the balls, or around their centres if `usual` is none.
Region boundsOfListed(std::span<const Ball> balls, std::optional<double> usual) {
  Region span = Region::none();
  for (const Ball& ball : balls) {
    const double reach = !usual ? 0 : ball.radius > 0 ? ball.radius : *usual;
    span = span.with(ball.position - reach).with(ball.position + reach);
  }
  return span;
}

}  // namespace

glm::dvec2 sizeAround(std::span<const Ball> balls, double usual) {
  if (balls.empty()) return Settings{}.size;
  const Region span = boundsOfListed(balls, usual);
  const float largest = std::ranges::max(balls, {}, &Ball::radius).radius;
  return glm::max(span.high + glm::max(span.low, 0.0), 2 * (largest > 0 ? largest : usual));
}

glm::dvec2 shiftIntoWorld(BallFrame& frame, double usual, const Settings* world) {
  glm::dvec2 shift(0);
  const Region centres = boundsOfListed(frame.balls, {}), edges = boundsOfListed(frame.balls, usual);
  for (int axis = 0; axis < 2 && !frame.balls.empty(); ++axis) {
    // A table may well mean a ball to press on the wall.
    const double low = frame.isFree ? edges.low[axis] : centres.low[axis];
    if (world == nullptr && low < 0) shift[axis] = centres.low[axis] - 2 * edges.low[axis];
    if (world != nullptr && centres.low[axis] <= 0 && !world->isPeriodic(axis))
      shift[axis] = world->size[axis] / 2 - edges.centre()[axis];
  }
  for (Ball& ball : frame.balls) ball.position += shift;
  return shift;
}

void absorbRounding(std::span<Ball> balls, glm::dvec2 size) {
  const double slack = 1e-6 * glm::length(size);
  for (Ball& ball : balls) {
    const glm::dvec2 within = glm::clamp(ball.position, glm::dvec2(0), size);
    if (glm::distance(within, ball.position) < slack) ball.position = within;
  }
}

void takeBalls(Scene& scene, BallFrame frame) {
  std::ranges::transform(frame.groups, frame.groups.begin(), onOneLine);
  if (!frame.groups.empty()) return sortIntoGroups(scene, frame);
  const bool lacksAny = !frame.hasVelocities || std::ranges::any_of(frame.balls, [](const Ball& ball) {
    return ball.radius == 0 || ball.mass == 0;
  });
  const bool lacksCharges = !hasCharges(frame.balls);
  const auto isCharged = [](const Group& group) { return group.charge != 0 || hasCharges(group.listed); };
  const auto isNamed = [](const Group& group) { return !group.names.empty() || !group.pictures.empty(); };
  const Group model = commonModel(scene);
  const bool differInCharge =
      lacksCharges && !isCharged(model) && std::ranges::any_of(scene.groups, isCharged);
  const bool groupsMatter =
      !scene.groups.empty() &&
      (!scene.pairs.empty() || differInCharge ||
       (scene.count() == frame.balls.size() && std::ranges::any_of(scene.groups, isNamed)) ||
       (lacksAny && scene.groups.size() > 1 && scene.count() == frame.balls.size()) ||
       std::ranges::any_of(scene.groups, [](const Group& group) { return !group.material.empty(); }) ||
       std::ranges::any_of(scene.links, [](const Link& link) { return !link.ends.group().empty(); }));
  if (groupsMatter) return shareAmongGroups(scene, frame);
  Group only = listing({}, model, std::move(frame), lacksCharges);
  scene.groups.clear();
  scene.groups.push_back(std::move(only));
}

void fillGaps(Scene& scene, std::optional<double> usualRadius, double unit) {
  const Settings& world = scene.settings;
  const double roomy = std::sqrt(0.3 * world.area() / (discArea(1) * static_cast<double>(scene.count())));
  const double radius =
      usualRadius.value_or(std::min({Ball{}.radius * unit, roomy, world.size.x / 2, world.size.y / 2}));
  const bool overflows = areaOfGaps(scene) > world.area();
  if (overflows)
    scene.warnings.emplace_back("At the scene's radius so many balls would not fit, so that is left out");
  bool needsRadius = false, needsMass = false, isSetGoing = false;
  for (std::size_t index = 0; index < scene.groups.size(); ++index) {
    Group& group = scene.groups[index];
    if (group.gaps == Gaps::none) continue;
    if (group.sizes.radius == unknownSizes.radius || (overflows && group.lacks(&Ball::radius))) {
      group.sizes.radius = {radius, radius};
      needsRadius = true;
    }
    if (!group.sizes.mass && group.sizes.density == unknownSizes.density) {
      if (group.gaps == Gaps::openWithMomenta) throw Error("{}", momentaNeedMasses);
      group.sizes.mass = Ball{}.mass;
      needsMass = true;
    }
    group.fillGaps(gapDraws(world.seed, index));
    isSetGoing |=
        (group.temperature > 0 || group.speed > 0 || group.swirl != 0 || group.drift != glm::dvec2(0)) &&
        group.isAtRest();
  }
  noteDefaults(needsRadius ? std::optional(radius) : std::nullopt, needsMass, scene.warnings);
  if (isSetGoing) scene.warnings.emplace_back("The file has no velocities, so they are the scene's");
}

}  // namespace balls
