#pragma once

#include "validation/lab.hpp"

namespace balls {

inline constexpr double g = 9.81;  ///< m/s^2
inline constexpr double twoPi = 2 * std::numbers::pi;

struct Experiment {
  enum class Cost { quick, slow, gpuOnly };

  std::string_view name;
  void (*run)(const Lab& lab);
  Cost cost = Cost::quick;
};

std::vector<Experiment> impactExperiments();
std::vector<Experiment> surfaceExperiments();
std::vector<Experiment> gasExperiments();
std::vector<Experiment> pileExperiments();
std::vector<Experiment> apparatusExperiments();
std::vector<Experiment> matterExperiments();
std::vector<Experiment> bodyExperiments();
std::vector<Experiment> forceExperiments();
std::vector<Experiment> waterExperiments();
std::vector<Experiment> rayExperiments();

inline std::vector<Experiment> allExperiments() {
  std::vector<Experiment> all;
  for (const auto& some : {impactExperiments(), surfaceExperiments(), gasExperiments(), pileExperiments(),
                           apparatusExperiments(), matterExperiments(), bodyExperiments(), forceExperiments(),
                           waterExperiments(), rayExperiments()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

}  // namespace balls
