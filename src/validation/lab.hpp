#pragma once

#include <functional>
#include <string>

#include "compute/device.hpp"
#include "engine/edits.hpp"
#include "io/scene_file.hpp"

namespace balls {

/// The source of a row that compares the program only with itself, or with its own design.
inline constexpr const char* consistency = "consistency";

/// One comparison of a measurement with what it should be.
struct Row {
  std::string name;
  double expected = 0;
  double measured = 0;
  double tolerance = 0;
  bool relative = false;  ///< whether the error and the tolerance are fractions of `expected`
  std::string source;

  [[nodiscard]] double error() const { return relative ? measured / expected - 1 : measured - expected; }
  /// NaN never passes.
  [[nodiscard]] bool passed() const { return std::abs(error()) <= tolerance; }
};

/// The mean of samples that are close to independent.
class Estimate {
 public:
  Estimate() = default;
  Estimate(double exact) : samples_{exact} {}  // NOLINT(google-explicit-constructor): a plain value is one

  void add(double sample) { samples_.push_back(sample); }
  [[nodiscard]] double mean() const;
  [[nodiscard]] double standardError() const;

 private:
  std::vector<double> samples_;
};

/// Where an experiment runs, and reports.
class Lab {
 public:
  /// `changes` go into every experiment's settings. `report` receives each row as it is ready.
  Lab(Device& device, bool full, Set changes, std::function<void(const Row&)> report)
      : device_(&device), full_(full), changes_(std::move(changes)), report_(std::move(report)) {}

  /// `repeat` gives another seed.
  [[nodiscard]] Simulation start(Scene scene, std::uint64_t repeat = 0) const;
  /// Numbers the balls from 0.
  [[nodiscard]] Simulation start(const Settings& settings, std::vector<Ball> balls) const;

  [[nodiscard]] Settings adjusted(const Settings& own) const {
    return changed({.settings = own}, changes_).settings;
  }
  [[nodiscard]] Device& device() const { return *device_; }

  /// Whether to run the slow cases too.
  [[nodiscard]] bool full() const { return full_; }
  [[nodiscard]] bool onGpu() const { return device_->info().isGpu; }

  /// Within a fraction of `expected`, or four standard errors if that is more.
  void near(const std::string& name, double expected, const Estimate& measured, double fraction,
            const std::string& source) const;
  /// Within a distance of `expected`, or four standard errors if that is more.
  void within(const std::string& name, double expected, const Estimate& measured, double distance,
              const std::string& source) const;
  /// For a fault whose ideal size is 0.
  void atMost(const std::string& name, double measured, double limit, const std::string& source) const {
    within(name, 0, measured, limit, source);
  }

 private:
  Device* device_;
  bool full_;
  Set changes_;
  std::function<void(const Row&)> report_;
};

inline void advanceBy(Simulation& simulation, double seconds) {
  simulation.advanceTo(simulation.time() + seconds);
}

/// Runs on for `seconds` with fresh averages, and returns the measurements at the end.
Measurements measureOver(Simulation& simulation, double seconds);

double sumOfSpeeds(const Simulation& simulation);

}  // namespace balls
