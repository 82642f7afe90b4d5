#include "geometry/rooms.hpp"

#include <numeric>

#include "core/disjoint_sets.hpp"
#include "geometry/ticks.hpp"

namespace balls {
namespace {

constexpr double squaresAcross = 64;
constexpr int nearbySquares = 2;  // a point is in the room of the nearest of these that it can see
constexpr int maxLooks = 8;
constexpr int halvings = 6;            // of a stretch in which a surface passes from one room to another
constexpr std::size_t maxPieces = 64;  // of a component. Beyond that each stands for several

// The nearest first.
const std::vector<glm::ivec2>& nearbyOffsets() {
  static const std::vector<glm::ivec2> offsets = [] {
    std::vector<glm::ivec2> all;
    for (int y = -nearbySquares; y <= nearbySquares; ++y) {
      for (int x = -nearbySquares; x <= nearbySquares; ++x) all.emplace_back(x, y);
    }
    std::ranges::stable_sort(all, {}, [](glm::ivec2 own) { return own.x * own.x + own.y * own.y; });
    return all;
  }();
  return offsets;
}

}  // namespace

double Rim::total() const {
  return std::accumulate(lengths.begin(), lengths.end(), 0.0);
}

Rooms::Rooms(const Settings& settings, std::span<const Component> components, double smallestRadius,
             RoomSurvey& survey, std::span<const Region> changes)
    : settings_(settings),
      squares_(
          glm::clamp(settings.size * squaresAcross / std::sqrt(settings.area()), 8.0, 8 * squaresAcross)),
      side_(settings.size / glm::dvec2(squares_)),
      radius_(smallestRadius),
      offset_(std::min({side_.x, side_.y, smallestRadius}) / 32),
      obstacles_(settings, components, std::max({side_.x, side_.y, smallestRadius})),
      hasInterior_(std::ranges::any_of(
          components, [](const Component& own) { return own.isBarrier() && own.fill == Fill::interior; })) {
  forgetNear(changes, survey);
  labelSquares(0.9 * smallestRadius, survey);
  for (int wall = 0; wall < layout::WALL_COUNT; ++wall) {
    const int axis = wall / 2;
    if (settings.isPeriodic(axis)) continue;
    measure(static_cast<std::size_t>(wall), settings.size[1 - axis], survey, [&](double along) {
      glm::dvec2 point = settings.size * along;
      // Nearer than those of a component are to it, so that one which lies along a wall takes its place.
      point[axis] = wall % 2 == 0 ? offset_ / 4 : settings.size[axis] - offset_ / 4;
      return point;
    });
  }
  for (const Component& component : components) {
    if (!component.isBarrier()) continue;
    const Outline outline = component.outline();
    const std::vector<layout::Primitive> pieces = primitivesOf({&component, 1});
    const std::size_t stride = (pieces.size() / maxPieces) | 1;
    for (std::size_t k = 0; k < pieces.size(); k += stride)
      measurePiece(component, outline, pieces[k], static_cast<double>(std::min(stride, pieces.size() - k)),
                   survey);
  }
}

std::optional<std::uint32_t> Rooms::indexOf(glm::ivec2 square) const {
  for (int axis = 0; axis < 2; ++axis) {
    if (settings_.isPeriodic(axis)) square[axis] = (square[axis] + squares_[axis]) % squares_[axis];
    if (square[axis] < 0 || square[axis] >= squares_[axis]) return {};
  }
  return square.y * squares_.x + square.x;
}

bool Rooms::wrapIntoWorld(glm::dvec2& point) const {
  point = settings_.wrapped(point);
  return Region{{0, 0}, settings_.size}.holds(point);
}

glm::ivec2 Rooms::strideOfLooks() const {
  return glm::min(glm::ivec2(1.0 + radius_ / side_), squares_ / 4);
}

void Rooms::forgetNear(std::span<const Region> changes, RoomSurvey& survey) const {
  const std::tuple basis(settings_.size, settings_.boundary, radius_, hasInterior_);
  if (std::exchange(survey.basis_, basis) != basis) survey.squares_.clear();
  survey.squares_.resize(static_cast<std::size_t>(squares_.x) * squares_.y);
  // A point looks so many squares away, and asks for room up to a side or a radius from there.
  const glm::dvec2 reach =
      glm::dvec2(nearbySquares * strideOfLooks()) + std::max({side_.x, side_.y, radius_}) / side_;
  for (const Region& change : changes) {
    const glm::dvec2 count(squares_), first = glm::floor(change.low / side_ - reach),
                                      last = glm::floor(change.high / side_ + reach);
    const glm::dvec2 laps =
        glm::floor(first / count) * glm::dvec2(settings_.isPeriodic(0), settings_.isPeriodic(1));
    const glm::ivec2 low(glm::clamp(first - laps * count, glm::dvec2(0), count));
    const glm::ivec2 high(glm::clamp(last - laps * count, glm::dvec2(0), 2.0 * count - 1.0));
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        if (const auto index = indexOf({x, y})) survey.squares_[*index] = {};
      }
    }
  }
}

// No barrier can lie between the centres of two squares that each have half a side of room.
void Rooms::labelSquares(double radius, RoomSurvey& survey) {
  const auto count = static_cast<std::uint32_t>(squares_.x * squares_.y);
  const auto squareAt = [&](std::uint32_t index) {
    return glm::ivec2(static_cast<int>(index) % squares_.x, static_cast<int>(index) / squares_.x);
  };
  radius = std::max(radius, 0.51 * std::max(side_.x, side_.y));
  for (std::uint32_t index = 0; index < count; ++index) {
    std::optional<bool>& hasRoom = survey.squares_[index].hasRoom;
    if (!hasRoom) hasRoom = obstacles_.hasRoom(centreOf(squareAt(index)), radius);
    rooms_.push_back(*hasRoom ? 0 : buried);
  }
  DisjointSets joined(count);
  for (std::uint32_t index = 0; index < count; ++index) {
    for (const glm::ivec2 way : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
      const auto next = indexOf(squareAt(index) + way);
      if (next && rooms_[index] != buried && rooms_[*next] != buried) joined.unite(index, *next);
    }
  }
  for (std::uint32_t index = 0; index < count; ++index) {
    if (rooms_[index] != buried) rooms_[index] = joined.rootOf(index);
  }
}

// A surface may be a ball's radius from the nearest square that has room for one, so the search goes on that
// far.
std::uint32_t Rooms::squareSeenFrom(glm::dvec2 point, double clearance) const {
  if (!obstacles_.hasRoom(point, clearance)) return buried;
  const glm::ivec2 own(point / side_), far = strideOfLooks();
  for (int looks = 0; const glm::ivec2 offset : nearbyOffsets()) {
    const glm::ivec2 square = own + offset * far;
    const auto index = indexOf(square);
    if (!index || rooms_[*index] == buried) continue;
    if (obstacles_.isInSight(point, centreOf(square), offset_ / 4)) return *index;
    if (++looks == maxLooks) break;
  }
  return nook;
}

std::uint32_t Rooms::roomBeside(glm::dvec2 surface, RoomSurvey& survey) const {
  if (!wrapIntoWorld(surface)) return buried;
  const glm::ivec2 square = glm::min(glm::ivec2(surface / side_), squares_ - 1);
  auto& sightings = survey.squares_[square.y * squares_.x + square.x].sightings;
  const auto known = std::ranges::find(sightings, surface, [](const auto& own) { return own.first; });
  if (known != sightings.end()) return roomOf(known->second);
  return roomOf(sightings.emplace_back(surface, squareSeenFrom(surface, offset_ / 2)).second);
}

void Rooms::measure(std::size_t surface, double length, RoomSurvey& survey, const Curve& curve) {
  const double steps = std::ceil(std::min(length / (2 * std::min(side_.x, side_.y)), 8 * squaresAcross));
  const auto at = [&](double along) {
    return roomBeside(curve(std::clamp(along, 0.01 / steps, 1 - 0.01 / steps)), survey);
  };
  const auto add = [&](std::uint32_t room, double share) {
    if (room != buried) rims_[room].lengths.at(surface) += length * share;
  };
  if (steps <= 1) return add(at(0.5), 1);
  std::uint32_t before = at(0);
  for (int step = 0; step < steps; ++step) {
    const double from = step / steps, to = (step + 1) / steps;
    const std::uint32_t after = at(to);
    // The ends of the stretches that still lie in those two rooms. What is between them is in neither.
    Range first{from, to}, last{from, to};
    for (int halving = 0; halving < halvings && before != after; ++halving) {
      (at((first.low + first.high) / 2) == before ? first.low : first.high) = (first.low + first.high) / 2;
      (at((last.low + last.high) / 2) == after ? last.high : last.low) = (last.low + last.high) / 2;
    }
    add(before, (first.low + first.high) / 2 - from);
    add(after, to - (last.low + last.high) / 2);
    before = after;
  }
}

// A peg bears what a flat wall would that was as long as the path of a ball's centre round it.
void Rooms::measurePiece(const Component& component, const Outline& outline, const layout::Primitive& piece,
                         double weight, RoomSurvey& survey) {
  constexpr std::size_t ofComponents = layout::WALL_COUNT;
  const glm::dvec2 middle = middleOf(piece);
  for (const double side : {-1, 1}) {
    if (piece.geometry == layout::GEOMETRY_SEGMENT) {
      glm::dvec2 span = 2.0 * (toDvec2(piece.b) - middle);
      // What reaches more than once round a periodic world is there only once.
      const glm::dvec2 imageCounts = glm::abs(rotated(span, component.angle)) / settings_.size;
      span /= std::max(
          {1.0, settings_.isPeriodic(0) ? imageCounts.x : 0, settings_.isPeriodic(1) ? imageCounts.y : 0});
      if (span == glm::dvec2(0)) return;
      const glm::dvec2 off = glm::normalize(glm::dvec2(-span.y, span.x)) * side * (piece.size + offset_);
      measure(ofComponents, weight * glm::length(span), survey,
              [&](double along) { return component.toWorld(middle + off + span * (along - 0.5)); });
      continue;
    }
    const double radius = outline.radius + side * (outline.isArc() ? piece.size : 0),
                 degrees = 360 - outline.gap;
    if (radius <= offset_) continue;
    measure(ofComponents, weight * (radius + (side > 0 ? radius_ : 0)) * degrees * std::numbers::pi / 180,
            survey, [&](double along) {
              return component.toWorld(
                  middle + rotated({radius + side * offset_, 0}, outline.gap / 2 + along * degrees));
            });
  }
}

// A nook has balls if one was seen in any, or if all the rooms have some.
Rim Rooms::rimAround(std::span<const glm::dvec2> balls) const {
  std::set<std::uint32_t> held;
  std::vector<glm::dvec2> nearSurfaces;
  for (const glm::dvec2 ball : balls) {
    const glm::ivec2 square(ball / side_);
    const auto index = indexOf(square);
    if (index && rooms_[*index] != buried &&
        glm::distance(ball, centreOf(square)) < std::min(side_.x, side_.y) / 2) {
      held.insert(rooms_[*index]);
    } else {
      nearSurfaces.push_back(ball);
    }
  }
  // Those take far longer to place.
  for (std::size_t k = 0; k < nearSurfaces.size(); k += 1 + nearSurfaces.size() / 8)
    held.insert(wrapIntoWorld(nearSurfaces[k]) ? roomOf(squareSeenFrom(nearSurfaces[k], 0)) : buried);
  const auto isHeld = [&](const auto& entry) { return !areSeveral() || held.contains(entry.first); };
  const bool isAnyEmpty =
      std::ranges::any_of(rims_, [&](const auto& entry) { return entry.first != nook && !isHeld(entry); });
  Rim all{.isClosed = isAnyEmpty || hasInterior_};
  for (const auto& entry : rims_) {
    if (!isHeld(entry) && isAnyEmpty) continue;
    std::ranges::transform(all.lengths, entry.second.lengths, all.lengths.begin(), std::plus{});
  }
  return all;
}

}  // namespace balls
