#include "engine/emitters.hpp"

#include <algorithm>
#include <cmath>

#include "core/parse.hpp"
#include "core/random.hpp"
#include "engine/limits.hpp"
#include "geometry/occupancy.hpp"

namespace balls {
namespace {

constexpr std::uint64_t noneWaits = UINT64_MAX;

// A region may reach the walls, but no ball starts in one.
glm::dvec2 withinWalls(const Settings& world, const Ball& ball) {
  glm::dvec2 place = ball.position;
  for (int axis = 0; axis < 2; ++axis) {
    if (!world.isPeriodic(axis))
      place[axis] = std::max<double>(std::min(place[axis], world.size[axis] - ball.radius), ball.radius);
  }
  return place;
}

// It stays as it is if that would take it into a wall, or out of the world.
Ball flownOn(const Settings& world, const Ball& ball, double seconds) {
  Ball now = ball;
  now.position += (glm::dvec2(ball.velocity) + world.gravityVector() * seconds / 2.0) * seconds;
  now.velocity += world.gravityVector() * seconds;
  return Region{{0, 0}, world.size}.grown(-ball.radius).holds(now.position) ? now : ball;
}

double timeOfBall(const Emitter& emitter, std::uint64_t number) {
  return (static_cast<double>(number) + 0.5 - emitter.past) / emitter.rate;
}

std::uint64_t dueBy(const Emitter& emitter, double time) {
  return static_cast<std::uint64_t>(std::clamp(std::round(time * emitter.rate + emitter.past), 0.0, 1e19));
}

}  // namespace

Emitters::Emitters(const Settings& settings, const Apparatus& apparatus)
    : settings_(settings), emitters_(apparatus.emitters), waiting_(emitters_.size(), noneWaits) {
  for (const Emitter& emitter : emitters_) progress_.push_back({.due = dueBy(emitter, 0)});
  for (const Ball& ball : extremes()) inContext("an emitter", [&] { requireValid(settings, {&ball, 1}); });
  avoid(apparatus.components);
}

void Emitters::inherit(const Emitters& old, double time) {
  blocked_ = old.blocked_;
  for (std::size_t index = 0, from = 0; index < emitters_.size(); ++index, ++from) {
    // Where the list has grown shorter, those that are left are as they were.
    while (old.emitters_.size() + index > emitters_.size() + from && old.emitters_[from] != emitters_[index])
      ++from;
    const bool isOld = from < old.emitters_.size();
    if (isOld)
      std::tie(progress_[index], waiting_[index]) = std::tie(old.progress_[from], old.waiting_[from]);
    const std::uint64_t due = dueBy(emitters_[index], time);
    if (!isOld || !old.emitters_[from].enabled || due != dueBy(old.emitters_[from], time))
      progress_[index].due = due;
  }
}

// Balls that are due, and wait for the end of the epoch, are due at once.
std::vector<Emitter> Emitters::restarting(double time) const {
  std::vector<Emitter> later = emitters_;
  for (std::size_t index = 0; index < later.size(); ++index) {
    Emitter& emitter = later[index];
    if (emitter.count) emitter.count = remaining(index);
    emitter.past = std::min({time * emitter.rate + emitter.past,
                             static_cast<double>(progress_[index].due) + 0.499, Emitter::longestPast});
  }
  return later;
}

void Emitters::avoid(std::span<const Component> components) {
  if (!emitters_.empty())
    obstacles_.emplace(settings_, components, std::ranges::max(extremes(), {}, &Ball::radius).radius);
}

void Emitters::follow(std::span<const Component> standing) {
  if (obstacles_) obstacles_->moveTo(standing);
}

std::vector<Ball> Emitters::extremes() const {
  std::vector<Ball> balls;
  for (const Emitter& emitter : emitters_) {
    for (const double radius : {emitter.sizes.radius.low, emitter.sizes.radius.high}) {
      balls.push_back(emitter.ballOfRadius(radius));
      balls.back().position = emitter.region.centre();
    }
  }
  return balls;
}

Emitters::Outlook Emitters::outlook() const {
  constexpr double sparsePacking = 0.02, liquidPacking = 0.4;
  Outlook all;
  for (std::size_t index = 0; index < emitters_.size(); ++index) {
    if (remaining(index) == 0 || !emitters_[index].enabled) continue;
    const Emitter& own = emitters_[index];
    const double due = timeOfBall(own, progress_[index].due);
    const double room = (own.material.liquid ? liquidPacking : sparsePacking) * own.region.size().x *
                        own.region.size().y / discArea(own.sizes.radius.high);
    all = {std::max(all.topSpeed, own.speed.high), std::min(all.nextDue, due),
           std::min(all.shortestInterval, 1 / own.rate), std::min(all.slack, room / own.rate)};
  }
  return all;
}

std::uint64_t Emitters::remaining(std::size_t index) const {
  const std::uint64_t count = emitters_[index].count.value_or(UINT64_MAX);
  return count - std::min(count, progress_[index].made);
}

std::uint64_t Emitters::expectedBy(double time) const {
  constexpr double scatteredPacking = 0.4;  // at which random tries begin to fail
  double total = 0;
  for (std::size_t index = 0; index < emitters_.size(); ++index) {
    const Emitter& own = emitters_[index];
    const double due = time * own.rate + own.past - static_cast<double>(progress_[index].due);
    const glm::dvec2 size = own.region.size();
    const double room = scatteredPacking * size.x * size.y / discArea(own.sizes.radius.high);
    if (own.enabled) total += std::min({std::max(due, 0.0), room, static_cast<double>(remaining(index))});
  }
  return static_cast<std::uint64_t>(std::min(total, 1e18));
}

std::vector<Ball> Emitters::emit(const Settings& world, double time, double lastStep, const Search& search) {
  constexpr int maxFailures = 64;  // tries in a row, after which the region counts as full
  constexpr double mostStepsLate = 8;
  std::vector<Ball> balls;
  for (std::size_t index = 0; index < emitters_.size(); ++index) {
    const Emitter& emitter = emitters_[index];
    const Range& radii = emitter.sizes.radius;
    Progress& progress = progress_[index];
    const auto due = std::max(progress.due, dueBy(emitter, time));
    const std::uint64_t wanted = std::min(due - progress.due, remaining(index));
    // The stream sets all emitters apart from other users of any seed, and the counter from each other.
    Random random(settings_.seed + 1, std::exchange(progress.due, due) << 8 | 0xE1, index << 48);
    if (wanted == 0 || !emitter.enabled) continue;

    const bool comesAlone = wanted == 1 && !emitter.material.liquid;
    const double late =
        comesAlone ? std::clamp(time - timeOfBall(emitter, due - 1), 0.0, mostStepsLate * lastStep) : 0;
    const double flight = (emitter.speed.high + world.gravityMagnitude() * late) * late;
    const std::vector<Ball> present = search(emitter.region.grown(radii.high + flight));
    Occupancy occupancy(settings_, present.size() + std::min<std::uint64_t>(wanted, 1 << 20));
    for (const Ball& ball : present) occupancy.add(ball.position, ball.radius);
    for (const Ball& ball : balls) occupancy.add(ball.position, ball.radius);

    std::uint64_t made = 0;
    for (; made < wanted; ++made) {
      // A ball that finds no room keeps its size for the next time, or a crowd would let only small ones out.
      std::uint64_t& sized = waiting_[index];
      if (sized == noneWaits) sized = due - wanted + made;
      Random sizes(settings_.seed + 1, sized << 8 | 0xE2, index << 48);
      Ball ball;
      bool fits = false, placed = false;
      for (int attempt = 0; attempt < (fits ? 1 : 8) * maxFailures && !placed; ++attempt) {
        // But a size that the components leave no room for gives way to another.
        if (attempt % maxFailures == 0)
          ball = emitter.ballOfRadius(drawInLogarithm(radii.low, radii.high, attempt == 0 ? sizes : random));
        ball.position = emitter.region.low + emitter.region.size() * random.uniformPair();
        ball.position = withinWalls(settings_, ball);
        if (!obstacles_->hasRoom(ball.position, ball.radius)) continue;
        fits = true;
        // Particles of liquid that are scattered with this much room come to about their own density.
        placed = occupancy.hasRoom(ball.position, emitter.material.liquid ? ball.radius / 2 : ball.radius);
      }
      if (!placed) break;
      sized = noneWaits;
      const glm::dvec2 draw = random.uniformPair();
      ball.velocity = rotated({std::lerp(emitter.speed.low, emitter.speed.high, draw.x), 0},
                              emitter.direction + emitter.spread * (2 * draw.y - 1));
      ball.group = groupIndex(index);
      // Step by step, so that it passes through nothing, not even a monitor.
      for (int step = 0; step * lastStep < late; ++step) {
        const Ball now = flownOn(world, ball, std::min(lastStep, late - step * lastStep));
        if (!obstacles_->hasRoom(now.position, now.radius) || !occupancy.hasRoom(now.position, now.radius) ||
            obstacles_->componentAt(now.position, now.radius))
          break;
        ball = now;
      }
      occupancy.add(ball.position, ball.radius);
      balls.push_back(ball);
    }
    progress.made += made;
    blocked_ += wanted - made;
  }
  return balls;
}

void Emitters::transfer(const Archive& archive) {
  archive.fixedRows<std::uint64_t>("emitter_progress", progress_);
  archive.rowsIfStored<std::uint64_t>("emitter_waiting", waiting_);
  archive.value("emitter_blocked", blocked_);
}

}  // namespace balls
