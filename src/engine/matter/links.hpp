#pragma once

#include "engine/broadphase/bins.hpp"
#include "engine/matter/ties.hpp"
#include "model/measurements.hpp"

namespace balls {

/// A scene's links on the device: constraints between nodes, in cells in which no node comes twice.
class Links {
 public:
  explicit Links(Device& device) : device_(&device) {}

  [[nodiscard]] const std::vector<Link>& list() const { return list_; }
  [[nodiscard]] bool empty() const { return constraints_.empty(); }
  [[nodiscard]] bool hasPins() const { return hasPins_; }
  /// The forces must be renewed before the next step.
  void assign(std::vector<Link> list, std::span<const Tie> ties, const Ticks& ticks);
  /// For a list that has the same ends, one for one.
  void setRules(std::vector<Link> list);
  /// Those that are broken or have lost a ball too.
  [[nodiscard]] std::vector<Tie> ties(const Ticks& ticks) const;

  /// The same, in the order of constraints().
  [[nodiscard]] std::vector<Tie> tiesInCells(const Ticks& ticks) const;
  /// Takes a BY_ constant for each constraint, or none if the sweeps are to solve all.
  void leaveToMechanism(const std::vector<std::uint8_t>& solvers);
  [[nodiscard]] bool needsSweeps() const { return swept_ > 0; }
  [[nodiscard]] const Buffer<std::uint8_t>& solvers() const { return solvers_; }
  /// It changes with every edit of them.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Tells the nodes where a sort has put their balls.
  void findNodes(const BallStore& store, const layout::Step& step) const;
  /// Runs solveLinks over the cells of constraints. See addForce() for `isFirst`.
  void enqueue(const BallStore& store, const layout::Step& step, const StatusBuffer& status, bool isFirst);

  /// Over all the constraints. Only their strain needs the step.
  [[nodiscard]] layout::ConstraintSums sums(const layout::Step& step) const;
  /// Of each link's constraints.
  [[nodiscard]] std::vector<LinkReading> readings() const;
  static LinkReading readingOf(const layout::ConstraintSums& sums) {
    return {sums.whole, sums.broken, sums.tension};
  }

  /// The degrees of freedom that pins and rods take from the balls, while so many constraints are whole.
  [[nodiscard]] double boundInAll(std::uint32_t whole) const;
  /// NODE_PARAMETERS of kernels/measure/freedoms.h, which has those of each ball.
  [[nodiscard]] std::tuple<BufferRef, BufferRef, RawBuffer, std::uint32_t> boundArguments(
      const BallStore& store, const layout::Step& step) const;

  [[nodiscard]] std::size_t cellCount() const { return cells_.size(); }
  /// Through the cells, in each step.
  [[nodiscard]] std::uint32_t sweeps() const;
  [[nodiscard]] const Buffer<layout::Constraint>& constraints() const { return constraints_; }
  [[nodiscard]] const Buffer<layout::LinkRule>& rules() const { return rules_; }
  [[nodiscard]] const Buffer<layout::Node>& nodes() const { return nodes_; }
  [[nodiscard]] const Buffer<std::uint32_t>& nodeIds() const { return nodeIds_; }

  /// setRules() must come before a restoring.
  void transfer(const Archive& archive);

 private:
  struct Bound {
    std::uint32_t whole = 0;
    std::vector<float> ofNodes;
    double inAll = 0;
  };

  void sortIntoRuns(std::span<const layout::Constraint> constraints);
  void upload(const std::vector<layout::Constraint>& constraints, const std::vector<layout::Node>& nodes,
              const std::vector<std::uint32_t>& ids);

  Device* device_;
  Kernel cell_{*device_, "forces/solve_links.cl", "solveLinks"};
  Kernel allCells_{*device_, "forces/solve_links.cl", "solveLinks", "#define MANY_GROUPS"};
  Buffer<std::uint32_t> arrivals_;
  std::vector<Link> list_;
  std::vector<layout::Cell> cells_;
  bool areAllSprings_ = false, hasPins_ = false;
  std::size_t swept_ = 0;
  bool sweepsRods_ = false;
  std::uint64_t revision_ = 0;
  Buffer<std::uint8_t> solvers_;
  Buffer<layout::Cell> cellBuffer_;
  Buffer<layout::Constraint> constraints_;
  Buffer<layout::LinkRule> rules_;
  Buffer<layout::Node> nodes_;
  Buffer<std::uint32_t> nodeIds_;
  Buffer<layout::ConstraintSums> sums_;
  // For readings(): the constraints' indices in order of link, short runs of those, and the link of each run.
  Buffer<std::uint32_t> inOrderOfLink_;
  Buffer<layout::Cell> runs_;
  std::vector<std::uint32_t> linkOfRun_;
  mutable std::shared_ptr<const Bound> bound_;  // from when it was last asked for
};

}  // namespace balls
