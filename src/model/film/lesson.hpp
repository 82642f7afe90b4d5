#pragma once

#include "model/field.hpp"

namespace balls {

/// A slider, a switch or a button of the scene's own.
struct Control {
  enum class Kind { slider, toggle, button };
  static inline const Names kindNames{"slider", "switch", "button"};

  std::string name{};
  Kind kind = Kind::slider;
  std::string key{};
  Range range{0, 1};
  std::optional<double> step{};
  std::string on = "true", off = "false";
  std::string value{};
  bool restarts = false;

  Fields fields();
  void check(const Keys& keys) const;
  bool operator==(const Control&) const = default;
};

/// What a pupil may change.
struct Lesson {
  static constexpr std::size_t maxControls = 12;

  bool isLocked = false;
  std::vector<Control> controls{};

  Fields fields();
  bool operator==(const Lesson&) const = default;
};

}  // namespace balls
