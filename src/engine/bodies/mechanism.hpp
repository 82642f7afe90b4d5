#pragma once

#include "compute/kernel.hpp"
#include "engine/bodies/body_gates.hpp"
#include "engine/bodies/manifolds.hpp"
#include "engine/broadphase/broadphase.hpp"
#include "engine/trend.hpp"

namespace balls {

struct ImpactRecorder;

/// The bodies, the pistons and the tied balls on the device, with the joints, rods and contacts between them.
/// It is empty, and costs nothing, in a scene that has none.
class Mechanism {
 public:
  Mechanism(Device& device, std::vector<Joint> list) : joints(std::move(list)), device_(&device) {}

  [[nodiscard]] bool empty() const { return assembly_.movers == 0; }
  [[nodiscard]] bool hasTiedBalls() const { return assembly_.tied > assembly_.bodies; }
  /// Whether any two pieces may be in touch.
  [[nodiscard]] bool isListed() const { return assembly_.manifolds > 0; }
  /// Whether its turn comes right after collideWalls.
  [[nodiscard]] bool isEarly() const { return assembly_.isEarly != 0; }

  /// After an edit: lays it out anew if its parts have changed. The forces must then be renewed.
  void assemble(System& system);
  /// After that, once the FarForces are known: decides isEarly().
  void chooseTurn(const FrameState& frame);
  /// At the start of an epoch: lists the pairs anew if some mover has gone far.
  void keepListed(System& system);
  /// Tells it where a sort has put its balls, and those of the step's blows if there is a `status`.
  void findBalls(const BallStore& store, const layout::Step& step, BufferRef status = {}) const;
  /// Takes a turn: see TURN_OF_STEP.
  void enqueue(const System& system, layout::Step step, std::uint32_t turn, const StatusBuffer& status,
               const ImpactRecorder* recorder = nullptr);

  /// The bodies and the pistons.
  [[nodiscard]] std::vector<layout::Mover> bodies() const { return movers_.read(assembly_.bodies); }
  [[nodiscard]] layout::Strain strain() const { return empty() ? layout::Strain() : strain_.get(0); }
  [[nodiscard]] const Blueprint& blueprint() const { return built_->plan; }
  [[nodiscard]] const Hulls& hulls() const { return built_->hulls; }
  [[nodiscard]] Fastenings fastenings() const;

  [[nodiscard]] const Buffer<layout::Mover>& movers() const { return movers_; }
  [[nodiscard]] const Buffer<layout::Restraint>& restraints() const { return restraints_; }
  [[nodiscard]] const Buffer<layout::Cable>& cables() const { return cables_; }
  [[nodiscard]] std::vector<layout::Manifold> manifolds() const { return manifolds_.read(); }
  [[nodiscard]] const Buffer<layout::Blow>& blows() const { return blows_; }

  /// The components, the links and the balls must have been restored.
  void transfer(System& system, const Archive& archive);

  std::vector<Joint> joints;
  /// Whether an edit may have left velocities that the restraints do not allow.
  bool isUnsettled = false;

 private:
  /// What it was laid out from. Copies share it.
  struct Built {
    Blueprint plan;
    Hulls hulls;
    std::vector<Joint> joints;
    std::vector<Link> links;
    std::vector<Component> components;
    Trend trend;
    std::array<std::uint64_t, 2> revisions{};  // of the components and the links
  };

  void layOut(System& system);
  void upload(const Blueprint& plan);
  void relist(System& system, std::vector<layout::Mover> movers);
  void adopt(System& system, std::span<const layout::Mover> movers, std::span<const Region> boxes);
  void makeRoomForBlows(std::uint32_t balls);

  Device* device_;
  Kernel solve_{*device_, "bodies/solve_mechanism.cl", "solveMechanism"};
  Kernel solveByMany_{*device_, "bodies/solve_mechanism.cl", "solveMechanism", "#define MANY_GROUPS"};
  std::uint32_t groups_ = 1;
  std::shared_ptr<const Built> built_ = std::make_shared<Built>();
  layout::Assembly assembly_{};
  Buffer<layout::Mover> movers_;  // and then one for each blow
  Buffer<std::uint32_t> tiedIds_, ends_;
  Buffer<layout::Restraint> restraints_;
  Buffer<layout::Cable> cables_;
  Buffer<layout::Wrap> pegs_;
  Buffer<layout::Pivot> pivots_;
  Buffer<layout::Element> elements_;
  Buffer<layout::Term> terms_;
  Buffer<layout::Cell> levels_;
  BodyGates gates_;
  Manifolds manifolds_{*device_};
  Buffer<layout::Piece> pieces_;
  Buffer<layout::float4> corners_;
  Buffer<layout::Blow> blows_;
  Buffer<layout::Batch> batches_;
  Buffer<layout::Strain> strain_;
  Buffer<layout::Shared> shared_;
  Buffer<std::uint32_t> arrivals_;
};

}  // namespace balls
