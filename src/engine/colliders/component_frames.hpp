#pragma once

#include <glm/vec3.hpp>
#include <map>
#include <set>

#include "compute/buffer.hpp"
#include "engine/colliders/succession.hpp"
#include "engine/trend.hpp"
#include "geometry/ticks.hpp"
#include "layouts/components.h"

namespace balls {

/// Where the components are, and what moves each: its own motion, a glide, a hand or the timeline. A `List`
/// is the one that it was made from.
class ComponentFrames {
 public:
  using List = std::span<const Component>;

  explicit ComponentFrames(const Settings& settings) : settings_(settings), ticks_(settings) {}
  /// Puts them where they start.
  ComponentFrames(Device& device, const Settings& settings, List list,
                  std::vector<layout::ComponentParameters> rows);

  /// Gives each the place, angle, phase or travel that it has come to.
  [[nodiscard]] std::vector<Component> standing(std::vector<Component> list) const;
  /// The velocity of each one's position, or of a body's centre of mass, and its spin.
  [[nodiscard]] std::vector<glm::dvec3> motions() const;
  /// Takes over the motion of those that carry on.
  void inherit(List list, const Succession& succession, const ComponentFrames& old, List oldList);

  /// Returns whether it was not yet held.
  bool hold(List list, std::size_t index, glm::dvec2 origin, double pace);
  /// Those that were in a hand get their present place in the list. Returns whether there were any.
  bool release(std::span<Component> list);
  [[nodiscard]] bool anyInHand() const;

  /// What the timeline does to the components' shapes.
  struct Growth {
    std::map<std::size_t, std::uint32_t> offsets;  ///< of each that grows: see kernels/components/grow.cl
    double speed = 0;                              ///< m/s: the greatest
  };
  void follow(List list, std::span<const Trend::Rate> rates, const Growth& growth);

  [[nodiscard]] bool moves() const { return moves_; }
  /// Whether a hand, a glide or the timeline moves any.
  [[nodiscard]] bool areLed() const { return !held_.empty() || trendSpeed_ > 0; }
  /// In m/s: the greatest that the timeline gives, and the greatest of all that leads them.
  [[nodiscard]] double trendSpeed() const { return trendSpeed_; }
  [[nodiscard]] double leadingSpeed() const;
  /// Those that may be anywhere in the world by the next listing.
  [[nodiscard]] std::set<std::size_t> roaming(List list) const;
  /// See gridOfPrimitives(). While the timeline eases anything, each leads itself.
  [[nodiscard]] std::vector<std::uint32_t> leaders(List list, bool isEasing) const;

  [[nodiscard]] const std::vector<layout::ComponentParameters>& rows() const { return rows_; }
  [[nodiscard]] const Buffer<layout::ComponentParameters>& table() const { return table_; }
  [[nodiscard]] const Buffer<layout::Frame>& buffer() const { return frames_; }
  Buffer<layout::Frame>& buffer() { return frames_; }

 private:
  struct Grip {
    layout::int2 start;
    double pace = 0;
    bool glides = false;  // by its own key, and not by a hand
  };

  /// These two change the host's row and frame, and leave it to the caller to send them.
  void grasp(const Component& own, std::size_t index, layout::Frame& frame);
  void steer(const Component& own, std::size_t index, glm::dvec2 origin, double pace);
  [[nodiscard]] layout::Frame gliding(const Component& own, std::size_t index, layout::Frame frame) const;
  [[nodiscard]] layout::Frame carriedOn(const Component& own, std::size_t index, const ComponentFrames& old,
                                        const Component& was, std::size_t from, layout::Frame frame) const;
  void noteMotion(List list);

  Settings settings_;
  Ticks ticks_;
  std::vector<layout::ComponentParameters> ownRows_;  // as the scene has them
  std::vector<layout::ComponentParameters> rows_;     // with hands and trends
  std::vector<glm::dvec2> centres_;                   // of mass
  std::map<std::size_t, Grip> held_;
  double trendSpeed_ = 0;
  bool moves_ = false;
  Buffer<layout::ComponentParameters> table_;
  Buffer<layout::Frame> frames_;
};

}  // namespace balls
