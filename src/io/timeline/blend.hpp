#pragma once

#include "model/field.hpp"

namespace balls {

/// The way from one value of a key to another.
class Blend {
 public:
  /// Of two fields for one key. None unless both hold a colour, or as many numbers.
  static std::optional<Blend> between(const Field& from, const Field& to);

  /// As TOML, for a share from 0 to 1.
  [[nodiscard]] std::string textAt(double share) const;
  [[nodiscard]] std::vector<double> numbersAt(double share) const;

 private:
  enum class Kind { real, whole, ratio, colour };

  Kind kind_ = Kind::real;
  std::vector<double> from_, to_;
  std::string form_;  // with {} for each number
};

}  // namespace balls
