#include "engine/stepping/epoch_report.hpp"

#include <algorithm>
#include <bit>

namespace balls {

EpochReport EpochReport::plus(const layout::EpochStatus& status) const {
  EpochReport sum = *this;
  auto virialBits = static_cast<std::uint64_t>(virial);
  for (const layout::CounterSums& shard : status.counters) {
    sum.hits += shard.hits;
    sum.wallHits += shard.wallHits;
    sum.held += shard.held;
    sum.late += shard.late;
    sum.crowded += shard.crowded;
    sum.worst = std::max(sum.worst, std::bit_cast<float>(shard.worst));
    virialBits += std::uint64_t{shard.virialHigh} << 32 | shard.virialLow;
  }
  sum.virial = static_cast<std::int64_t>(virialBits);
  sum.mostPairs = std::max(mostPairs, status.mostPairs);
  sum.mostMembers = std::max(mostMembers, status.mostMembers);
  for (const layout::StepFlags& flags : status.steps) sum.mostLogged = std::max(sum.mostLogged, flags.logged);
  return sum;
}

void EpochReport::transfer(const Archive& archive) {
  archive.value("epoch_hits", hits);
  archive.value("epoch_wall_hits", wallHits);
  archive.value("epoch_held", held);
  archive.value("epoch_late", late);
  archive.value("epoch_crowded", crowded);
  archive.value("epoch_virial", virial);
  archive.value("epoch_worst", worst);
  archive.value("epoch_most_pairs", mostPairs);
  archive.value("epoch_most_members", mostMembers);
  archive.value("epoch_most_logged", mostLogged);
}

}  // namespace balls
