#include "rays/ball_histories.hpp"

#include <algorithm>
#include <bit>

#include "core/parse.hpp"
#include "engine/colliders/components.hpp"
#include "engine/storage/ball_store.hpp"
#include "layouts/step.h"

namespace balls {

BallHistories::BallHistories(Simulation& simulation, Optics optics, std::uint32_t records, double lastTime)
    : simulation_(&simulation),
      optics_(std::move(optics)),
      event_(simulation.device(), domainOf(simulation.settings().size, 0, lastTime, records)) {
  if (!optics_.ballsMakeLight()) {
    for (Material& material : optics_.materials) material.cerenkovYield = 0;
  }
  BallHistories::catchUp();
  simulation.observers.histories = this;
}

Journal BallHistories::journal() const {
  return {event_.domain, event_.sequences, event_.photons, event_.records,
          surroundings_, flashes_,         flashCount_,    flashes_.count()};
}

void BallHistories::enqueueAfterStep(const layout::Step& step, const Buffer<layout::EpochStatus>& status) {
  follow_.run(event_.device().spread(step.count), step, simulation_->store().buffers().arguments(), status,
              media_->flight(), media_->arguments(), journal());
}

void BallHistories::catchUp() {
  Device& device = event_.device();
  if (optics_.ballsMakeLight()) {
    gatherFlashes();
    flashes_.reserve(
        device, std::min<std::size_t>(std::size_t{3} * EPOCH_STEPS * simulation_->count() + 1024, 1 << 22));
  }
  if (!media_ || components_ != simulation_->components().list()) {
    components_ = simulation_->components().list();
    media_.emplace(device, simulation_->settings(), components_, primitivesOf(components_), optics_);
  }
  const std::uint32_t known = event_.rows();
  event_.resize(simulation_->nextId());
  surroundings_.reserve(device, event_.sequences.size());
  layout::Step step = simulation_->nextStep();
  step.h = 0;
  enqueueAfterStep(step, {});
  if (event_.rows() == known) return;
  const layout::Photon last = event_.photons.get(event_.rows() - 1);
  births_.push_back({layout::GENSTEP_TORCH,
                     known,
                     media_->flight().ambient,
                     event_.rows() - known,
                     last.position,
                     {last.direction,
                      last.polarisation,
                      {0, 1, 0, 1},
                      {0, 0, 0, std::bit_cast<float>(layout::TORCH_POINT)}}});
}

// They arrive in any order, so they are sorted by all that could tell two apart.
void BallHistories::gatherFlashes() {
  const std::uint32_t count = flashCount_.get(0);
  if (count == 0) return;
  flashCount_.clear();
  if (count > flashes_.size())
    throw Error("the balls made light {} times in a few steps, and there is room for {}. Use fewer balls",
                withCommas(count), withCommas(flashes_.size()));
  std::vector<layout::Flash> flashes = flashes_.read(count);
  std::ranges::sort(flashes, {}, [](const layout::Flash& flash) {
    return std::tuple(flash.stamp, flash.id, flash.partner, flash.time);
  });
  for (const layout::Flash& flash : flashes) light_.addFlash(optics_, flash, simulation_->settings().seed);
}

}  // namespace balls
