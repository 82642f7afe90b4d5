#include "validation/grains.hpp"

namespace balls {

std::vector<Experiment> grainExperiments() {
  return {};
}

}  // namespace balls
