#pragma once

#include "engine/broadphase/neighbour_lists.hpp"
#include "engine/contacts/contact_store.hpp"
#include "engine/stepping/step_plan.hpp"

namespace balls {

/// DISPLACEMENT_PARAMETERS of kernels/status.h.
using DisplacementCheck = std::tuple<BufferRef, layout::DisplacementLimit>;

/// Has the partition's cells ready for each step: decides when to sort and to search, and does so.
///
/// A gas is searched in every step, and sorted every few. The contact law's lists are kept until some ball
/// has moved by half their skin, and are then made anew from a sort. So are the lists of balls that attract.
class Broadphase {
 public:
  /// How far the sorts and lists have got. The host runs ahead of the device, and goes back if a step halts.
  struct Progress {
    double displacement = 0;  ///< m: how far the faster balls are thought to be from where they were sorted
    double rise = 0;          ///< m: how far the frame in which that is measured has moved up
    double skin = 0;          ///< m: of the kept lists, or 0 if there are none
    std::uint32_t side = 0;
    bool swapped = false;  ///< the state's two copies
    bool sorts = false;    ///< in this step
  };

  explicit Broadphase(Device& device) : device_(&device) {}

  /// Computes the partition anew and sorts, for when the balls or the law have changed.
  void partition(const Settings& settings, BallStore& store, const layout::Step& step);
  /// Returns whether that changes anything; partition() must then follow.
  bool setAttraction(const BallStore& store, const AttractionSummary& attraction);
  /// Outside a step. Kept lists are dropped, but not their contacts.
  void sort(BallStore& store, layout::Step step);
  /// After an epoch, from what was measured in it.
  void adapt(const Settings& settings, BallStore& store, const layout::Step& step, const EpochReport& report,
             double displacement);

  void beginStep(const StepPlan& plan, double h);
  /// For the kernels that move balls in this step.
  [[nodiscard]] DisplacementCheck displacementCheck(const BallStore& store, const StepPlan& plan) const;
  /// Enqueues whatever this step needs of the sort, the search and the colouring.
  void listPairs(BallStore& store, const layout::Step& step, const StepPlan& plan,
                 const StatusBuffer& status);
  /// The search and the colouring alone.
  void search(const BallStore& store, const layout::Step& step, const StepPlan& plan,
              const StatusBuffer& status);
  /// As listPairs(), for a step whose lists turned out to be full or stale.
  void relistPairs(BallStore& store, const layout::Step& step, const StepPlan& plan,
                   const StatusBuffer& status, const layout::StepFlags& flags);
  /// Outside a step, right after sort(): lists the pairs that overlap.
  void listOverlaps(const BallStore& store, const layout::Step& step);

  [[nodiscard]] const Progress& progress() const { return progress_; }
  void rewindTo(const Progress& progress, BallStore& store);

  [[nodiscard]] Partition kind() const { return kind_; }
  [[nodiscard]] const std::vector<layout::Cell>& cells() const { return cells_; }
  [[nodiscard]] const Buffer<layout::uint2>& tournament() const { return tournament_; }
  [[nodiscard]] bool hasHardPairs() const { return hasHardPairs_; }
  [[nodiscard]] const NeighbourLists& neighbours() const { return neighbours_; }
  /// GRID_PARAMETERS and NEIGHBOUR_PARAMETERS. With a `displacement`, in m, each ball searches that much
  /// further than it reaches, and uses no list.
  [[nodiscard]] auto neighbourArguments(std::optional<double> displacement) const {
    if (kind_ == Partition::pairs) displacement = 1e30;  // a tournament never sorts
    const double listed = progress_.skin / 2 + std::abs(progress_.rise);
    return std::tuple(
        bins_.arguments({.displacement = static_cast<float>(displacement.value_or(listed))}, {}),
        neighbours_.arguments(!displacement));
  }
  [[nodiscard]] const Bins& bins() const { return bins_; }
  [[nodiscard]] const PairLists& lists() const { return lists_; }
  [[nodiscard]] const ContactStore& contacts() const { return contacts_; }
  [[nodiscard]] layout::Search searchOf(const StepPlan& plan) const;
  /// For the touches of a ball that has been struck.
  [[nodiscard]] layout::Search searchAfterImpacts(const StepPlan& plan) const;

  void transfer(const Archive& archive, const Settings& settings, BallStore& store, const layout::Step& step);

 private:
  [[nodiscard]] bool keepsLists() const { return hasContacts_ && hasHardPairs_ && kind_ == Partition::grid; }
  [[nodiscard]] bool hasSkin() const { return hasContacts_ || reach_.cutoff > 0 || reach_.liquidRadius > 0; }
  void replan(const Settings& settings, const BallStore& store);
  void layOut(const Settings& settings, const BallStore& store);
  void searchAndWait(const BallArguments& balls, layout::Step step, double reach, std::uint32_t side);
  void growLists(std::uint32_t outliers);

  Device* device_;
  Bins bins_{*device_};
  PairLists lists_{*device_};
  ContactStore contacts_{*device_};
  NeighbourLists neighbours_{*device_};
  StatusBuffer scratch_{*device_, 1};
  GridPlan plan_;
  glm::uvec2 folds_{0};
  Progress progress_;
  Partition kind_ = Partition::grid;
  bool hasContacts_ = false;
  bool hasHardPairs_ = true;
  NeighbourLists::Reach reach_;
  std::vector<layout::Cell> cells_;
  Buffer<layout::uint2> tournament_;
  double maxGap_ = 0;            // m: the widest gap that the partition allows
  double sortDisplacement_ = 0;  // m: of a gas, between two sorts
};

}  // namespace balls
