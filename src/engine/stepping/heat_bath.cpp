#include "engine/stepping/heat_bath.hpp"

#include <bit>
#include <random>

#include "core/random.hpp"
#include "layouts/step.h"

namespace balls {

void HeatBath::plan(const std::optional<Thermostat>& thermostat, const Measurements& start) {
  // A ball alone in a periodic world has no temperature, however fast it goes.
  thermostat_ = start.freedoms > 0 ? thermostat : std::nullopt;
  std::tie(temperature_, freedoms_) = std::tie(start.temperature, start.freedoms);
  if (!thermostat_ || thermostat_->temperature == 0) losses_ = 0;
}

// Scaling cannot warm balls from rest. Nor should it make up for losses, since it would feed the flows that
// lose least until they had all the energy. Random kicks do both, and the scaling then only trims them.
layout::HeatDose HeatBath::doseFor(const layout::Step& step, double seconds) const {
  const auto [wanted, rate] = *thermostat_;
  const double taken = -std::expm1(-rate * seconds), share = taken * wanted / 2;
  Random random(step.seed.x | std::uint64_t{step.seed.y} << 32, std::uint64_t{step.stamp} << 8 | 0xB9);
  std::minstd_rand engine(static_cast<std::uint32_t>(random.uniform() * std::minstd_rand::max()) + 1);
  const double others = freedoms_ > 1 ? std::chi_squared_distribution(freedoms_ - 1)(engine) : 0;
  // So cold a moment is all but unknown at the temperature that is wanted.
  const bool isCold = temperature_ < 0.5 * wanted * std::exp(-8 / std::sqrt(freedoms_));
  const double lacking =
      isCold ? (wanted - temperature_) * std::exp(-rate * step.index * step.plannedH) * taken : 0;
  // Kicks cost time, and the errors of the steps alone do not call for them.
  const double cooling = 2 * losses_ / freedoms_,
               madeUp = cooling > 0.003 * rate * wanted ? cooling * seconds : 0;
  return {static_cast<float>(1 - taken), static_cast<float>(random.normalPair().x * std::sqrt(share)),
          static_cast<float>(others * share + (1 - taken) * losses_ * seconds),
          static_cast<float>(lacking + madeUp)};
}

void HeatBath::enqueue(const BallStore& store, const layout::Step& step, const StatusBuffer& status) {
  if (!thermostat_) return;
  // The steps of attraction and links are short, and cost less than this does. One dose then stands for
  // several.
  const double quickest =
      thermostat_->rate + 10 * std::abs(losses_) / (freedoms_ * thermostat_->temperature + 1e-300);
  const std::uint32_t stride = store.features().hasForces
                                   ? std::bit_floor(static_cast<std::uint32_t>(
                                         std::clamp(0.15 / (quickest * step.plannedH), 1.0, 16.0)))
                                   : 1;
  if (step.stamp % stride != 0) return;
  const layout::HeatDose dose = doseFor(step, double{step.h} * stride);
  const Launch launch = device_->spread(step.count, 512);
  parts_.reserve(*device_, launch.groups);
  kick_.run(launch, step, store.buffers().arguments(), status, dose, parts_);
  rescale_.run(launch, step, store.buffers().arguments(), status, dose, parts_,
               static_cast<std::uint32_t>(launch.groups), work_);
}

// What the balls lack of the energy that they were given has been lost. Where nothing loses any, the bath is
// thus left to its own rule. A weak thermostat takes its time over this too.
void HeatBath::learn(double innerEnergy, std::uint64_t balls, std::uint32_t steps, double seconds) {
  if (thermostat_ && lastEnergy_) {
    const double lost = work_.get(0) - (innerEnergy - *lastEnergy_ * static_cast<double>(balls));
    losses_ = std::lerp(losses_, lost / seconds,
                        std::min(8 * thermostat_->rate * seconds, static_cast<double>(steps) / EPOCH_STEPS));
  }
  if (thermostat_) work_.clear();
  startFrom(innerEnergy, balls);
}

// The names here are part of the snapshot format.
void HeatBath::transfer(const Archive& archive) {
  float work = work_.get(0);
  archive.value("bath_work", work);
  archive.value("bath_losses", losses_);
  archive.value("bath_energy", lastEnergy_);
  Archive::require(std::isfinite(work + losses_ + lastEnergy_.value_or(0)), "bath_losses");
  if (archive.isRestoring()) work_.set(0, work);
}

}  // namespace balls
