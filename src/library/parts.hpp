#pragma once

#include "io/kernel_trust.hpp"
#include "library/balls.hpp"
#include "library/device_lease.hpp"
#include "readings/quantities.hpp"
#include "run/output_claim.hpp"
#include "session/session.hpp"

namespace balls {

struct __attribute__((visibility("hidden"))) World::Parts {
  /// A scene as it was read, and what has been asked of it.
  struct Recipe {
    Scene scene;
    std::optional<std::uint64_t> count;
    Set changes;
  };

  Parts(Scene scene, std::optional<std::size_t> number, std::shared_ptr<KernelTrust> kernels);
  static std::shared_ptr<KernelTrust> trustOf(bool trustsAll) {
    return std::make_shared<KernelTrust>(trustsAll, "Opening::trustKernels");
  }

  [[nodiscard]] Simulation& simulation() const { return session->simulation(); }
  /// If it fails, the world stays as it was.
  void start(Scene scene);
  void edit(Command command);
  /// Goes in slices, with a poll after each. With a `length` it also keeps to that schedule.
  void advance(Until until, const std::optional<RunLength>& length = {});
  /// Adds the files that the scene has been made from so far.
  void noteInputs(const std::filesystem::path& loaded = {});
  [[nodiscard]] Warn warn() {
    return [this](const std::string& warning) { warnings.push_back(warning); };
  }

  std::vector<std::string> warnings;
  std::optional<std::size_t> askedDevice;
  std::shared_ptr<KernelTrust> trust;
  DeviceLease device;
  std::unique_ptr<Session> session;
  std::optional<Recipe> recipe;  ///< while the world is just as that makes it
  InputNames inputs;             ///< absolute, since the current folder may change
  std::function<void()> poll = [] {};
  Measurements beforeAdvance;  ///< from where the quantities that are rates count
  Impulses impulsesBeforeAdvance;
  std::uint64_t stepsAtStart = 0;
  bool isScheduled = false;  ///< by a run that is over
};

}  // namespace balls
