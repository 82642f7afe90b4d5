#pragma once

#include "engine/emitters.hpp"
#include "engine/stepper.hpp"
#include "engine/stepping/step_parameters.hpp"

namespace balls {

/// More are a crowd, in which an edit must not hold up a frame for long.
inline constexpr std::uint32_t mostBallsTidied = 50'000;

/// What is simulated, as it stands between two steps. A Simulation advances it, Observables measure it, and
/// engine/edits.hpp changes it.
struct System {
  System(Device& owner, const Settings& world, const Apparatus& apparatus);

  [[nodiscard]] const Components& components() const { return stepper.components(); }
  [[nodiscard]] layout::Step nextStep() const;
  /// In order of id.
  [[nodiscard]] std::vector<Ball> balls() const { return state.read(nextStep()); }
  /// Whether anything can give the balls energy as they run.
  [[nodiscard]] bool isSupplied() const;
  /// Whether any impact does, or has friction. That calls for the contact law.
  [[nodiscard]] bool losesEnergy() const;
  /// If so, part of the overlaps that an edit makes are left to the law.
  [[nodiscard]] bool isCrowdInMidRun() const {
    return controller.steps() > 0 && state.count() > mostBallsTidied;
  }
  /// Runs a kernel of kernels/FILE that takes STEP_AND_BALLS, and then `arguments`.
  template <typename... Arguments>
  void run(const char* file, const char* kernel, const Arguments&... arguments) const {
    Kernel(*device, file, kernel)
        .run(device->spread(state.count(), 1024), nextStep(), state.buffers().arguments(), arguments...);
  }
  /// The positions and radii of the balls that reach into a region, in no fixed order. Each has its slot for
  /// an id.
  std::vector<Ball> within(const Region& region);
  /// The balls that are due from these emitters, where there is room for them.
  std::vector<Ball> emitFrom(Emitters& sources, double time);
  /// Throws Error if the balls that they will make by then would not fit in memory.
  void requireRoomToEmit(const Emitters& sources, double time) const;

  /// Replaces all balls. These keep their ids.
  void fill(std::span<const Ball> first);
  /// Gives them new ids.
  void append(std::vector<Ball> added, bool keepsGroups = false);
  /// Puts the balls in these slots at these places, as if they had always been there.
  void moveSlots(const std::vector<std::uint32_t>& slots, const std::vector<layout::int2>& places);
  /// For an epoch with this start, from the components and the thermostat.
  void updateDrive(const Measurements& start);
  /// Gives the balls the arrays that the components' rules need.
  void admitRules() {
    if (components().rules().changeBalls()) state.addFates();
  }
  void dropEmptySlots(std::uint64_t alive);
  void partition() { stepper.broadphase().partition(settings, state, nextStep()); }
  void transfer(const Archive& archive);

  Device* device;
  Settings settings;
  State state;
  Stepper stepper;
  StepController controller;
  Emitters emitters;
  Buffer<std::uint32_t> answer{*device, 2};  ///< to a query
  Buffer<layout::float4> discs;              ///< for within()
  Buffer<layout::FatedBall> fated;           ///< for meetFates()
  Drive drive;                               ///< at the start of the epoch
  std::optional<MouseJoint> mouse;
  double lastOverlap = 0;        ///< in diameters: the worst of the last epoch. No step depends on it
  bool mayOverlap = true;        ///< in a way that no step has made
  std::uint16_t laterGroup = 0;  ///< of the balls that are added to the scene's own
  std::uint64_t emitted = 0;
  std::uint64_t removedByHand = 0;
};

/// Whether these settings need spin and the contact memory.
bool needsContacts(const Settings& settings);

}  // namespace balls
