#include "sound/resonators.hpp"

#include <algorithm>
#include <numbers>
#include <tuple>
#include <utility>

namespace balls {

Resonators::Resonators(const std::vector<Partial>& partials) {
  for (std::size_t pitch = 0; pitch < bank_.size(); ++pitch) {
    const double frequency = 440 * std::exp2((static_cast<double>(pitch) - 69) / 12);
    for (const Partial& partial : partials) {
      const double angle = 2 * std::numbers::pi * frequency * partial.ratio / sampleRate;
      const double fading = partial.seconds * std::sqrt(440 / frequency) * sampleRate;
      if (angle < 2)
        bank_.at(pitch).modes.push_back({std::complex<float>(std::polar(std::exp(-1 / fading), angle)),
                                         static_cast<float>(partial.strength)});
    }
  }
}

void Resonators::strike(std::size_t delay, int pitch, float strength, float pan) {
  const float angle =
      std::clamp(pan, 0.0F, 1.0F) * std::numbers::pi_v<float> / 2;  // the power stays the same
  bank_.at(static_cast<std::size_t>(pitch))
      .impulses.push_back({delay, strength * glm::vec2(std::cos(angle), std::sin(angle))});
}

// An impact goes into the cosine and the sine is heard, so that it starts without a jump.
void Resonators::ring(Resonator& resonator, Samples& samples) const {
  std::vector<Strike>& impulses = resonator.impulses;
  std::ranges::stable_sort(impulses, {}, &Strike::delay);
  for (Mode& mode : resonator.modes) {
    glm::vec2 cosine = mode.cosine, sine = mode.sine;
    const float along = mode.turn.real(), across = mode.turn.imag();
    auto turn = impulses.begin();
    for (std::size_t k = 0; k < samples.size();) {
      for (; turn != impulses.end() && turn->delay == k; ++turn) cosine += mode.strength * turn->strength;
      const std::size_t end =
          std::min({samples.size(), k + 512, turn != impulses.end() ? turn->delay : SIZE_MAX});
      const glm::vec2 swing = glm::abs(cosine) + glm::abs(sine);
      if (std::max(swing.x, swing.y) <= 1e-5F * peak_) {
        cosine = sine = {};
        k = end;
      }
      for (; k < end; ++k) {
        samples[k] += sine;
        sine = std::exchange(cosine, cosine * along - sine * across) * across + sine * along;
      }
    }
    std::tie(mode.cosine, mode.sine) = std::tie(cosine, sine);
  }
  std::erase_if(impulses, [&](const Strike& own) { return own.delay < samples.size(); });
  for (Strike& own : impulses) own.delay -= samples.size();
}

Samples Resonators::render(std::size_t count, float level) {
  constexpr float release =
      1 - 1.0F / (40 * sampleRate);  // so slow that one bounce is still weaker than the last
  constexpr std::size_t attack = 48;
  Samples samples(count);
  peak_ = std::max(peak_, level);
  for (Resonator& resonator : bank_) ring(resonator, samples);

  // The gain comes down just ahead of a peak, and so leaves the wave its shape.
  std::vector<float> needed(count + 1);
  for (std::size_t k = count; k-- > 0;)
    needed[k] =
        std::max({std::abs(samples[k].x), std::abs(samples[k].y), needed[k + 1] * (1 - 1.0F / attack)});
  for (std::size_t k = 0; k < count; ++k) {
    peak_ = std::max({peak_ * release, needed[k], level});
    if (peak_ > 0) samples[k] /= peak_;
  }
  return samples;
}

}  // namespace balls
