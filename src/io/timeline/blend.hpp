#pragma once

#include <span>

#include "model/field.hpp"

namespace balls {

/// The way from one value of a key to another.
class Blend {
 public:
  /// Of two fields for one key. None unless both hold a colour, or as many numbers.
  /// It owns those that `element` names, as in position.1, or else all.
  static std::optional<Blend> between(const Field& from, const Field& to,
                                      std::span<const std::string> element = {});
  [[nodiscard]] static std::vector<double> numbersOf(const Field& field);

  /// For a share from 0 to 1.
  [[nodiscard]] std::vector<double> numbersAt(double share) const;
  /// With its own in place among those of the whole field.
  [[nodiscard]] std::vector<double> among(std::vector<double> whole, double share) const;
  /// As TOML.
  [[nodiscard]] std::string textOf(const std::vector<double>& values) const;
  /// Of its own numbers alone.
  [[nodiscard]] std::string ownTextAt(double share) const;
  [[nodiscard]] bool ownsAll() const { return end_ - first_ == to_.size(); }

 private:
  enum class Kind { real, whole, ratio, colour };

  Kind kind_ = Kind::real;
  std::vector<double> from_, to_;
  std::size_t first_ = 0, end_ = 0;  // of its own
  std::string form_;                 // with {} for each number
};

}  // namespace balls
