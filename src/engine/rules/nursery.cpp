#include "engine/rules/nursery.hpp"

#include <numeric>
#include <set>

#include "engine/measure/queries.hpp"
#include "engine/rules/vacancy.hpp"
#include "engine/system.hpp"

namespace balls {
namespace {

// A ball that has gone may have been of a group that has gone too.
std::uint16_t groupStillThere(const FrameState& frame, std::uint16_t group) {
  const bool isThere = group < FIRST_EMITTER_GROUP
                           ? group < frame.matter().groups.size()
                           : group - FIRST_EMITTER_GROUP < frame.emitters().list().size();
  return isThere ? group : frame.laterGroup();
}

// Like the parent as it is now, where and as that started. If it has grown too large for that place, the new
// one has its first size.
std::optional<Ball> childOf(const Ball& start, Ball parent, Vacancy& vacancy) {
  std::tie(parent.position, parent.velocity, parent.spin) =
      std::tie(start.position, start.velocity, start.spin);
  if (parent.radius > start.radius && !vacancy.isClearOfSolids(start.position, parent.radius))
    parent = parent.withRadius(start.radius);
  const bool fits = vacancy.isClearOfBalls(start.position, parent.radius) &&
                    vacancy.isClearOfSolids(start.position, parent.radius);
  return fits ? std::optional(parent) : std::nullopt;
}

}  // namespace

const Ball* Nursery::startOf(std::uint32_t id) const {
  const auto found = std::ranges::lower_bound(starts_, id, {}, &Ball::id);
  return found != starts_.end() && found->id == id ? &*found : nullptr;
}

// A few balls are noted at the start of any run, so that a rule which is added later knows them.
void Nursery::prepare(const FrameState& frame) {
  constexpr std::uint32_t few = 1000;
  if (frame.steps() == 0) *this = {};
  if (frame.components().rules().maxSpawning() > 0 || (frame.steps() == 0 && frame.count() <= few))
    noteNewBalls(frame);
}

void Nursery::noteNewBalls(const FrameState& frame) {
  const std::uint32_t first = std::exchange(nextId_, frame.nextId());
  if (first >= nextId_) return;
  if (nextId_ - first >= frame.count()) {
    std::ranges::copy_if(frame.balls(), std::back_inserter(starts_),
                         [&](const Ball& ball) { return ball.id >= first; });
    return;
  }
  std::vector<std::uint32_t> ids(nextId_ - first);
  std::iota(ids.begin(), ids.end(), first);
  for (const std::optional<Ball>& ball : findBalls(frame, ids)) {
    if (ball) starts_.push_back(*ball);
  }
}

void Nursery::forgetGoneBalls(const FrameState& frame) {
  if (starts_.size() < 1000 + 2 * (frame.count() + waiting())) return;
  std::vector<std::uint32_t> kept = frame.store().buffers().ids.read(frame.count());
  kept.insert(kept.end(), parents_.begin(), parents_.end());
  std::ranges::sort(kept);
  std::erase_if(starts_, [&](const Ball& ball) { return !std::ranges::binary_search(kept, ball.id); });
}

bool Nursery::deliver(System& system) {
  const FrameState frame = system;
  const std::uint32_t most = frame.components().rules().maxSpawning();
  std::erase_if(parents_, [&](std::uint32_t id) { return most == 0 || startOf(id) == nullptr; });
  forgetGoneBalls(frame);
  if (parents_.empty() || frame.count() >= most) return false;
  noteNewBalls(frame);

  // The world may have shrunk since.
  const auto placeOf = [&](const Ball& start) {
    return glm::min(start.position, frame.settings().size - double{start.radius});
  };
  Region places = Region::none();
  double widest = frame.sizes().maxRadius;
  for (const std::uint32_t id : parents_) {
    places = places.with(placeOf(*startOf(id)));
    widest = std::max<double>(widest, startOf(id)->radius);
  }
  Vacancy vacancy(frame, places, widest);
  std::vector<Ball> born;
  std::vector<std::uint32_t> left;
  std::set<std::pair<double, double>> blocked;  // the places at which an older one waits
  for (const std::uint32_t id : parents_) {
    Ball start = *startOf(id);
    start.position = placeOf(start);
    start.group = groupStillThere(frame, start.group);
    // Most wait because another ball is there, which needs no reading of the parent.
    const bool mayFit = frame.count() + born.size() < most &&
                        !blocked.contains({start.position.x, start.position.y}) &&
                        vacancy.isClearOfBalls(start.position, frame.sizes().minRadius);
    const std::optional<Ball> child =
        mayFit ? childOf(start, findBall(frame, id).value_or(start), vacancy) : std::nullopt;
    if (!child) {
      left.push_back(id);
      blocked.emplace(start.position.x, start.position.y);
      continue;
    }
    vacancy.take(child->position, child->radius);
    born.push_back(*child);
  }
  if (born.empty()) return false;
  system.append(born, true);
  for (Ball& ball : born) {
    ball.id = nextId_++;
    starts_.push_back(ball);
  }
  parents_ = std::move(left);
  return true;
}

// The names here are part of the snapshot format.
void Nursery::transfer(const Archive& archive) {
  if (archive.isRestoring() ? !archive.has("spawn_next_id") : nextId_ == 0) return;
  std::vector<std::array<double, 11>> rows;
  rows.reserve(starts_.size());
  for (const Ball& own : starts_)
    rows.push_back({static_cast<double>(own.id), own.position.x, own.position.y, own.velocity.x,
                    own.velocity.y, own.radius, own.mass, own.spin, static_cast<double>(own.colour),
                    own.charge, static_cast<double>(own.group)});
  archive.value("spawn_next_id", nextId_);
  archive.rowsIfAny<double>("spawn_starts", rows);
  archive.rowsIfAny<std::uint32_t>("spawn_waiting", parents_);
  if (!archive.isRestoring()) return;

  starts_.clear();
  for (const auto& row : rows) {
    const auto& [id, x, y, vx, vy, radius, mass, spin, colour, charge, group] = row;
    Archive::require(std::ranges::all_of(row, [](double own) { return std::abs(own) < 1e30; }) &&
                         radius >= 1e-13 && mass >= 1e-30 && std::min(x, y) >= 0 &&
                         (starts_.empty() || id >= starts_.back().id + 1.0),
                     "spawn_starts");
    starts_.push_back({.position = {x, y},
                       .velocity = glm::dvec2(vx, vy),
                       .radius = static_cast<float>(radius),
                       .mass = static_cast<float>(mass),
                       .spin = static_cast<float>(spin),
                       .id = Archive::indexBelow(id, nextId_, "spawn_starts"),
                       .colour = Archive::indexBelow(colour, std::size_t{1} << 32, "spawn_starts"),
                       .charge = static_cast<float>(charge),
                       .group = groupIndex(Archive::indexBelow(group, 1 << 16, "spawn_starts"))});
  }
}

}  // namespace balls
