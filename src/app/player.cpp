#include "app/player.hpp"

#include <algorithm>
#include <cmath>

#include "core/stopwatch.hpp"
#include "setup/start.hpp"

namespace balls {
namespace {

// Moves `value` towards `target`, with a time constant of half a second.
void ease(double& value, double target, double elapsed) {
  value += (target - value) * (1 - std::exp(-2 * elapsed));
}

}  // namespace

Player::Player(Device& device, Scene scene, const RunLength& length)
    : device_(&device),
      scene_(std::move(scene)),
      length_(length),
      simulation_(startScene(device, scene_)),
      events_(std::make_unique<LiveEvents>(*simulation_, scene_.optics)),
      schedule_(*simulation_, length),
      paused_(scene_.view.paused && !length.ends()),
      shownTime_(simulation_->time()) {
  measure(never);
}

void Player::replaceSimulation(const Scene& scene) {
  auto fresh = startScene(*device_, scene);
  auto events = std::make_unique<LiveEvents>(*fresh, scene.optics);
  schedule_ = Schedule(*fresh, length_);
  events_ = std::move(events);
  simulation_ = std::move(fresh);
  shownTime_ = simulation_->time();
}

void Player::open(Scene scene) {
  replaceSimulation(scene);
  scene_ = std::move(scene);
  history_.clear();
  paused_ = paused_ || scene_.view.paused;
  measure(never);
}

void Player::reset() {
  remember();
  replaceSimulation(scene_);
  paused_ = paused_ || scene_.view.paused;
  measure(never);
}

void Player::remember() {
  constexpr std::uint64_t mostBytes = std::uint64_t{1} << 30;
  const std::uint64_t room = std::min<std::uint64_t>(30, 2 * mostBytes / device_->allocatedBytes());
  while (!history_.empty() && history_.size() >= room) history_.pop_front();
  if (room == 0) return;
  history_.push_back({.settings = simulation_->settings(),
                      .apparatus = simulation_->apparatus(),
                      .optics = scene_.optics,
                      .state = std::make_shared<Arrays>(simulation_->save())});
}

bool Player::undo() {
  if (history_.empty()) return false;
  replaceSimulation(history_.back());
  history_.pop_back();
  measure(never);
  return true;
}

bool Player::playTo(double time, double budget) {
  schedule_.advance(budget, time);
  const double elapsed = (std::min(time, simulation_->time()) - shownTime_) / timeRate();
  shownTime_ = std::min(time, simulation_->time());
  measure(elapsed);
  return shownTime_ == time;
}

void Player::play(double elapsed, double budget) {
  const double before = shownTime_;
  if (!paused_) {
    constexpr double longestFrame = 0.1;  // s: after a stall, do not rush to catch up
    shownTime_ = std::max(shownTime_, simulation_->time() - simulation_->timeStep());
    shownTime_ += std::min(elapsed, longestFrame) * timeRate();
    // A run with an end is a script's, and would wait for ever if a scene paused it.
    if (scene_.view.pauseAtCollisions && !length_.ends()) {
      advanceUntilCollision(budget);
    } else {
      schedule_.advance(budget, shownTime_);
    }
  }
  shownTime_ =
      paused_ || schedule_.finished() ? simulation_->time() : std::min(shownTime_, simulation_->time());
  if (elapsed > 0) ease(achievedRate_, paused_ ? 0 : (shownTime_ - before) / elapsed, elapsed);
  measure(elapsed);
}

void Player::advanceUntilCollision(double budget) {
  const auto collisions = [&] {
    const Measurements now = simulation_->measure();
    return now.collisions + now.wallCollisions;
  };
  const std::uint64_t before = collisions();
  const Stopwatch watch;
  do {
    schedule_.advance(0, shownTime_);
    paused_ = collisions() > before;
  } while (!paused_ && simulation_->time() < shownTime_ && watch.seconds() < budget);
}

void Player::measure(double elapsed) {
  measurements_ = simulation_->measure();
  const double top =
      scene_.view.colouring == Colouring::force ? 3 * measurements_.meanStress : 2.2 * measurements_.rmsSpeed;
  if (std::isfinite(top)) ease(topValue_, top, elapsed);
}

void Player::stepOnce() {
  paused_ = true;
  schedule_.advance(0);
}

void Player::setTimeRate(double rate) {
  scene_.view.timeRate = std::clamp(rate, 1e-6, 1e6);
}

void Player::setColouring(Colouring colouring) {
  scene_.view.colouring = colouring;
  measure(never);
}

double Player::gravityWhenOn() const {
  const Settings& settings = scene_.changedSettings.value_or(scene_.settings);
  if (settings.gravity != 0) return settings.gravity;
  const double speed = measurements_.rmsSpeed;
  return speed > 0 ? 2 * speed * speed / settings.size.y : 9.81;
}

void Player::toggleGravity() {
  Settings settings = simulation_->settings();
  settings.gravity = settings.gravity == 0 ? gravityWhenOn() : 0;
  simulation_->change(settings);
}

void Player::nextColouring() {
  auto next =
      static_cast<Colouring>((static_cast<std::size_t>(scene_.view.colouring) + 1) % colouringNames().size());
  if (next == Colouring::force && !simulation_->state().features().contacts) next = Colouring::group;
  if (next == Colouring::group && scene_.groups.size() < 2) next = Colouring::flow;
  setColouring(next);
}

Look Player::look() const {
  Look look{
      .colouring = scene_.view.colouring, .topValue = topValue_, .lag = simulation_->time() - shownTime_};
  if (const LiveEvents::Layer* layer = events_->picked();
      layer != nullptr && layer->kind == LiveEvents::Kind::balls) {
    look.onlyRank = layer->pickedRank;
    look.phosel = layer->event->phosel;
  }
  return look;
}

}  // namespace balls
