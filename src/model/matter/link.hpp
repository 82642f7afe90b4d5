#pragma once

#include "model/matter/matter.hpp"
#include "model/shapes.hpp"

namespace balls {

/// Which balls are tied to which, and to what. One of its forms is in use.
struct LinkEnds {
  std::optional<std::uint32_t> ball{};
  std::optional<glm::dvec2> anchor{};
  std::vector<double> balls{};
  std::string chain{}, mesh{};
  Points between{};
  Points pins{};
  std::optional<double> length{};
  std::vector<double> lengths{};
  std::vector<std::string> components{}, over{};
  Points at{};
  Points pegs{};
  std::vector<double> turns{};  ///< one for each of those

  /// Such a link has just two ends: its balls, then its components, and then its anchor.
  [[nodiscard]] bool reachesComponents() const { return !components.empty() || !over.empty(); }

  /// The one that it takes all its balls from, if any.
  [[nodiscard]] const std::string& group() const { return chain.empty() ? mesh : chain; }
  /// Those that it names by id.
  [[nodiscard]] std::vector<std::uint32_t> ids() const;
  /// Gives each of those another id.
  void renumber(const std::function<std::uint32_t(std::uint32_t)>& next);
  bool operator==(const LinkEnds&) const = default;
};

/// One link, or many that are alike.
struct Link {
  /// In the order of the LINK_ constants of kernels/layouts/matter.h.
  enum class Kind { rod, rope, spring };
  static inline const Names kindNames{"rod", "rope", "spring"};

  std::string name{};
  LinkEnds ends{};
  Kind kind = Kind::rod;
  std::optional<double> stiffness{};
  double damping = 0;
  std::optional<double> breakForce{};
  std::uint32_t colour = 0;
  Origin origin{};

  Fields fields();
  void check(const Keys& keys);
  bool operator==(const Link&) const = default;
};

}  // namespace balls
