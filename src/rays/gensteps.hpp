#pragma once

#include "model/optics.hpp"
#include "rays/event_files.hpp"

namespace balls {

/// The recipes that rays are made from. Rays are numbered through them in order.
class Gensteps {
 public:
  Gensteps() = default;
  /// Those of the sources.
  explicit Gensteps(const Optics& optics);
  /// Draws its number of photons from the seed.
  void addFlash(const Optics& optics, const layout::Flash& flash, std::uint64_t seed);
  void append(const Gensteps& later);
  /// Keeps their proportions.
  void setRayCount(std::uint64_t count);
  /// The rays that stay keep their numbers.
  void dropFirst(std::size_t count);

  [[nodiscard]] std::uint64_t firstRay() const {
    return spectra_.empty() ? endRay_ : spectra_.front().firstRay;
  }
  [[nodiscard]] std::uint64_t rayCount() const { return endRay_ - firstRay(); }
  [[nodiscard]] const std::vector<layout::Genstep>& steps() const { return steps_; }
  [[nodiscard]] const std::vector<layout::Spectrum>& spectra() const { return spectra_; }
  [[nodiscard]] const std::vector<Nopstep>& nopsteps() const { return nopsteps_; }

  /// A time by which their rays have ended, but for a rare few.
  [[nodiscard]] double lastTime(const Optics& optics, glm::dvec2 worldSize) const;

 private:
  void add(const layout::Genstep& step, layout::Spectrum spectrum);

  std::vector<layout::Genstep> steps_;
  std::vector<layout::Spectrum> spectra_;
  std::vector<Nopstep> nopsteps_;
  std::uint64_t endRay_ = 0;
};

}  // namespace balls
