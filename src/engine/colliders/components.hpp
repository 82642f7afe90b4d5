#pragma once

#include <tuple>

#include "compute/buffer.hpp"
#include "core/revision.hpp"
#include "engine/archive.hpp"
#include "engine/colliders/component_frames.hpp"
#include "engine/colliders/component_grid.hpp"
#include "engine/colliders/drive.hpp"
#include "engine/colliders/hit_rules.hpp"
#include "engine/colliders/tallies.hpp"
#include "engine/colliders/vessel.hpp"
#include "engine/frame_state.hpp"
#include "engine/rules/enclosures.hpp"
#include "engine/rules/rule_log.hpp"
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
  [[nodiscard]] std::vector<Component> standing() const { return frames_.standing(withoutBroken()); }
  [[nodiscard]] std::vector<glm::dvec3> motions() const { return frames_.motions(); }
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
  [[nodiscard]] bool anyHeld() const { return frames_.anyInHand(); }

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
  [[nodiscard]] const layout::ComponentParameters& rowOf(std::size_t index) const {
    return frames_.rows()[index];
  }
  [[nodiscard]] std::vector<layout::Frame> frames() const { return frames_.buffer().read(); }
  [[nodiscard]] auto buffersForMechanism() const {
    return std::tie(frames_.table(), frames_.buffer(), tallies_.buffer());
  }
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
  [[nodiscard]] bool moves() const { return frames_.moves(); }

  /// Whether any may leave its place, other than by turning or swinging.
  [[nodiscard]] bool shift() const { return frames_.areLed() || hasBodies(); }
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
        grid_.primitiveLists(),
        std::tie(primitiveBuffer_, frames_.table(), frames_.buffer(), parameters_, tallies_.buffer()));
    return std::tuple(grid_.squares(), empty() ? std::nullopt : std::optional(buffers),
                      hasBodies() ? std::optional(std::tuple(grid_.bodyLists(), movers)) : std::nullopt);
  }

  void transfer(const Archive& archive);

 private:
  void noteChange();
  /// Tells the device which rules wait, and drops what the log has as removed.
  void followLog();
  [[nodiscard]] PrimitiveGrid gridWithin(double margin, std::uint32_t balls) const;
  /// Sends the primitives with their rates of growth, if they have any.
  ComponentFrames::Growth sendGrowth();

  Device* device_;
  Settings settings_;
  std::vector<Component> components_;
  std::vector<layout::Primitive> primitives_;
  Tallies tallies_;
  Trend trend_;
  bool isGrowing_ = false;
  std::uint64_t revision_ = nextRevision();
  std::set<double> bowlRadii_;
  std::string preamble_;
  bool hasArcs_ = false;
  bool mayRemove_ = false;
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
  ComponentFrames frames_;
  Buffer<float> parameters_;
};

}  // namespace balls
