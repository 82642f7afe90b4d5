#pragma once

#include "validation/experiments.hpp"

namespace balls {

/// Between two heights. A disc that is cut by one counts with its part.
double packingBetween(const Simulation& simulation, Range band);

/// They come with pileExperiments().
std::vector<Experiment> grainExperiments();

}  // namespace balls
