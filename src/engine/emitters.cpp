#include "engine/emitters.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/random.hpp"
#include "engine/occupancy.hpp"

namespace balls {

Emitters::Emitters(const Settings& settings, const Apparatus& apparatus)
    : settings_(settings), emitters_(apparatus.emitters), progress_(emitters_.size()) {
  avoid(apparatus.components);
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
    for (const double radius : {emitter.radius.low, emitter.radius.high}) {
      balls.push_back(emitter.ballOfRadius(radius));
      balls.back().position = emitter.region.centre();
    }
  }
  return balls;
}

double Emitters::topSpeed() const {
  double top = 0;
  for (std::size_t index = 0; index < emitters_.size(); ++index) {
    if (remaining(index) > 0) top = std::max(top, emitters_[index].speed.high);
  }
  return top;
}

double Emitters::shortestInterval() const {
  double interval = std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < emitters_.size(); ++index) {
    if (remaining(index) > 0) interval = std::min(interval, 1 / emitters_[index].rate);
  }
  return interval;
}

std::uint64_t Emitters::remaining(std::size_t index) const {
  const std::uint64_t count = emitters_[index].count.value_or(UINT64_MAX);
  return count - std::min(count, progress_[index].made);
}

// Ball k is due at (k + 1/2) / rate, so the count so far is the rate times the time, rounded.
double Emitters::nextDue() const {
  double next = std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < emitters_.size(); ++index) {
    if (remaining(index) > 0)
      next = std::min(next, (static_cast<double>(progress_[index].due) + 0.5) / emitters_[index].rate);
  }
  return next;
}

std::vector<Ball> Emitters::emit(double time, const Search& search) {
  constexpr int mostFailures = 64;  // tries in a row, after which the region counts as full
  std::vector<Ball> balls;
  for (std::size_t index = 0; index < emitters_.size(); ++index) {
    const Emitter& emitter = emitters_[index];
    Progress& progress = progress_[index];
    const auto due = std::max(progress.due, static_cast<std::uint64_t>(std::round(time * emitter.rate)));
    const std::uint64_t wanted = std::min(due - progress.due, remaining(index));
    Random random(settings_.seed + index + 1, std::exchange(progress.due, due) << 8 | 0xE1);
    if (wanted == 0) continue;

    const std::vector<Ball> present =
        search({emitter.region.low - emitter.radius.high, emitter.region.high + emitter.radius.high});
    Occupancy occupancy(settings_, present.size() + std::min<std::uint64_t>(wanted, 1 << 20));
    for (const Ball& ball : present) occupancy.add(ball.position, ball.radius);
    for (const Ball& ball : balls) occupancy.add(ball.position, ball.radius);

    std::uint64_t made = 0;
    for (; made < wanted; ++made) {
      Ball ball = emitter.ballOfRadius(drawInLogarithm(emitter.radius.low, emitter.radius.high, random));
      bool placed = false;
      for (int attempt = 0; attempt < mostFailures && !placed; ++attempt) {
        ball.position = emitter.region.low + emitter.region.size() * random.uniformPair();
        placed =
            occupancy.hasRoom(ball.position, ball.radius) && obstacles_->hasRoom(ball.position, ball.radius);
      }
      if (!placed) break;
      const glm::dvec2 draw = random.uniformPair();
      ball.velocity = rotated({std::lerp(emitter.speed.low, emitter.speed.high, draw.x), 0},
                              emitter.direction + emitter.spread * (2 * draw.y - 1));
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
  archive.value("emitter_blocked", blocked_);
}

}  // namespace balls
