#include "engine/stepping/epoch_report.hpp"

#include <algorithm>
#include <bit>

namespace balls {

EpochReport EpochReport::plus(const layout::EpochStatus& status) const {
  EpochReport sum = *this;
  const auto add = [](std::int64_t& total, layout::WideSum part) {
    total = static_cast<std::int64_t>(static_cast<std::uint64_t>(total) +
                                      (std::uint64_t{part.high} << 32 | part.low));
  };
  for (const layout::CounterSums& shard : status.counters) {
    sum.hits += shard.hits;
    sum.wallHits += shard.wallHits;
    sum.held += shard.held;
    sum.late += shard.late;
    sum.chained += shard.chained;
    sum.crowded += shard.crowded;
    sum.worst = std::max(sum.worst, std::bit_cast<float>(shard.worst));
    add(sum.virial, shard.virial);
    for (std::size_t k = 0; k < pushes.size(); ++k) add(sum.pushes.at(k), shard.pushes[k]);
    for (std::size_t k = 0; k < drags.size(); ++k) add(sum.drags.at(k), shard.drags[k]);
  }
  sum.maxPairs = std::max(maxPairs, status.maxPairs);
  sum.maxMembers = std::max(maxMembers, status.maxMembers);
  for (const layout::StepFlags& flags : status.steps) {
    sum.maxLogged = std::max(sum.maxLogged, flags.logged);
    sum.isSquashed |= (flags.stop & IS_SQUASHED) != 0;
  }
  return sum;
}

void EpochReport::transfer(const Archive& archive) {
  archive.value("epoch_hits", hits);
  archive.value("epoch_wall_hits", wallHits);
  archive.value("epoch_held", held);
  archive.value("epoch_late", late);
  archive.value("epoch_chained", chained);
  archive.eachValue("epoch_push", pushes);
  archive.eachValueIfStored("epoch_drag", drags);
  archive.value("epoch_crowded", crowded);
  archive.value("epoch_virial", virial);
  archive.value("epoch_worst", worst);
  archive.value("epoch_most_pairs", maxPairs);
  archive.value("epoch_most_members", maxMembers);
  archive.value("epoch_most_logged", maxLogged);
}

}  // namespace balls
