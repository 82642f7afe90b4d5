#include "engine/colliders/component_frames.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "geometry/pieces.hpp"

namespace balls {
namespace {

glm::dvec3 motionOf(const layout::Frame& frame, glm::dvec2 point) {
  return {toDvec2(frame.velocity) +
              double{frame.spin} * rotated(point, directionOf(toDvec2(frame.now.turn)) + 90),
          frame.spin};
}

// Of its frame's origin, and its spin.
glm::dvec3 motionAtStart(const Component& own) {
  if (const auto* swing = std::get_if<Oscillation>(&own.motion))
    return {swing->amplitude * (2 * std::numbers::pi * swing->frequency * rotated({1, 0}, swing->phase).x),
            0};
  if (own.body() == nullptr)
    return {own.givesWay() ? own.piston()->speed * own.axis() : glm::dvec2(0),
            2 * std::numbers::pi * own.frequency()};
  return {own.body()->velocity - own.body()->spin * rotated(bulkOf(own).centre, own.angle + 90),
          own.body()->spin};
}

}  // namespace

ComponentFrames::ComponentFrames(Device& device, const Settings& settings, List list,
                                 std::vector<layout::ComponentParameters> rows)
    : settings_(settings), ticks_(settings) {
  std::vector<layout::Frame> frames;
  for (std::uint32_t movers = 0; layout::ComponentParameters & parameters : rows) {
    const Component& component = list[frames.size()];
    const layout::Pose pose{ticks_.shifted(parameters.home, component.origin() - component.position),
                            toFloat2(rotated({1, 0}, component.angle))};
    const glm::dvec3 motion = motionAtStart(component);
    frames.push_back(
        {.before = pose, .now = pose, .velocity = toFloat2(motion), .spin = static_cast<float>(motion.z)});
    centres_.push_back(component.body() != nullptr ? bulkOf(component).centre : glm::dvec2(0));
    if (component.givesWay()) parameters.mover = movers++;
  }
  rows_ = ownRows_ = std::move(rows);
  for (std::size_t index = 0; index < list.size(); ++index) {
    const Component& own = list[index];
    if (!own.glide) continue;
    grasp(own, index, frames[index]);
    steer(own, index, own.glide->to, own.glide->speed);
    held_[index].glides = true;
    frames[index] = gliding(own, index, frames[index]);
  }
  noteMotion(list);
  table_ = Buffer(device, rows_);
  frames_ = Buffer(device, frames);
}

void ComponentFrames::noteMotion(List list) {
  moves_ = areLed() || std::ranges::any_of(list, &Component::moves);
}

// A glide has its speed from the first instant, as each tick of an ease starts a new one.
layout::Frame ComponentFrames::gliding(const Component& own, std::size_t index, layout::Frame frame) const {
  const glm::dvec2 way = ticks_.separation(frame.now.origin, rows_[index].home);
  if (own.glide && way != glm::dvec2(0)) frame.velocity = toFloat2(glm::normalize(way) * own.glide->speed);
  return frame;
}

std::vector<Component> ComponentFrames::standing(std::vector<Component> list) const {
  const std::vector<layout::Frame> frames = frames_.read(moves_ ? frames_.size() : 0);
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const layout::Frame& frame = frames[index];
    Component& own = list[index];
    if (const auto held = held_.find(index);
        held != held_.end() && own.piston() == nullptr && own.body() == nullptr)
      own.position += ticks_.separation(held->second.start, frame.now.origin);
    if (auto* body = std::get_if<Body>(&own.motion)) {
      const glm::dvec2 turn = toDvec2(frame.now.turn);
      if (frame.now.origin.x != rows_[index].home.x || frame.now.origin.y != rows_[index].home.y ||
          held_.contains(index))
        own.position = settings_.size / 2.0 + ticks_.separation({0, 0}, frame.now.origin);
      if (turn != toDvec2(toFloat2(rotated({1, 0}, own.angle)))) own.angle = directionOf(turn);
      body->spin = frame.spin;
      body->velocity = motionOf(frame, centres_[index]);
    }
    if (own.turns()) own.angle = std::atan2(frame.now.turn.y, frame.now.turn.x) * 180 / std::numbers::pi;
    if (auto* swing = std::get_if<Oscillation>(&own.motion))
      swing->phase = std::remainder(swing->phase + frame.phase * 0x1p-32 * 360, 360);
    if (auto* piston = std::get_if<Piston>(&own.motion)) {
      const glm::dvec2 way = ticks_.separation(ticks_.fromMetres(own.position), frame.now.origin);
      piston->travel = std::clamp(glm::dot(way, piston->direction), piston->stroke.low, piston->stroke.high);
      piston->speed = glm::dot(toDvec2(frame.velocity), piston->direction);
    }
  }
  return list;
}

std::vector<glm::dvec3> ComponentFrames::motions() const {
  std::vector<glm::dvec3> all;
  for (const layout::Frame& frame : frames_.read()) all.push_back(motionOf(frame, centres_[all.size()]));
  return all;
}

void ComponentFrames::inherit(List list, const Succession& succession, const ComponentFrames& old,
                              List oldList) {
  const std::vector<layout::Frame> oldFrames = old.frames_.read();
  std::vector<layout::Frame> frames = frames_.read();
  for (std::size_t index = 0; index < list.size(); ++index) {
    const std::size_t from = succession.sources[index];
    if (from == Succession::none || !succession.carriesOn[index]) continue;
    const Component& own = list[index];
    frames[index] = gliding(own, index, carriedOn(own, index, old, oldList[from], from, oldFrames[from]));
  }
  frames_.write(frames);
}

layout::Frame ComponentFrames::carriedOn(const Component& own, std::size_t index, const ComponentFrames& old,
                                         const Component& was, std::size_t from, layout::Frame frame) const {
  if (own.isLocked()) frame = {.before = frame.now, .now = frame.now};
  if (const Body* body = own.body(), *before = was.body(); body != nullptr) {
    // A new velocity or spin is given to it where it now is.
    const glm::dvec3 now = motionOf(frame, centres_[index]);
    if (body->velocity != before->velocity || body->spin != before->spin) {
      frame.spin = static_cast<float>(body->spin != before->spin ? body->spin : now.z);
      frame.velocity = {};
      frame.velocity = toFloat2((body->velocity != before->velocity ? body->velocity : glm::dvec2(now)) -
                                glm::dvec2(motionOf(frame, centres_[index])));
    }
  }
  const auto grip = old.held_.find(from);
  glm::dvec2 shift = own.position - was.position;
  if (grip != old.held_.end() && grip->second.glides) {
    // One whose glide is as it was goes on from where it has got to. Any other is at its position.
    if (shift != glm::dvec2(0) || !own.glide)
      shift -= old.ticks_.separation(grip->second.start, frame.now.origin);
    frame.velocity = {};
  }
  const bool isSameWorld =
      settings_.size == old.settings_.size && settings_.boundary == old.settings_.boundary;
  for (layout::Pose* pose : {&frame.before, &frame.now})
    pose->origin = ticks_.shifted(
        isSameWorld ? pose->origin : ticks_.fromMetres(old.ticks_.toMetres(pose->origin)), shift);
  if (const auto* swing = std::get_if<Oscillation>(&own.motion);
      swing != nullptr && (shift != glm::dvec2(0) || swing->amplitude != was.axis()))
    frame.before.origin = frame.now.origin = ticks_.shifted(
        rows_[index].home, swing->amplitude * rotated({1, 0}, swing->phase + frame.phase * 0x1p-32 * 360).y);
  return frame;
}

bool ComponentFrames::hold(List list, std::size_t index, glm::dvec2 origin, double pace) {
  const bool isNew = !held_.contains(index);
  if (isNew) {
    layout::Frame frame = frames_.get(index);
    grasp(list[index], index, frame);
    frames_.set(index, frame);
    moves_ = true;
  }
  steer(list[index], index, origin, pace);
  table_.set(index, rows_[index]);
  return isNew;
}

void ComponentFrames::grasp(const Component& own, std::size_t index, layout::Frame& frame) {
  frame.acceleration = 0;
  if (!own.turns()) frame.spin = 0;
  held_[index] = {frame.now.origin};
}

void ComponentFrames::steer(const Component& own, std::size_t index, glm::dvec2 origin, double pace) {
  Grip& grip = held_[index];
  grip.pace = pace;
  grip.glides = false;
  layout::ComponentParameters& row = rows_[index] = ownRows_[index];
  row.home = ticks_.shifted(row.home, origin - own.position);
  row.motion = layout::MOTION_HELD;
  row.axis = {};
  row.pace = static_cast<float>(pace);
  if (!own.turns()) row.frequency = 0;
}

bool ComponentFrames::release(std::span<Component> list) {
  const std::vector<Component> now = standing({list.begin(), list.end()});
  std::vector<layout::Frame> frames = frames_.read();
  for (auto& [index, grip] : held_) {
    if (grip.glides) continue;
    list[index].glide.reset();
    frames[index].before = frames[index].now;
    frames[index].velocity = {};
    list[index].position = now[index].position;
    if (now[index].body() != nullptr) list[index].angle = now[index].angle;
    ownRows_[index].home = ticks_.fromMetres(now[index].position);
    rows_[index] = ownRows_[index];
  }
  frames_.write(frames);
  table_.write(rows_);
  const std::size_t released = std::erase_if(held_, [](const auto& entry) { return !entry.second.glides; });
  noteMotion(list);
  return released > 0;
}

bool ComponentFrames::anyInHand() const {
  return std::ranges::any_of(held_, [](const auto& entry) { return !entry.second.glides; });
}

// What gives way is driven instead while the timeline moves it.
void ComponentFrames::follow(List list, std::span<const Trend::Rate> rates, const Growth& growth) {
  trendSpeed_ = growth.speed;
  std::vector<layout::ComponentParameters> rows = ownRows_;
  for (const Trend::Rate& rate : rates) {
    const auto index = static_cast<std::size_t>(rate.index);
    if (index >= rows.size() || list[index].turns() || held_.contains(index)) continue;
    layout::ComponentParameters& row = rows[index];
    if (row.motion != layout::MOTION_OSCILLATE)
      std::tie(row.home, row.axis, row.motion) =
          std::tuple(ticks_.fromMetres(list[index].origin()), layout::float2(), layout::MOTION_OSCILLATE);
    std::tie(row.homeRate, row.axisRate) = std::pair(toFloat2(rate.place), toFloat2(rate.size));
    trendSpeed_ = std::max(trendSpeed_, glm::length(rate.place) + glm::length(rate.size));
  }
  for (const auto& [index, offset] : growth.offsets) rows[index].growth = offset;
  std::vector<layout::Frame> frames = frames_.read();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (held_.contains(index)) rows[index] = rows_[index];
    layout::Frame& frame = frames[index];
    if (ownRows_[index].motion == layout::MOTION_OSCILLATE) continue;
    if (rows[index].motion == layout::MOTION_OSCILLATE)
      frame = {.before = frame.before, .now = frame.now, .velocity = rows[index].homeRate};
    else if (rows_[index].motion == layout::MOTION_OSCILLATE)
      frame = {.before = frame.now, .now = frame.now};
  }
  frames_.write(frames);
  table_.write(rows_ = rows);
  noteMotion(list);
}

double ComponentFrames::leadingSpeed() const {
  double speed = trendSpeed_;
  for (const auto& [index, grip] : held_) speed = std::max(speed, grip.pace);
  return speed;
}

std::set<std::size_t> ComponentFrames::roaming(List list) const {
  std::set<std::size_t> all;
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    if (held_.contains(index) ||
        (list[index].body() != nullptr && rows_[index].motion != layout::MOTION_BODY))
      all.insert(index);
  }
  return all;
}

// In a periodic world each component meets the nearest image of a ball, which may not be its leader's.
std::vector<std::uint32_t> ComponentFrames::leaders(List list, bool isEasing) const {
  if (!moves_ || settings_.boundary != Boundary::walls) return {};
  const std::vector<layout::Frame> frames = frames_.read();
  std::map<std::tuple<std::size_t, double, double, double, double, std::uint32_t>, std::uint32_t>
      firstOfMotion;
  std::vector<std::uint32_t> leaders;
  for (const Component& component : list) {
    const auto index = static_cast<std::uint32_t>(leaders.size());
    const glm::dvec2 shared = component.turns() ? component.position : component.axis();
    const std::tuple key(component.motion.index(), component.frequency(), component.phase(), shared.x,
                         shared.y, frames[index].phase);
    leaders.push_back(component.piston() != nullptr || component.body() != nullptr || held_.contains(index) ||
                              rows_[index].growth != 0 || isEasing
                          ? index
                          : firstOfMotion.try_emplace(key, index).first->second);
  }
  return leaders;
}

}  // namespace balls
