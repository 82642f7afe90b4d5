#include "geometry/primitives.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <map>
#include <utility>

#include "geometry/ticks.hpp"

namespace balls {
namespace {

std::uint32_t roundGeometry(const Outline& outline, bool actsAtCentre) {
  if (outline.isArc()) return layout::GEOMETRY_ARC;
  if (!outline.isCircle()) return layout::GEOMETRY_USER;
  if (outline.fill == Fill::flat || actsAtCentre) return layout::GEOMETRY_FLAT_CIRCLE;
  return outline.fill == Fill::solid ? layout::GEOMETRY_SOLID_CIRCLE : layout::GEOMETRY_INTERIOR_CIRCLE;
}

// The points whose distance from a segment lies between two bounds, and what is to be listed near them.
struct Band {
  glm::dvec2 a;
  glm::dvec2 b;
  double inner;
  double outer;
  std::uint32_t entry;
};

// Where a primitive starts, in a frame with this origin and angle.
Band bandOf(const Component& component, const layout::Primitive& primitive, std::uint32_t index,
            glm::dvec2 origin, double angle) {
  const auto placed = [&](layout::float2 point) {
    return rotated(component.position - origin + rotated(toDvec2(point), component.angle), -angle);
  };
  if (primitive.geometry == layout::GEOMETRY_ARC) {
    const glm::dvec2 centre = placed(primitive.a);
    const double radius = glm::distance(centre, placed(primitive.b));
    return {centre, centre, radius - primitive.size, radius + primitive.size, index};
  }
  const bool hollow = primitive.geometry == layout::GEOMETRY_FLAT_CIRCLE ||
                      primitive.geometry == layout::GEOMETRY_INTERIOR_CIRCLE;
  return {placed(primitive.a), placed(primitive.b), hollow ? primitive.size : 0, primitive.size, index};
}

Region boundsOf(std::span<const Band> bands, double margin) {
  Region bounds{bands.front().a, bands.front().a};
  for (const Band& band : bands) {
    bounds.low = glm::min(bounds.low, glm::min(band.a, band.b) - band.outer - margin);
    bounds.high = glm::max(bounds.high, glm::max(band.a, band.b) + band.outer + margin);
  }
  return bounds;
}

// All of the world that `bands`, which are in the leader's frame, can ever cover.
Band sweptBand(const Component& leader, std::span<const Band> bands, std::uint32_t entry) {
  if (leader.turns()) {
    Band ring{leader.position, leader.position, never, 0, entry};
    for (const Band& band : bands) {
      const double nearest = distanceToSegment({0, 0}, band.a, band.b);
      ring.inner = std::min(ring.inner, std::max(nearest - band.outer, band.inner - nearest));
      ring.outer = std::max({ring.outer, glm::length(band.a) + band.outer, glm::length(band.b) + band.outer});
    }
    return ring;
  }
  const Range travel = leader.piston() != nullptr ? leader.piston()->stroke : Range{-1, 1};
  const glm::dvec2 axis = rotated(leader.axis(), -leader.angle);
  Region box = boundsOf(bands, 0);
  box.low += glm::min(axis * travel.low, axis * travel.high);
  box.high += glm::max(axis * travel.low, axis * travel.high);
  const glm::dvec2 size = box.size();
  const glm::dvec2 half = size.x > size.y ? glm::dvec2(size.x / 2, 0) : glm::dvec2(0, size.y / 2);
  return {leader.position + rotated(box.centre() - half, leader.angle),
          leader.position + rotated(box.centre() + half, leader.angle), 0, std::min(size.x, size.y) / 2,
          entry};
}

// A group may reach all round a periodic world, and a ball at one end of it then meets the other.
std::vector<Band> withImages(const Settings& settings, const Component& leader, std::vector<Band> bands) {
  for (int axis = 0; axis < 2 && !leader.turns() && leader.body() == nullptr; ++axis) {
    glm::dvec2 lap(0);
    lap[axis] = settings.size[axis];
    lap = rotated(lap, -leader.angle);
    for (std::size_t k = 0, count = settings.isPeriodic(axis) ? bands.size() : 0; k < count; ++k) {
      for (const glm::dvec2 shift : {lap, -lap}) {
        Band& image = bands.emplace_back(bands[k]);
        image.a += shift;
        image.b += shift;
      }
    }
  }
  std::ranges::sort(bands, {}, &Band::entry);
  return bands;
}

// A rectangle that is cut into squares.
struct Lattice {
  Region region;
  glm::ivec2 count;
  glm::bvec2 wraps{false};

  Lattice(const Region& whole, double side, double maxSquares)
      : region(whole), count(glm::clamp(whole.size() / side, 1.0, maxSquares)) {}
};

// Adds a list for each square to the grid. The bands come in order of entry, and so do the lists.
void listBands(const Lattice& lattice, std::span<const Band> bands, double margin, PrimitiveGrid& grid) {
  const glm::ivec2 count = lattice.count;
  const glm::dvec2 square = lattice.region.size() / glm::dvec2(count);
  const double reach = margin + glm::length(square) / 2;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
  std::vector<std::uint32_t> ends(static_cast<std::size_t>(count.x) * count.y),
      latest(ends.size(), UINT32_MAX);
  for (const Band& band : bands) {
    const Region bounds = boundsOf({&band, 1}, margin);
    const glm::dvec2 beyond = glm::dvec2(lattice.wraps) * glm::dvec2(count);
    const auto squareOf = [&](glm::dvec2 point) {
      return glm::ivec2(glm::clamp(glm::floor((point - lattice.region.low) / square), -beyond,
                                   glm::dvec2(count) + beyond - 1.0));
    };
    const glm::ivec2 low = squareOf(bounds.low);
    const glm::ivec2 high = squareOf(bounds.high);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const double distance =
            distanceToSegment(lattice.region.low + (glm::dvec2(x, y) + 0.5) * square, band.a, band.b);
        if (distance > band.outer + reach || distance < band.inner - reach) continue;
        const int at = (y + count.y) % count.y * count.x + (x + count.x) % count.x;
        if (std::exchange(latest[at], band.entry) == band.entry) continue;
        entries.emplace_back(at, band.entry);
        ends[at]++;
      }
    }
  }

  // A counting sort by square.
  const auto first = static_cast<std::uint32_t>(grid.listed.size());
  for (std::uint32_t start = first; std::uint32_t & end : ends) start += std::exchange(end, start);
  grid.listed.resize(first + entries.size());
  for (const auto& [at, entry] : entries) grid.listed[ends[at]++] = entry;
  grid.starts.push_back(first);
  grid.starts.insert(grid.starts.end(), ends.begin(), ends.end());
}

layout::uint2 squaresOf(const Lattice& lattice) {
  return {static_cast<std::uint32_t>(lattice.count.x), static_cast<std::uint32_t>(lattice.count.y)};
}

}  // namespace

std::vector<layout::Primitive> primitivesOf(std::span<const Component> components) {
  std::vector<layout::Primitive> primitives;
  for (std::uint32_t index = 0; index < components.size(); ++index) {
    const Component& component = components[index];
    if (!component.enabled) continue;
    const Outline outline = component.outline();
    const Points& points = outline.points;
    const std::uint32_t filling =
        ((outline.signedArea() > 0) == (outline.fill != Fill::interior) ? FILLED_ON_LEFT : FILLED_ON_RIGHT) |
        (outline.fill == Fill::solid && outline.thickness == 0 ? IS_SOLID : 0);
    for (const glm::dvec2 offset : outline.copies.offsets()) {
      const auto size = static_cast<float>(component.actsAtCentre() ? 0 : outline.thickness / 2);
      if (points.empty()) {
        primitives.push_back({toFloat2(offset), toFloat2(outline.isArc() ? offset + outline.end() : offset),
                              outline.isArc() ? size : static_cast<float>(outline.radius),
                              roundGeometry(outline, component.actsAtCentre()), index,
                              outline.isArc() ? FREE_START | FREE_END : 0});
      }
      for (std::size_t k = 0; k < outline.edges(); ++k) {
        const std::uint32_t ends = (k == 0 ? FREE_START : 0) | (k + 1 == outline.edges() ? FREE_END : 0);
        primitives.push_back({toFloat2(offset + points[k]), toFloat2(offset + outline.after(k)), size,
                              layout::GEOMETRY_SEGMENT, index, outline.isClosed ? filling : ends});
      }
    }
  }
  return primitives;
}

glm::dvec2 middleOf(const layout::Primitive& primitive) {
  const glm::dvec2 a = toDvec2(primitive.a), b = toDvec2(primitive.b);
  return primitive.geometry == layout::GEOMETRY_SEGMENT ? (a + b) / 2.0 : a;
}

layout::Primitive withoutSeam(const Settings& settings, const Component& component, layout::Primitive edge) {
  if (edge.geometry != layout::GEOMETRY_SEGMENT || component.turns() || component.body() != nullptr)
    return edge;
  const glm::dvec2 middle = middleOf(edge), half = toDvec2(edge.b) - middle;
  const glm::dvec2 span = 2.0 * glm::abs(rotated(half, component.angle));
  for (int axis = 0; axis < 2; ++axis) {
    if (!settings.isPeriodic(axis) || span[axis] < 0.999999 * settings.size[axis] ||
        span[1 - axis] > 1e-6 * span[axis])
      continue;
    edge.a = toFloat2(middle - 1.5 * half);
    edge.b = toFloat2(middle + 1.5 * half);
  }
  return edge;
}

std::span<const std::uint32_t> PrimitiveGrid::near(glm::dvec2 fractionOfWorld) const {
  const glm::dvec2 count(squares.x, squares.y);
  const glm::uvec2 at(glm::clamp(fractionOfWorld * count, glm::dvec2(0), count - 1.0));
  const std::size_t square = std::size_t{at.y} * squares.x + at.x;
  return std::span(listed).subspan(starts[square], starts[square + 1] - starts[square]);
}

std::span<const std::uint32_t> PrimitiveGrid::near(const layout::PrimitiveGroup& group,
                                                   glm::dvec2 pointInFrame) const {
  const double x = (pointInFrame.x - group.low.x) * group.squaresPerMetre.x;
  const double y = (pointInFrame.y - group.low.y) * group.squaresPerMetre.y;
  if (!(x >= 0 && y >= 0 && x < group.squares.x && y < group.squares.y)) return {};
  const std::size_t square =
      group.firstSquare + static_cast<std::size_t>(y) * group.squares.x + static_cast<std::size_t>(x);
  return std::span(listed).subspan(starts[square], starts[square + 1] - starts[square]);
}

PrimitiveGrid gridOfPrimitives(const Settings& settings, std::span<const Component> components,
                               std::span<const layout::Primitive> primitives, double margin,
                               double maxSquares, std::span<const std::uint32_t> leaders,
                               const std::set<std::size_t>& held) {
  std::vector<Band> inWorld;
  std::map<std::uint32_t, std::vector<Band>> byLeader;
  for (std::uint32_t index = 0; index < primitives.size(); ++index) {
    const layout::Primitive& primitive = primitives[index];
    const Component& component = components[primitive.component];
    const std::uint32_t leader = leaders.empty() ? primitive.component : leaders[primitive.component];
    const bool turnsInPlace = component.turns() && primitive.geometry != layout::GEOMETRY_SEGMENT &&
                              primitive.a.x == 0 && primitive.a.y == 0;
    if ((!component.moves() || turnsInPlace) && !held.contains(primitive.component)) {
      inWorld.push_back(bandOf(component, primitive, index, {0, 0}, 0));
    } else {
      byLeader[leader].push_back(
          bandOf(component, primitive, index, components[leader].position, components[leader].angle));
    }
  }
  double groupArea = 0;
  std::uint32_t entry = IS_GROUP;
  for (const auto& [leader, bands] : byLeader) {
    const Band anywhere{settings.size / 2.0, settings.size / 2.0, 0, glm::length(settings.size) / 2, entry};
    if (held.contains(leader) || components[leader].body() == nullptr)
      inWorld.push_back(held.contains(leader) ? anywhere : sweptBand(components[leader], bands, entry));
    entry++;
    const glm::dvec2 size = boundsOf(bands, margin).size();
    groupArea += size.x * size.y;
  }

  const auto sideFor = [&](double area) { return std::max(margin / 2, std::sqrt(area / maxSquares)); };
  Lattice world({{0, 0}, settings.size}, sideFor(settings.area()), maxSquares);
  world.wraps = {settings.isPeriodic(0), settings.isPeriodic(1)};
  PrimitiveGrid grid{squaresOf(world)};
  listBands(world, inWorld, margin, grid);
  for (const auto& [leader, bands] : byLeader) {
    const Lattice own(boundsOf(bands, margin), sideFor(std::max(groupArea, settings.area())), maxSquares);
    grid.groups.push_back({toFloat2(own.region.low), toFloat2(glm::dvec2(own.count) / own.region.size()),
                           squaresOf(own), static_cast<std::uint32_t>(grid.starts.size()), leader});
    listBands(own, withImages(settings, components[leader], bands), margin, grid);
  }
  return grid;
}

}  // namespace balls
