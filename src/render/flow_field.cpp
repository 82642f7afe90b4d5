#include "render/flow_field.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include "engine/storage/ball_kernel.hpp"

namespace balls {
namespace {

constexpr double maxSquares = 16'000;

// More balls buy both a finer grid and less noise in each square.
glm::ivec2 sizeFor(const FrameState& frame) {
  const double count = std::exp2(std::round(std::log2(frame.count() + 1.0)));
  const glm::dvec2 world = frame.settings().size;
  const double squares = std::min(0.5 * std::pow(count, 0.72), maxSquares);
  return glm::clamp(world * std::sqrt(squares / (world.x * world.y)), 2.0, maxSquares / 2);
}

glm::vec2 velocityOf(const glm::vec4& sums) {
  return sums.w > 1e-3F ? glm::vec2(sums) / sums.w : glm::vec2(0);
}

float percentile(std::vector<float> values, double fraction) {
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(fraction * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

}  // namespace

FlowField::Squares FlowField::sample(const FrameState& frame, const Measurements& now) {
  const auto count = static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y);
  const double perSpeed = now.rmsSpeed > 0 ? 256 / now.rmsSpeed : 1;
  const double perEnergy =
      now.kineticEnergy > 0 ? 256 * static_cast<double>(now.balls) / now.kineticEnergy : 1;
  sums_.reserve(frame.device(), 4 * count);
  sums_.clear();
  runOnBalls(frame, "render/field.cl", "sumField", size_, static_cast<float>(perSpeed),
             static_cast<float>(perEnergy), sums_);
  const std::vector<std::int32_t> sums = sums_.read(4 * count);
  const glm::vec4 unit(1 / perSpeed, 1 / perSpeed, 1 / perEnergy, 1);
  Squares squares(count);
  for (std::size_t i = 0; i < count; ++i)
    squares[i] = unit * glm::vec4(sums[4 * i], sums[4 * i + 1], sums[4 * i + 2], sums[4 * i + 3]);
  return squares;
}

std::size_t FlowField::indexOf(glm::ivec2 square, const Settings& settings) const {
  for (int axis = 0; axis < 2; ++axis) {
    if (square[axis] < 0) square[axis] = settings.isPeriodic(axis) ? size_[axis] - 1 : 0;
    if (square[axis] == size_[axis]) square[axis] = settings.isPeriodic(axis) ? 0 : size_[axis] - 1;
  }
  return static_cast<std::size_t>(square.y) * static_cast<std::size_t>(size_.x) +
         static_cast<std::size_t>(square.x);
}

void FlowField::blur(Squares& squares, const Settings& settings) const {
  for (const glm::ivec2 way : {glm::ivec2(1, 0), {0, 1}}) {
    const Squares old = squares;
    auto result = squares.begin();
    for (glm::ivec2 at(0); at.y < size_.y; ++at.y) {
      for (at.x = 0; at.x < size_.x; ++at.x, ++result) {
        *result = (*result + old[indexOf(at - way, settings)] + old[indexOf(at + way, settings)]) / 3.0F;
      }
    }
  }
}

std::vector<float> FlowField::quantity(Colouring colouring, const Settings& settings, double meanMass) const {
  Squares squares = means_;
  blur(squares, settings);
  if (colouring == Colouring::vorticity) blur(squares, settings);
  const glm::vec2 spacing = settings.size / glm::dvec2(size_);
  const auto velocityAt = [&](int x, int y) { return velocityOf(squares[indexOf({x, y}, settings)]); };
  std::vector<float> values;
  for (int y = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      const glm::vec4& sums = squares[values.size()];
      const float speed = glm::length(velocityOf(sums));
      if (colouring == Colouring::flow) {
        values.push_back(speed);
      } else if (colouring == Colouring::heat) {
        values.push_back(std::max(
            0.0F, sums.z / std::max(sums.w, 1e-3F) - static_cast<float>(meanMass) * speed * speed / 2));
      } else {
        values.push_back((velocityAt(x + 1, y).y - velocityAt(x - 1, y).y) / (2 * spacing.x) -
                         (velocityAt(x, y + 1).x - velocityAt(x, y - 1).x) / (2 * spacing.y));
      }
    }
  }
  return values;
}

void FlowField::update(const FrameState& frame, const Measurements& now, Colouring colouring) {
  const Settings& settings = frame.settings();
  const double time = frame.time();
  const glm::ivec2 size = sizeFor(frame);
  const bool afresh = std::exchange(size_, size) != size || time < time_;
  const double elapsed = time - std::exchange(time_, time);

  // Remember for as long as a ball takes to cross a few squares: any longer would smear what moves.
  const double crossings = elapsed * now.rmsSpeed * size_.x / settings.size.x;
  const double weight = afresh || !std::isfinite(crossings) ? 1 : 1 - std::exp(-crossings / 2);
  const Squares sampled = sample(frame, now);
  means_.resize(sampled.size());
  for (std::size_t i = 0; i < sampled.size(); ++i)
    means_[i] = glm::mix(means_[i], sampled[i], static_cast<float>(weight));

  std::vector<float> values =
      quantity(colouring, settings, now.balls > 0 ? now.mass / static_cast<double>(now.balls) : 0);
  Range wanted{colouring == Colouring::heat ? percentile(values, 0.02) : 0, percentile(values, 0.99)};
  if (colouring == Colouring::vorticity) {
    wanted.high = std::max<double>(wanted.high, -percentile(values, 0.01));
    wanted.low = -wanted.high;
  }
  const double easing =
      std::exchange(colouring_, colouring) != colouring || afresh ? 1 : std::max(weight, 0.05);
  range_ = {std::lerp(range_.low, wanted.low, easing), std::lerp(range_.high, wanted.high, easing)};
  for (float& value : values)
    value = static_cast<float>((value - range_.low) / std::max(range_.high - range_.low, 1e-30));
  values_.reserve(frame.device(), values.size());
  values_.write(values);
}

}  // namespace balls
