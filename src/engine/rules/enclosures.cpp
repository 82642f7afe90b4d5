#include "engine/rules/enclosures.hpp"

#include "engine/storage/ball_store.hpp"

namespace balls {
namespace {

// In m: from a ring's outer face to the nearest ring around it.
double roomAround(const Component& ring, const Outline& own, std::span<const Component> components) {
  double room = 1e30;
  for (const Component& other : components) {
    if (!own.points.empty() || other.position != ring.position || !other.isBarrier()) continue;
    const Outline outer = other.outline();
    if (outer.points.empty() && outer.radius > own.radius)
      room = std::min(room, outer.radius - own.radius - (outer.thickness + own.thickness) / 2);
  }
  return room;
}

}  // namespace

Enclosures::Enclosures(Device& device, std::span<const Component> components) {
  std::vector<layout::Enclosure> shapes;
  std::vector<layout::float4> edges;
  for (std::uint32_t index = 0; index < components.size(); ++index) {
    const Component& own = components[index];
    if (!own.firesOnLeaving()) continue;
    const Outline outline = own.outline();
    const auto first = static_cast<std::uint32_t>(edges.size());
    for (const glm::dvec2 offset : outline.copies.offsets()) {
      if (outline.points.empty()) edges.push_back(toFloat4(offset.x, offset.y, offset.x, offset.y));
      for (std::size_t k = 0; k < outline.edges(); ++k) {
        const glm::dvec2 from = offset + outline.points[k], to = offset + outline.after(k);
        edges.push_back(toFloat4(from.x, from.y, to.x, to.y));
      }
    }
    owners_.push_back(index);
    shapes.push_back({index, first, static_cast<std::uint32_t>(edges.size()) - first,
                      static_cast<float>(outline.radius), static_cast<float>(outline.thickness / 2),
                      static_cast<float>(roomAround(own, outline, components))});
  }
  if (empty()) return;
  shapes_ = Buffer(device, shapes);
  edges_ = Buffer(device, edges);
}

std::vector<Enclosures::Inmate> Enclosures::inmates() const {
  if (unsent_) return *unsent_;
  const std::vector<std::uint32_t> ids = ids_.read();
  const std::vector<std::uint8_t> marks = marks_.read();
  std::vector<Inmate> all;
  for (std::size_t k = 0; k < marks.size(); ++k) {
    if (marks[k] != 0) all.push_back({ids[k / owners_.size()], owners_[k % owners_.size()]});
  }
  return all;
}

void Enclosures::setInmates(std::vector<Inmate> inmates) {
  std::erase_if(inmates, [&](Inmate own) { return !std::ranges::binary_search(owners_, own.component); });
  unsent_ = std::move(inmates);
}

void Enclosures::prepare(const FrameState& frame) {
  if (empty() || (!unsent_ && frame.nextId() == nextId_ && frame.count() <= ids_.size())) return;
  std::vector<std::uint32_t> ids = frame.store().buffers().ids.read(frame.count());
  std::erase(ids, NO_BALL);
  std::ranges::sort(ids);
  std::vector<std::uint8_t> marks(ids.size() * owners_.size());
  for (const auto [id, component] : inmates()) {
    if (const std::size_t place = rankAmong(ids, id); place < ids.size() && ids[place] == id)
      marks[place * owners_.size() + rankAmong(owners_, component)] = 1;
  }
  ids_ = Buffer(frame.device(), ids);
  marks_ = Buffer(frame.device(), marks);
  unsent_.reset();
  nextId_ = frame.nextId();
}

}  // namespace balls
