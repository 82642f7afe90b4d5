#include "rays/gensteps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <random>

#include "core/parse.hpp"
#include "core/random.hpp"
#include "geometry/ticks.hpp"
#include "rays/media.hpp"

namespace balls {
namespace {

constexpr std::size_t maxGensteps = 4'000'000;
constexpr std::uint64_t maxRaysInGenstep = 1'000'000'000;
constexpr double electronVoltNanometres = 1239.842;
constexpr double picometreMetresPerSecond = 395'603.4;  // a neutron's wavelength times its speed

std::uint32_t checkedCount(double count) {
  if (count > maxRaysInGenstep)
    throw Error("one step of a ball would make {:.3g} photons. Lower the material's yield, or the count",
                count);
  return static_cast<std::uint32_t>(count);
}

// The nearest of Opticks' shapes. Its discs send parallel rays, and its sphere sends a cone from one point.
std::uint32_t torchShapeOf(const Source& source) {
  if (source.profile == Profile::disc && (source.width > 0 || source.spread == 0)) return layout::TORCH_DISC;
  if (source.width > 0) return layout::TORCH_LINEAR_DISC;
  return source.spread > 0 ? layout::TORCH_SPHERE : layout::TORCH_POINT;
}

// Fills the last two rows, and returns the mean number of photons.
double describeCone(layout::Genstep& step, const Material& material, double inverseBeta) {
  const Range energy{electronVoltNanometres / material.emission.high,
                     electronVoltNanometres / material.emission.low};
  constexpr int samples = 32;
  double sineSquared = 0;
  for (int k = 0; k < samples; ++k) {
    const double wavelength =
        electronVoltNanometres / std::lerp(energy.low, energy.high, (k + 0.5) / samples);
    sineSquared +=
        std::max(0.0, 1 - std::pow(inverseBeta / valueAt(material.index, wavelength, 1), 2)) / samples;
  }
  const double cosine = inverseBeta / greatestIndex(material);
  const double perMetre = material.cerenkovYield * sineSquared;
  step.rows[2] = toFloat4(inverseBeta, energy.low, energy.high, cosine);
  step.rows[3] = toFloat4(1 - cosine * cosine, perMetre, perMetre, step.rows[1].w);
  return perMetre * step.rows[0].w;
}

}  // namespace

void Gensteps::add(const layout::Genstep& step, layout::Spectrum spectrum) {
  if (steps_.size() == maxGensteps)
    throw Error("the balls have made light in more than {} steps. Use a shorter run, or fewer balls",
                withCommas(maxGensteps));
  spectrum.firstRay = endRay_;
  endRay_ += step.count;
  steps_.push_back(step);
  spectra_.push_back(spectrum);
}

Gensteps::Gensteps(const Optics& optics) {
  std::uint32_t number = 0;
  for (const Source& source : optics.sources) {
    const bool neutrons = source.particle == Particle::neutron;
    const double unit = neutrons ? 100 : 1;
    const glm::dvec2 axis = rotated({1, 0}, source.direction);
    const double inPlane = !neutrons && source.polarisation == Polarisation::p ? 1 : 0;
    const double across = !neutrons && source.polarisation == Polarisation::s ? 1 : 0;
    const std::uint32_t mode = across > 0 ? layout::TORCH_S : inPlane > 0 ? layout::TORCH_P : 0;
    const std::uint32_t shape = torchShapeOf(source);
    layout::Genstep torch{
        layout::GENSTEP_TORCH,
        number++,
        optics.numberOf(optics.ambient),
        0,
        toFloat4(source.position.x, source.position.y, 0, 0),
        {toFloat4(axis.x, axis.y, 0, 1),
         toFloat4(-axis.y * inPlane, axis.x * inPlane, across,
                  unit * (source.wavelength.low + source.wavelength.high) / 2),
         toFloat4(0, shape == layout::TORCH_SPHERE ? (1 - rotated({1, 0}, source.spread).x) / 2 : 1, 0, 1),
         {static_cast<float>(source.width / 2), 0, std::bit_cast<float>(mode), std::bit_cast<float>(shape)}}};
    const layout::Spectrum spectrum{0,
                                    static_cast<float>(unit * source.wavelength.low),
                                    static_cast<float>(unit * source.wavelength.high),
                                    static_cast<float>(source.temperature),
                                    static_cast<float>(source.pulse),
                                    neutrons ? 1U : 0U,
                                    static_cast<float>(source.spread / 180),
                                    source.profile == Profile::cosine ? 1U : 0U};
    for (std::uint64_t left = source.count; left > 0; left -= torch.count) {
      torch.count = static_cast<std::uint32_t>(std::min(left, maxRaysInGenstep));
      add(torch, spectrum);
    }
  }
}

void Gensteps::addFlash(const Optics& optics, const layout::Flash& flash, std::uint64_t seed) {
  const Material& material = optics.materials.at(flash.material - 2);
  const double speed = std::hypot(flash.velocity.x, flash.velocity.y);
  layout::Genstep step{flash.type,
                       flash.id,
                       flash.material,
                       0,
                       {flash.place.x, flash.place.y, 0, flash.time},
                       {{flash.travel.x, flash.travel.y, 0, std::hypot(flash.travel.x, flash.travel.y)},
                        toFloat4(0, 1, 1, speed),
                        {},
                        toFloat4(material.decayTime, 0, speed, 0)}};
  const double mean = flash.type == layout::GENSTEP_CERENKOV
                          ? describeCone(step, material, optics.lightSpeed / speed)
                          : material.lightYield * flash.energy;
  checkedCount(mean);
  Random random(seed, std::uint64_t{flash.stamp} << 32 | flash.id, flash.partner);
  std::minstd_rand bits(static_cast<std::uint32_t>(random.uniform() * 0x1p31));
  step.count = mean > 0 ? std::poisson_distribution<std::uint32_t>(mean)(bits) : 0;
  add(step, {0, static_cast<float>(material.emission.low), static_cast<float>(material.emission.high)});

  const double unit = speed > 0 ? 1 / speed : 0;
  nopsteps_.push_back({step.position,
                       toFloat4(flash.velocity.x * unit, flash.velocity.y * unit, 0, 1),
                       toFloat4(0, 0, 0, flash.mass * speed * speed / 2),
                       {0, flash.id, 0, flash.stamp - 2}});
}

void Gensteps::append(const Gensteps& later) {
  for (std::size_t k = 0; k < later.steps_.size(); ++k) add(later.steps_[k], later.spectra_[k]);
  nopsteps_.insert(nopsteps_.end(), later.nopsteps_.begin(), later.nopsteps_.end());
}

void Gensteps::setRayCount(std::uint64_t count) {
  std::vector<std::uint64_t> counts(steps_.size());
  std::ranges::transform(steps_, counts.begin(), &layout::Genstep::count);
  counts = apportion(counts, count);
  endRay_ = 0;
  for (std::size_t k = 0; k < steps_.size(); ++k) {
    steps_[k].count = checkedCount(static_cast<double>(counts[k]));
    spectra_[k].firstRay = std::exchange(endRay_, endRay_ + counts[k]);
  }
}

void Gensteps::dropFirst(std::size_t count) {
  const auto drop = [&](auto& items) {
    items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(std::min(count, items.size())));
  };
  drop(steps_);
  drop(spectra_);
  drop(nopsteps_);
}

double Gensteps::lastTime(const Optics& optics, glm::dvec2 worldSize) const {
  double index = 1;
  double decayTime = 0;
  for (const Material& material : optics.materials) {
    for (const glm::dvec2 point : material.index) index = std::max(index, point.y);
    decayTime = std::max(decayTime, material.decayTime);
  }
  const double longestPath = glm::length(worldSize) * std::min(optics.bounces, SEQUENCE_POINTS);
  double last = optics.duration.value_or(steps_.empty() ? 1 : 0);
  for (std::size_t k = 0; k < steps_.size(); ++k) {
    const layout::Spectrum& spectrum = spectra_[k];
    const double speed =
        spectrum.neutrons != 0 ? picometreMetresPerSecond / spectrum.high : optics.lightSpeed / index;
    last = std::max(last, steps_[k].position.w + optics.duration.value_or(spectrum.pulse + 20 * decayTime +
                                                                          longestPath / speed));
  }
  return last;
}

}  // namespace balls
