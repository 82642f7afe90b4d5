#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

namespace balls {

/// Counter-based random numbers (Philox): the same seed and stream give the same numbers on any machine.
/// Tell users apart by the stream or the counter. An index added to the seed would repeat another seed's run.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream, std::uint64_t counter = 0)
      : seed_(seed), stream_(stream), counter_(counter) {}

  /// Two independent numbers in (0, 1).
  glm::dvec2 uniformPair();
  double uniform() { return uniformPair().x; }
  /// Two independent numbers of mean 0 and variance 1.
  glm::dvec2 normalPair();

  /// A copy that is so many draws further on.
  [[nodiscard]] Random after(std::uint64_t draws) const { return {seed_, stream_, counter_ + draws}; }

 private:
  std::uint64_t seed_;
  std::uint64_t stream_;
  std::uint64_t counter_;
};

/// A number whose logarithm is spread evenly. Draws nothing if the ends are equal.
double drawInLogarithm(double low, double high, Random& random);

}  // namespace balls
