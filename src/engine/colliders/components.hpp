#pragma once

#include <map>
#include <tuple>

#include "compute/buffer.hpp"
#include "engine/archive.hpp"
#include "engine/colliders/drive.hpp"
#include "engine/colliders/hit_rules.hpp"
#include "engine/colliders/vessel.hpp"
#include "geometry/ticks.hpp"

#include "engine/frame_state.hpp"
#include "model/measurements.hpp"

namespace balls {

/// A scene's components on the device.
class Components {
 public:
  Components(Device& device, const Settings& settings, std::vector<Component> components);

  [[nodiscard]] bool empty() const { return components_.empty(); }
  [[nodiscard]] const std::vector<Component>& list() const { return components_; }
  /// With the angle, phase or travel that their motion has brought them to, and switched off if they have
  /// broken.
  [[nodiscard]] std::vector<Component> standing() const;
  /// Components that would go on from there as these will.
  [[nodiscard]] std::vector<Component> restarting(const layout::Step& next) const;
  [[nodiscard]] std::vector<ComponentReading> readings() const;
  void resetCounts();
  /// After each epoch, with its steps times its balls. See counts().
  void noteWork(std::uint64_t ballSteps);
  /// Takes over the motion and counts of those in `old` that are placed alike and have the same kind of
  /// motion. Returns whether all take the same room as before.
  bool inherit(const Components& old);
  /// Takes the colours of a list that differs in nothing else, and returns whether it is such a one.
  bool repaint(const std::vector<Component>& components);
  /// All the balls that they have removed.
  [[nodiscard]] std::uint64_t absorbed() const;

  /// Takes one out of its own motion, but for a turning, and has its origin head for a point at `pace` m/s.
  void hold(std::size_t index, glm::dvec2 origin, double pace);
  /// Pistons go on from where they are, and the others have that as their position.
  void release();
  [[nodiscard]] bool anyHeld() const {
    return std::ranges::any_of(held_, [](const auto& entry) { return !entry.second.glides; });
  }

  [[nodiscard]] const HitRules& rules() const { return rules_; }
  /// Takes those that have had their last hit out of the balls' way. Returns whether there were any.
  bool dropBroken();
  /// As list(), with those switched off.
  [[nodiscard]] std::vector<Component> withoutBroken() const;

  [[nodiscard]] bool hasArcs() const { return hasArcs_; }
  [[nodiscard]] bool mayRemove() const { return mayRemove_; }
  [[nodiscard]] bool needContacts() const { return needContacts_; }

  [[nodiscard]] Drive drive(glm::dvec2 fall) const;
  /// In m: the least radius of a bowl that takes such a ball, or infinity.
  [[nodiscard]] double tightestBowl(double ballRadius) const;
  [[nodiscard]] bool moves() const { return moves_; }

  /// Whether any may leave its place, other than by turning or swinging.
  [[nodiscard]] bool shift() const { return !held_.empty() || !drive_.pistons.empty(); }
  [[nodiscard]] const Rooms& rooms(double smallestRadius) const {
    return vessel_->roomsOf(settings_, components_, shift() ? standing() : withoutBroken(), smallestRadius);
  }

  /// Makes sure that a ball finds every primitive within `margin` of its centre.
  void cover(double margin, std::uint32_t balls);

  /// For `move`: how many it has to look at, and their buffers.
  using MotionArguments = std::tuple<std::uint32_t, BufferRef, BufferRef, BufferRef>;
  [[nodiscard]] MotionArguments motionArguments() const;

  /// For collideWalls: the source that goes before it, and COMPONENT_PARAMETERS.
  [[nodiscard]] const std::string& preamble() const { return preamble_; }
  [[nodiscard]] auto arguments() const {
    const auto buffers = std::tie(primitiveStarts_, listedPrimitives_, groups_, primitiveBuffer_, table_,
                                  frames_, parameters_, counters_);
    return std::tuple(squares_, empty() ? std::nullopt : std::optional(buffers));
  }

  void transfer(const Archive& archive);

 private:
  struct Grip {
    layout::ComponentParameters row;  // when it is free
    layout::int2 start;
    double pace = 0;
    bool glides = false;  // by its own key, and not by a hand
  };

  /// The device's counters have 32 bits. Each is unwrapped from its total at the last look, which is never
  /// 2³² counts ago.
  [[nodiscard]] std::vector<std::uint64_t> counts() const;
  void transferCounters(const Archive& archive);
  void carryOn(std::size_t index, const Components& old, std::size_t from);
  void keepCounts(std::size_t index, const Components& old, std::size_t from);
  /// See gridOfPrimitives().
  [[nodiscard]] std::vector<std::uint32_t> leaders() const;

  Device* device_;
  Settings settings_;
  Ticks ticks_;
  std::vector<Component> components_;
  std::vector<layout::Primitive> primitives_;
  std::vector<std::uint32_t> firstCounters_;
  std::uint32_t firstPasses_ = 0;  // they follow the counts
  std::vector<std::uint64_t> totals_;
  std::uint64_t ballStepsSinceLook_ = 0;
  std::map<std::size_t, Grip> held_;
  std::set<double> bowlRadii_;
  std::string preamble_;
  bool hasArcs_ = false;
  bool mayRemove_ = false;
  bool moves_ = false;
  bool needContacts_ = false;
  Drive drive_;
  HitRules rules_;
  std::shared_ptr<Vessel> vessel_ =
      std::make_shared<Vessel>();  // copies share it, while their list is the same
  std::set<std::size_t> broken_;
  double margin_ = 0;
  std::uint64_t absorbedEarlier_ = 0;
  layout::uint2 squares_{1, 1};
  Buffer<std::uint32_t> primitiveStarts_;
  Buffer<std::uint32_t> listedPrimitives_;
  Buffer<layout::PrimitiveGroup> groups_;
  Buffer<layout::Primitive> primitiveBuffer_;
  Buffer<layout::ComponentParameters> table_;
  Buffer<layout::Frame> frames_;
  Buffer<float> parameters_;
  Buffer<std::uint32_t> counters_;
};

}  // namespace balls
