#pragma once

#include "validation/experiments.hpp"

namespace balls {

/// They come with pileExperiments().
std::vector<Experiment> grainExperiments();

}  // namespace balls
