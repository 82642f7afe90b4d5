#pragma once

#include <array>
#include <complex>
#include <glm/glm.hpp>
#include <vector>

namespace balls {

inline constexpr int sampleRate = 48'000;

/// Left and right, from -1 to 1.
using Samples = std::vector<glm::vec2>;

/// A bank of resonators, one for each semitone. An impact only adds to one's swing, so a million cost no more
/// to hear than a few.
class Resonators {
 public:
  struct Partial {
    double ratio;  ///< of its frequency to the first's
    double strength;
    double seconds;  ///< in which it fades by e, at 440 Hz. Higher ones fade sooner
  };

  explicit Resonators(const std::vector<Partial>& partials);

  /// `delay` samples after the start of the next render(). `pan` runs from 0 at the left to 1.
  void strike(std::size_t delay, int pitch, float strength, float pan);
  /// The next samples, scaled down by the greater of `level` and their own peaks, so that none is beyond 1.
  Samples render(std::size_t count, float level);

 private:
  struct Strike {
    std::size_t delay;
    glm::vec2 strength;
  };
  struct Mode {
    std::complex<float> turn;  // in one sample, with its loss
    float strength;
    glm::vec2 cosine{0}, sine{0};
  };
  struct Resonator {
    std::vector<Mode> modes;
    std::vector<Strike> impulses;
  };

  void ring(Resonator& resonator, Samples& samples) const;

  std::array<Resonator, 128> bank_;
  float peak_ = 0;
};

}  // namespace balls
