#include "engine/matter/ties.hpp"

#include <bit>
#include <utility>

#include "core/sorted.hpp"
#include "geometry/mesh.hpp"

namespace balls {
namespace {

// Gathers the ties of one link.
struct TieMaker {
  const Link& link;
  std::uint32_t rule;
  std::span<const Ball> balls;
  const Settings& settings;
  std::vector<Tie> ties{};

  [[nodiscard]] const Ball& ball(double id) const {
    const Ball* found = ballWithId(balls, static_cast<std::uint32_t>(id));
    if (found == nullptr)
      link.origin.fail(fmt::format(
          "there is no ball {}. Ids count from 0, through the groups in order, unless a table gives them",
          id));
    return *found;
  }

  void join(const Ball& a, const Ball& b, std::optional<double> length) {
    if (a.id == b.id) link.origin.fail(fmt::format("ball {} cannot be linked to itself", a.id));
    add({.first = a.id, .second = b.id}, b.position - a.position, length);
    const double touching = a.radius + b.radius;
    if (link.kind != Link::Kind::spring && length && *length < 0.9 * touching)
      link.origin.fail(fmt::format("balls {} and {} touch at {:g} m, so a length of {:g} m is too short",
                                   a.id, b.id, touching, *length));
  }

  void anchor(const Ball& own, glm::dvec2 point, std::optional<double> length) {
    add({.first = own.id, .anchor = point}, point - own.position, length);
    layout::Constraint& constraint = ties.back().constraint;
    if (link.kind != Link::Kind::spring && constraint.length < 1e-3 * own.radius)
      constraint = {.rule = rule, .state = layout::CONSTRAINT_PIN};
  }

  void pinNearest(glm::dvec2 point, std::span<const Ball> among) {
    const Ball own =
        std::ranges::min(among, {}, [&](const Ball& ball) { return glm::distance(ball.position, point); });
    // A point along a chain is within half a spacing of a ball, and a crystal fills its region to a few rows.
    double spacing = never;
    for (const Ball& other : among) {
      if (other.id != own.id) spacing = std::min(spacing, glm::distance(other.position, own.position));
    }
    if (const double away = glm::distance(own.position, point);
        away > (spacing < never ? spacing / 2 : 0) + 8 * own.radius)
      link.origin.fail(
          fmt::format("the pin at [{:g}, {:g}] is {:.3g} m from the nearest of these balls, which is at "
                      "[{:g}, {:g}]. Put it on a ball",
                      point.x, point.y, away, own.position.x, own.position.y));
    ties.push_back({.first = own.id,
                    .anchor = own.position,
                    .constraint = {.rule = rule, .state = layout::CONSTRAINT_PIN}});
  }

  void add(Tie tie, glm::dvec2 apart, std::optional<double> length) {
    const double metres = length.value_or(glm::length(settings.shortestWay(apart)));
    for (int axis = 0; axis < 2; ++axis) {
      if (settings.isPeriodic(axis) && metres >= settings.size[axis] / 2)
        link.origin.fail(
            fmt::format("a link of {:g} m reaches half way round the periodic world. Use a shorter one, or a "
                        "larger --size",
                        metres));
    }
    tie.constraint = {.length = static_cast<float>(metres), .rule = rule};
    ties.push_back(tie);
  }
};

// A tie that keeps its length, with its balls.
struct Strut {
  const Tie* tie;
  Ball *first, *second;
  bool onlyPulls;

  [[nodiscard]] glm::dvec2 excess(const Settings& settings) const {
    const glm::dvec2 apart =
        settings.shortestWay((second != nullptr ? second->position : tie->anchor) - first->position);
    const double distance = glm::length(apart), stretch = distance - tie->constraint.length;
    if (onlyPulls && stretch < 0) return glm::dvec2(0);
    return (distance > 0 ? apart / distance : glm::dvec2(0, 1)) * stretch;
  }
  [[nodiscard]] double error(const Settings& settings) const {
    return glm::length(excess(settings)) / std::max(tie->constraint.length, 2 * first->radius);
  }
};

void shiftWithin(Ball& ball, glm::dvec2 shift, const Settings& settings) {
  ball.position += shift;
  for (int axis = 0; axis < 2; ++axis) {
    if (!settings.isPeriodic(axis))
      ball.position[axis] =
          std::min(std::max<double>(ball.position[axis], ball.radius), settings.size[axis] - ball.radius);
  }
}

}  // namespace

const Ball* ballWithId(std::span<const Ball> balls, std::uint32_t id) {
  const auto found = balls.begin() + rankOfId(balls, id, &Ball::id);
  return found != balls.end() && found->id == id ? &*found : nullptr;
}

glm::dvec2 spanOf(const Tie& tie, std::span<const Ball> balls, const Settings& settings) {
  const glm::dvec2 end = tie.isAnchored() ? tie.anchor : ballWithId(balls, tie.second)->position;
  return settings.shortestWay(end - ballWithId(balls, tie.first)->position);
}

std::vector<Tie> tiesOf(const Link& link, std::uint32_t rule, std::span<const Ball> balls,
                        const Settings& settings) {
  const LinkEnds& ends = link.ends;
  TieMaker maker{link, rule, balls, settings};
  if (ends.reachesComponents()) {
    for (const std::uint32_t id : ends.ids()) std::ignore = maker.ball(id);
    return {};
  }
  if (ends.ball) maker.anchor(maker.ball(*ends.ball), *ends.anchor, ends.length);
  for (std::size_t k = 1; k < ends.balls.size(); ++k)
    maker.join(maker.ball(ends.balls[k - 1]), maker.ball(ends.balls[k]), ends.length);
  for (std::size_t k = 0; k < ends.between.size(); ++k)
    maker.join(maker.ball(ends.between[k].x), maker.ball(ends.between[k].y),
               ends.lengths.empty() ? ends.length : ends.lengths[k]);
  for (std::size_t k = 1; !ends.chain.empty() && k < balls.size(); ++k)
    maker.join(balls[k - 1], balls[k], ends.length);
  const std::vector<glm::uvec2> mesh = meshOf(ends.mesh.empty() ? std::span<const Ball>() : balls);
  maker.ties.reserve(maker.ties.size() + mesh.size() + ends.pins.size());
  for (const glm::uvec2 pair : mesh) maker.join(balls[pair.x], balls[pair.y], ends.length);
  std::vector<Ball> named;
  for (const std::uint32_t id : ends.ids()) named.push_back(maker.ball(id));
  for (const glm::dvec2 pin : balls.empty() ? Points() : ends.pins)
    maker.pinNearest(pin, named.empty() ? balls : named);
  return std::move(maker.ties);
}

const Tie* drawTight(std::span<const Tie> ties, std::span<const Link> links, std::span<Ball> balls,
                     const Settings& settings, std::span<const std::uint32_t> held, double leftToTheLaw) {
  constexpr double closeEnough = 1e-6;
  const auto own = [&](std::uint32_t id) {
    const Ball* found = ballWithId(balls, id);
    return found != nullptr ? &balls[static_cast<std::size_t>(found - balls.data())] : nullptr;
  };
  std::vector<Strut> struts;
  for (const Tie& tie : ties) {
    const Link::Kind kind = tie.kind(links);
    const Strut strut{&tie, own(tie.first), own(tie.second), kind == Link::Kind::rope};
    if (tie.isWhole() && kind != Link::Kind::spring && strut.first != nullptr &&
        (strut.second != nullptr || tie.isAnchored()))
      struts.push_back(strut);
  }
  const auto errorOf = [&](const Strut& strut) { return strut.error(settings); };
  const auto worst = [&] { return std::ranges::max(struts, {}, errorOf); };
  if (struts.empty() || errorOf(worst()) < leftToTheLaw) return nullptr;

  const std::size_t sweeps = std::clamp<std::size_t>(2'000'000 / struts.size(), 20, 20'000);
  for (std::size_t sweep = 0; sweep < sweeps && (sweep % 16 > 0 || errorOf(worst()) > closeEnough); ++sweep) {
    const auto yieldOf = [&](const Ball* ball) {
      return ball == nullptr
                 ? 0
                 : (sweep < sweeps / 4 && std::ranges::binary_search(held, ball->id) ? 1e-6 : 1) / ball->mass;
    };
    for (const Strut& strut : struts) {
      const double first = yieldOf(strut.first), second = yieldOf(strut.second);
      const glm::dvec2 shift = strut.excess(settings) / (first + second);
      shiftWithin(*strut.first, shift * first, settings);
      if (strut.second != nullptr) shiftWithin(*strut.second, -shift * second, settings);
    }
  }
  return errorOf(worst()) > leftToTheLaw ? worst().tie : nullptr;
}

std::vector<std::uint32_t> idsOfTies(std::span<const Tie> ties) {
  // A ball of a mesh has many ties. A table of the latest ids keeps most repeats out of the sort.
  std::vector<std::uint32_t> ids, latest(std::bit_ceil(ties.size() / 4 + 1), NO_BALL);
  for (const Tie& tie : ties) {
    for (const std::uint32_t id : {tie.first, tie.isAnchored() ? tie.first : tie.second}) {
      if (std::exchange(latest[id & (latest.size() - 1)], id) != id) ids.push_back(id);
    }
  }
  sortUnique(ids);
  return ids;
}

}  // namespace balls
