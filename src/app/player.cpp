#include "app/player.hpp"

#include <algorithm>
#include <cmath>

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
      schedule_(*simulation_, length),
      shownTime_(simulation_->time()),
      gravityWhenOn_(simulation_->settings().gravity) {
  measure(never);
}

void Player::open(Scene scene) {
  auto fresh = startScene(*device_, scene);
  schedule_ = Schedule(*fresh, length_);
  simulation_ = std::move(fresh);
  scene_ = std::move(scene);
  gravityWhenOn_ = simulation_->settings().gravity;
  shownTime_ = simulation_->time();
  measure(never);
}

void Player::play(double elapsed, double budget) {
  const double before = shownTime_;
  if (!paused_) {
    constexpr double longestFrame = 0.1;  // s: after a stall, do not rush to catch up
    shownTime_ = std::max(shownTime_, simulation_->time() - simulation_->timeStep());
    shownTime_ += std::min(elapsed, longestFrame) * timeRate();
    schedule_.advance(budget, shownTime_);
  }
  shownTime_ =
      paused_ || schedule_.finished() ? simulation_->time() : std::min(shownTime_, simulation_->time());
  if (elapsed > 0) ease(achievedRate_, paused_ ? 0 : (shownTime_ - before) / elapsed, elapsed);
  measure(elapsed);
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

void Player::scaleTimeRate(double factor) {
  scene_.view.timeRate = std::clamp(timeRate() * factor, 1e-6, 1e6);
}

void Player::toggleGravity() {
  Settings settings = simulation_->settings();
  if (gravityWhenOn_ == 0) {
    // For a scene without gravity, pick one that thins its gas visibly over the world's height.
    const double speed = measurements_.rmsSpeed;
    gravityWhenOn_ = speed > 0 ? 2 * speed * speed / settings.size.y : 9.81;
  }
  settings.gravity = settings.gravity == 0 ? gravityWhenOn_ : 0;
  simulation_->change(settings);
}

void Player::nextColouring() {
  Colouring& colouring = scene_.view.colouring;
  colouring = static_cast<Colouring>((static_cast<std::size_t>(colouring) + 1) % colouringNames().size());
  if (colouring == Colouring::force && !simulation_->store().features().contacts) colouring = Colouring::flow;
  measure(never);
}

Look Player::look() const {
  return {scene_.view.colouring, topValue_, simulation_->time() - shownTime_};
}

}  // namespace balls
