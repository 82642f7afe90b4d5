#pragma once

#include <map>
#include <tuple>

#include "compute/buffer.hpp"
#include "engine/archive.hpp"
#include "engine/colliders/component_grid.hpp"
#include "engine/colliders/drive.hpp"
#include "engine/colliders/hit_rules.hpp"
#include "engine/colliders/vessel.hpp"
#include "geometry/ticks.hpp"

#include "core/revision.hpp"
#include "engine/colliders/tallies.hpp"
#include "engine/frame_state.hpp"
#include "engine/rules/enclosures.hpp"
#include "engine/rules/rule_log.hpp"
#include "engine/trend.hpp"
#include "layouts/status.h"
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
  /// The velocity of each one's position, or of a body's centre of mass, and its spin.
  [[nodiscard]] std::vector<glm::dvec3> motions() const;
  /// Components that would go on from there as these will.
  [[nodiscard]] std::vector<Component> restarting() const;
  [[nodiscard]] std::vector<ComponentReading> readings() const { return tallies_.read(); }
  void resetCounts();
  [[nodiscard]] float loadScale() const { return tallies_.loadScale(); }
  void scaleLoads(double momentum) { tallies_.scaleLoads(momentum); }
  /// After each epoch, with its steps times its balls.
  void noteWork(std::uint64_t ballSteps);
  /// Takes over the motion and counts of those in `old` that they succeed, by successionOf(). Returns whether
  /// all take the same room as before.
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

  /// Has them move and grow at these rates.
  void follow(const Trend& trend);
  [[nodiscard]] bool isGrowing() const { return isGrowing_; }
  void enqueueGrowth(const layout::Step& step, const Buffer<layout::EpochStatus>& status) const;

  /// Pistons that are not locked count too.
  [[nodiscard]] bool hasBodies() const { return drive_.bodies > 0; }
  [[nodiscard]] bool hasFreeBodies() const { return drive_.bodies > drive_.pistons; }
  /// Takes the region that each body stays in until it is next listed. cover() must follow.
  void listBodies(std::vector<std::pair<std::uint32_t, Region>> ranges) {
    grid_.listBodies(std::move(ranges));
  }
  [[nodiscard]] const layout::ComponentParameters& rowOf(std::size_t index) const { return rows_[index]; }
  [[nodiscard]] std::vector<layout::Frame> frames() const { return frames_.read(); }
  [[nodiscard]] auto buffersForMechanism() const { return std::tie(table_, frames_, tallies_.buffer()); }
  /// It changes whenever one is moved, held or broken other than by a step.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  [[nodiscard]] const HitRules& rules() const { return rules_; }
  HitRules& rules() { return rules_; }
  [[nodiscard]] const RuleLog& ruleLog() const { return log_; }
  RuleLog& ruleLog() { return log_; }
  Enclosures& enclosures() { return enclosures_; }
  void enqueueLeavers(const BallStore& balls, const layout::Step& step, BufferRef status,
                      BufferRef list) const;
  /// Takes those that have had their last hit, or that a rule has removed, out of the balls' way. Given the
  /// time, they leave wrecks. Returns whether there were any.
  bool dropBroken(std::optional<double> now = {});
  [[nodiscard]] bool isBroken(std::size_t index) const { return broken_.contains(index); }
  /// As list(), with those switched off.
  [[nodiscard]] std::vector<Component> withoutBroken() const;

  [[nodiscard]] bool hasArcs() const { return hasArcs_; }
  [[nodiscard]] bool hasBelts() const { return drive_.beltSpeed > 0; }
  /// Those that balls meet, as the kernels number them.
  [[nodiscard]] const std::vector<layout::Primitive>& primitives() const { return primitives_; }
  [[nodiscard]] bool mayRemove() const { return mayRemove_; }
  [[nodiscard]] bool needContacts() const { return needContacts_; }

  [[nodiscard]] Drive drive() const;
  /// In m: the least radius of a bowl that takes such a ball, or infinity.
  [[nodiscard]] double tightestBowl(double ballRadius) const;
  [[nodiscard]] bool moves() const { return moves_; }

  /// Whether any may leave its place, other than by turning or swinging.
  [[nodiscard]] bool shift() const { return !held_.empty() || hasBodies() || trendSpeed_ > 0; }
  [[nodiscard]] const Rooms& rooms(double smallestRadius) const {
    return vessel_->roomsOf(settings_, components_, shift() ? standing() : withoutBroken(), smallestRadius);
  }

  /// Makes sure that a ball finds every primitive within `margin` of its centre.
  void cover(double margin, std::uint32_t balls);

  /// For `move`: how many it has to look at, and their buffers.
  using MotionArguments = std::tuple<std::uint32_t, BufferRef, BufferRef>;
  [[nodiscard]] MotionArguments motionArguments() const;

  /// For collideWalls: the source that goes before it, and COMPONENT_PARAMETERS.
  [[nodiscard]] const std::string& preamble() const { return preamble_; }
  [[nodiscard]] auto arguments(BufferRef movers) const {
    const auto buffers = std::tuple_cat(
        grid_.primitiveLists(), std::tie(primitiveBuffer_, table_, frames_, parameters_, tallies_.buffer()));
    return std::tuple(grid_.squares(), empty() ? std::nullopt : std::optional(buffers),
                      hasBodies() ? std::optional(std::tuple(grid_.bodyLists(), movers)) : std::nullopt);
  }

  void transfer(const Archive& archive);

 private:
  struct Grip {
    layout::int2 start;
    double pace = 0;
    bool glides = false;  // by its own key, and not by a hand
  };

  void noteChange();
  /// Tells the device which rules wait, and drops what the log has as removed.
  void followLog();
  [[nodiscard]] PrimitiveGrid gridWithin(double margin, std::uint32_t balls) const;
  /// These two change the host's row and frame, and leave it to the caller to send them.
  void grasp(std::size_t index, layout::Frame& frame);
  void steer(std::size_t index, glm::dvec2 origin, double pace);
  std::vector<layout::Primitive> withGrowth(std::span<layout::ComponentParameters> rows);
  [[nodiscard]] layout::Frame carriedOn(std::size_t index, const Components& old, std::size_t from,
                                        layout::Frame frame) const;
  [[nodiscard]] layout::Frame gliding(std::size_t index, layout::Frame frame) const;
  /// See gridOfPrimitives().
  [[nodiscard]] std::vector<std::uint32_t> leaders() const;

  Device* device_;
  Settings settings_;
  Ticks ticks_;
  std::vector<Component> components_;
  std::vector<layout::Primitive> primitives_;
  std::vector<layout::ComponentParameters> ownRows_,
      rows_;                         // as the scene has them, and with hands and trends
  std::vector<glm::dvec2> centres_;  // of mass
  Tallies tallies_;
  Trend trend_;
  double trendSpeed_ = 0;  // m/s: the greatest
  bool isGrowing_ = false;
  std::uint64_t revision_ = nextRevision();
  std::map<std::size_t, Grip> held_;
  std::set<double> bowlRadii_;
  std::string preamble_;
  bool hasArcs_ = false;
  bool mayRemove_ = false;
  bool moves_ = false;
  bool needContacts_ = false;
  Drive drive_;
  HitRules rules_;
  RuleLog log_;
  Enclosures enclosures_;
  std::shared_ptr<Vessel> vessel_ =
      std::make_shared<Vessel>();  // copies share it, while their list is the same
  std::set<std::size_t> broken_;
  std::uint64_t absorbedEarlier_ = 0;
  ComponentGrid grid_;
  Buffer<layout::Primitive> primitiveBuffer_;
  Buffer<layout::ComponentParameters> table_;
  Buffer<layout::Frame> frames_;
  Buffer<float> parameters_;
};

}  // namespace balls
