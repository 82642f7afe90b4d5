#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

namespace balls {

/// Counter-based random numbers (Philox): the same seed and stream give the same numbers on any machine.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream) : seed_(seed), stream_(stream) {}

  /// Two independent numbers in (0, 1).
  glm::dvec2 uniformPair();
  double uniform() { return uniformPair().x; }
  /// Two independent numbers of mean 0 and variance 1.
  glm::dvec2 normalPair();

  /// A copy that is so many draws further on, for another thread.
  [[nodiscard]] Random after(std::uint64_t draws) const {
    Random later = *this;
    later.counter_ += draws;
    return later;
  }

 private:
  std::uint64_t seed_;
  std::uint64_t stream_;
  std::uint64_t counter_ = 0;
};

/// A number whose logarithm is spread evenly. Draws nothing if the ends are equal.
double drawInLogarithm(double low, double high, Random& random);

}  // namespace balls
