#pragma once

#include "library/balls.hpp"
#include "library/device_lease.hpp"
#include "session/session.hpp"

namespace balls {

struct __attribute__((visibility("hidden"))) World::Parts {
  /// A scene as it was read, and what has been asked of it.
  struct Recipe {
    Scene scene;
    std::optional<std::uint64_t> count;
    Set changes;
  };

  Parts(Scene scene, std::optional<std::size_t> number);

  [[nodiscard]] Simulation& simulation() const { return session->simulation(); }
  /// If it fails, the world stays as it was.
  void start(Scene scene);
  void edit(const std::function<void(Design&, Simulation&, Duplicator&)>& change);
  /// In slices, with a poll after each.
  void advance(Goal goal);
  void runSchedule(const RunLength& length);

  std::vector<std::string> warnings;
  DeviceLease device;
  std::unique_ptr<Session> session;
  std::optional<Recipe> recipe;  ///< while the world is just as that makes it
  std::vector<std::filesystem::path> inputs;
  std::function<void()> poll = [] {};
  std::uint64_t stepsAtStart = 0;
  std::uint64_t sliceSteps = 1;
};

}  // namespace balls
