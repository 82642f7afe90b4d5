// What the window measures with, and shows. None of it changes the run.
#pragma once

#include "model/shapes.hpp"

namespace balls {

/// One that lies on the world. A light gate is a component: a monitor.
struct Instrument {
  enum class Kind { ruler, protractor, stopwatch, gauge, readout, text, ranking };
  static inline const Names kindNames{"ruler",   "protractor", "stopwatch", "gauge",
                                      "readout", "text",       "ranking"};
  enum class Profile { none, x, y };
  static inline const Names profileNames{"none", "x", "y"};
  static constexpr std::uint32_t maxBins = 1000;

  std::string name{};
  Kind kind = Kind::ruler;
  Points points{};
  Region region{};
  glm::dvec2 position{0};
  std::string start{}, stop{};
  std::optional<double> started{}, stopped{};
  std::string quantity = "time";
  Profile profile = Profile::none;
  std::uint32_t bins = 20;
  bool average = false;
  std::string text{};
  double textSize = 1;
  std::string finish{};

  [[nodiscard]] bool hasPoints() const { return kind == Kind::ruler || kind == Kind::protractor; }
  [[nodiscard]] bool hasPosition() const { return !hasPoints() && kind != Kind::gauge; }

  Fields fields();
  void check(const Keys& keys) const;
  bool operator==(const Instrument&) const = default;
};

/// One of the plots or tables below the world.
struct PlotSettings {
  enum class Kind { curves, speeds, density, monitors, table, histories, orbits, profile, ranges, energies };
  static constexpr std::size_t maxBalls = 100;

  std::string name{};
  Kind kind = Kind::curves;
  std::string x = "time";
  std::string y = "energy";
  bool fit = false;
  std::vector<double> balls{};
  bool isFilmed = false;

  Fields fields();
  void check(const Keys& keys) const {
    if (balls.size() > maxBalls) keys.fail("balls", fmt::format("a table takes {} balls at most", maxBalls));
  }
  /// The quantities in `y`.
  [[nodiscard]] std::vector<std::string> curves() const { return splitAtCommas(y); }
  bool operator==(const PlotSettings&) const = default;
};

}  // namespace balls
