// Hinges, sliders and welds.
#pragma once

#include <span>

#include <map>
#include "model/component.hpp"
#include "model/matter/matter.hpp"

namespace balls {

/// Whether a motor or a spring is on a slider, which gives its keys their units. Equality ignores that.
struct Slides {
  bool value = false;
  bool operator==(const Slides& /*other*/) const { return true; }
};

struct Motor {
  double speed = 0;
  std::optional<double> torque{}, force{};
  Slides slides{};

  Fields fields();
  bool operator==(const Motor&) const = default;
};

struct JointSpring {
  double stiffness = 0;
  double damping = 0;
  double rest = 0;
  Slides slides{};

  Fields fields();
  bool operator==(const JointSpring&) const = default;
};

/// Holds its first component to its second, or to the world. Its travel is how far the first has turned on a
/// hinge, in degrees, or gone along a slider, in metres.
struct Joint {
  enum class Kind { hinge, slider, weld };
  static inline const Names kindNames{"hinge", "slider", "weld"};

  std::string name{};
  Kind kind = Kind::hinge;
  std::vector<std::string> components{};
  std::optional<glm::dvec2> at{};
  glm::dvec2 direction{1, 0};
  std::optional<Range> limits{};
  std::optional<Motor> motor{};
  std::optional<JointSpring> spring{};
  std::optional<double> breakForce{};
  double travel = 0;
  Origin origin{};

  Fields fields();
  void check(const Keys& keys);
  [[nodiscard]] std::string nameAt(std::size_t index) const {
    return name.empty() ? fmt::format("joint {}", index + 1) : name;
  }
  bool operator==(const Joint&) const = default;
};

/// Finds components by the names that joints and links give them.
class ComponentNames {
 public:
  explicit ComponentNames(std::span<const Component> components);

  /// None unless exactly one has it.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  /// Likewise null.
  [[nodiscard]] const Component* named(std::string_view name) const {
    const auto index = find(name);
    return index ? &components_[*index] : nullptr;
  }
  /// Throws Error, with that origin, where find() gives none.
  [[nodiscard]] const Component& require(std::string_view name, const Origin& origin) const;

 private:
  std::span<const Component> components_;
  std::multimap<std::string, std::size_t> indices_;
};

/// Where a joint is: at its own point, or else at its first component. None if that is not there.
std::optional<glm::dvec2> placeOf(const Joint& joint, const ComponentNames& names);

/// Takes the points of joints and links along with their components, which stood as in `from`. A joint goes
/// with its first.
void carryFastenings(Scene& scene, std::span<const Component> from);

/// Throws Error, with the file and line, if a joint or a link names a part that it cannot hold.
void requireSoundJoints(const Scene& scene);

}  // namespace balls
