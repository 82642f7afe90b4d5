#include "app/mouse.hpp"

#include <GLFW/glfw3.h>

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "setup/crowd.hpp"

namespace balls {
namespace {

constexpr double throwSeconds = 0.12;  // a throw takes the cursor's velocity over this long
constexpr double followRate = 25;      // per real second

// In m/s of simulated time. Beyond 100 diameters a frame, a hand would only slow the clock.
double topSpeed(const Player& player) {
  const Simulation& simulation = player.simulation();
  const double worldLimit = 4 * glm::length(simulation.settings().size);
  return std::min(worldLimit, 100 * 60 * 2 * simulation.state().sizes().meanRadius()) / player.timeRate();
}

}  // namespace

void Mouse::handle(const InputEvent& event, Player& player, Camera& camera, float uiScale) {
  using Kind = InputEvent::Kind;
  const glm::dvec2 moved = event.pixel - std::exchange(pixel_, event.pixel);
  if (event.kind == Kind::motion) {
    if (panning_) camera.pan(moved);
    if (grab_) grab_->moved = true;
    trail_.push_back(event);
    while (trail_.size() > 2 && trail_[1].time < event.time - throwSeconds) trail_.pop_front();
  } else if (event.kind == Kind::wheel) {
    camera.zoomAbout(pixel_, std::pow(1.25, event.wheel),
                     2.0 * player.simulation().state().sizes().minRadius);
  } else if (event.code != GLFW_MOUSE_BUTTON_LEFT) {
    panning_ = event.kind == Kind::press;
  } else if (event.kind == Kind::press) {
    trail_ = {event};
    press(player, camera, uiScale);
  } else if (grab_) {
    release(event.time, player, camera);
  }
}

void Mouse::press(Player& player, const Camera& camera, float uiScale) {
  Simulation& simulation = player.simulation();
  const glm::dvec2 point = camera.toMetres(pixel_);
  const glm::dvec2 size = simulation.settings().size;
  if (point != glm::clamp(point, glm::dvec2(0), size)) return;

  player.remember();
  const auto nearest = simulation.nearest(point, 3 * uiScale / camera.pixelsPerMetre());
  if (const auto ball = nearest ? simulation.ball(nearest->id) : std::nullopt) {
    const glm::dvec2 offset = ball->position - point;
    grab_ = Grab{ball->id, ball->radius, offset - size * glm::round(offset / size)};
    update(player, camera);
  } else if (!addAt(simulation, point)) {
    throw Error("no room for a ball there");
  }
}

void Mouse::update(Player& player, const Camera& camera) {
  if (!grab_) return;
  Simulation& simulation = player.simulation();
  const Settings& settings = simulation.settings();
  glm::dvec2 target = camera.toMetres(pixel_) + grab_->offset;
  for (int axis = 0; axis < 2; ++axis) {
    if (settings.isPeriodic(axis)) continue;
    target[axis] = std::max(grab_->radius, std::min(target[axis], settings.size[axis] - grab_->radius));
  }
  simulation.hold(MouseJoint{grab_->id, target, followRate / player.timeRate(), topSpeed(player)});
  if (player.paused() && std::exchange(grab_->moved, false)) simulation.place(grab_->id, target, {0, 0});
}

glm::dvec2 Mouse::cursorVelocity(double time) const {
  if (time - trail_.back().time > throwSeconds) return {0, 0};
  const double seconds = std::clamp(time - trail_.front().time, throwSeconds / 4, 2 * throwSeconds);
  return (trail_.back().pixel - trail_.front().pixel) / seconds;
}

void Mouse::release(double time, Player& player, const Camera& camera) {
  update(player, camera);
  player.simulation().hold({});
  if (grab_ && !player.paused()) {
    glm::dvec2 velocity = cursorVelocity(time) / (camera.pixelsPerMetre() * player.timeRate());
    velocity /= std::max(1.0, glm::length(velocity) / topSpeed(player));
    player.simulation().place(grab_->id, {}, velocity);
  }
  grab_.reset();
}

}  // namespace balls
