#include "rays/event.hpp"

#include <algorithm>

#include "core/parse.hpp"
#include "geometry/ticks.hpp"

namespace balls {

static_assert(sizeof(layout::Photon) == 64 && sizeof(layout::Record) == 16 && sizeof(layout::Genstep) == 96);

layout::Domain domainOf(glm::dvec2 worldSize, double start, double duration, std::uint32_t records) {
  const layout::float2 centre = toFloat2(worldSize / 2.0);
  return {centre, 1.001F * std::max(centre.x, centre.y), static_cast<float>(start),
          static_cast<float>(duration), records};
}

std::uint64_t eventBytes(std::uint64_t rows, std::uint32_t records) {
  return rows * (2 * sizeof(layout::Photon) + sizeof(layout::Sequence) + sizeof(layout::Ranks) +
                 records * (sizeof(layout::Record) + sizeof(layout::Ranks)));
}

std::uint64_t eventRoom(const Device& device, std::uint32_t records) {
  constexpr std::uint64_t indexBytes = 64;  // the hash table and the scan
  const DeviceInfo& info = device.info();
  const std::uint64_t free = info.memoryBytes - std::min(info.memoryBytes, device.allocatedBytes());
  const std::uint64_t widestRow = std::max(sizeof(layout::Photon), records * sizeof(layout::Record));
  return std::min({free / (eventBytes(1, records) + indexBytes), info.maxBufferBytes / widestRow,
                   std::uint64_t{1} << 30}) /
         10 * 8;
}

void requireEventRoom(const Device& device, std::uint64_t rows, std::uint32_t records) {
  const std::uint64_t maximum = eventRoom(device, records);
  if (rows <= maximum) return;
  throw Error(
      "an event of {} particles takes {:.3g} GB, which does not fit on {}. At most {} would; ask for fewer, "
      "or leave out {}",
      withCommas(rows), static_cast<double>(eventBytes(rows, records)) / 1e9, device.info().name,
      withCommas(maximum), records > 0 ? "--records" : "--event");
}

void Event::resize(std::uint64_t rows) {
  if (rows > sequences.size()) {
    requireEventRoom(*device_, rows, domain.records);
    const std::uint64_t capacity = rows + rows_ / 8;
    photons.reserve(*device_, capacity);
    records.reserve(*device_, capacity * domain.records);
    phosel.reserve(*device_, capacity);
    recsel.reserve(*device_, capacity * domain.records);
    sequences.reserve(*device_, capacity);
  }
  rows_ = static_cast<std::uint32_t>(rows);
}

}  // namespace balls
